//! Your table's headline, figures and presets agree with its numbers.

use super::evaluate::{finished, on};
use super::{experiment, report};
use crate::figure::{Context, FigureKind};
use crate::lab::evaluate::Leaderboard;
use crate::schedule::View;
use crate::study::Experiment;
use crate::tally::{Estimate, Formatter, Quantity};
use serde_json::json;

/// None until every model is in.
fn assert_one_story(experiment: &Experiment, view: &View) -> Option<()> {
    let results = Leaderboard::of(experiment, view)?;
    let (context, ranking) = (Context::new(experiment, view), &results.evaluation.ranking);
    let best = ranking.best.as_ref().filter(|_| ranking.is_complete)?;
    let figure = |name| FigureKind::named(experiment, name).ok()?.figure(&context);
    let (headline, lead) = (context.headline(), figure("ranking")?);
    let first_row = lead.summary.split([':', ';']).nth(1)?.trim();
    let corrected = [Formatter::default().say(&best.estimate), Formatter::default().percent(&best.estimate)];
    assert!(corrected.iter().any(|it| it == first_row), "{first_row} of {}", experiment.scenario);
    assert!(
        (headline.title + &headline.detail).contains(first_row),
        "{first_row} of {}",
        experiment.scenario
    );

    let run = results.in_detail(experiment)?;
    let (model, round) = (&run.model, &run.rounds[0]);
    assert!(model.name == best.name || experiment.scenario.text("detail") != "best");
    let score = |name| run.estimates.get(Quantity::new(name, "")).position().unwrap();
    let drawn = if let Some(matrix) = &round.diagnostics.confusion {
        let right: f64 = (0..matrix.classes).map(|class| matrix.count(class, class)).sum();
        let area: f64 =
            round.roc[0].windows(2).map(|it| (it[1][0] - it[0][0]) * (it[1][1] + it[0][1]) / 2.0).sum();
        // The curve is drawn in 100 steps.
        assert!(
            (1.0 - right / round.rows as f64 - score("error")).abs() < 1e-9
                && (area - score("auc")).abs() < 0.01
        );
        let area: f64 =
            round.precision_recall.chunks(2).map(|step| (step[1][0] - step[0][0]) * step[0][1]).sum();
        assert!((area - score("average_precision")).abs() < 0.01);
        figure("confusion")?
    } else {
        let squares: f64 = round.scatter.iter().map(|[actual, predicted]| (actual - predicted).powi(2)).sum();
        assert!((squares / round.rows as f64 / score("mse") - 1.0).abs() < 1e-9);
        figure("predictions")?
    };
    assert!(drawn.summary.starts_with(&model.title));
    Some(())
}

fn presets() -> impl Iterator<Item = String> {
    experiment("lab=evaluate").lab.presets.iter().map(|preset| format!("{}&trees=10", preset.scenario))
}

#[test]
fn the_headline_and_the_figures_describe_one_model_at_both_ends_of_k() {
    let others = ["data=moons&metric=auc", "data=circles&learner=tree&detail=best"];
    for scenario in presets()
        .filter(|it| !it.contains("sweep"))
        .chain(others.map(|keys| format!("lab=evaluate&trees=10&{keys}")))
    {
        for k in [2, 10, 20] {
            assert!(finished(&format!("{scenario}&k={k}"), assert_one_story).is_some(), "{scenario}");
        }
    }
}

#[test]
fn each_preset_shows_what_its_note_says() {
    let results: Vec<_> = presets().map(|scenario| json!(report(&scenario, 2))).collect();
    let [close, rings, rare, rich, tuned, curve] = &results[..] else { panic!("a new preset needs a check") };
    let ranking = |result: &serde_json::Value| result["evaluation"]["ranking"].as_array().unwrap().clone();
    assert!(
        ranking(close)[1]["beaten"] == false && ranking(close)[1]["estimate"]["value"].as_f64() < Some(0.05)
    );
    for model in ranking(rings) {
        let is_guessing = model["estimate"]["interval"][1].as_f64() >= Some(0.5);
        assert_eq!(
            is_guessing,
            ["logistic", "lasso", "majority"].iter().any(|name| model["name"] == *name),
            "{model}"
        );
    }
    let errors = ranking(rare).into_iter().map(|model| model["estimate"]["value"].as_f64().unwrap());
    assert!(
        errors.fold(1.0, f64::min) > 0.035 && rare["estimates"]["auc"]["interval"][0].as_f64() > Some(0.6)
    );
    let error = |at: usize| curve["points"][at]["estimates"]["error"]["value"].as_f64().unwrap();
    assert!((1..8).all(|at| error(at) < error(0)), "{curve}");
    assert!(
        rich["evaluation"]["best"]["caution"].is_string()
            && tuned["scenario"].as_str().unwrap().contains("tune=t")
    );
}

#[test]
fn a_model_that_the_user_picks_is_shown_in_detail() {
    let picked = |experiment: &Experiment, view: &View| {
        Some(Leaderboard::of(experiment, view)?.in_detail(experiment)?.model.name.clone())
    };
    for keys in ["learner=logistic", "detail=logistic"] {
        assert_eq!(
            finished(&format!("lab=evaluate&data=circles&learners=knn,logistic&{keys}"), picked).unwrap(),
            "logistic"
        );
    }
    assert_eq!(experiment("lab=evaluate").scenario.text("detail"), "best");
}

#[test]
fn different_scores_are_printed_differently() {
    let text = (0..200).fold("y,a,b,c\n".to_owned(), |text, row| {
        let y = f64::from(row % 17) * 1000.0;
        text + &format!("{y},{},{},{}\n", 8000 + row % 2, 8300 + row % 2, 8600 + row % 2)
    });
    let summary = finished(on(&text, "target=y&task=numbers&predictions=a,b,c"), |experiment, view| {
        FigureKind::named(experiment, "ranking")
            .unwrap()
            .figure(&Context::new(experiment, view))
            .map(|it| it.summary)
    });
    let summary = summary.unwrap();
    let printed =
        |name: &str| summary.split(&format!("“{name}”: ")).nth(1).unwrap().split(' ').next().unwrap();
    assert!(printed("a") != printed("b") && printed("b") != printed("c"), "{summary}");
}

#[test]
fn an_intervals_three_numbers_share_a_power_of_ten() {
    let say =
        |value, low, high| Formatter::default().say(&Estimate::new(value, 1.0).with_interval(low, high));
    assert_eq!(say(1.3e6, 6e5, 2.9e6), "1.3×10⁶ (0.6×10⁶ to 2.9×10⁶)");
    assert_eq!(say(4e8, 2e7, 9e9), "4×10⁸ (0 to 90×10⁸)");
}

#[test]
fn with_two_folds_a_model_that_is_far_behind_is_beaten() {
    let result = json!(report("lab=evaluate&data=moons&metric=log_loss&k=2&learners=tree&depth=5", 2));
    let last = &result["evaluation"]["ranking"][2];
    assert!(
        last["name"] == "tree" && last["p_value"].as_f64() > Some(0.05) && last["beaten"] == true,
        "{last}"
    );
}
