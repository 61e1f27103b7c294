//! What the page builds itself from: controls, figures, presets and the table of numbers.

use super::Session;
use crate::figure::chart::{Cell, Table};
use crate::figure::{FigureKind, Preset};
use crate::lab::evaluate::Leaderboard;
use crate::problem::table::Preview;
use crate::scenario::params::{DATA, HOLD, K, LAB, N, PROBLEM, TARGET};
use crate::scenario::{Choice, Entry, Group, Input, Mistake, Query, Slider, grouped};
use crate::study::Experiment;
use crate::supplied::Supplied;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup<'a> {
    pub scenario: String,
    lab: &'static str,
    /// Changes with the lab, the table, the learner or an axis, but not with a slider.
    pub subject: String,
    /// False in the lab that scores a table itself, and so has no trials to count or to pace.
    simulates: bool,
    pub errors: Vec<Mistake>,
    pub notices: &'a [String],
    #[cfg_attr(test, ts(type = "Partial<Record<string, string>>"))]
    view: &'a BTreeMap<&'static str, String>,
    pub controls: Vec<Control<'a>>,
    pub figures: &'a [FigureKind],
    pub presets: Vec<PresetInfo>,
    about: Vec<Titled<'a>>,
    table: Option<Preview>,
    #[serde(rename = "hasPython")]
    has_python: bool,
    #[serde(rename = "awaitedFile")]
    awaited_file: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Titled<'a> {
    title: &'a str,
    text: &'a str,
}

/// A preset, with its scenario spelt out.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Preset"))]
pub struct PresetInfo {
    title: &'static str,
    text: &'static str,
    pub scenario: String,
    /// The figure that makes its point, or "" for the lab's lead figure.
    pub figure: String,
    /// The keys of the controls that make its point.
    pub controls: Vec<String>,
}

