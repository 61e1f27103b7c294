//! The learning curve with each scheme on it, and the schemes along a sweep.

use super::{dashed_if_reused, ink, study};
use crate::figure::prelude::*;
use crate::lab::splits::names::{BIAS, RMSE, SCORE};
use crate::resample::TRAINING;
use crate::scenario::params::{M, SCHEMES};
use crate::tally::names;

/// The sizes on the learning curve, as shares of m.
const SHARES: [f64; 9] = [0.15, 0.22, 0.3, 0.4, 0.5, 0.63, 0.75, 0.88, 1.0];

/// Runs that only fit and score each size, from a little below the least that any scheme trains on.
fn sized_runs<'a>(context: &'a Context) -> Sweep<'a> {
    let study = study(context);
    let least = study.methods.iter().map(|it| it.plan.training).fold(f64::MAX, f64::min);
    let examples = study.scope.examples as f64;
    let mut sizes: Vec<f64> = SHARES.iter().map(|share| (share * examples).round()).collect();
    sizes.retain(|&size| size >= (0.7 * least).min(0.39 * examples));
    sizes.insert(0, least.floor().min(sizes[0]));
    sizes.dedup();
    // Without the schemes' own keys, these runs outlast a change of k.
    let query = context.experiment.scenario.run_query().with(SCHEMES.key, TRAINING.name);
    let query = study.scope.values.iter().fold(query, |query, value| query.without(value.0));
    Sweep::over(context, &query, M.key, "", &sizes)
}

pub fn learning_curve(context: &Context) -> Option<Figure> {
    let (study, runs, formatter) = (study(context), sized_runs(context), &context.formatter);
    let (estimates, examples) = (context.main()?.estimates(), study.scope.examples as f64);
    // With all m examples, the main run has measured the same things.
    let curve = |quantity| {
        let mut points = runs.series(quantity);
        if estimates.get(quantity).position().is_some() {
            points.retain(|point| point.0 < examples);
            points.push((examples, estimates.get(quantity).clone()));
        }
        points
    };
    let [truths, trainings] =
        [names::ERROR_RATE_REFIT, SCORE.of(TRAINING.name, TRAINING.in_words)].map(curve);
    let truth = estimates.get(names::ERROR_RATE_REFIT);
    let row =
        |name: &str, (size, error): &(f64, Estimate)| vec![Cell::from(name), (*size).into(), error.into()];
    let mut rows: Vec<_> = truths.iter().map(|point| row("⟦True error⟧", point)).collect();
    rows.extend(trainings.iter().map(|point| row("Mean ⟦training error⟧", point)));

    let mut panel = Panel::new(Axis::linear("Training examples").including(examples), Axis::linear("Error"));
    panel.legend = true;
    panel.marks.extend(truth.position().map(|y| Mark::level(y, Ink::Ideal).size(1.0).dotted()));
    panel.add(Mark::upright(examples, Ink::Rule).label("all m examples"));
    panel.add(Mark::curve(truths, Ink::Ideal).size(2.5).label("⟦True error⟧"));
    panel.add(Mark::curve(trainings, Ink::Muted).size(1.5).dashed().label(TRAINING.title));
    for (place, method) in study.methods.iter().enumerate() {
        let point = (method.plan.training, estimates.get(method.quantity(SCORE)).clone());
        rows.push(row(&method.title, &point));
        let Some(((low, high), score)) = point.1.interval().zip(point.1.position()) else { continue };
        let (at, ink) = ([point.0, score], ink(study, place));
        let dot = if super::style(study, place).1 == 0 { Mark::dots } else { Mark::rings };
        panel.add(Mark::line(vec![[at[0], low], [at[0], high]], ink).size(1.5).loose());
        // Later dots may land on this one, which then shows around them.
        let above = study.methods[place + 1..].iter().filter(|other| other.plan.training == at[0]).count();
        panel.add(dot(vec![at], ink).size(4.5 + 2.0 * above.min(2) as f64).label(&method.title));
        let size = significant(at[0], 3);
        let tip = Formatter::noted(|formatter| {
            format!(
                "{}\ntrains on {size} examples\naverage estimate {}",
                method.title,
                formatter.say(&point.1)
            )
        });
        panel.add(Mark::tip(at, tip));
    }
    let shown = &study.methods[study.shown];
    let summary = format!(
        "With all {examples} examples, the ⟦true error⟧ is {}. On average, {} trains on {} different examples and \
         gives {}.",
        formatter.say(truth),
        shown.in_words,
        significant(shown.plan.training, 3),
        formatter.say(estimates.get(shown.quantity(SCORE)))
    );
    Some(Figure::of(panel, summary).with_table(Table::new(&["Quantity", "Examples", "Average error"], rows)))
}

pub fn sweep(context: &Context) -> Option<Figure> {
    let (study, sweep) = (study(context), Sweep::of(context)?);
    let mut misses = sweep.panel(Axis::linear("Typical distance from the true error"));
    let mut biases = Panel {
        note: String::new(),
        ..sweep.panel(Axis::linear("⟦Bias⟧: estimate − ⟦true error⟧"))
    };
    biases.marks.iter_mut().for_each(|here| here.label.clear());
    biases.add_behind([Mark::level(0.0, Ink::Ideal).dashed()]);
    for (place, method) in study.methods.iter().enumerate() {
        let curve = |family| {
            let curve = sweep.curve(method.quantity(family), ink(study, place));
            dashed_if_reused(curve, study, place).bold_if(place == study.shown)
        };
        misses.add(curve(RMSE).label(if sweep.key == "k" { method.kind.title } else { &method.title }));
        biases.add(curve(BIAS));
    }
    misses.marks.extend(sweep.pinned(study.methods[study.shown].quantity(RMSE)));
    let summary = misses.curves_in_words(context, "Each method’s typical distance from the true error");
    misses.x.label.clear();

    let mut table = Table::new(&[&sweep.x.label, "Method", "Typical distance", "Bias"], []);
    for (x, run) in &sweep.runs {
        table.rows.extend(study.methods.iter().map(|method| {
            let [miss, bias] = [RMSE, BIAS].map(|family| run.estimates().get(method.quantity(family)).into());
            vec![(*x).into(), method.kind.title.into(), miss, bias]
        }));
    }
    Some(Figure::stacked(vec![(3.0, misses), (2.0, biases)], summary).with_table(table))
}
