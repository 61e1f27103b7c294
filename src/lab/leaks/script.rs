//! This lab as a scikit-learn script.

use super::{Leak, Leaks};
use crate::python::Script;
use crate::python::simulation::{fill, framed};
use crate::study::Experiment;

pub fn script(experiment: &Experiment) -> Result<Script, String> {
    let piece = |template: &str, name: &str, piece: &str| fill(experiment, template, &[(name, piece)]);
    let with_step = |step: &str| piece(include_str!("scripts/leaks.py.in"), "step", step);
    let trial = match experiment.study_as::<Leaks>().expect("the leaks lab").design.leak {
        Leak::Select { keep } => with_step(&format!("SelectKBest(k={keep})")),
        Leak::Scale => with_step("StandardScaler()"),
        Leak::Oversample { rare, .. } => {
            piece(include_str!("scripts/oversample.py.in"), "rare rows", &rare.to_string())
        }
    };
    Ok(Script { code: framed(experiment, &trial), table: None })
}
