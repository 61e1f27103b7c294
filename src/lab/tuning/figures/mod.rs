//! The figures of the tuning lab.

mod bias_variance;
mod choices;
mod choosing;
mod coefficients;
mod complexity;
mod curse;
mod degrees;
mod headline;
mod nested;
mod trial;
mod truths;

use crate::figure::prelude::*;
use crate::lab::tuning::{Tuning, TuningScene};
use crate::metric::Loss;
use crate::scenario::params::{KEEP, KERNEL, LAMBDA};

pub use headline::headline;

const TRAINING: Ink = Ink::Muted;
const SCORE: Ink = Ink::Fold;
const TRUTH: Ink = Ink::Ideal;
const NESTED: Ink = Ink::Bound;
const PICK: Ink = Ink::Holdout;
const BIAS: Ink = Ink::Holdout;
const VARIANCE: Ink = Ink::Fold;

/// The lead figure and the trial beside it keep time with each other.
const TRIAL_SECONDS: f64 = 10.0;

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let study: &Tuning = experiment.study_as().expect("this gallery shows only its own lab");
    // A figure that does not suit the scenario keeps its name, so that a link to it still opens.
    let only_if = |suits: bool, place| if suits { place } else { Place::Aside };
    let has_path = [LAMBDA.key, KEEP.key].contains(&&*study.grid.param.key)
        && study.has_weights()
        && experiment.scenario.text(KERNEL.key) != "gaussian";
    let own = [
        FigureKind::new(
            "complexity",
            Place::Lead,
            "Training error, CV score and ⟦true error⟧",
            "Thick lines are means over all ⟦trials⟧. The thin line is the ⟦cross-validation⟧ (CV) score on one data set. In \
             practice you see only the thin line, and choose its lowest point.",
            complexity::with_trial,
        )
        .animated(TRIAL_SECONDS, &[NEXT_TRIAL]),
        FigureKind::new(
            "trial",
            Place::Side,
            "Candidates fitted to one data set",
            &format!(
                "Each ⟦candidate⟧ is fitted to the same examples. The one with the lowest CV score is chosen.{}",
                stage::slice_remark(experiment)
            ),
            trial::figure,
        )
        .animated(TRIAL_SECONDS, &[NEXT_TRIAL]),
        FigureKind::new(
            "curse",
            Place::Side,
            "Two estimates of the true error",
            "The lowest of many CV scores is partly good luck. The ⟦nested score⟧ uses test examples that \
             did not help choose the model.",
            curse::scores,
        ),
        FigureKind::new(
            "bias-variance",
            only_if(study.problem.noise_floor().is_some(), Place::Below),
            "True error = noise + bias² + variance",
            "A model that is too simple usually has high bias: even its mean fit over many data sets is wrong. A \
             model that is too flexible usually has high variance: its fit changes from one data set to the next.",
            bias_variance::stack,
        ),
        FigureKind::new(
            "rules",
            Place::Below,
            "Which rule chooses the best model?",
            "Each bar is the mean ⟦true error⟧ of the model that one rule chooses. The last two rows were both \
             found from the true error, which you do not know on real data.",
            choosing::rules,
        ),
        FigureKind::new(
            "fits",
            only_if(study.is_on_curve(), Place::Wide),
            "The same model, fitted to many data sets",
            "Each thin line is the fit to one data set. The spread of the thin lines is the \
             ⟦variance|bias-variance⟧. The shaded gap between the mean fit and the true curve is the \
             ⟦bias|bias-variance⟧.",
            bias_variance::fits,
        ),
        FigureKind::new(
            "coefficients",
            only_if(has_path, Place::Wide),
            "CV curve and coefficient paths",
            "Both plots show one data set. Each path follows one coefficient as the model becomes more flexible. The dashed \
             vertical line marks the ⟦candidate⟧ with the lowest CV score.",
            coefficients::figure,
        )
        .animated(4.0, &[NEXT_TRIAL]),
        FigureKind::new(
            "nested",
            Place::Wide,
            "Nested cross-validation, fold by fold",
            "One outer ⟦fold⟧ is set aside. Inner folds of the other examples choose a ⟦candidate⟧, which is then \
             tested on the outer fold. The ⟦nested score⟧ is the mean of these tests. Faint lines are the earlier \
             folds’ inner scores. The final model is chosen separately, by ordinary ⟦cross-validation⟧ on all m \
             examples.",
            nested::figure,
        )
        .animated(18.0, &[NEXT_TRIAL]),
        FigureKind::new(
            "picks",
            Place::Below,
            "How often each candidate is chosen",
            "The ⟦one-standard-error rule⟧ chooses the simplest ⟦candidate⟧ whose CV score is within one ⟦standard error⟧ of \
             the lowest score.",
            choosing::picks,
        ),
        FigureKind::new(
            "optimism-sweep",
            Place::Below,
            &format!("Optimism against {}", experiment.axis_name()),
            "⟦Optimism⟧ is the chosen model’s ⟦true error⟧ minus a score. Above zero the score is optimistic, and \
             below zero it is pessimistic.",
            curse::along_sweep,
        ),
        FigureKind::new(
            "criteria",
            Place::Aside,
            "AIC, BIC and the CV score on one data set",
            "⟦AIC⟧ and ⟦BIC⟧ increase the ⟦training error⟧ by a penalty for each parameter, and BIC’s penalty is \
             usually larger. Both are drawn on the scale of a squared error. A ring marks the lowest point of each \
             line.",
            choosing::criteria,
        )
        .animated(4.0, &[NEXT_TRIAL]),
        FigureKind::new(
            "truths",
            Place::Aside,
            "The best candidate on three true curves",
            "Each plot shows the mean errors for one true curve, whose shape is sketched in grey at the bottom. \
             The heading names the ⟦candidate⟧ with the lowest ⟦true error⟧. Rings mark the lowest points.",
            truths::figure,
        ),
        FigureKind::new(
            "optimism-candidates",
            Place::Aside,
            "Optimism against the number of candidates",
            "Each point uses only the simplest ⟦candidates⟧. Every added candidate is one more chance of a score that is low \
             by luck.",
            curse::against_candidates,
        ),
        FigureKind::new(
            "curves",
            Place::Aside,
            "Mean training error, CV score and ⟦true error⟧",
            "Each line is a mean over all ⟦trials⟧, with its 95% ⟦confidence interval⟧.",
            complexity::means,
        ),
    ];
    own.into_iter()
        .chain([
            degrees::choice(),
            degrees::winner(),
            degrees::nesting(),
            choices::winners(),
            choices::best_score(),
        ])
        .collect()
}