impl PresetInfo {
    fn new(preset: &Preset, supplied: &Supplied) -> Self {
        let link = Query::parse(preset.scenario).unwrap_or_default();
        Self {
            title: preset.title,
            text: preset.text,
            scenario: Experiment::read(&link, supplied).scenario.to_string(),
            figure: link.get("figure").unwrap_or_default().to_owned(),
            controls: link
                .get("controls")
                .into_iter()
                .flat_map(|keys| keys.split(','))
                .map(String::from)
                .collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Control<'a> {
    pub key: &'a str,
    label: &'a str,
    help: &'static str,
    term: &'static str,
    /// What follows from its value, to stand under it.
    pub note: String,
    pub value: &'a str,
    /// Given if its value may be `auto`: the number that it has when that is turned off.
    #[serde(rename = "insteadOfAuto")]
    instead_of_auto: Option<f64>,
    group: Group,
    #[serde(flatten)]
    pub widget: Widget<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Widget<'a> {
    Slider { min: f64, max: f64, step: f64 },
    Stops { stops: Vec<f64> },
    Choice { choices: Vec<Choice> },
    Set { choices: &'a [Choice] },
    Text { choices: &'a [Choice] },
}

/// A table as text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Table"))]
pub struct Readable {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl From<&Table> for Readable {
    fn from(table: &Table) -> Self {
        Self { columns: table.columns.clone(), rows: table.readable() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Numbers {
    pub table: Readable,
    /// Each begins with the mark that its estimates carry.
    pub notes: Vec<String>,
}

/// For a menu's key and one of its values, what choosing that value would do to the table.
pub type Remarks = BTreeMap<(String, String), &'static str>;

pub fn remarks(experiment: &Experiment) -> Remarks {
    let (scenario, mut remarks) = (&experiment.scenario, Remarks::new());
    // Trying every choice of every menu on a very wide table would make each edit slow.
    let is_narrow = experiment.rows().is_some_and(|rows| rows.table.columns.len() <= 500);
    for entry in scenario.entries.iter().filter(|it| is_narrow && !it.param.outside_run) {
        let (key, Input::Choice(choices)) = (entry.param.key.as_str(), &entry.input) else { continue };
        // These menus are there to change the table or its columns.
        if [LAB.key, PROBLEM.key, DATA.key].contains(&key) || scenario.owners(key).any(|it| it == DATA.key) {
            continue;
        }
        for Choice { value, .. } in choices {
            let next = experiment.edited(key, value);
            let changes = |key| next.as_ref().map_or(true, |it| it.scenario.text(key) != scenario.text(key));
            let remark = [(DATA.key, "not for this table"), (TARGET.key, "another target")]
                .into_iter()
                .find(|it| changes(it.0));
            remarks.extend(remark.map(|(_, words)| ((key.to_owned(), value.clone()), words)));
        }
    }
    remarks
}

/// All of a scenario that no slider moves. While this stays the same, the last picture may stand in for the next.
pub fn subject(experiment: &Experiment) -> String {
    let is_fixed = |entry: &Entry| match entry.input {
        Input::Number => false,
        Input::Text(_) => entry.owner() == Some(DATA.key),
        Input::Choice(_) | Input::Set(_) => true,
    };
    format!("{} {}", experiment.scenario.query_of(is_fixed), experiment.awaited_file().is_some())
}

fn control<'a>(entry: &'a Entry, experiment: &'a Experiment, remarks: &Remarks) -> Control<'a> {
    let param = &entry.param;
    let usual_axis = experiment.usual_axis().filter(|_| param.key == "sweep");
    let allowed = |stop: &f64| (param.min..=param.max).contains(stop);
    let remarked = |choice: &Choice| {
        let remark = remarks.get(&(param.key.clone(), choice.value.clone()));
        let label = remark.map_or(choice.label.clone(), |words| format!("{} ({words})", choice.label));
        Choice { label, ..choice.clone() }
    };
    let widget = match (&entry.input, param.slider, experiment.held_total()) {
        (Input::Choice(choices), ..) => Widget::Choice {
            // The page's figures always sweep something.
            choices: choices
                .iter()
                .filter(|choice| usual_axis.is_none() || choice.value != "none")
                .map(remarked)
                .collect(),
        },
        (Input::Set(choices), ..) => Widget::Set { choices },
        (Input::Text(choices), ..) => Widget::Text { choices },
        (_, _, Some(total)) if param.key == K.key => Widget::Stops {
            stops: (2..=total).filter(|&k| total.is_multiple_of(k)).map(|k| k as f64).collect(),
        },
        (_, Slider::Linear { min, max, step }, _) => {
            Widget::Slider { min: min.max(param.min), max: max.min(param.max), step }
        }
        (_, Slider::Stops(stops), _) => {
            Widget::Stops { stops: stops.iter().copied().filter(allowed).collect() }
        }
        (_, Slider::None, _) => Widget::Text { choices: &[] },
    };
    let note = Some(experiment).filter(|_| param.key == K.key).and_then(total_note).unwrap_or_default();
    let value = usual_axis.filter(|_| entry.value == "none").unwrap_or(&entry.value);
    Control {
        key: &param.key,
        label: &param.label,
        help: param.help,
        term: param.term,
        note,
        value,
        instead_of_auto: param.instead_of_auto,
        group: param.group,
        widget,
    }
}

/// Where the examples are counted by the fold, more folds are also more examples, unless the total is held.
fn total_note(experiment: &Experiment) -> Option<String> {
    let scenario = &experiment.scenario;
    scenario.entry(HOLD.key)?;
    let size = scenario.number(N.key)? as u64;
    let total = grouped(scenario.number(K.key)? as u64 * size);
    Some(match experiment.held_total() {
        Some(_) => format!("{total} examples in all, for any k"),
        None => format!("{total} examples, {} in each fold", grouped(size)),
    })
}

impl Session {
    pub fn setup(&self, errors: Vec<Mistake>) -> Setup<'_> {
        let experiment = &self.experiment;
        let visible = experiment.scenario.entries.iter().filter(|entry| entry.param.group != Group::Hidden);
        let presets =
            experiment.lab.presets.iter().map(|preset| PresetInfo::new(preset, &experiment.supplied));
        let about = experiment.study.about().into_iter().map(|(title, text)| Titled { title, text });
        Setup {
            scenario: experiment.scenario.to_string(),
            lab: experiment.lab.name,
            subject: subject(experiment),
            simulates: experiment.study.simulation().is_some(),
            errors,
            notices: &experiment.scenario.notices,
            view: &self.page_keys,
            controls: visible.map(|entry| control(entry, experiment, &self.remarks)).collect(),
            figures: &self.figures,
            presets: presets.collect(),
            about: about.collect(),
            table: experiment.preview(),
            awaited_file: experiment.awaited_file(),
            has_python: crate::python::is_offered(experiment),
        }
    }

    /// Every estimate, beside the pinned run's.
    pub fn numbers(&mut self) -> Numbers {
        self.look("", |session, context| {
            let detailed = Leaderboard::of(context.experiment, context.view)
                .and_then(|it| it.in_detail(context.experiment));
            let heading = detailed.map(|it| format!("{} ({} interval)", it.model.title, it.protocol.claim()));
            let mut table =
                Table::new(&["Quantity", heading.as_deref().unwrap_or("Estimate ± standard error")], []);
            table.columns.extend(context.pinned.map(|pin| pin.label(context.experiment, " ")));
            let estimates = detailed.map_or_else(|| session.result().estimates, |it| it.estimates.clone());
            for named in &estimates.0 {
                let pinned = context.pinned.map(|pin| pin.estimates.matching(named));
                let values =
                    [&named.estimate].into_iter().chain(pinned).map(|it| context.formatter.explain(it));
                table.rows.push([named.label.clone()].into_iter().chain(values).map(Cell::Text).collect());
            }
            Numbers { table: (&table).into(), notes: context.formatter.take_notes() }
        })
    }
}
