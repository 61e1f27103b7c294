//! A table's protocol and scores in words, for the page and the terminal alike.

use super::model_run::ModelRun;
use super::{Protocol, Warning};
use crate::metric::{Metric, RestsOn};
use crate::scenario::{Param, counted, grouped, in_sentence, params, plain};
use crate::table::quoted;
use crate::tally::{Estimate, Formatter, sort_by_number};
use crate::validate::Grid;

/// "a, b and c".
pub fn all_of(names: &[String]) -> String {
    match names {
        [head @ .., last] if !head.is_empty() => format!("{} and {last}", head.join(", ")),
        _ => names.concat(),
    }
}

impl Protocol {
    pub fn target_name(&self) -> String {
        quoted(&self.source.target().name)
    }

    /// "The class “yes” is rare (44 of 2,000 rows)".
    pub fn rarity(&self, class: usize) -> String {
        let counts = &self.source.target().counts;
        let (own, all) = (grouped(counts[class] as u64), counted(counts.iter().sum::<usize>() as u64, "row"));
        format!("The class {} is rare ({own} of {all})", quoted(&self.classes[class]))
    }

    /// "95%".
    pub fn claim(&self) -> String {
        format!("{}%", plain((1000.0 * self.level).round() / 10.0))
    }

    pub fn in_percent(&self) -> bool {
        self.metric.is_share() && !self.metric.higher_is_better
    }

    /// A score by the ranking's metric.
    #[inline(never)]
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

    /// A sentence on how the rows are split.
    pub fn folds_in_words(&self) -> String {
        let (name, k) = (|at: usize| quoted(&self.table.columns[at].name), self.k);
        let how = match (self.folds, self.group, self.order) {
            (Some(folds), ..) => format!("the {k} folds in {}", name(folds)),
            (_, Some(group), Some(order)) => format!(
                "{k} folds by {}, where each model is tested on one fold’s rows from the last third of the times \
                 in {}, and trained on the other folds’ earlier rows",
                name(group),
                name(order)
            ),
            (_, Some(group), _) => format!("{k} folds that keep each {} whole", name(group)),
            (.., Some(order)) => format!(
                "blocks by {}, and the last {k} are each predicted from the earlier rows",
                name(order)
            ),
            _ if self.classes.is_empty() => format!("{k} folds"),
            _ => format!("{k} stratified folds"),
        };
        let repeats =
            if self.repeats > 1 { format!(", repeated {} times", self.repeats) } else { String::new() };
        format!("The {} are split into {how}{repeats}.", counted(self.rows as u64, "row"))
    }

    /// What is left out or not tuned to save time, with an offer to do it all the same.
    pub fn savings(&self) -> Vec<Warning> {
        let untuned = self.models.iter().filter(|model| !model.untuned.is_empty()).map(|model| {
            let setting =
                |key: &String| format!("{} = {}", symbol(key), model.keys().get(key).unwrap_or_default());
            format!("{} ({})", model.in_words(), Vec::from_iter(model.untuned.iter().map(setting)).join(", "))
        });
        let saving = |models: Vec<String>, what: &str, verb: &str, param: Param, value: &str| {
            let (is, it) = if models.len() > 1 { ("are", "them") } else { ("is", "it") };
            let text = format!("To save time, {} {is} {what}.", all_of(&models));
            (!models.is_empty())
                .then(|| Warning::new("", text).offer(&format!("{verb} {it} anyway"), param.key, value))
        };
        let learners = self.models.iter().filter(|it| it.learns()).chain(&self.left_out);
        let learners = Vec::from_iter(learners.map(|it| it.name.as_str())).join(",");
        let left_out = self.left_out.iter().map(|it| it.in_words()).collect();
        saving(left_out, "left out", "Rank", params::LEARNERS, &learners)
            .into_iter()
            .chain(saving(untuned.collect(), "not tuned", "Tune", params::UNTUNED, "none"))
            .collect()
    }
}

fn symbol(key: &str) -> &str {
    if key == params::LAMBDA.key { "λ" } else { key }
}

impl ModelRun {
    /// For each tuned setting, the values that the folds chose, the commonest first.
    pub fn picks_in_words(&self) -> Vec<String> {
        let of_grid = |(index, grid): (usize, &Grid)| {
            let times = |value: f64| self.picks(index).filter(|pick| pick.value == value).count();
            let mut values: Vec<f64> = grid.values.iter().copied().filter(|&it| times(it) > 0).collect();
            sort_by_number(&mut values, |&value| -(times(value) as f64));
            let pick =
                |&value: &f64| format!("{} (in {})", plain(value), counted(times(value) as u64, "fold"));
            let mut picks = Vec::from_iter(values.iter().take(2).map(pick));
            picks.extend((values.len() > 2).then(|| "other values".to_owned()));
            let (model, label) = (&self.model.title, quoted(&grid.param.label));
            values.first().map(|_| format!("{model} chose {label} = {}.", all_of(&picks)))
        };
        self.model.grids.iter().enumerate().filter_map(of_grid).collect()
    }
}
