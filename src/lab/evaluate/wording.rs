//! A table's protocol and scores in words, for the page and the terminal alike.

use super::{Leaderboard, Protocol};
use crate::metric::{Metric, RestsOn};
use crate::scenario::in_sentence;
use crate::scenario::{counted, plain};
use crate::table::quoted;
use crate::tally::{Estimate, Formatter, sort_by_number};

impl Protocol {
    /// "95%".
    pub fn claim(&self) -> String {
        format!("{}%", plain((1000.0 * self.level).round() / 10.0))
    }

    pub fn in_percent(&self) -> bool {
        self.metric.is_share() && !self.metric.higher_is_better
    }

    /// A score by the ranking's metric.
    pub fn say(&self, formatter: &Formatter, score: &Estimate) -> String {
        if self.in_percent() { formatter.percent(score) } else { formatter.say(score) }
    }

    /// A metric's title, with the classes that it is about where there could be a doubt.
    pub fn title_of(&self, metric: &Metric) -> String {
        match (self.positive, &metric.rests_on) {
            (_, RestsOn::All | RestsOn::Rarest) => metric.title.to_owned(),
            (None, _) => format!("Macro {}", in_sentence(metric.title)),
            (Some(class), _) if self.classes.len() > 2 || !metric.is_within_folds() => {
                format!("{} for {}", metric.title, quoted(&self.classes[class]))
            }
            _ => metric.title.to_owned(),
        }
    }

    pub fn metric_title(&self) -> String {
        self.title_of(self.metric)
    }

    pub fn metric_in_words(&self) -> String {
        in_sentence(&self.metric_title())
    }

    pub fn folds_in_words(&self) -> String {
        let (name, k) = (|at: usize| quoted(&self.table.columns[at].name), self.k);
        let rows = counted(self.rows as u64, "row");
        let repeats =
            if self.repeats > 1 { format!(", repeated {} times", self.repeats) } else { String::new() };
        match (self.folds, self.group, self.order) {
            (Some(folds), ..) => format!("{rows} in the {k} folds of {}{repeats}", name(folds)),
            (_, Some(group), _) => format!("{rows} in {k} folds, grouped by {}{repeats}", name(group)),
            (.., Some(order)) => {
                format!("{rows} by {}, in {k} blocks that each follow their training rows", name(order))
            }
            _ => format!(
                "{rows} in {k} {}folds{repeats}",
                if self.classes.is_empty() { "" } else { "stratified " }
            ),
        }
    }
}

impl Leaderboard {
    /// For each tuned setting, the values that the folds chose, the commonest first.
    pub fn picks_in_words(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for run in &self.runs {
            for (index, grid) in run.model.grids.iter().enumerate() {
                let times = |value: f64| run.picks(index).filter(|pick| pick.value == value).count();
                let mut values: Vec<f64> = grid.values.iter().copied().filter(|&it| times(it) > 0).collect();
                sort_by_number(&mut values, |&value| -(times(value) as f64));
                let pick =
                    |&value: &f64| format!("{} in {}", plain(value), counted(times(value) as u64, "fold"));
                let picks = Vec::from_iter(values.iter().take(3).map(pick)).join(", ");
                let (title, others) = (&run.model.title, if values.len() > 3 { ", and others" } else { "" });
                sentences.extend(
                    values.first().map(|_| format!("{title} chose {} = {picks}{others}.", grid.param.key)),
                );
            }
        }
        sentences
    }
}