/// Says why a figure does not suit the scenario.
fn note(why: &str) -> Option<Figure> {
    Some(Figure::note(why))
}

/// Whether three panels, one with labels beside it, fit next to each other.
fn is_in_a_row(context: &Context) -> bool {
    context.width >= 700.0 && context.width > 1.4 * context.height
}

/// Names one of several panels, in the place of its y label.
fn add_heading(panel: &mut Panel, text: String) {
    panel.y.label = " ".to_owned();
    let middle = panel.x.range.map_or(0.0, |(left, right)| (left + right) / 2.0);
    panel.add(Mark::text([middle, f64::MAX], Align::Centre, [0.0, -14.0], text, Ink::Text).bold());
}

/// The top of an axis that would reach `highest`. Very flexible candidates run off it, so that the valley keeps its room.
/// Errors that come down again get more room, so that their peak is seen.
#[inline(never)]
fn ceiling(errors: &[f64], highest: f64) -> f64 {
    let (best, descends) =
        (errors.iter().copied().fold(f64::MAX, f64::min), 1.5 * errors[errors.len() - 1] < highest);
    highest.min((1.6 * errors[0]).max(if descends { 12.0 } else { 4.0 } * best))
}

fn loss_name(study: &Tuning) -> &'static str {
    match study.loss() {
        Loss::Squared => "Mean squared error",
        Loss::ZeroOne => "Error rate",
        _ => "Mean ⟦loss⟧",
    }
}

/// One value for each candidate, at its place. While a figure's animation runs, only the first few.
fn growing(context: &Context, values: impl ExactSizeIterator<Item = f64>) -> Vec<Xy> {
    let shown = context.turn(values.len(), 0.8).map_or(values.len(), |turn| turn.0 + 1);
    values.take(shown).zip(0..).map(|(y, x)| [f64::from(x), y]).collect()
}

#[inline(never)]
fn study<'a>(context: &Context<'a>) -> &'a Tuning {
    context.experiment.study_as().expect("this gallery shows only its own lab")
}

/// The trial's number from 1, and the trial.
fn scene<'a>(context: &Context<'a>) -> Option<(u64, &'a TuningScene)> {
    let (trial, scene) = context.scene::<TuningScene>()?;
    (scene.fits.len() == study(context).tuned.candidates.len()).then_some((trial + 1, scene))
}

/// What the main run has measured of each candidate.
struct Measurements(Vec<(f64, Estimates)>);

impl Measurements {
    fn of(context: &Context) -> Option<Self> {
        Some(Self(context.main()?.candidates()))
    }

    /// At each candidate's place.
    fn series(&self, name: Quantity) -> Vec<(f64, Estimate)> {
        self.0.iter().enumerate().map(|(place, it)| (place as f64, it.1.get(name).clone())).collect()
    }

    /// Where to draw each candidate, if all have a value.
    fn heights(&self, name: Quantity) -> Option<Vec<f64>> {
        self.0.iter().map(|it| it.1.get(name).position()).collect()
    }

    fn table(&self, study: &Tuning, names: &[Quantity]) -> Table {
        let rows = self.0.iter().map(|(value, it)| (*value, names.iter().map(|&name| it.get(name))));
        let mut table = Table::keyed(&[&study.grid.param.label], rows);
        table.columns.extend(names.iter().map(|name| name.label()));
        table
    }
}

/// The candidates in order, the simplest on the left.
fn candidates_axis(study: &Tuning) -> Axis {
    let grid = &study.grid;
    let label = format!("{} (simple → flexible)", grid.param.label);
    Axis::columns(&label, grid.values.iter().map(|&value| plain(value)).collect())
}

fn capitalised(text: &str) -> String {
    // A symbol keeps its case.
    if text.contains('=') { text.to_owned() } else { crate::scenario::capitalised(text) }
}
