//! Changing one key, as a control does. What someone has set gives way only where it must, she is told when it
//! does, and it comes back when it applies again. No learner or problem is known here: the reader says what suits.

use super::Experiment;
use super::sizes::DISTINCT;
use crate::scenario::params::{DATA, DRAW, K, LAB, N, TARGET};
use crate::scenario::{Entry, Input, Mistake, Query, Scenario, plain};

/// Owners nest no deeper than this: a problem, its table, and that table's target.
const OWNER_DEPTH: usize = 4;

#[derive(Clone, Debug)]
struct Setting {
    key: String,
    value: String,
    /// The key and the value under which it was made, as `problem=curve` for a noise.
    under: Option<(String, String)>,
}

impl Setting {
    fn of(entry: &Entry, scenario: &Scenario) -> Self {
        let under = entry.owner.map(|owner| (owner.to_owned(), scenario.text(owner).to_owned()));
        Self { key: entry.param.key.to_owned(), value: entry.value.clone(), under }
    }
}

/// All that someone has set in one lab, whether or not it applies now.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    made: Vec<Setting>,
    /// Choices that gave way to a later one. Each returns once it would displace nothing.
    displaced: Vec<Setting>,
}

impl Settings {
    /// Takes all of a scenario as hers, as when she opens a link.
    pub fn adopt(&mut self, scenario: &Scenario) {
        scenario.entries.iter().for_each(|entry| self.set(Setting::of(entry, scenario)));
        self.displaced.clear();
    }

    fn set(&mut self, setting: Setting) {
        self.made.retain(|old| (&old.key, &old.under) != (&setting.key, &setting.under));
        self.made.push(setting);
    }

    /// The experiment with `key` as typed and every setting that then applies, but for those of `ignored` keys.
    fn read(&self, key: &str, typed: &str, ignored: &[&str], near: &Experiment) -> Experiment {
        let Experiment { scenario: near, supplied, .. } = near;
        // Sizes that are too large for a new table shrink. Only a link falls back on drawing with replacement.
        let is_waiting = near.entry(DRAW.key).is_some_and(|draw| !draw.spelt) && key != DATA.key;
        let usual = Query::from_pairs((!is_waiting).then_some((DRAW.key, DISTINCT)));
        let query_under = |scenario: &Scenario| {
            let applies = |setting: &&Setting| {
                let owned = setting.under.as_ref().is_none_or(|(owner, value)| scenario.text(owner) == value);
                // A key that has passed to another owner starts afresh.
                let owner = setting.under.as_ref().map(|under| under.0.as_str());
                let passed =
                    scenario.entry(&setting.key).is_some_and(|it| owner.is_some() && it.owner != owner);
                owned && !passed && !ignored.contains(&setting.key.as_str())
            };
            let settings = self.made.iter().filter(applies);
            settings.fold(usual.clone(), |query, it| query.with(&it.key, &it.value)).with(key, typed)
        };
        // A slider moves no owner, so what applied before it still does, and one reading is enough.
        let none = Scenario::default();
        let mut query = query_under(if near.entry(key).is_some_and(is_number) { near } else { &none });
        let mut experiment = Experiment::read(&query, supplied);
        for _ in 0..OWNER_DEPTH {
            let next = query_under(&experiment.scenario);
            if next == query {
                break;
            }
            experiment = Experiment::read(&next, supplied);
            query = next;
        }
        experiment
    }

