//! What the page says about an edit, with the labels that are on screen.

use crate::scenario::params::{DATA, TARGET};
use crate::scenario::{Entry, Group, Input, Mistake, Query, Scenario, listed_words};

/// Some text in quotation marks, unless it has them already.
fn in_quotes(text: &str) -> String {
    if text.starts_with('“') { text.to_owned() } else { format!("“{text}”") }
}

/// A value as its control shows it.
fn shown(entry: &Entry, value: &str) -> String {
    match entry.input {
        Input::Number => value.to_owned(),
        _ if value.is_empty() => "empty".to_owned(),
        Input::Set(_) => {
            listed_words(value).map(|word| in_quotes(entry.label_of(word))).collect::<Vec<_>>().join(", ")
        }
        _ => in_quotes(entry.label_of(value)),
    }
}

/// A sentence for each setting that has changed, although the edit did not name it.
pub fn changes(
    before: &Scenario,
    after: &Scenario,
    edit: &Query,
    is_remembered: impl Fn(&Entry) -> bool,
) -> Vec<String> {
    let sentence = |entry: &Entry| {
        let param = &entry.param;
        let old = before
            .entry(&param.key)
            .filter(|old| old.value != entry.value && edit.get(&param.key).is_none())?;
        // Until its file came, the link had no value for this key.
        if old.value.is_empty() && before.awaited_file.is_some() {
            return None;
        }
        // A number that the link leaves out, before and after, has only followed its default.
        if entry.is_number() && !old.is_in_link() && !entry.is_in_link() {
            return None;
        }
        // Another table or target has its own defaults, which the user never chose.
        let is_default = old.is_default && entry.is_default && (param.follows_default || !entry.is_number());
        if is_default && edit.get(DATA.key).or(edit.get(TARGET.key)).is_some() {
            return None;
        }
        let (label, now) = (in_quotes(&param.label), shown(entry, &entry.value));
        let mut owners = entry.owners.iter().rev().filter_map(|owner| after.entry(owner));
        let reason = match owners.find(|owner| before.text(&owner.param.key) != owner.value) {
            // It has no control, and it described data that are no longer in use.
            Some(_) if param.group == Group::Hidden => return None,
            _ if is_remembered(entry) => return Some(format!("{label} is back to {now}.")),
            Some(owner) => format!("{} has changed", in_quotes(&owner.param.label)),
            None if param.follows_default && old.is_default => {
                "that is its default for the new settings".to_owned()
            }
            None if !param.because.is_empty() => param.because.to_owned(),
            None => format!("{} cannot be used with the new settings", shown(old, &old.value)),
        };
        Some(format!("{label} is now {now}, because {reason}."))
    };
    after.entries.iter().filter_map(sentence).collect()
}

/// Why an edit is refused. `cause` is about the setting that did not hold, and may have no message.
pub fn refusal(cause: Mistake, scenario: &Scenario, edit: &Query) -> Mistake {
    let (key, value) = edit
        .pairs
        .iter()
        .find(|pair| pair.0 == cause.key)
        .or(edit.pairs.first())
        .map_or((cause.key.as_str(), ""), |pair| (pair.0.as_str(), pair.1.as_str()));
    let message = match (scenario.entry(&cause.key), cause.message.strip_prefix(&cause.key)) {
        (Some(entry), Some(complaint)) => in_quotes(&entry.param.label) + complaint,
        _ if !cause.message.is_empty() => cause.message,
        (Some(other), _) if cause.key != key => {
            let asked = scenario.entry(key).map_or_else(|| in_quotes(value), |entry| shown(entry, value));
            format!(
                "{asked} cannot be used while {} is {}.",
                in_quotes(&other.param.label),
                shown(other, &other.value)
            )
        }
        _ => format!("{key} does not apply to this scenario."),
    };
    Mistake { key: key.to_owned(), message }
}
