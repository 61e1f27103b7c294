//! Applies one edit to the user's settings. No lab, learner or problem is known here: checking says what goes together.
//!
//! The settings are ranked: the edit, the user's table, what the user has set (the latest first), and what is on
//! screen. The edit and the table never give way. Each other setting is kept if it can be, given those above it.
//! One that gives way or stops applying is still remembered, so it comes back when it can.

use super::{Checked, Experiment, announce};
use crate::problem::table::DISTINCT;
use crate::scenario::params::{DATA, DETAIL, DRAW, LAB, PROBLEM, TARGET};
use crate::scenario::{AUTO, Entry, Input, Mistake, Query, Scenario};
use crate::supplied::Supplied;
use crate::table::{Reading, split_key};

/// Owners nest less deeply than this: a problem, its table, that table's target, and the target's metric.
const MOST_ROUNDS: usize = 6;
/// A link without one of these keys gets the value that it had before the key existed. An edit gets this one.
const EDIT_DEFAULTS: [(&str, &str); 2] = [(DRAW.key, DISTINCT), (DETAIL.key, "best")];

#[derive(Clone, Debug, PartialEq)]
struct Setting {
    key: String,
    value: String,
    /// The values of its owners when it was made, as `problem=curve` for a noise. It applies only under those.
    context: Query,
}

impl Setting {
    fn new(key: &str, value: &str) -> Self {
        Self { key: key.to_owned(), value: value.trim().to_owned(), context: Query::default() }
    }

    fn of(entry: &Entry, scenario: &Scenario) -> Self {
        let context = Query::from_pairs(entry.owners.iter().map(|owner| (&**owner, scenario.text(owner))));
        Self { context, ..Self::new(&entry.param.key, &entry.value) }
    }

    fn applies_in(&self, scenario: &Scenario) -> bool {
        self.context.pairs.iter().all(|(owner, value)| scenario.text(owner) == value)
    }

    /// What is wrong with it in a scenario that was checked with it.
    fn mistake(&self, scenario: &Scenario) -> Option<String> {
        let number = scenario.entry(&self.key).filter(|entry| entry.is_number() && entry.value != AUTO);
        // A link may be forgiven a number that an edit is not.
        let complaint = || Some(format!("{} {}.", self.key, number?.param.parse(&self.value).err()?.0));
        scenario.mistake(&self.key).map(|mistake| mistake.message.clone()).or_else(complaint)
    }

    fn holds_in(&self, scenario: &Scenario) -> bool {
        self.applies_in(scenario) && scenario.entry(&self.key).is_some() && self.mistake(scenario).is_none()
    }
}

/// The settings that a scenario fixes. Its other keys go on following their defaults.
fn fixed_by(scenario: &Scenario) -> impl Iterator<Item = Setting> {
    let is_fixed = |entry: &&Entry| entry.is_in_link() && !(entry.param.follows_default && entry.is_default);
    scenario.entries.iter().filter(is_fixed).map(|entry| Setting::of(entry, scenario))
}

/// All that the user has set in one lab, the latest first, whether or not it applies now.
#[derive(Clone, Debug, Default)]
pub struct Settings(Vec<Setting>);

impl Settings {
    /// Takes all of a scenario as the user's choice, as when a link is opened.
    pub fn adopt(&mut self, scenario: &Scenario) {
        self.0.retain(|old| scenario.entry(&old.key).is_none() || !old.applies_in(scenario));
        self.0.splice(..0, fixed_by(scenario).filter(|setting| !Reading::has_key(&setting.key)));
    }

    /// `from` with every key of `edit` set. Its notices say what else has changed. After a refusal nothing has.
    pub fn edit(&mut self, from: &Experiment, edit: &Query) -> Result<Experiment, Mistake> {
        let edit = from.keeping_total(edit)?;
        let mut next =
            self.reconcile(from, &edit).map_err(|it| announce::refusal(it, &from.scenario, &edit))?;
        let is_remembered = |entry: &Entry| self.0.contains(&Setting::of(entry, &next.scenario));
        next.scenario.notices = announce::changes(&from.scenario, &next.scenario, &edit, is_remembered);
        self.remember(&next.scenario, &edit);
        Ok(next.build())
    }