    /// `from` with `key` set to `typed`, or what is wrong with that value. Its notices tell what else has changed.
    pub fn edit(&mut self, from: &Experiment, key: &str, typed: &str) -> Result<Experiment, Mistake> {
        let mut settings = self.clone();
        let mut next = settings.make_room(from, key, typed.trim())?;
        let follower = from.held_total().filter(|_| key == K.key).map(|total| held_size(&next, total));
        if let (Some(size), Some(entry)) = (follower.transpose()?, from.scenario.entry(N.key)) {
            settings.set(Setting { value: plain(size), ..Setting::of(entry, &from.scenario) });
            next = settings.read(key, typed.trim(), &[], from);
        }
        settings.keep(&next.scenario, key);
        let mut next = settings.restore_displaced(next, key);
        if let Some(refusal) = next.fault(DATA.key).filter(|_| from.rows().is_some()) {
            // Another learner never swaps her table for a stand-in.
            return Err(refusal.clone());
        }
        if !next.scenario.mistakes.is_empty() {
            // A link to it must open cleanly, so a clash that the reader could not mend is refused.
            let reread = Experiment::read(&next.scenario.query(), &next.supplied);
            if let Some(clash) = reread.scenario.mistakes.iter().find_map(|it| reread.fault(it.key)) {
                return Err(clash.clone());
            }
        }
        next.scenario.notices = settings.changes(from, &next, key);
        let unusable_target = next.fault(TARGET.key).filter(|_| key == DATA.key).map(|it| it.message.clone());
        next.scenario.notices.extend(unusable_target);
        next.scenario.mistakes.clear();
        *self = settings;
        Ok(next)
    }

    /// Where a choice does not suit the others, as few of them as possible give way.
    fn make_room(&mut self, from: &Experiment, key: &str, typed: &str) -> Result<Experiment, Mistake> {
        let before = &from.scenario;
        let read = |ignored: &[&str]| self.read(key, typed, ignored, from);
        let owners: Vec<&str> = before.owners(key).collect();
        let is_rival = |entry: &&Entry| {
            is_choice(entry)
                && ![key, LAB.key].contains(&entry.param.key)
                && !owners.contains(&entry.param.key)
        };
        let rivals =
            before.entries.iter().filter(is_rival).filter(|_| before.entry(key).is_none_or(is_choice));
        let mut ignored: Vec<&str> = rivals.map(|entry| entry.param.key).collect();

        // A learner that was not chosen for a table should not decide what a table is about.
        let plainly = read(&[]);
        let learner_yields =
            key == DATA.key && (from.rows().is_none() || plainly.fault(TARGET.key).is_some());
        let usual_target = learner_yields.then(|| read(&ignored).scenario.text(TARGET.key).to_owned());
        let holds = |next: &Experiment| {
            let on_target = usual_target.as_ref().is_none_or(|usual| next.scenario.text(TARGET.key) == usual);
            next.scenario.entry(key).is_some() && next.fault(key).is_none() && on_target
        };
        if holds(&plainly) {
            return Ok(plainly);
        }
        let freely = read(&ignored);
        if !holds(&freely) {
            let absent =
                || Mistake { key: "scenario", message: format!("{key} does not apply to this scenario.") };
            return Err(plainly.fault(key).or(freely.fault(key)).cloned().unwrap_or_else(absent));
        }
        for rival in ignored.clone() {
            let fewer: Vec<&str> = ignored.iter().copied().filter(|&other| other != rival).collect();
            if holds(&read(&fewer)) {
                ignored = fewer;
            }
        }
        let next = read(&ignored);
        for rival in ignored {
            let is_needed = next.scenario.owners(key).any(|owner| owner == rival);
            if !is_needed && self.displaced.iter().all(|setting| setting.key != rival) {
                self.displaced.extend(before.entry(rival).map(|entry| Setting::of(entry, before)));
            }
            match next.scenario.entry(rival) {
                Some(entry) => self.set(Setting::of(entry, &next.scenario)),
                None => self.made.retain(|setting| setting.key != rival),
            }
        }
        Ok(next)
    }

    /// Records the key. To choose a target is to choose its table, and to choose a table is to accept its target.
    fn keep(&mut self, scenario: &Scenario, key: &str) {
        let chosen = scenario.entry(key).is_some_and(is_choice);
        for entry in &scenario.entries {
            let setting = Setting::of(entry, scenario);
            let is_new = self.made.iter().all(|old| (&old.key, &old.under) != (&setting.key, &setting.under));
            let is_owner = scenario.owners(key).any(|owner| owner == setting.key);
            if setting.key == key
                || chosen && (is_owner || entry.owner == Some(key) && is_choice(entry) && is_new)
            {
                self.displaced.retain(|old| old.key != setting.key);
                self.set(setting);
            }
        }
    }

