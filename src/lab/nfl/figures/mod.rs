//! The No Free Lunch lab's figures. `show` names the one that leads the page.

mod choosers;
mod headline;
mod heavy_tails;
mod map;
mod number_line;
mod percentiles;
mod reasons;
mod sweep;
mod theorem;
mod trial;
mod variants;

use crate::figure::prelude::*;
use crate::lab::nfl::Nfl;
use crate::lab::nfl::contest::Contest;
use crate::lab::nfl::measure::Chooser;

pub use headline::headline;

const MAIN_KEYS: &[&str] = &["n", "k", "b", "dist", "df", "belief", "prior"];
/// These are under the first screen if they are not on it. The others are a choice in `show`, or go with one.
const ALWAYS_SHOWN: [&str; 4] = ["trial", "validation", "choosers", "theorem"];

const INK_A: Ink = Ink::Ideal;
const INK_B: Ink = Ink::Holdout;
const INK_C: Ink = Ink::Fold;
const INK_BAYES: Ink = Ink::Bound;

fn contest(experiment: &Experiment) -> &Contest {
    &experiment.study_as::<Nfl>().expect("a scenario of this lab").contest
}

impl Chooser {
    fn ink(self) -> Ink {
        [INK_A, INK_B, INK_C][self as usize]
    }

    fn in_words(self, experiment: &Experiment) -> String {
        match self {
            Self::A => contest(experiment).a.in_words(),
            Self::B => contest(experiment).b.in_words(),
            Self::C => "cross-validation".to_owned(),
        }
    }

    fn name(self, experiment: &Experiment) -> String {
        format!("{self:?}: {}", self.in_words(experiment))
    }
}

/// The figure that stands beside a lead.
fn companion(lead: &str) -> &'static str {
    match lead {
        "trial" => "totals",
        "validation" => "choosers",
        "map" => "validation",
        "table" => "reasons",
        "percentiles" | "choosers" => "landings",
        "prior" => "efficiency",
        "student" => "wrong-prior",
        "theorem" => "tilt",
        _ => "trial",
    }
}

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let (lead, dist) = (experiment.scenario.text("show"), experiment.scenario.text("dist"));
    let others =
        [sweep::along_k(), map::kind(), choosers::totals(), choosers::landings(), choosers::bridge()];
    let without_bayes = trial::kinds().into_iter().chain(others).chain(reasons::kinds());
    let mut figures: Vec<_> = without_bayes.map(|kind| kind.ignoring(&["belief"])).collect();
    figures.extend(sweep::along_swept_key(experiment));
    figures.extend([choosers::kind(), percentiles::kind().ignoring(&["k", "b", "belief"])]);
    if lead == "prior" || ["cauchy", "mix"].contains(&dist) {
        figures.extend([heavy_tails::prior(), heavy_tails::median_efficiency().ignoring(MAIN_KEYS)]);
    }
    if lead == "student" || dist == "t" {
        figures.push(heavy_tails::student().ignoring(&["dist"]));
        figures.push(heavy_tails::wrong_prior().ignoring(&["b", "dist", "df"]));
    }
    figures.extend(theorem::kinds().map(|kind| kind.ignoring(MAIN_KEYS).adding(&["tilt"])));

    for figure in &mut figures {
        figure.place = match figure.name {
            name if name == lead => Place::Lead,
            name if name == companion(lead) => Place::Side,
            name if ALWAYS_SHOWN.contains(&name) => Place::Below,
            _ => figure.place,
        };
    }
    crate::tally::sort_by_number(&mut figures, |figure| f64::from(figure.place as u8));
    figures
}
