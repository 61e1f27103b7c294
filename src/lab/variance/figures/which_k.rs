//! The CV score itself as an estimate of the refitted model's error, along k at fixed m. Not the paper's quantity.

use super::model;
use crate::figure::prelude::*;
use crate::study::enough_folds::{advice, root_mean_squares};
use crate::tally::names;

pub fn kind(experiment: &Experiment) -> FigureKind {
    let caption = format!(
        "The same {} examples are split into different numbers of ⟦folds⟧. The CV score is compared with the ⟦true \
         error⟧ of the ⟦final model|refit⟧, which is trained on all the examples. A positive ⟦bias⟧ means that the \
         score is pessimistic.",
        model(experiment).sizes.total()
    );
    FigureKind::new("which-k", Place::Wide, "Which k gives the most accurate score?", &caption, build)
}

fn on_bias(biases: &[(f64, Estimate)]) -> String {
    let pessimistic = biases.first().filter(|point| point.1.against(0.0) == Side::Above);
    pessimistic.map_or_else(String::new, |(k, _)| format!("k = {k} is pessimistic"))
}

fn on_leave_one_out(sweep: &Sweep, total: f64) -> String {
    let measured = sweep.begun().map(|(k, run)| (k, (run, run.estimates().get(names::VAR_SCORE))));
    let measured: Vec<_> = measured.filter_map(|(k, it)| Some((k, it, it.1.interval()?.1))).collect();
    let steadiest = measured.iter().min_by(|a, b| a.2.total_cmp(&b.2));
    let Some((last, steadiest)) = measured.last().filter(|last| last.0 == total).zip(steadiest) else {
        return "⟦Leave-one-out⟧ was not measured".to_owned();
    };
    match Outcome::between(last.1, steadiest.1) {
        Outcome::Above => format!("⟦Leave-one-out⟧ is noisier than k = {}", steadiest.0),
        Outcome::Unfinished | Outcome::Unreliable => "⟦Leave-one-out⟧ needs more ⟦trials⟧".to_owned(),
        Outcome::Below | Outcome::TooClose => "⟦Leave-one-out⟧ is not clearly noisier".to_owned(),
    }
}

fn build(context: &Context) -> Option<Figure> {
    let total = model(context.experiment).sizes.total();
    let sweep = context.other_splits(total, &format!("⟦Folds⟧, k ({total} is ⟦leave-one-out⟧)"));
    context.main()?;
    let [errors, variances, biases] =
        [names::MSE_REFIT, names::VAR_SCORE, names::BIAS_REFIT].map(|name| sweep.series(name));
    let notes = [advice(&root_mean_squares(&errors)), on_leave_one_out(&sweep, total as f64)];
    let summary = format!("By ⟦mean squared error⟧: {}. By ⟦variance⟧: {}.", notes[0], notes[1]);
    let empty = || Panel::new(sweep.x.clone(), Axis::linear("").including(0.0)).with_legend();
    let panel = |note: String, mark: Mark| Panel { note, marks: vec![mark.bold()], ..empty() };
    let ([on_errors, on_variances], message) = (notes, why_empty(errors.iter().map(|point| &point.1)));
    let mut error = panel(on_errors, Mark::curve(errors, Ink::Fold).label("⟦Mean squared error⟧"));
    error.message = message;
    let variance =
        panel(on_variances, Mark::curve(variances, Ink::Muted).dashed().label("⟦Variance⟧ of the score"));
    let mut bias = panel(on_bias(&biases), Mark::curve(biases, Ink::Alarm).label("⟦Bias⟧"));
    bias.marks.insert(0, Mark::level(0.0, Ink::Muted).size(1.0));
    if context.width >= 900.0 {
        return Some(Figure::beside(vec![(1.0, error), (1.25, variance), (0.9, bias)], summary));
    }
    error.marks.extend(variance.marks);
    Some(Figure::arranged(!context.is_narrow(), vec![(1.4, error), (1.0, bias)], summary))
}
