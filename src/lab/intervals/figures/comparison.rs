//! The intervals beside each other: here, along a sweep, and for other learners.

use super::{study, study_of};
use crate::figure::prelude::*;
use crate::lab::intervals::{Method, Truth};
use crate::learner::{LEARNERS, Trait};
use crate::problem::Domain;
use crate::scenario::params::{LEARNER, TARGET};
use crate::tally::{names::RATIO, sort_by_number};

const INKS: [Ink; 5] = [Ink::Fold, Ink::Bound, Ink::Tight, Ink::Holdout, Ink::Text];

/// A coverage from a handful of trials says nothing, and its band would hide the rest.
fn worth_drawing(context: &Context, run: &Run) -> bool {
    run.trials() >= context.main().map_or(0, |main| main.trials() / 2).clamp(1, 100)
}

fn coverage_axis(context: &Context) -> Axis {
    Axis::linear("⟦Coverage⟧").percent().including(study(context).level - 0.05).including(1.0)
}

/// A dot for each coverage, beside the promised level.
fn coverages<'a>(context: &Context, rows: impl Iterator<Item = (String, &'a Estimate, Ink)>) -> Panel {
    let (study, mut panel) = (study(context), Panel::rows(coverage_axis(context), Mark::point, rows));
    panel.add_behind([Mark::upright(study.level, Ink::Ideal)
        .dashed()
        .label(format!("Promised: {}", study.promise()))]);
    panel
}

pub fn coverage() -> FigureKind {
    let caption = "Each row is one way to make an ⟦interval⟧. A dot to the left of the dashed line means that the \
                   interval misses more often than it promises. “Per example” uses the variance of all the \
                   examples’ losses. “Per example, in folds” takes that variance inside each fold.";
    FigureKind::new(
        "coverage",
        Place::Side,
        "How often each interval contains the true error",
        caption,
        |context| {
            let (study, estimates) = (study(context), context.main()?.estimates());
            let row = |(&method, ink): (&Method, _)| {
                (method.title().to_owned(), study.coverage(estimates, method), ink)
            };
            Some(Figure::of_rows(context, coverages(context, study.methods().iter().zip(INKS).map(row))))
        },
    )
}

pub fn sweeps(experiment: &Experiment) -> [FigureKind; 2] {
    let [coverage, width] =
        ["Coverage", "Width of each interval"].map(|it| format!("{it} against {}", experiment.axis_name()));
    let of_coverage = "⟦Coverage⟧ is how often an interval contains the ⟦true error⟧. The green line is the promised level.";
    let of_width =
        "A narrow interval is better only if it still contains the ⟦true error⟧ as often as it promises.";
    [
        FigureKind::new("coverage-sweep", Place::Side, &coverage, of_coverage, |context| {
            let study = study(context);
            let (sweep, mut panel) =
                curves(context, coverage_axis(context), &|method| method.coverage(study.truth))?;
            let promised =
                sweep.x.ticks.iter().map(|&x| [x, if sweep.key == "level" { x } else { study.level }]);
            panel.add(Mark::line(promised.collect(), Ink::Ideal).size(1.5).dashed());
            Some(Figure::of_curves(context, "⟦Coverage⟧", panel))
        }),
        FigureKind::new("widths", Place::Wide, &width, of_width, |context| {
            let (study, (_, panel)) =
                (study(context), curves(context, Axis::log("Average width"), &Method::width)?);
            let width = context.formatter.say(context.main()?.estimates().get(study.method.width()));
            let fits = study
                .nested
                .as_ref()
                .map(|it| format!(" The nested interval needs {} fits.", grouped(it.fits())));
            let finding =
                format!("At your settings, the width of {} interval is {width}.", study.method.in_words());
            Some(
                Figure::of_curves(context, "The average width", panel)
                    .with_finding(finding + &fits.unwrap_or_default()),
            )
        }),
    ]
}

/// One for each method, in its colour, which is backed by a line style.
fn curves<'a>(
    context: &'a Context,
    y: Axis,
    name: &dyn Fn(Method) -> Quantity,
) -> Option<(Sweep<'a>, Panel)> {
    let (study, mut sweep) = (study(context), Sweep::of(context)?);
    sweep.runs.retain(|run| worth_drawing(context, run.1));
    let mut panel = sweep.panel(y);
    for (&method, ink) in study.methods().iter().zip(INKS) {
        let curve = sweep.curve(name(method), ink).label(method.title());
        let curve = if method == study.method { curve.bold() } else { curve.size(1.5) };
        panel.add(match method {
            Method::AllPairs => curve.dashed(),
            Method::WithinFold => curve.dotted(),
            _ => curve,
        });
    }
    panel.marks.extend(sweep.pinned(name(study.method)));
    Some((sweep, panel))
}

pub fn learners() -> FigureKind {
    let caption = "The ⟦variance ratio⟧ is the variance of the CV error, divided by its variance if the ⟦folds⟧ \
                   were independent. The ⟦learners⟧ are sorted by this ratio. A learner marked “other data” does \
                   not suit your problem, so it runs on another one. Choose a learner in the menu to read how it works.";
    FigureKind::new(
        "coverage-ratio",
        Place::Wide,
        "Coverage and the correlation of the folds",
        caption,
        |context| {
            let (study, mut runs) = (study(context), other_learners(context));
            let (main, ratio) = (context.main()?, |run: &Run| run.estimates().get(RATIO).position());
            let problem = |run: &Run| study_of(&run.experiment).model().setup.problem_kind.name;
            runs.push(main);
            runs.retain(|run| worth_drawing(context, run) && ratio(run).is_some());
            sort_by_number(&mut runs, |run| ratio(run).unwrap_or_default());
            let rows = runs.iter().map(|&run| {
                let ratio = context
                    .formatter
                    .rounded(run.estimates().get(RATIO))
                    .unwrap_or_else(|| "unknown".to_owned());
                let name = format!(
                    "{}{}, ratio {}",
                    study_of(&run.experiment).model().validator.algorithm.title(),
                    if problem(run) == problem(main) { "" } else { " (other data)" },
                    ratio.trim_start_matches("about ")
                );
                (
                    name,
                    study.coverage(run.estimates(), study.method),
                    if std::ptr::eq(run, main) { Ink::Fold } else { Ink::Muted },
                )
            });
            let mut panel = coverages(context, rows);
            if study.truth == Truth::Folds && study.method != Method::Nested {
                let expected = |(run, row): (&&Run, u32)| {
                    Some([study.critical_values().gaussian_coverage(study.method, ratio(run)?), row.into()])
                };
                let rings = Mark::rings(runs.iter().zip(0..).filter_map(expected).collect(), Ink::Bound);
                panel.add_behind([rings.size(6.5).label("Predicted by variance ratio")]);
            }
            Some(Figure::of_rows(context, panel))
        },
    )
}

/// Those that suit this problem, and those that work on tables, which are the ones that people use.
fn other_learners<'a>(context: &Context<'a>) -> Vec<&'a Run> {
    let (own, domains) =
        (&context.experiment.scenario, [study(context).model().setup.problem_kind.domain, Domain::Table]);
    let kinds = LEARNERS.iter().filter(|kind| domains.iter().any(|it| kind.domains.contains(it)));
    let kinds = kinds.filter(|kind| !kind.has(Trait::Slow) && kind.name != own.text(LEARNER.key));
    let others = kinds.filter_map(|kind| context.experiment.edited(LEARNER.key, kind.name).ok());
    let others = others.filter(|other| other.scenario.text(TARGET.key) == own.text(TARGET.key));
    others.filter_map(|other| context.view.light(&other.scenario.run_query())).collect()
}
