//! A picture of one trial shows the losses that the run scored in that trial.

use super::{Page, SHOWN_TRIAL};
use crate::figure::chart::{Ink, Mark, Panel, Shape};
use crate::lab::leaks::{LeakScene, Leaks, kept_scores};
use crate::lab::nfl::kept_decisions;
use crate::lab::variance::FoldsScene;
use crate::study::Replay;
use crate::tests::experiment;

/// Each with its name: what the picture has, and what it should be.
type Pairs = Vec<(&'static str, f64, f64)>;

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

/// The examples that are shaded as wrong, and those that have a stick to their prediction.
fn mistakes_drawn(panel: &Panel) -> f64 {
    let count = |mark: &Mark| match (&mark.shape, mark.ink) {
        (Shape::Dots(dots), Ink::Alarm) => dots.len(),
        (Shape::Line(_), Ink::Holdout) => 1,
        _ => 0,
    };
    panel.marks.iter().map(count).sum::<usize>() as f64
}

fn panels(page: &Page, phase: f64) -> Vec<Panel> {
    let kind = page.kinds.iter().find(|kind| kind.name == "trial").expect("a picture of one trial");
    page.figure(kind, phase).expect("a scene").panels.into_iter().map(|panel| panel.1).collect()
}

fn of_folds(page: &Page, scene: &FoldsScene, pairs: &mut Pairs) {
    let size = page.session.experiment.scenario.number("n").unwrap() as usize;
    for (index, fold) in scene.fitted.iter().enumerate() {
        if fold.tested.len() == size {
            pairs.push(("a fold's mean loss", mean(fold.tested.iter().map(|it| it.loss)), fold.score));
        }
        let drawn = mistakes_drawn(&panels(page, 0.9 * (index as f64 + 0.8) / scene.fitted.len() as f64)[0]);
        pairs.push((
            "a fold's mistakes",
            drawn,
            fold.tested.iter().filter(|it| it.loss > 0.0).count() as f64,
        ));
    }
}

fn of_leak(page: &Page, scene: &LeakScene, scores: [f64; 2], pairs: &mut Pairs) {
    let design = page.session.experiment.study_as::<Leaks>().unwrap().design;
    for ((side, score), panel) in
        [&scene.outside, &scene.inside].into_iter().zip(scores).zip(panels(page, 1.0))
    {
        pairs.extend([
            ("the score", side.score, score),
            ("the counts' score", side.total.score(design), score),
        ]);
        let losses = || side.folds.iter().flatten().filter_map(|row| row.loss);
        pairs.push((
            "the mistakes",
            mistakes_drawn(&panel),
            losses().filter(|&loss| loss > 0.0).count() as f64,
        ));
        if losses().count() as f64 == side.total.rows.iter().sum::<f64>() {
            pairs.push(("the rows' losses", losses().sum(), side.total.wrong.iter().sum()));
        }
    }
}

pub fn faults(page: &Page) -> Vec<String> {
    if !page.kinds.iter().any(|kind| kind.needs_scene()) {
        return Vec::new();
    }
    let (_, scene) = page.session.schedule.scene.as_ref().expect("a scene");
    let mut alone = experiment(&page.session.experiment.scenario.to_string());
    let tally = alone.study.run(alone.seed, SHOWN_TRIAL..SHOWN_TRIAL + 1).unwrap();
    let (estimates, mut pairs) = (alone.study.estimates(&tally), Pairs::new());
    let scored =
        |name: &'static str, shown: f64| estimates[name].position().map(|scored| (name, shown, scored));
    if let Some(scene) = scene.get::<crate::lab::variance::FoldsScene>() {
        pairs.push(("gen_cv", scene.gen_cv, tally.rows[2]));
        of_folds(page, scene, &mut pairs);
    }
    if let Some(scene) = scene.get::<crate::lab::stability::ReplacementScene>() {
        pairs.extend(scored("beta", scene.mean_square));
        pairs.extend(scored("error_rate", scene.error_rates[0]));
        if scene.mean_square == 0.0 {
            pairs.push(("the changes in loss", scene.loss_changes.iter().map(|it| it[1].abs()).sum(), 0.0));
        }
    }
    if let Some(scene) = scene.get::<crate::lab::nfl::ChoiceScene>() {
        let (shown, kept) = (scene.points.decision, kept_decisions(&tally).next().unwrap());
        pairs.extend([("A", shown.a, kept.a), ("B", shown.b, kept.b), ("C", shown.c(), kept.c())]);
    }
    if let Some(scene) = scene.get::<crate::lab::tuning::TuningScene>() {
        pairs.extend(scored("score_picked", scene.fits[scene.pick].score));
        pairs.extend(scored("error_picked", scene.fits[scene.pick].truth));
        pairs.extend(scored("score_nested", scene.nested));
    }
    if let Some(scene) = scene.get::<crate::lab::compare::PairScene>() {
        pairs.extend(scored("difference", scene.truth));
        let named = |test: usize| f64::from(scene.verdicts[test].winner.is_some());
        pairs.extend(scored("says_either_repeated_t", named(1)));
        pairs.extend(scored("says_either_corrected_t", named(2)));
        let folds = scene.scores.iter().zip(&scene.differences);
        pairs.extend(folds.map(|([a, b], difference)| ("a fold's difference", a - b, *difference)));
    }
    if let Some(scene) = scene.get::<crate::lab::leaks::LeakScene>() {
        of_leak(page, scene, kept_scores(&tally)[0], &mut pairs);
    }
    if let Some(scene) = scene.get::<crate::lab::splits::SplitsScene>() {
        pairs.push(("the truth", scene.truth, tally.rows[0]));
        let scores = scene.views.iter().zip(&tally.rows[1..]);
        pairs.extend(scores.filter_map(|(view, &score)| Some(("a scheme's score", view.score?, score))));
    }
    // The fastest trials are scored in single precision.
    pairs.retain(|&(_, shown, scored)| (shown - scored).abs() > 1e-3 * scored.abs().min(100.0) + 1e-6);
    pairs
        .iter()
        .map(|(name, shown, scored)| format!("{name}: the picture has {shown}, and the trial {scored}"))
        .collect()
}

/// How far apart the two classes are drawn, against the spread of all the rows, on average over some trials.
fn separation_drawn(keep: usize) -> f64 {
    let mut leaks = experiment(&format!("lab=leaks&m=60&dim=200&keep={keep}&k=2"));
    let separation = |trial: u32| {
        let mut replay = Replay { trial: trial.into(), ..Replay::default() };
        let scene = leaks.study.replay(1, &mut replay).unwrap();
        let scene = scene.get::<crate::lab::leaks::LeakScene>().unwrap();
        let rows = &scene.outside.folds[0];
        let apart = |axis: usize| {
            let of = |class| {
                rows.iter().filter(|row| row.class == class).map(|row| row.at[axis]).collect::<Vec<_>>()
            };
            (mean(of(0).into_iter()) - mean(of(1).into_iter()))
                / mean(rows.iter().map(|row| row.at[axis].powi(2))).sqrt()
        };
        apart(0).hypot(apart(1))
    };
    mean((0..20).map(separation))
}

#[test]
fn the_classes_are_drawn_apart_only_where_the_step_leaks() {
    // By chance alone the means of 30 and 30 rows differ by √(4/60) = 0.26 along each axis.
    let [leaky, nearly_all, all] = [20, 199, 200].map(separation_drawn);
    assert!(leaky > 1.2 && nearly_all < 0.5 && all < 0.5, "{leaky}, {nearly_all}, {all}");
}