    fn restore_displaced(&mut self, mut next: Experiment, key: &str) -> Experiment {
        if !next.scenario.entry(key).is_some_and(is_choice) {
            return next;
        }
        for setting in std::mem::take(&mut self.displaced) {
            let with = self.read(&setting.key, &setting.value, &[], &next);
            let is_hers = |key: &str, of: &Experiment| {
                self.made.iter().any(|it| it.key == key && it.value == of.scenario.text(key))
            };
            // A mere stand-in may give way to her own choice, with all that it owns.
            let returns = |key: &str| is_hers(key, &with) && !is_hers(key, &next);
            let unchanged = |entry: &Entry| {
                let key = entry.param.key;
                with.scenario.text(key) == entry.value || next.scenario.owners(key).chain([key]).any(returns)
            };
            let others = next.scenario.entries.iter().filter(|entry| entry.param.key != setting.key);
            let fits = others.filter(|it| is_choice(it) && it.owner != Some(&setting.key)).all(unchanged);
            if fits && with.scenario.text(&setting.key) == setting.value {
                self.set(setting);
                next = with;
            } else {
                self.displaced.push(setting);
            }
        }
        next
    }

    /// A sentence for each setting that has changed though she did not touch it.
    fn changes(&self, from: &Experiment, next: &Experiment, key: &str) -> Vec<String> {
        let (before, after) = (&from.scenario, &next.scenario);
        let sentence = |entry: &Entry| {
            let (name, label) = (entry.param.key, entry.param.label);
            let old = before.entry(name).filter(|old| old.value != entry.value && name != key)?;
            let follows = name == N.key && key == K.key && from.held_total().is_some();
            let moved_with_owner = entry.owner.is_some_and(|owner| before.text(owner) != after.text(owner));
            let gave_way = self.displaced.iter().any(|setting| setting.key == name);
            let is_hers = self.made.iter().any(|setting| setting.key == name && setting.value == entry.value);
            match next.fault(name) {
                Some(fault) if is_number(entry) => {
                    Some(format!("{} It is now {}.", fault.message, entry.value))
                }
                None if follows || moved_with_owner => None,
                None if is_hers && !gave_way => Some(format!("{label} is back to “{}”.", entry.shown())),
                _ => Some(format!(
                    "{label} is now “{}”, since “{}” does not suit.",
                    entry.shown(),
                    old.shown()
                )),
            }
        };
        after.entries.iter().filter_map(sentence).collect()
    }
}

fn is_choice(entry: &Entry) -> bool {
    matches!(entry.input, Input::Choice(_))
}

fn is_number(entry: &Entry) -> bool {
    matches!(entry.input, Input::Number)
}

/// The fold size that keeps the total.
fn held_size(next: &Experiment, total: usize) -> Result<f64, Mistake> {
    let k = next.scenario.number(K.key).unwrap_or(1.0) as usize;
    let divides = |k: &usize| total.is_multiple_of(*k);
    if divides(&k) {
        return Ok((total / k) as f64);
    }
    let nearest = [(2..k).rev().find(divides), (k..=total).find(divides)];
    let nearest: Vec<String> = nearest.iter().flatten().map(usize::to_string).collect();
    let message =
        format!("k must divide the {total} examples that are held fixed: try {}.", nearest.join(" or "));
    Err(Mistake { key: K.key, message })
}

impl Experiment {
    /// One edit, with no memory of earlier ones.
    pub fn edited(&self, key: &str, typed: &str) -> Result<Experiment, Mistake> {
        let mut settings = Settings::default();
        settings.adopt(&self.scenario);
        settings.edit(self, key, typed)
    }

    /// What is wrong with a key's value. A file that has yet to be opened is not wrong.
    pub fn fault(&self, key: &str) -> Option<&Mistake> {
        let awaited = key == DATA.key && self.awaited_file().is_some();
        self.scenario.mistakes.iter().find(|mistake| mistake.key == key && !awaited)
    }
}
