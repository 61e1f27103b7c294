//! Opening links, and the keys with which a link holds what is on screen: the pinned run and the chosen trial.

use super::{Pin, Session, Setup};
use crate::lab::LABS;
use crate::scenario::params::{self, DATA, LAB, PAGE_KEYS, SEED};
use crate::scenario::{Mistake, Query, link_to};
use crate::study::{Experiment, Replay};
use crate::supplied::Supplied;
use crate::table::split_key;
use std::collections::BTreeMap;

const PIN: &str = "pin";
const REPLAY: &str = "replay";
const PAGE: &str = "page";

/// What a page opens on when its address has a query. A host's own keys, such as a course platform's, must not take
/// away the scenario that a copy was saved with.
pub fn opening(saved: &str, search: &str) -> String {
    let (Ok(saved), Ok(asked)) = (Query::parse(saved), Query::parse(search)) else {
        return search.to_owned();
    };
    if saved.pairs.is_empty() || asked.get(LAB.key).is_some() {
        return search.to_owned();
    }
    let known =
        asked.pairs.iter().filter(|(key, _)| PAGE_KEYS.contains(&key.as_str()) || params::is_known(key));
    known.fold(saved, |query, (key, value)| query.with(key, value)).to_string()
}

impl Session {
    /// Opens a link. Wrong values are replaced and reported; text that is no link changes nothing.
    pub fn load(&mut self, text: &str) -> Setup<'_> {
        let not_a_link = |message| vec![Mistake { key: "scenario".into(), message }];
        let errors = Query::parse(text).map_or_else(not_a_link, |query| self.open(&query));
        self.setup(errors)
    }

    /// Opens a link that was clicked here. A pin stays in its lab, and a lab that the link only names is as it was left.
    pub fn follow(&mut self, text: &str) -> Setup<'_> {
        let Ok(mut query) = Query::parse(text) else { return self.load(text) };
        if let Some(lab) = LABS.iter().find(|lab| query == Query::from_pairs([(LAB.key, lab.name)])) {
            self.leave();
            self.page_keys.clear();
            let experiment = self.memory.visit(lab.name, &self.experiment.supplied);
            let left = self.memory.of(lab.name).left.clone();
            self.enter(experiment, &left);
            return self.setup(Vec::new());
        }
        if self.figures.iter().flat_map(|figure| &figure.shortcuts).any(|shortcut| shortcut.edit == text) {
            return self.edit_all(&query);
        }
        // A warning's link is an edit, which is remembered and says what else has changed.
        let mut remedies =
            self.warnings().iter().flat_map(|warning| &warning.remedies).map(|remedy| &remedy.1);
        let leads_there =
            |keys: &&Query| self.experiment.edited_all(keys).is_ok_and(|it| it.scenario.query() == query);
        if let Some(keys) = remedies.find(leads_there).cloned() {
            return self.edit_all(&keys);
        }
        let (before, next) = (self.experiment.scenario.query(), self.read(&query));
        let stays = next.lab.name == self.experiment.lab.name && query.get(PAGE).is_none();
        if let Some(pin) = self.link_beside(&next).get(PIN).filter(|_| stays && query.get(PIN).is_none()) {
            query = query.with(PIN, pin);
        }
        let errors = self.open(&query);
        if stays
            && before
                .get(DATA.key)
                .is_some_and(|data| split_key(data).is_some() && data != next.scenario.text(DATA.key))
        {
            let way_back = format!(link_to!("Go back to your table", "{}"), before);
            self.experiment.scenario.notices.push(format!("This example uses other data. {way_back}."));
        }
        self.setup(errors)
    }

    fn open(&mut self, query: &Query) -> Vec<Mistake> {
        let mut experiment = self.read(query);
        self.page_keys = page_keys(query, &mut experiment.scenario.notices);
        let mistakes = std::mem::take(&mut experiment.scenario.mistakes);
        if query.get(PAGE).is_some() && query.get(SEED.key).is_some() {
            self.page_keys.insert(SEED.key, experiment.seed.to_string());
        }
        // A page stands in front of the lab, which keeps its run.
        let is_for_page = |key: &str| {
            key == SEED.key || PAGE_KEYS.contains(&key) || experiment.scenario.entry(key).is_none()
        };
        if query.get(PAGE).is_some() && query.pairs.iter().all(|pair| is_for_page(&pair.0)) {
            self.experiment.scenario.notices = experiment.scenario.notices;
            return mistakes;
        }
        if experiment.scenario.query() != self.experiment.scenario.query() {
            self.leave();
            self.memory.opened(&experiment);
        }
        self.enter(experiment, query);
        mistakes
    }

    /// Shows an experiment with the pin and the trial that a link names.
    pub(super) fn enter(&mut self, mut experiment: Experiment, link: &Query) {
        let notices = &mut experiment.scenario.notices;
        let replay = link.get(REPLAY).and_then(|typed| {
            let replay = Replay::from_link(typed).filter(|replay| replay.trial < experiment.trials);
            notices.extend(
                replay
                    .is_none()
                    .then(|| "replay must be the number of a trial, so it was ignored.".to_owned()),
            );
            replay
        });
        let pinned = link.get(PIN).and_then(|typed| {
            let pinned = pinned_by(typed, link, &experiment.supplied)
                .filter(|pinned| pinned.lab.name == experiment.lab.name);
            notices.extend(
                pinned
                    .is_none()
                    .then(|| "pin must be a scenario of the same lab, so it was ignored.".to_owned()),
            );
            pinned
        });
        let old = self.pin.as_ref().map(|pin| &pin.results.experiment);
        if old.map(|old| old.scenario.query()) != pinned.as_ref().map(|new| new.scenario.query()) {
            self.set_pin(pinned);
        }
        let was_chosen = self.replay_chosen;
        self.adopt(experiment, 0);
        if replay.is_some() || was_chosen {
            self.replay_chosen = replay.is_some();
            self.replay = replay.unwrap_or_default();
            self.request_scene();
        }
    }

    pub fn pin(&mut self) {
        self.set_pin(Some(self.read(&self.experiment.scenario.query())));
    }

    pub fn unpin(&mut self) {
        self.set_pin(None);
    }

    fn set_pin(&mut self, experiment: Option<Experiment>) {
        self.pins_made += 1;
        self.pin = experiment.map(|experiment| Pin::new(experiment, &self.schedule, self.pins_made));
        self.schedule.revision += 1;
    }

    /// The keys that a link needs, beside the scenario, to show what is on screen.
    pub fn screen_keys(&self) -> BTreeMap<&'static str, String> {
        let mut keys = BTreeMap::new();
        if let Some(pin) = &self.pin {
            keys.insert(PIN, pin.results.link_beside(&self.experiment));
        }
        if self.replay_chosen {
            keys.insert(REPLAY, self.replay.to_link());
        }
        keys
    }

    pub(super) fn link(&self) -> Query {
        let keys = self.screen_keys();
        keys.iter().fold(self.experiment.scenario.query(), |link, (key, value)| link.with(key, value))
    }

    /// The link to another experiment, with the present pin.
    pub(super) fn link_beside(&self, next: &Experiment) -> Query {
        self.pin
            .iter()
            .fold(next.scenario.query(), |link, pin| link.with(PIN, &pin.results.link_beside(next)))
    }

    /// Remembers what is on screen, for the next visit to this lab.
    pub(super) fn leave(&mut self) {
        self.memory.of(self.experiment.lab.name).left = self.link();
    }

    /// Closes any page that stands in front of the lab.
    pub(super) fn leave_page(&mut self) {
        if self.page_keys.contains_key(PAGE) {
            self.page_keys.clear();
        }
    }
}

/// The value of `pin` says how the pinned scenario differs from the link's own.
fn pinned_by(typed: &str, link: &Query, supplied: &Supplied) -> Option<Experiment> {
    let differences = Query::parse(typed).ok()?;
    let own = Experiment::read(link, supplied).scenario.query();
    let pinned = Experiment::read(&own.with_all(&differences), supplied);
    differences
        .pairs
        .iter()
        .all(|pair| pinned.scenario.entry(&pair.0).is_some() && pinned.scenario.mistake(&pair.0).is_none())
        .then_some(pinned)
}

fn page_keys(query: &Query, notices: &mut Vec<String>) -> BTreeMap<&'static str, String> {
    let typed = |key: &'static str| Some((key, query.get(key)?.to_lowercase()));
    let mut keys = BTreeMap::new();
    for (key, value) in PAGE_KEYS.into_iter().filter(|key| ![PIN, REPLAY].contains(key)).filter_map(typed) {
        if key == "theme" && !["light", "dark", "auto"].contains(&value.as_str()) {
            notices.push("theme must be light, dark or auto, so it was ignored.".to_owned());
        } else {
            keys.insert(key, value);
        }
    }
    keys
}