    fn reconcile<'a>(&self, from: &'a Experiment, edit: &Query) -> Result<Checked<'a>, Mistake> {
        let (shown, supplied) = (&from.scenario, &from.supplied);
        let mut ranked = required(shown, edit);
        let solver = Solver { shown, supplied, required: ranked.len(), fallback: self.fallback(from, edit) };
        let mut others: Vec<Setting> = self.0.iter().chain(&solver.fallback).cloned().collect();
        let brings_table = edit.get(DATA.key).is_some();
        // A learner that was chosen for other data must not decide what this table is about.
        ranked.extend(others.extract_if(.., |setting| brings_table && setting.key == TARGET.key));
        if brings_table && !from.stays_on_link(edit) {
            let alone = Query::from_pairs([(LAB.key, from.lab.name)]).with_all(edit);
            let alone = Checked::new(&alone, supplied).scenario;
            ranked.extend(
                alone.mistake(TARGET.key).is_none().then(|| Setting::new(TARGET.key, alone.text(TARGET.key))),
            );
        }
        ranked.extend(others);
        let solved = solver.solve(ranked)?;

        // The result is read from its own link, which must open cleanly. No target or table may be a stand-in.
        let next = Checked::new(&solved.query(), supplied);
        let tables = [shown, &solved].map(|it| it.text(DATA.key));
        let swaps_table = edit.get(DATA.key).is_none() && !tables.contains(&"") && tables[0] != tables[1];
        match next.scenario.mistakes.first().or(solved.mistake(TARGET.key)).or(solved.mistake(DATA.key)) {
            _ if swaps_table => Err(Mistake { key: DATA.key.into(), message: String::new() }),
            Some(mistake) => Err(mistake.clone()),
            None => Ok(next),
        }
    }

    /// What is on screen, and then the defaults for edits.
    fn fallback(&self, from: &Experiment, edit: &Query) -> Vec<Setting> {
        let mut settings: Vec<Setting> = fixed_by(&from.scenario).collect();
        if let Some(table) = edit.get(DATA.key) {
            settings.retain(|setting| !Reading::has_key(&setting.key));
            // A corrected copy of a file keeps the columns that were chosen for it.
            let is_new = self.0.iter().all(|setting| setting.context.get(DATA.key) != Some(table));
            if is_new && from.has_copy_in(table) {
                let owners = settings.iter_mut().flat_map(|setting| &mut setting.context.pairs);
                owners.filter(|owner| owner.0 == DATA.key).for_each(|owner| table.clone_into(&mut owner.1));
            }
        }
        if !from.stays_on_link(edit) {
            settings.extend(EDIT_DEFAULTS.map(|(key, value)| Setting::new(key, value)));
        }
        settings
    }

    /// To set a key is also to accept its owners. To choose a table is to accept what its columns are used for.
    fn remember(&mut self, scenario: &Scenario, edit: &Query) {
        let edited = edit.pairs.iter().map(|pair| pair.0.as_str());
        let mut keys: Vec<&str> =
            edited.flat_map(|key| [key].into_iter().chain(scenario.owners(key))).collect();
        if edit.get(DATA.key).is_some() {
            let owned = scenario.entries.iter().filter(|it| it.owner() == Some(DATA.key) && it.is_in_link());
            keys.extend(owned.map(|entry| entry.param.key.as_str()));
        }
        // How a file is read is kept with the file.
        for entry in
            keys.iter().rev().filter(|key| !Reading::has_key(key)).filter_map(|key| scenario.entry(key))
        {
            self.0.retain(|old| old.key != entry.param.key || !old.applies_in(scenario));
            self.0.insert(0, Setting::of(entry, scenario));
        }
    }
}

/// The edit, the user's table, and the keys that give those their meaning.
fn required(shown: &Scenario, edit: &Query) -> Vec<Setting> {
    let is_edited = |key: &str| edit.get(key).is_some();
    let stays_on_table = ![LAB, PROBLEM, DATA].iter().any(|param| is_edited(param.key));
    let table = Some(DATA.key).filter(|_| stays_on_table && split_key(shown.text(DATA.key)).is_some());
    let roots = edit.pairs.iter().map(|pair| pair.0.as_str()).chain(table);
    let owners = roots.flat_map(|key| shown.owners(key));
    // A lab need not have every owner: Leaks has no problem.
    let owners = owners.filter(|key| !is_edited(LAB.key) && shown.entry(key).is_some());
    // A key is free to move if one of its own owners is edited.
    let kept = table.into_iter().chain(owners).chain([LAB.key]);
    let kept = kept.filter(|key| !is_edited(key) && !shown.owners(key).any(is_edited));
    let edited = edit.pairs.iter().map(|(key, _)| Setting::new(key, edit.get(key).unwrap_or_default()));
    let mut all: Vec<Setting> = Vec::new();
    for setting in edited.chain(kept.map(|key| Setting::new(key, shown.text(key)))) {
        if all.iter().all(|other| other.key != setting.key) {
            all.push(setting);
        }
    }
    all
}

struct Solver<'a> {
    shown: &'a Scenario,
    supplied: &'a Supplied,
    /// So many of the first settings never give way.
    required: usize,
    fallback: Vec<Setting>,
}

