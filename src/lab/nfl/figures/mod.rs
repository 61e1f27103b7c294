//! The No Free Lunch lab's figures. `show` names the one that leads the page.

mod abc;
mod bridge;
mod choosers;
mod efficiency;
mod headline;
mod landings;
mod map;
mod number_line;
mod percentiles;
mod prior;
mod reasons;
mod student;
mod survey;
mod sweep;
mod theorem;
mod totals;
mod trial;

use crate::figure::prelude::*;
use crate::lab::nfl::Nfl;
use crate::lab::nfl::contest::Contest;

pub use headline::headline;

const MAIN_KEYS: &[&str] = &["n", "k", "b", "dist", "df", "belief", "prior"];

const INK_A: Ink = Ink::Ideal;
const INK_B: Ink = Ink::Holdout;
const INK_C: Ink = Ink::Fold;
const INK_BAYES: Ink = Ink::Bound;

fn contest(experiment: &Experiment) -> &Contest {
    &experiment.study_as::<Nfl>().expect("a scenario of this lab").contest
}

/// A panel of words, with the first line in bold.
fn banner(text: String, ink: Ink) -> Panel {
    let card = Mark::card([0.0, 0.0], [1.0, 1.0], text, ink).size(15.0);
    Panel { marks: vec![card], ..Panel::diagram() }
}

/// The figures that stand beside a lead.
fn companions(lead: &str) -> &'static [&'static str] {
    match lead {
        "trial" => &["totals"],
        "validation" => &["map", "choosers"],
        "map" => &["validation"],
        "table" => &["reasons", "trial"],
        "percentiles" => &["landings", "choosers"],
        "choosers" => &["trial", "landings"],
        "prior" => &["efficiency", "choosers"],
        "student" => &["wrong-prior", "choosers"],
        "theorem" => &["tilt"],
        _ => &["trial", "reasons"],
    }
}

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let (lead, dist) = (experiment.scenario.text("show"), experiment.scenario.text("dist"));
    let without_bayes = |kind: FigureKind| kind.ignoring(&["belief"]);
    let mut figures =
        Vec::from([trial::kind(), totals::kind(experiment), reasons::picture()].map(without_bayes));
    figures.extend(sweep::along_swept_key(experiment));
    figures.extend([sweep::along_k(), map::kind(), reasons::table(), landings::kind()].map(without_bayes));
    figures.extend([choosers::kind(), percentiles::kind().ignoring(&["k", "belief"])]);
    if lead == "prior" || ["cauchy", "mix"].contains(&dist) {
        figures.extend([prior::kind(), efficiency::kind().ignoring(MAIN_KEYS)]);
    }
    if lead == "student" || dist == "t" {
        figures.push(student::degrees().ignoring(&["dist"]));
        figures.push(student::wrong_prior().ignoring(&["b", "dist", "df"]));
    }
    figures.extend([theorem::targets(), theorem::trade()].map(|it| it.ignoring(MAIN_KEYS).adding(&["tilt"])));
    figures.extend([bridge::kind(), trial::alone()].map(without_bayes));

    let first_screen = || [&lead].into_iter().chain(companions(lead));
    for (rank, name) in first_screen().enumerate() {
        if let Some(index) = figures.iter().position(|figure| figure.name == *name) {
            figures[index].place = if rank == 0 { Place::Lead } else { Place::Side };
            figures[rank..=index].rotate_right(1);
        }
    }
    figures
}
