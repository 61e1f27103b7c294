//! The variances, or their ratio, along k or any other parameter.

use super::{folds, ideal, model};
use crate::figure::prelude::*;
use crate::tally::names;

fn shows_ratio(experiment: &Experiment) -> bool {
    experiment.scenario.text("show") == "ratio"
}

pub fn kind(experiment: &Experiment) -> FigureKind {
    let axis = experiment.axis_name();
    let (title, caption) = if shows_ratio(experiment) {
        (
            format!("Variance ratio against {axis}"),
            "At a ratio of 1, the ⟦folds⟧ are as good as k ⟦independent holdouts⟧. At a ratio of k, they are as \
             good as one holdout. The grey √k line is for comparison. The bands, often very thin, are ⟦95% \
             intervals|interval⟧.",
        )
    } else {
        (
            format!("Variance of the estimate against {axis}"),
            "The closer the ⟦k-fold⟧ line is to the green line, the more the ⟦folds⟧ act as ⟦independent \
             holdouts⟧. ⟦Theorem 2⟧ is a bound from a research paper. Thin bands are ⟦95% intervals|interval⟧.",
        )
    };
    FigureKind::new("variance", Place::Lead, &title, caption, build)
}

fn variances(sweep: &Sweep) -> Vec<Mark> {
    let ideals = sweep.series_of(|run| ideal(run.estimates(), folds(&run.experiment)));
    vec![
        sweep.curve(names::VAR_GEN_1, Ink::Holdout).label("One ⟦holdout⟧\n⟦var(gen_1)⟧"),
        sweep.curve(names::BOUND_THEOREM_2, Ink::Bound).dotted().label("⟦Theorem 2⟧\nupper bound"),
        Mark::curve(ideals, Ink::Ideal).dashed().label("⟦If independent⟧\nvar(gen_1)/k"),
        sweep.curve(names::VAR_GEN_CV, Ink::Fold).size(2.6).bold().label("⟦k-fold⟧\n⟦var(gen_cv)⟧"),
    ]
}

fn ratios(sweep: &Sweep) -> Vec<Mark> {
    let bound = |name, ink| sweep.curve(name, ink).dotted().loose();
    vec![
        sweep.line(folds, Ink::Holdout).label("k\none ⟦holdout⟧"),
        sweep.line(|it| folds(it).sqrt(), Ink::Muted).size(1.2).label("√k"),
        sweep.line(|_| 1.0, Ink::Ideal).dashed().label("1\nindependent"),
        bound(names::RATIO_THEOREM_2, Ink::Bound).label("⟦Theorem 2⟧\nupper bound"),
        bound(names::RATIO_LOSS_STABILITY, Ink::Tight).dashed().size(1.4).label("Second bound\nfrom ⟦γ⟧"),
        sweep.curve(names::RATIO, Ink::Fold).size(2.6).bold().label("⟦k-fold⟧\nmeasured"),
    ]
}

fn build(context: &Context) -> Option<Figure> {
    let (experiment, sweep) = (context.experiment, Sweep::of(context)?);
    let key = sweep.key;
    let (name, y_label) = if shows_ratio(experiment) {
        (names::RATIO, "⟦Variance ratio⟧")
    } else {
        (names::VAR_GEN_CV, "⟦Variance⟧")
    };
    let mut panel = sweep.panel(Axis::log(y_label));

    if key == "k" {
        panel.x.label = match experiment.held_total() {
            Some(total) => format!("⟦Folds⟧, k, of the same {total} examples"),
            None => format!("⟦Folds⟧, k: each adds {}", counted(model(experiment).sizes.n as u64, "example")),
        };
    }

    panel.marks.extend(sweep.pinned(name));
    // A pinned run is to be judged against its own ideal, not the present run's.
    if let Some(pin) =
        context.pinned.filter(|pin| !shows_ratio(experiment) && !pin.differences(experiment).is_empty())
    {
        let k = |x| if key == "k" { x } else { folds(&pin.experiment) };
        let ideals = pin.points(key).into_iter().map(|(x, estimates)| (x, ideal(estimates, k(x))));
        panel.add(
            Mark::curve(ideals.collect(), Ink::Muted).dashed().size(1.2).label("Pinned\nif independent"),
        );
    }
    panel.marks.extend(if shows_ratio(experiment) { ratios(&sweep) } else { variances(&sweep) });
    let exact = |(x, run): &(f64, &Run)| Some([*x, model(&run.experiment).theory().closed_form(name)?]);
    let exact: Vec<_> = sweep.runs.iter().filter_map(exact).filter(|point| point[1] > 0.0).collect();
    if !exact.is_empty() {
        panel.add(Mark::rings(exact, Ink::Text).size(6.5).label("Exact formula").loose());
    }

    let measured = sweep.series(name);
    panel.message = why_empty(measured.iter().map(|point| &point.1));

    let (estimates, say) = (context.main()?.estimates(), |estimate: &_| context.formatter.say(estimate));
    let summary = format!(
        "At your settings, ⟦var(gen_cv)⟧ is {}, against {} for ⟦independent folds⟧ and {} for one ⟦holdout⟧. \
         The upper bound of ⟦Theorem 2⟧ is {}.",
        say(estimates.get(names::VAR_GEN_CV)),
        say(&ideal(estimates, folds(experiment))),
        say(estimates.get(names::VAR_GEN_1)),
        say(estimates.get(names::BOUND_THEOREM_2))
    );
    Some(Figure::of(panel, summary))
}