impl Solver<'_> {
    /// The scenario, and the places of the settings that it used: for each key, the first that applies.
    fn check(&self, ranked: &[Setting]) -> (Scenario, Vec<usize>) {
        let used_in = |scenario: &Scenario| {
            let mut used: Vec<usize> = Vec::new();
            for (place, setting) in ranked.iter().enumerate().filter(|it| it.1.applies_in(scenario)) {
                if used.iter().all(|&other| ranked[other].key != setting.key) {
                    used.push(place);
                }
            }
            used
        };
        // Which settings apply depends on their owners' values, so it takes a round for each level of owners.
        let (mut used, mut rounds) = (used_in(self.shown), 1);
        loop {
            let query =
                Query::from_pairs(used.iter().map(|&place| (&*ranked[place].key, &*ranked[place].value)));
            let scenario = Checked::new(&query, self.supplied).scenario;
            let next = used_in(&scenario);
            if next == used || rounds == MOST_ROUNDS {
                return (scenario, used);
            }
            (used, rounds) = (next, rounds + 1);
        }
    }

    /// Takes the highest setting that does not hold, and either makes room for it or lets it give way.
    fn solve(&self, mut ranked: Vec<Setting>) -> Result<Scenario, Mistake> {
        loop {
            let (scenario, used) = self.check(&ranked);
            // Checking moves a number to the nearest that is allowed, and that is how a number gives way.
            let is_at_stake = |&place: &usize| {
                place < self.required || scenario.entry(&ranked[place].key).is_some_and(|it| !it.is_number())
            };
            let at_stake: Vec<usize> = used.into_iter().filter(is_at_stake).collect();
            let Some(failed) = at_stake.iter().position(|&place| !ranked[place].holds_in(&scenario)) else {
                return Ok(scenario);
            };
            let (place, needed) = (at_stake[failed], &at_stake[..self.required.max(failed + 1)]);
            if let Some(fewer) = self.make_room(&ranked, needed, place) {
                ranked = fewer;
                continue;
            }
            let Setting { key, value, .. } = &ranked[place];
            if place < self.required {
                let message = ranked[place].mistake(&scenario).unwrap_or_default();
                return Err(Mistake { key: key.clone(), message });
            }
            // A list keeps those of its members that are still allowed.
            match scenario.entry(key).filter(|it| !matches!(it.input, Input::Choice(_)) && it.value != *value)
            {
                Some(entry) => ranked[place].value.clone_from(&entry.value),
                None => drop(ranked.remove(place)),
            }
        }
    }

    /// `ranked` without those lower settings that keep the `needed` ones from holding, if there are such.
    fn make_room(&self, ranked: &[Setting], needed: &[usize], failed: usize) -> Option<Vec<Setting>> {
        let last = *needed.last()?;
        let subset = |kept: &[bool]| -> Vec<Setting> {
            ranked.iter().zip(kept).filter(|pair| *pair.1).map(|pair| pair.0.clone()).collect()
        };
        let is_enough = |kept: &[bool]| {
            let scenario = self.check(&subset(kept)).0;
            needed.iter().all(|&place| ranked[place].holds_in(&scenario))
        };
        let is_number = |setting: &Setting| self.shown.entry(&setting.key).is_some_and(Entry::is_number);
        let keeping = |stays: &dyn Fn(&Setting) -> bool| -> Vec<bool> {
            ranked.iter().enumerate().map(|(place, it)| place <= last || is_number(it) || stays(it)).collect()
        };
        // Start from what is on screen, or else from the defaults. A number out of range displaces nothing on screen.
        let mut kept = Some(keeping(&|setting| self.fallback.contains(setting)))
            .filter(|kept| is_enough(kept))
            .or_else(|| {
                Some(keeping(&|_| false)).filter(|kept| !is_number(&ranked[failed]) && is_enough(kept))
            })?;
        for place in last + 1..ranked.len() {
            if !std::mem::replace(&mut kept[place], true) {
                kept[place] = is_enough(&kept);
            }
        }
        kept.contains(&false).then(|| subset(&kept))
    }
}

impl Experiment {
    /// One edit, with no memory of earlier ones.
    pub fn edited(&self, key: &str, typed: &str) -> Result<Experiment, Mistake> {
        self.edited_all(&Query::from_pairs([(key, typed)]))
    }

    #[inline(never)]
    pub fn edited_all(&self, edit: &Query) -> Result<Experiment, Mistake> {
        Settings::default().edit(self, edit)
    }

    /// Whether a link is waiting for its file, and the edit brings a file or leaves it waiting. The link then means
    /// what it would have meant had the file been there.
    fn stays_on_link(&self, edit: &Query) -> bool {
        self.awaited_file().is_some() && edit.get(DATA.key).is_none_or(|key| split_key(key).is_some())
    }

    /// Whether the user's table `key` looks like another version of the user's table in this scenario.
    fn has_copy_in(&self, key: &str) -> bool {
        let Some(((name, fingerprint), table)) =
            split_key(self.scenario.text(DATA.key)).zip(self.supplied.table(key))
        else {
            return false;
        };
        let target = self.scenario.text(TARGET.key);
        table.name == name
            || table.fingerprint == fingerprint
            || target.is_empty()
            || table.find(target).is_some()
    }
}
