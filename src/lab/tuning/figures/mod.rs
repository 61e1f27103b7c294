//! The figures of the tuning lab.

mod choices;
mod choosing;
mod complexity;
mod curse;
mod degrees;
mod headline;
mod nested;
mod trial;

use crate::figure::prelude::*;
use crate::lab::tuning::{Tuning, TuningScene};

pub use headline::headline;

const TRAINING: Ink = Ink::Muted;
const SCORE: Ink = Ink::Fold;
const TRUTH: Ink = Ink::Ideal;
const NESTED: Ink = Ink::Bound;
const PICK: Ink = Ink::Holdout;

/// The lead figure and the trial beside it keep time with each other.
const TRIAL_SECONDS: f64 = 10.0;

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let axis = experiment.axis_name();
    let curves = "Training error, CV score and ⟦true error⟧";
    let fitted =
        "Each candidate in turn is fitted to the same examples. The one with the lowest CV score is picked.";
    let own = [
        FigureKind::new(
            "complexity",
            Place::Lead,
            curves,
            "Thick lines are means over all ⟦trials⟧. You would see only the thin one, a single trial’s CV scores, and \
             would pick its lowest point.",
            complexity::with_trial,
        )
        .animated(TRIAL_SECONDS, &[NEXT_TRIAL]),
        FigureKind::new(
            "trial",
            Place::Side,
            "Each candidate’s fit",
            &format!("{fitted}{}", stage::slice_remark(experiment)),
            trial::figure,
        )
        .animated(TRIAL_SECONDS, &[NEXT_TRIAL]),
        FigureKind::new(
            "curse",
            Place::Side,
            "The winner’s curse",
            "The lowest of many scores is partly luck. The ⟦nested score⟧ is taken on examples that had no say in the choice.",
            curse::scores,
        ),
        FigureKind::new(
            "nested",
            Place::Wide,
            "Nested cross-validation, fold by fold",
            "Each outer ⟦fold⟧ is set aside while inner folds of the rest make the whole choice, and the winner is then \
             scored on it. The ⟦nested score⟧ is a score of that recipe, and in any one ⟦trial⟧ it is noisy. The model that \
             you ship is the pick of plain ⟦cross-validation⟧ on all m examples, ⟦refitted⟧ on them all.",
            nested::figure,
        )
        .animated(18.0, &[NEXT_TRIAL]),
        FigureKind::new(
            "optimism-candidates",
            Place::Below,
            "Optimism against the number of candidates",
            "The same ⟦trials⟧, had the list ended sooner, with the simplest first. Each candidate that could win is one \
             more chance to be lucky.",
            curse::against_candidates,
        ),
        FigureKind::new(
            "optimism-sweep",
            Place::Below,
            &format!("Optimism against {axis}"),
            "The pick’s ⟦true error⟧ less each score. Above zero, a score flatters the model; below, it is too harsh.",
            curse::along_sweep,
        ),
        FigureKind::new(
            "picks",
            Place::Below,
            "How often each candidate is picked",
            "The ⟦one-standard-error rule⟧ takes the simplest candidate whose score is within one ⟦standard error⟧ of the lowest.",
            choosing::picks,
        ),
        FigureKind::new(
            "rules",
            Place::Below,
            "What each way of choosing costs",
            concat!(
                "The ⟦oracle⟧ knows each ⟦trial⟧’s truth, and the best fixed choice its mean, so you can use neither. Choosing \
                 can lose to a good guess, as in ",
                link_to!("No free lunch", "lab=nfl"),
                "."
            ),
            choosing::rules,
        ),
        FigureKind::new("curves", Place::Aside, curves, "Means over all ⟦trials⟧, with their 95% bands.", complexity::means),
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
    let label = format!("{} (simplest first)", grid.param.label);
    Axis::columns(&label, grid.values.iter().map(|&value| plain(value)).collect())
}

fn capitalised(text: &str) -> String {
    // A symbol keeps its case.
    if text.contains('=') { text.to_owned() } else { crate::scenario::capitalised(text) }
}
