//! Data that may have outliers: Gaussian or Cauchy, and Student's t with its degrees of freedom tuned.

use super::variants::{HOLDOUT, Variants, with_own};
use super::{INK_A, INK_BAYES, INK_C};
use crate::figure::prelude::*;
use crate::lab::nfl::analysis::{MEDIAN_LIMITS, efficiency, over_prior, winners};
use crate::lab::nfl::bayes::DEGREES;
use crate::lab::nfl::measure::{Chooser, ErrorKind::Capped};
use crate::lab::nfl::names::{A, B, BAYES, TUNED};
use crate::scenario::params::{BELIEF, PRIOR};

const SIZES: [f64; 6] = [9.0, 17.0, 33.0, 65.0, 129.0, 257.0];

pub fn prior() -> FigureKind {
    let caption = "Each data set is either Gaussian or ⟦Cauchy⟧. Lower is better. The ⟦Bayesian⟧ estimator knows \
                   the chance of Cauchy data and uses all n + k points, so the fair contest is among A, B and C.";
    FigureKind::new("prior", Place::Aside, "The best estimator depends on the data", caption, |context| {
        let priors = with_own(PRIOR.sweep, context.experiment.scenario.number(PRIOR.key));
        let sweep = Variants::new(context, &[("dist", "mix")], 0.12).along(PRIOR.key, "", &priors);
        let end = |prior: f64| Some(sweep.runs.iter().find(|run| run.0 == prior)?.1.estimates());
        let ends = [end(0.0)?, end(1.0)?];
        let mut panel = sweep.panel(Axis::linear(Capped.label())).with_legend();
        panel.x = Axis::linear("Chance that a data set is ⟦Cauchy⟧").range(0.0, 1.0).percent();
        for chooser in Chooser::ALL {
            let mut curve = sweep.curve(chooser.error().capped, chooser.ink()).size(2.4).bold();
            // The worse of A and B may run off the top: the contest is among the others.
            curve.loose = chooser != Chooser::C && chooser != Capped.better(ends[1]);
            panel.add(curve.label(chooser.name(context.experiment)));
        }
        panel.add(sweep.curve(BAYES.capped, INK_BAYES).dashed().label("⟦Bayesian⟧"));
        let winners = winners(ends);
        let mut finding =
            format!("Among A, B and C, {:?} has the lowest error on Gaussian data.", winners[0].0);
        for (chooser, from) in &winners[1..] {
            panel.add(Mark::upright(from.position()?, chooser.ink()).dotted().size(1.2));
            finding +=
                &format!(" {chooser:?} becomes the best at a chance of {}.", context.formatter.percent(from));
        }
        Some(Figure::of_curves(context, Capped.label(), panel).with_finding(finding))
    })
}

pub fn median_efficiency() -> FigureKind {
    let caption = "⟦Efficiency⟧ is the lowest possible error divided by the median’s error. The dotted lines are its \
        limits for a large sample.";
    FigureKind::new("efficiency", Place::Aside, "How efficient the median is", caption, |context| {
        let y = Axis::linear("⟦Efficiency⟧").range(0.5, 0.9).percent();
        let mut panel = Panel::new(Axis::swept("Sample size, n", SIZES.into()), y);
        let mut has_begun = false;
        for ((dist, bound, limit), ink) in MEDIAN_LIMITS.into_iter().zip([Ink::Muted, Ink::Tight]) {
            let median = [HOLDOUT, ("k", "1"), ("a", "mean"), ("b", "p50"), ("n", "65"), ("dist", dist)];
            let errors = Variants::new(context, &median, 0.06).along("n", "", &SIZES).series(B.squared);
            let curve = errors.iter().map(|(n, error)| (*n, efficiency(bound, *n, error)));
            has_begun |= !errors.is_empty();
            panel.add(Mark::level(limit, ink).dotted());
            panel.add(Mark::curve(curve.collect(), ink).bold().label(format!("{dist} data")));
        }
        has_begun.then(|| Figure::of_curves(context, "The median’s ⟦efficiency⟧", panel))
    })
}

/// None until every run has begun.
fn along_degrees<'a>(context: &'a Context, degrees: &[f64]) -> Option<Sweep<'a>> {
    let label = "True degrees of freedom (fewer give more outliers)";
    let sweep = Variants::new(context, &[HOLDOUT, ("dist", "t")], 0.25).along("df", label, degrees);
    (sweep.runs.len() == degrees.len()).then_some(sweep)
}

pub fn student() -> FigureKind {
    let caption = "⟦Cross-validation⟧ (CV) fits ⟦Student’s t⟧ with six different degrees of freedom, and keeps the fit \
        with the best validation score. The ⟦Bayesian⟧ estimator averages over all six. Lower is better.";
    FigureKind::new("student", Place::Aside, "Tuning the degrees of freedom", caption, |context| {
        let sweep = along_degrees(context, &with_own(&DEGREES, context.experiment.scenario.number("df")))?;
        let mut panel = sweep.panel(Axis::log(Capped.label()));
        panel.add(sweep.curve(A.capped, INK_A).dashed().label(Chooser::A.name(context.experiment)));
        panel.add(sweep.curve(TUNED.capped, INK_C).size(2.4).bold().label("Tuned by CV"));
        panel.add(sweep.curve(BAYES.capped, INK_BAYES).size(2.4).bold().label("⟦Bayesian⟧"));
        Some(Figure::of_curves(context, Capped.label(), panel))
    })
}

pub fn wrong_prior() -> FigureKind {
    let caption = "The ⟦Bayesian⟧ estimator keeps its ⟦prior⟧ while the real data change from nearly Gaussian (0) to \
        ⟦Cauchy⟧ (1). Lower is better.";
    FigureKind::new("wrong-prior", Place::Aside, "What happens when the prior is wrong", caption, |context| {
        let runs = along_degrees(context, &DEGREES)?.runs;
        let belief = runs[0].1.experiment.scenario.number(BELIEF.key)?;
        let x = Axis::linear("How heavy the tails really are").range(0.0, 1.0);
        let mut panel = Panel::new(x, Axis::log(Capped.label()));
        panel.add(Mark::upright(belief, Ink::Muted).dotted().label("The prior matches the data"));
        for (error, ink, label) in [(TUNED, INK_C, "Tuned by CV"), (BAYES, INK_BAYES, "⟦Bayesian⟧")] {
            let errors = || runs.iter().map(|run| run.1.estimates().get(error.capped).clone());
            let curve =
                (0..=10).map(|step| f64::from(step) / 10.0).map(|real| (real, over_prior(real, errors())));
            panel.add(Mark::curve(curve.collect(), ink).bold().label(label));
        }
        Some(Figure::of_curves(context, Capped.label(), panel))
    })
}
