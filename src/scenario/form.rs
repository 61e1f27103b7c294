//! Checks a query against the keys that a lab declares, in order: a key's range may depend on the keys before it.
//! A wrong value is listed as a mistake and replaced, so that a page can show the message and still run.

use super::{
    Choice, Entry, Group, Input, Mistake, OwnedParam, Param, Query, Scenario, either, must_be, params, plain,
    quoted,
};
use crate::supplied::Supplied;

/// Each option's value and its label.
pub type Options<'a> = [(&'a str, &'a str)];

pub struct Form<'a> {
    query: &'a Query,
    pub supplied: &'a Supplied,
    /// Values that stand in for the keys that the query lacks.
    preferred: &'static [(&'static str, &'static str)],
    owners: Vec<String>,
    /// Stands before every key that is declared.
    prefix: &'static str,
    scenario: Scenario,
}

impl<'a> Form<'a> {
    pub fn new(query: &'a Query, supplied: &'a Supplied) -> Self {
        Self {
            query,
            supplied,
            preferred: &[],
            owners: Vec::new(),
            prefix: "",
            scenario: Scenario::default(),
        }
    }

    pub fn query(&self) -> &'a Query {
        self.query
    }

    /// The keys that have been declared so far.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// What the query says for a key, unchecked.
    pub fn typed(&self, key: &str) -> Option<&'a str> {
        let key = self.full_key(key);
        self.query.get(&key).or_else(|| Some(self.preferred.iter().find(|pair| pair.0 == key)?.1))
    }

    pub fn full_key(&self, key: &str) -> String {
        format!("{}{key}", self.prefix)
    }

    /// Gives some of the later keys other defaults than their own.
    pub fn prefer(&mut self, defaults: &'static [(&'static str, &'static str)]) {
        self.preferred = defaults;
    }

    /// Declares the keys of one of several learners: with "a.", `lambda` is `a.lambda`.
    pub fn prefixed<T>(&mut self, prefix: &'static str, declare: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.prefix, prefix);
        let result = declare(self);
        self.prefix = outer;
        result
    }

    /// Declares keys that take their meaning from `owner`. They are remembered for each of its values separately.
    pub fn within<T>(&mut self, owner: &str, declare: impl FnOnce(&mut Self) -> T) -> T {
        self.owners.push(owner.to_owned());
        let result = declare(self);
        self.owners.pop();
        result
    }

    /// Declares keys that choose schemes. Which schemes suit depends on the problem, its groups and its time order.
    pub fn within_dependence<T>(&mut self, declare: impl FnOnce(&mut Self) -> T) -> T {
        let [group, order, problem] = [params::GROUP.key, params::ORDER.key, params::PROBLEM.key];
        self.within(group, |form| form.within(order, |form| form.within(problem, declare)))
    }

    /// An empty form for the same query. Its keys join the scenario only if they are passed to [`Self::merge`].
    pub fn draft(&self) -> Self {
        self.draft_for(self.query)
    }

    #[inline(never)]
    pub fn draft_for<'b>(&self, query: &'b Query) -> Form<'b>
    where
        'a: 'b,
    {
        Form { query, owners: self.owners.clone(), scenario: Scenario::default(), ..*self }
    }

    /// A draft in which every key has its default.
    pub fn blank_draft(&self) -> Self {
        self.draft_for(Query::EMPTY)
    }

    #[inline(never)]
    pub fn into_scenario(self) -> Scenario {
        self.scenario
    }

    pub fn merge(&mut self, part: Scenario) {
        self.scenario.entries.extend(part.entries);
        self.scenario.mistakes.extend(part.mistakes);
        self.scenario.notices.extend(part.notices);
    }

    pub fn count(&mut self, param: Param) -> usize {
        self.number(param) as usize
    }

    /// A count with a tighter limit than it once had. A link that asks for more gets the most, with a notice.
    pub fn count_narrowed(&mut self, param: Param, most: f64, because: &'static str) -> usize {
        let narrowed = if most < param.max { param.at_most(most, because) } else { param };
        let asked = self.typed(param.key).and_then(|typed| OwnedParam::from(param).parse(typed).ok());
        if asked.is_none_or(|asked| asked <= narrowed.max) {
            return self.count(narrowed);
        }
        self.notice(format!("“{}” is now {most}, because {because}.", param.label));
        self.record(narrowed, plain(most), Input::Number, false);
        most as usize
    }

    pub fn number(&mut self, param: impl Into<OwnedParam>) -> f64 {
        let param = param.into();
        let parsed = match self.typed(&param.key) {
            Some(typed) => param.parse(typed),
            None => param.parse(&plain(param.default)).map_err(|(_, nearest)| {
                (format!("must be {}, not its default of {}", param.range(), plain(param.default)), nearest)
            }),
        };
        let value = parsed.unwrap_or_else(|(complaint, nearest)| {
            self.refuse(&param.key, &complaint);
            nearest
        });
        let is_default = value == param.default;
        self.record(param, plain(value), Input::Number, is_default);
        value
    }

    /// One of `options`, as an index. The first is the default.
    pub fn choice(&mut self, param: Param, options: &Options) -> usize {
        self.choice_or(param, options, 0)
    }

    pub fn choice_or(&mut self, param: Param, options: &Options, default: usize) -> usize {
        self.choice_by(param, options, default, |typed| option_named(options, typed))
    }

    /// `find` gives the option that some text means, or else a complaint.
    pub fn choice_by(
        &mut self,
        param: Param,
        options: &Options,
        default: usize,
        find: impl FnOnce(&str) -> Result<usize, String>,
    ) -> usize {
        let index = self.parsed(param, find).unwrap_or(default);
        self.record(param, options[index].0.to_owned(), Input::Choice(choices(options)), index == default);
        index
    }

    /// At least `param.min` of `options`, as indices in their own order. Words that `is_skipped` accepts are ignored.
    pub fn set(
        &mut self,
        param: Param,
        options: &Options,
        default: &[usize],
        is_skipped: impl Fn(&str) -> bool,
    ) -> Vec<usize> {
        let mut chosen = default.to_vec();
        if let Some(typed) = self.typed(param.key) {
            let words = || listed_words(typed);
            let is_unknown = |word: &str| option_named(options, word).is_err() && !is_skipped(word);
            if words().any(is_unknown) || words().count() < param.min as usize {
                let allowed = format!("one or more of {}, with commas", names(options));
                self.refuse(param.key, &must_be(&allowed, typed));
            }
            let is_listed = |&index: &usize| words().any(|word| options[index].0.eq_ignore_ascii_case(word));
            let listed: Vec<usize> = (0..options.len()).filter(is_listed).collect();
            if listed.len() >= param.min as usize {
                chosen = listed;
            }
        }
        let values: Vec<&str> = chosen.iter().map(|&index| options[index].0).collect();
        self.record(param, values.join(","), Input::Set(choices(options)), chosen == default);
        chosen
    }

    /// What `parse` makes of the key's text. None if there is no text, or if `parse` complains.
    #[inline(never)]
    pub fn parsed<T>(&mut self, param: Param, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        parse(self.typed(param.key)?).map_err(|complaint| self.refuse(param.key, &complaint)).ok()
    }

    /// `complaint` is a sentence without its subject, which is the key: "must be 2 or more".
    pub fn refuse(&mut self, key: &str, complaint: &str) {
        self.refuse_with(key, format!("{} {complaint}.", self.full_key(key)));
    }

    pub fn refuse_with(&mut self, key: &str, message: String) {
        self.scenario.mistakes.push(Mistake { key: self.full_key(key), message });
    }

    pub fn await_file(&mut self, name: &str) {
        self.scenario.awaited_file = Some(name.to_owned());
    }

    pub fn notice(&mut self, notice: String) {
        self.scenario.notices.push(notice);
    }

    /// Declares a key whose value the caller has checked.
    pub fn record(&mut self, param: impl Into<OwnedParam>, value: String, input: Input, is_default: bool) {
        let mut param = param.into();
        if !self.prefix.is_empty() {
            param.key = self.full_key(&param.key);
            param.label = format!("{}: {}", self.prefix.trim_end_matches('.').to_uppercase(), param.label);
        }
        self.scenario.entries.push(Entry { param, value, input, owners: self.owners.clone(), is_default });
    }

    /// The same for free text, whose default is to be empty.
    #[inline(never)]
    pub fn record_text(&mut self, param: Param, value: &str) {
        self.record(param, value.to_owned(), Input::Text(Vec::new()), value.is_empty());
    }

    /// Moves a key to just after another, in links and among the controls, if the scenario has both.
    pub fn list_after(&mut self, key: &str, other: &str) {
        let entries = &mut self.scenario.entries;
        let place = |key: &str| entries.iter().position(|entry| entry.param.key == key);
        if let Some((from, to)) = place(key).zip(place(other)) {
            let entry = entries.remove(from);
            entries.insert(to + usize::from(from > to), entry);
        }
    }

    /// Says where on the page a key's control goes.
    #[inline(never)]
    pub fn place(&mut self, key: &str, group: Group) {
        let entries = self.scenario.entries.iter_mut().filter(|entry| entry.param.key == key);
        entries.for_each(|entry| entry.param.group = group);
    }

    /// Leaves the first few main controls in sight, and puts the others under More.
    #[inline(never)]
    pub fn keep_in_sight(&mut self, most: usize) {
        let main = self.scenario.entries.iter_mut().filter(|entry| entry.param.group == Group::Main);
        main.skip(most).for_each(|entry| entry.param.group = Group::More);
    }

    /// The whole scenario, with a notice for each key that went unused.
    pub fn finish(mut self) -> Scenario {
        for (key, value) in &self.query.pairs {
            let notice = if self.scenario.entry(key).is_some() {
                let last = self.query.get(key).unwrap_or(value);
                if last.eq_ignore_ascii_case(value) {
                    continue;
                }
                format!("{key} is given more than once; the last value, {}, is used.", quoted(last))
            } else if params::PAGE_KEYS.contains(&key.as_str()) {
                continue;
            } else if params::is_known(key) {
                format!("The setting {key} does not apply here, so it was ignored.")
            } else {
                format!("There is no setting called {}, so it was ignored.", quoted(key))
            };
            if !self.scenario.notices.contains(&notice) {
                self.scenario.notices.push(notice);
            }
        }
        self.scenario
    }
}

/// The index of the option with this value, or else a complaint.
pub fn option_named(options: &Options, typed: &str) -> Result<usize, String> {
    let found = options.iter().position(|option| option.0.eq_ignore_ascii_case(typed));
    found.ok_or_else(|| must_be(&names(options), typed))
}

/// The members of a set, as they were typed.
pub fn listed_words(typed: &str) -> impl Iterator<Item = &str> {
    typed.split([',', ';', ' ']).filter(|word| !word.is_empty())
}

fn names(options: &Options) -> String {
    either(&options.iter().map(|option| option.0).collect::<Vec<_>>())
}

pub fn choices(options: &Options) -> Vec<Choice> {
    let choice = |&(value, label): &(&str, &str)| Choice { value: value.into(), label: label.into() };
    options.iter().map(choice).collect()
}
