//! Coverage against the variance ratio, for several learners and in theory.

use super::{labels, shares, study, worth_drawing};
use crate::figure::prelude::*;
use crate::lab::intervals::{Method, Truth};
use crate::learner::{LEARNERS, Trait};
use crate::problem::{Domain, traced};
use crate::scenario::params::{LEARNER, TARGET};
use crate::tally::names;

/// This scenario's run, then those of the other learners. On a table they share its target.
fn runs<'a>(context: &Context<'a>) -> Vec<(&'a str, Option<&'a Run>)> {
    let (experiment, own) = (context.experiment, context.experiment.scenario.text(LEARNER.key));
    let domain = study(context).model().setup.problem_kind.domain;
    // Those that work on tables are the ones that people use.
    let comparable =
        LEARNERS.iter().filter(|kind| [domain, Domain::Table].iter().any(|it| kind.domains.contains(it)));
    let comparable = comparable.filter(|kind| !kind.has(Trait::Slow));
    let others = comparable.map(|kind| kind.name).filter(|&learner| learner != own).filter_map(|learner| {
        let other = experiment.edited(LEARNER.key, learner).ok()?.scenario;
        let same_task = other.text(TARGET.key) == experiment.scenario.text(TARGET.key);
        same_task.then(|| (learner, context.view.light(&other.run_query())))
    });
    [(own, context.main())].into_iter().chain(others).collect()
}

pub fn figure(context: &Context) -> Option<Figure> {
    let (study, runs) = (study(context), runs(context));
    let own = context.main()?.estimates();
    let measured = runs.iter().filter_map(|&(learner, run)| {
        let estimates = run.filter(|run| worth_drawing(context, run))?.estimates();
        let (ratio, covered) = (estimates.get(names::RATIO), study.coverage(estimates, study.method));
        Some((learner, ratio, covered, [ratio.pair()?.0, covered.position()?]))
    });
    let measured: Vec<_> = measured.collect();
    let widest = measured.iter().fold(2.0, |widest: f64, point| widest.max((2.2 * point.3[0]).ceil() / 2.0));
    let lowest = measured.iter().fold(study.level - 0.15, |lowest, point| lowest.min(point.3[1]));

    let x = Axis::linear("⟦Variance⟧ ratio (1 is ⟦independent folds⟧)").including(0.8).including(widest);
    let y = shares(&format!("How often {} interval holds", study.method.in_words()), [lowest].into_iter());
    let mut panel = Panel::new(x, y).with_legend();
    panel.add(Mark::level(study.level, Ink::Ideal).dashed().label("claimed"));
    if study.truth == Truth::Folds && study.method != Method::Nested {
        let (reach, sizes) = (study.reach(), study.sizes());
        let theory = |ratio| reach.gaussian_coverage(study.method, sizes, ratio);
        let line = traced((0.8, widest.min(sizes.k as f64)), 40, theory);
        panel.add(Mark::line(line, Ink::Muted).size(1.5).label("⟦correlation⟧ alone"));
    }
    let ink = |learner: &str| if learner == runs[0].0 { Ink::Fold } else { Ink::Muted };
    for &(learner, ratio, covered, at) in measured.iter().rev() {
        let ink = ink(learner);
        let (low, high) = ratio.interval()?;
        panel.add(Mark::line(vec![[low, at[1]], [high, at[1]]], ink).size(1.2).opacity(0.6).loose());
        let size = if ink == Ink::Fold { 4.5 } else { 2.5 };
        panel.add(Mark::curve(vec![(at[0], covered.clone())], ink).size(size));
        let tip =
            |it: &Formatter| format!("{learner}\nratio {}\nholds {}", it.say(ratio), it.percent(covered));
        panel.add(Mark::tip(at, Formatter::noted(tip)));
    }
    let dots: Vec<_> = measured.iter().map(|point| (point.0, point.3)).collect();
    let offsets = labels::offsets(&dots, 0.85 * context.width / (widest - 0.8), 1.05 - lowest);
    // A name that has no room is left to the tip.
    for ((learner, at), offset) in
        dots.into_iter().zip(offsets).filter_map(|(dot, offset)| Some((dot, offset?)))
    {
        let align = if offset[0] > 0.0 { Align::Left } else { Align::Right };
        panel.add(Mark::text(at, align, offset, learner, ink(learner)).bold_if(learner == runs[0].0));
    }
    let rows = measured.iter().map(|&(learner, ratio, covered, _)| (learner, [ratio, covered]));
    let summary = format!(
        "⟦Coverage⟧ against the ⟦variance⟧ ratio, for {}. Here the ratio is {} and the coverage {}.",
        counted(measured.len() as u64, LEARNER.key),
        context.formatter.say(own.get(names::RATIO)),
        context.formatter.percent(study.coverage(own, study.method))
    );
    Some(
        Figure::of(panel, summary).with_table(Table::keyed(&["Learner", "Variance ratio", "Coverage"], rows)),
    )
}
