//! The variances, or their ratio, along k or any other parameter.

use super::{folds, ideal, model};
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place, begun, series, why_alone, why_empty};
use crate::scenario::counted;
use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::names;

fn shows_ratio(experiment: &Experiment) -> bool {
    experiment.scenario.text("show") == "ratio"
}

pub fn kind(experiment: &Experiment) -> FigureKind {
    let axis = experiment.axis_name();
    let (title, caption) = if shows_ratio(experiment) {
        (
            format!("How far from independent, against {axis}"),
            "At 1 the ⟦folds⟧ act as ⟦independent holdouts⟧; at k they are worth only one. Bands are ⟦95% intervals|interval⟧.",
        )
    } else {
        (
            format!("Variance of the estimate against {axis}"),
            "The nearer the ⟦k-fold⟧ line to the green one, the more the ⟦folds⟧ act as ⟦independent holdouts⟧. \
             Bands are ⟦95% intervals|interval⟧.",
        )
    };
    FigureKind::new("variance", Place::Lead, &title, caption, build)
}

fn add_variances(panel: &mut Panel, points: &[(f64, &Run)]) {
    let ideals = begun(points).map(|(x, run)| (*x, ideal(run.estimates(), folds(&run.experiment))));
    panel.add(
        Mark::curve(series(points, names::VAR_GEN_1), Ink::Holdout).label("One ⟦holdout⟧\n⟦var(gen_1)⟧"),
    );
    panel.add(
        Mark::curve(series(points, names::BOUND_THEOREM_2), Ink::Bound)
            .dotted()
            .label("⟦Theorem 2⟧\nupper bound"),
    );
    panel.add(Mark::curve(ideals.collect(), Ink::Ideal).dashed().label("⟦If independent⟧\nvar(gen_1)/k"));
    panel.add(
        Mark::curve(series(points, names::VAR_GEN_CV), Ink::Fold)
            .size(2.6)
            .bold()
            .label("⟦k-fold⟧\n⟦var(gen_cv)⟧"),
    );
}

fn add_ratios(panel: &mut Panel, points: &[(f64, &Run)]) {
    let reference = |power: f64, ink| {
        Mark::line(
            points.iter().map(|(x, run)| [*x, libm::pow(folds(&run.experiment), power)]).collect(),
            ink,
        )
    };
    panel.add(reference(1.0, Ink::Holdout).label("k\none ⟦holdout⟧"));
    panel.add(reference(0.5, Ink::Muted).size(1.2).label("√k"));
    panel.add(reference(0.0, Ink::Ideal).dashed().label("1\nindependent"));
    let bound = |name, ink| Mark::curve(series(points, name), ink).dotted().loose();
    panel.add(bound(names::RATIO_THEOREM_2, Ink::Bound).label("⟦Theorem 2⟧"));
    panel.add(bound(names::RATIO_LOSS_STABILITY, Ink::Tight).dashed().size(1.4).label("⟦Loss stability⟧"));
    panel.add(
        Mark::curve(series(points, names::RATIO), Ink::Fold).size(2.6).bold().label("⟦k-fold⟧\nmeasured"),
    );
}

fn build(context: &Context) -> Option<Figure> {
    let (experiment, points) = (context.experiment, context.view.sweep(context.experiment));
    let (main, axis) = (context.main()?, experiment.axis()?);
    let (key, here) = (axis.param.key, experiment.scenario.number(axis.param.key)?);
    let x_label = match experiment.held_total().filter(|_| key == "k") {
        Some(total) => format!("⟦Folds⟧, k, of the same {total} examples"),
        None if key == "k" => {
            format!("⟦Folds⟧, k: each adds {}", counted(model(experiment).sizes.n as u64, "example"))
        }
        None => axis.param.label.to_owned(),
    };
    let x = Axis::swept(&x_label, points.iter().map(|point| point.0).collect());
    let (name, y_label) = if shows_ratio(experiment) {
        (names::RATIO, "⟦var(gen_cv)⟧ over ⟦var(gen_1)/k⟧")
    } else {
        (names::VAR_GEN_CV, "⟦Variance⟧")
    };
    let mut panel = Panel::new(x, Axis::log(y_label));
    panel.add(Mark::upright(here, Ink::Rule).size(2.0).label(format!("{key} = {}", axis.value)));

    if let Some(pin) = context.pinned {
        let curve = Mark::curve(pin.along(key, name), Ink::Muted);
        panel.add(curve.size(1.6).bold().label(pin.label(experiment, "\n")));
        // It is to be judged against its own ideal, not the present run's.
        let own_ideal = |(x, estimates): (f64, _)| {
            (x, ideal(estimates, if key == "k" { x } else { folds(&pin.experiment) }))
        };
        let ideals: Vec<_> = pin.points(key).into_iter().map(own_ideal).collect();
        if !shows_ratio(experiment) && !pin.differences(experiment).is_empty() {
            panel.add(Mark::curve(ideals, Ink::Muted).dashed().size(1.2).label("Its own ideal"));
        }
    }
    (if shows_ratio(experiment) { add_ratios } else { add_variances })(&mut panel, &points);
    let exact =
        points.iter().filter_map(|(x, run)| Some([*x, model(&run.experiment).theory().closed_form(name)?]));
    let exact: Vec<_> = exact.filter(|point| point[1] > 0.0).collect();
    if !exact.is_empty() {
        panel.add(Mark::rings(exact, Ink::Text).size(6.5).label("Exact formula").loose());
    }

    let measured = series(&points, name);
    panel.message = why_empty(measured.iter().map(|point| &point.1));
    if measured.iter().any(|point| point.1.position().is_some() && point.1.remark().is_some()) {
        panel.note = "Hollow: error bar unreliable".to_owned();
    }
    if points.len() == 1 {
        panel.note = why_alone(experiment, &points).to_owned();
    }
    let (estimates, say) = (main.estimates(), |estimate: &_| context.formatter.say(estimate));
    let summary = format!(
        "At {key} = {here}, ⟦var(gen_cv)⟧ is {}, against {} for ⟦independent folds⟧ and {} for one ⟦holdout⟧. \
         ⟦Theorem 2⟧ allows up to {}.",
        say(estimates.get(names::VAR_GEN_CV)),
        say(&ideal(estimates, folds(experiment))),
        say(estimates.get(names::VAR_GEN_1)),
        say(estimates.get(names::BOUND_THEOREM_2))
    );
    Some(Figure::of(panel, summary))
}
