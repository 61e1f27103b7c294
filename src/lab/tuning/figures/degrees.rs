//! Choosing a degree on one data set: by its score, and with the truth shown beside it.

use crate::figure::lesson::sketchbook::{Sketchbook, or_note, setting};
use crate::figure::lesson::{AGAIN, pair, turn};
use crate::figure::prelude::*;
use crate::resample::{KFold, Split};
use crate::sample::Indices;

const MOST_CANDIDATES: usize = 16;

pub fn choice() -> FigureKind {
    let caption =
        "Each ⟦degree⟧ is fitted and cross-validated on the same points. The ring marks the lowest score.";
    FigureKind::new("degrees", Place::Aside, "Trying each degree in turn", caption, |context| {
        or_note(build(context, false))
    })
    .animated(10.0, &[AGAIN])
}

pub fn winner() -> FigureKind {
    let caption = "Each ⟦degree⟧'s score on one data set, and the ⟦true error⟧ that no real user can see.";
    FigureKind::new("winner", Place::Aside, "The scores, and the truth behind them", caption, |context| {
        or_note(build(context, true))
    })
}

/// The same data set for each of the scenario's degrees, the simplest first.
pub struct Candidates(pub Vec<(f64, Sketchbook)>);

impl Candidates {
    pub fn of(context: &Context) -> Option<Self> {
        let (scenario, seed) = (&context.experiment.scenario, context.experiment.seed);
        let open = |degree: &str| {
            let query = scenario.run_query().with("degree", degree);
            Some((degree.parse().ok()?, Sketchbook::open(&query, setting(context, "m", 0), seed, 0)?))
        };
        let degrees: Vec<_> = scenario.text("values").split(',').collect();
        let suits = scenario.text("tune") == "degree" && degrees.len() <= MOST_CANDIDATES;
        suits.then(|| degrees.into_iter().map(open).collect::<Option<_>>().map(Self))?
    }

    /// Each one's mean held-out loss over these splits, and the place of the lowest.
    pub fn scores(&mut self, splits: &[Split]) -> (Vec<f64>, usize) {
        let count = splits.iter().map(|split| split.test.len()).sum::<usize>() as f64;
        let score =
            |book: &mut Sketchbook| splits.iter().map(|&split| book.total_loss(split)).sum::<f64>() / count;
        let scores: Vec<f64> = self.0.iter_mut().map(|candidate| score(&mut candidate.1)).collect();
        let lowest = (0..scores.len()).min_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
        (scores, lowest)
    }
}

fn build(context: &Context, with_truth: bool) -> Option<Figure> {
    let mut candidates = Candidates::of(context)?;
    let folds = candidates.0[0].1.splits(&KFold { k: setting(context, "k", 5) }, 0);
    let (scores, pick) = candidates.scores(&folds.iter().collect::<Vec<_>>());
    let degrees: Vec<f64> = candidates.0.iter().map(|candidate| candidate.0).collect();
    let fits: Vec<_> = candidates.0.iter_mut().map(|candidate| candidate.1.fit_all()).collect();
    let (tried, _) = turn(context.phase, fits.len());
    let chosen = context.phase > 0.9;
    let shown = if chosen { pick } else { tried };

    let top = scores
        .iter()
        .fold(fits[pick].truth, |top, &score| top.max(score))
        .min(4.0 * scores[pick].max(fits[pick].truth));
    let x = Axis::linear("⟦Degree⟧: how much it may bend").including(degrees[0] - 0.4);
    let x = x.including(degrees[degrees.len() - 1] + 0.4).ticks(degrees.clone());
    let mut chart = Panel::new(x, Axis::linear("Error").range(0.0, 1.15 * top));
    chart.legend = true;
    let mut plot = |label: &str, ink, error: &dyn Fn(usize) -> f64| {
        let points: Vec<_> = (0..=tried).map(|index| [degrees[index], error(index)]).collect();
        chart.add(Mark::line(points.clone(), ink).size(2.4).label(label));
        chart.add(Mark::dots(points, ink).size(3.4));
    };
    match with_truth {
        true => plot("⟦True error⟧", Ink::Ideal, &|index| fits[index].truth),
        false => plot("⟦Training error⟧", Ink::Muted, &|index| fits[index].score),
    }
    plot("⟦Cross-validation⟧ score", Ink::Fold, &|index| scores[index]);
    let (at, [score, truth]) =
        ([degrees[pick], scores[pick]], [scores[pick], fits[pick].truth].map(|x| significant(x, 2)));
    if chosen {
        chart.add(Mark::rings(vec![at], Ink::Text).size(9.0));
    }

    let row = |index: usize| {
        [degrees[index], fits[index].score, scores[index], fits[index].truth].map(Into::into).into()
    };
    let table = Table::new(&["Degree", "Training error", "Score", "True error"], (0..fits.len()).map(row));
    let summary = format!("On this data set ⟦degree⟧ {} has the lowest score, {score}", degrees[pick]);
    if with_truth {
        let real = [at[0], fits[pick].truth];
        chart.add(Mark::new(Shape::Arrow([at, real]), Ink::Text));
        // No line passes below the lowest point of both.
        let lowest = fits.iter().fold(at[1], |lowest, fit| lowest.min(fit.truth));
        let side = [Align::Left, Align::Centre, Align::Right][3 * pick / fits.len()];
        for (down, words, ink) in [
            (24.0, format!("The winner scores {score}"), Ink::Fold),
            (44.0, format!("Its ⟦true error⟧ is {truth}"), Ink::Ideal),
        ] {
            chart.add(Mark::text([at[0], lowest], side, [0.0, down], words, ink).size(15.0).bold());
        }
        return Some(Figure::of(chart, format!("{summary}. Its ⟦true error⟧ is {truth}.")).with_table(table));
    }
    let mut stage = candidates.0[0].1.panel(Indices::AllBut(&[]));
    stage.add(Mark::line(fits[shown].curve.clone(), Ink::Fold).size(3.0));
    stage.note = format!("⟦Degree⟧ {}{}", degrees[shown], if chosen { " wins" } else { "" });
    Some(pair(context, [(1.0, stage), (1.2, chart)], summary + ".").with_table(table))
}
