//! A table's setup and scores in words, for the page and the terminal alike.

use super::{Round, Setup, contenders};
use crate::metric::{Measure, Metric, RestsOn};
use crate::scenario::{counted, plain};
use crate::table::quoted;
use crate::tally::{Estimate, Formatter, sort_by_number};

impl Setup {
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
            (None, _) => format!("Macro {}", contenders::in_sentence(metric.title)),
            (Some(class), _)
                if self.classes.len() > 2 || !matches!(metric.measure, Measure::WithinFolds(..)) =>
            {
                format!("{} for {}", metric.title, quoted(&self.classes[class]))
            }
            _ => metric.title.to_owned(),
        }
    }

    pub fn metric_title(&self) -> String {
        self.title_of(self.metric)
    }

    pub fn metric_in_words(&self) -> String {
        contenders::in_sentence(&self.metric_title())
    }

    /// What tuning picked, the commonest first.
    pub fn picks_in_words(&self, rounds: &[Round]) -> Option<String> {
        let tuning = self.chosen().tuning.as_ref().filter(|_| !rounds.is_empty())?;
        let times = |value: &f64| {
            rounds.iter().flat_map(|round| &round.remarks.picked).filter(|picked| *picked == value).count()
        };
        let mut values: Vec<f64> = tuning.values.iter().copied().filter(|value| times(value) > 0).collect();
        sort_by_number(&mut values, |value| -(times(value) as f64));
        let picks: Vec<String> = values
            .iter()
            .take(3)
            .map(|value| format!("{} in {}", plain(*value), counted(times(value) as u64, "fold")))
            .collect();
        Some(format!(
            "Tuning picked {} = {}{}",
            tuning.key,
            picks.join(", "),
            if values.len() > 3 { ", and others" } else { "" }
        ))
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
