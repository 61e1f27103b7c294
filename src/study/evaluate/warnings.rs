//! The mistakes that the other labs teach, where this table invites one.

use super::Setup;
use crate::scenario::{counted, link_to, params};
use crate::study::Experiment;
use crate::table::{Doubt, Finding, Offer, quoted};
use crate::tally::{Estimate, Voice};
use serde::Serialize;

/// A class is rare if it has less than this share of what an even split would give it.
const RARE: f64 = 0.2;
const READING: &str = "reading";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Warning {
    pub kind: &'static str,
    pub text: String,
    #[serde(skip)]
    offers: Vec<Offer>,
    /// The scenario of the lab that shows why it matters.
    pub see: Option<&'static str>,
}

/// One learner's score with random folds, and with each group kept whole.
pub struct BothWays<'a> {
    pub learner: String,
    pub random: &'a Estimate,
    pub grouped: Estimate,
}

impl Warning {
    fn new(kind: &'static str, doubt: impl Into<Doubt>, see: Option<&'static str>) -> Self {
        let Doubt { text, offers } = doubt.into();
        Self { kind, text, offers, see }
    }

    /// With a link for each remedy, and one to its lab.
    pub fn linked(&self, experiment: &Experiment) -> String {
        let remedy = |offer: &Offer| {
            // A new reading of the file is not an edit: the page must read it again.
            let edited =
                (self.kind != READING).then(|| experiment.edited(&offer.key, &offer.value).ok()).flatten();
            let next = edited.map_or_else(
                || experiment.scenario.query().with(&offer.key, &offer.value),
                |it| it.scenario.query(),
            );
            format!(concat!(" ", link_to!("{}", "{}"), "."), offer.label, next)
        };
        let why = self.see.map(|lab| format!(concat!(" ", link_to!("See why", "{}"), "."), lab));
        self.text.clone()
            + &self
                .offers
                .iter()
                .filter(|offer| offer.key != params::DATA.key)
                .map(remedy)
                .chain(why)
                .collect::<String>()
    }

    /// With the keys to type.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn plain(&self) -> String {
        let text = Doubt { text: self.text.clone(), offers: self.offers.clone() }.with_keys();
        text + &self.see.map_or(String::new(), |lab| format!(" See why: {lab}"))
    }
}

const GROUPS_LAB: &str = "lab=splits&problem=groups&learner=knn&t=1&schemes=kfold,grouped";
const TIME_LAB: &str = "lab=splits&problem=series&learner=knn&schemes=kfold,blocked,forward";

/// The gravest first.
pub fn warnings(setup: &Setup, findings: &[Finding], both_ways: Option<BothWays>) -> Vec<Warning> {
    let mut warnings: Vec<Warning> =
        findings.iter().map(|&found| about(found, setup, both_ways.as_ref())).collect();
    warnings.extend(rare_class(setup));
    let table = &setup.table;
    for &at in &setup.identifiers {
        let doubt = Doubt::from(format!(
            "{} looks like an identifier, so it is left out.",
            quoted(&table.columns[at].name)
        ));
        let used = table.listed(&[&setup.admitted[..], &[at]].concat());
        warnings.push(Warning::new(
            "identifier",
            doubt.offer("Use it anyway", params::USE, &used),
            Some("lab=leaks"),
        ));
    }
    warnings.extend(class_codes(setup));
    warnings.extend(table.doubts.iter().map(|doubt| Warning::new(READING, doubt.clone(), None)));
    warnings
}

fn about(finding: Finding, setup: &Setup, both_ways: Option<&BothWays>) -> Warning {
    let column = |at: usize| &setup.table.columns[at];
    let name = |at: usize| quoted(&column(at).name);
    match finding {
        Finding::Groups(at) => {
            let scores = both_ways.map_or(String::new(), |both| {
                let say = |estimate| setup.say(&Voice::default(), estimate).replace('*', "");
                let (random, grouped, metric) =
                    (say(both.random), say(&both.grouped), setup.metric_in_words());
                format!(
                    " With groups kept whole, the {metric} of {} is {grouped}, not {random}.",
                    both.learner
                )
            });
            let groups = counted(column(at).distinct as u64, "group");
            let text = format!(
                "{} looks like {groups} of rows, and random folds train and test on the same groups.{scores}",
                name(at)
            );
            Warning::new(
                "groups",
                Doubt::from(text).offer("Group by it", params::GROUP, &column(at).name),
                Some(GROUPS_LAB),
            )
        }
        Finding::SplitGroups(count) => {
            let groups = counted(count as u64, "group");
            let text = format!("Your folds split {groups}, so the score may be too good for new ones.");
            Warning::new("groups", text, Some(GROUPS_LAB))
        }
        Finding::Duplicates(count) => {
            let text = format!(
                "{count} rows repeat earlier ones exactly, so a held-out row may also be trained on. If they are copies, remove them."
            );
            Warning::new("duplicates", text, Some("lab=leaks&leak=oversample"))
        }
        Finding::Giveaway(at) => {
            let text = format!(
                "{} alone predicts {} almost perfectly, so it may give the target away. Would you know it in time?",
                name(at),
                name(setup.target)
            );
            let omitted = setup.table.listed(&[&setup.omitted[..], &[at]].concat());
            let doubt = Doubt::from(text);
            let doubt = if setup.features.len() > 1 {
                doubt.offer("Leave it out", params::OMIT, &omitted)
            } else {
                doubt
            };
            Warning::new("giveaway", doubt, Some("lab=leaks"))
        }
        Finding::TimeOrder(Some(at)) => {
            let text =
                format!("The rows are in time order by {}, and random folds train on the future.", name(at));
            let doubt = Doubt::from(text).offer("Train only on the past", params::ORDER, &column(at).name);
            Warning::new("time", doubt, Some(TIME_LAB))
        }
        Finding::TimeOrder(None) => {
            let text = format!(
                "{} changes little from row to row, as if the rows were in time order, and random folds then train on \
                 the future. Add a column of times, and choose it as the order.",
                name(setup.target)
            );
            Warning::new("time", text, Some(TIME_LAB))
        }
    }
}

fn rare_class(setup: &Setup) -> Option<Warning> {
    let counts = &setup.table.columns[setup.target].counts;
    let (class, &count) =
        counts.iter().enumerate().min_by_key(|class| class.1).filter(|_| !setup.classes.is_empty())?;
    let share = count as f64 / counts.iter().sum::<usize>() as f64;
    (share * (counts.len() as f64) < RARE && setup.metric.name == "error").then(|| {
        let text = format!(
            "Class {} is rare ({count} of {}). A model can miss it every time and hardly raise its error rate.",
            quoted(&setup.classes[class]),
            counted(setup.rows as u64, "row")
        );
        let doubt = Doubt::from(text).offer("Use balanced error", params::METRIC, "balanced_error");
        Warning::new("rare", doubt, Some("lab=leaks&leak=oversample"))
    })
}

fn class_codes(setup: &Setup) -> Option<Warning> {
    let target = &setup.table.columns[setup.target];
    (setup.classes.is_empty() && target.may_be_class_codes()).then(|| {
        let text = format!(
            "{} has just {} whole numbers, and is predicted as a quantity.",
            quoted(&target.name),
            target.distinct
        );
        Warning::new("task", Doubt::from(text).offer("Take them as classes", params::TASK, "classes"), None)
    })
}
