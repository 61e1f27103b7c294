//! Student's t: cross-validating the degrees of freedom, against a Bayesian whose prior may be wrong.

use super::survey::{HOLDOUT, Survey, with_own};
use super::{INK_A, INK_BAYES, INK_C};
use crate::figure::prelude::*;
use crate::lab::nfl::analysis::over_prior;
use crate::lab::nfl::bayes::DEGREES;
use crate::lab::nfl::measure::Measure;
use crate::lab::nfl::names::{A, BAYES, CAPPED_TUNED_MINUS_BAYES, TUNED};
use crate::scenario::params::BELIEF;

pub fn degrees() -> FigureKind {
    let caption = "CV picks among maximum-likelihood centres for 1, 2, 4 … 32 degrees of freedom. The ⟦Bayesian⟧ averages \
                   over them by its prior, with all n + k points.";
    FigureKind::new("student", Place::Below, "Tuning t’s degrees of freedom", caption, build_degrees)
}

pub fn wrong_prior() -> FigureKind {
    let caption = "The world draws its degrees of freedom from a prior of the same family as the ⟦Bayesian⟧’s. CV states no \
                   prior, but its error depends on the world’s all the same.";
    FigureKind::new("wrong-prior", Place::Below, "When the prior is wrong", caption, build_wrong_prior)
}

pub fn headline(context: &Context, run: &Run) -> Option<Headline> {
    let gap = Some(run.estimates().get(CAPPED_TUNED_MINUS_BAYES)).filter(|gap| gap.position().is_some())?;
    let [tuned, bayes] = [TUNED, BAYES].map(|error| context.formatter.say(run.estimates().get(error.capped)));
    let df = run.experiment.scenario.text("df");
    let title = match Outcome::of(run, gap, 0.0) {
        Outcome::Above => format!("At df = {df}, the ⟦Bayesian⟧ beats tuning df by ⟦cross-validation⟧."),
        Outcome::Below => format!("At df = {df}, tuning df by ⟦cross-validation⟧ beats the ⟦Bayesian⟧."),
        outcome => outcome.undecided("Whether CV beats the ⟦Bayesian⟧") + &context.formatter.heed(gap) + ".",
    };
    let detail = format!(
        "Capped errors: {tuned} when CV tunes the degrees of freedom, and {bayes} for the ⟦Bayesian⟧."
    );
    Some(Headline::new(title, detail))
}

/// None until every run has begun.
fn sweep<'a>(context: &'a Context, degrees: &[f64]) -> Option<Sweep<'a>> {
    let label = "True degrees of freedom: 1 is ⟦Cauchy⟧, 32 nearly Gaussian";
    let sweep = Survey::new(context, &[HOLDOUT, ("dist", "t")], 0.25).along("df", label, degrees);
    (sweep.runs.len() == degrees.len()).then_some(sweep)
}

fn build_degrees(context: &Context) -> Option<Figure> {
    let sweep = sweep(context, &with_own(&DEGREES, context.experiment.scenario.number("df")))?;
    let mut panel = sweep.panel(Axis::log(Measure::Capped.label()));
    panel.add(sweep.curve(A.capped, INK_A).dashed().label("Always A"));
    panel.add(sweep.curve(TUNED.capped, INK_C).size(2.4).bold().label("CV tunes df"));
    panel.add(sweep.curve(BAYES.capped, INK_BAYES).size(2.4).bold().label("⟦Bayesian⟧"));
    Some(Figure::of_curves(context, Measure::Capped.label(), panel))
}

fn build_wrong_prior(context: &Context) -> Option<Figure> {
    let runs = sweep(context, &DEGREES)?.runs;
    let belief = runs[0].1.experiment.scenario.number(BELIEF.key)?;
    let expected =
        |name, world| over_prior(world, runs.iter().map(|run| run.1.estimates().get(name).clone()));
    let curve = |name| {
        (0..=10).map(|step| f64::from(step) / 10.0).map(|world| (world, expected(name, world))).collect()
    };
    let x = Axis::linear("How heavy the world’s tails really are").range(0.0, 1.0);
    let mut panel = Panel::new(x, Axis::log(Measure::Capped.label()));
    panel.add(Mark::upright(belief, Ink::Muted).dotted().label("Belief is right"));
    panel.add(Mark::curve(curve(TUNED.capped), INK_C).label("CV tunes df"));
    panel.add(Mark::curve(curve(BAYES.capped), INK_BAYES).dashed().label("⟦Bayesian⟧"));
    let [right, light, heavy] =
        [belief, 0.0, 1.0].map(|world| context.formatter.say(&expected(CAPPED_TUNED_MINUS_BAYES, world)));
    let summary = format!(
        "CV’s error less the ⟦Bayesian⟧’s is {right} when the prior is right, {light} in a nearly Gaussian world, and \
         {heavy} in a ⟦Cauchy⟧ one."
    );
    Some(Figure::of(panel, summary))
}
