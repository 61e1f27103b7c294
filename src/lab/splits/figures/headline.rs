//! Which scheme to use here, and what the simple choice loses.

use super::{fits, ranked, study};
use crate::figure::{Context, Headline, Outcome};
use crate::lab::splits::names::{BIAS, MISS, SCORE, SPREAD};
use crate::lab::splits::{Entrant, Splitting};
use crate::resample::TRAINING;
use crate::scenario::capitalised;
use crate::scenario::counted;
use crate::schedule::Run;
use crate::tally::{Estimate, Estimates, Family, Formatter, Side, names};

/// A cheaper scheme is worth a mention if its typical miss is within this factor of the best one's.
const NEARLY: f64 = 1.1;

struct Standing<'a> {
    study: &'a Splitting,
    run: &'a Run,
    estimates: &'a Estimates,
    formatter: &'a Formatter,
    /// Best first.
    order: Vec<usize>,
}

impl Standing<'_> {
    fn entrant(&self, entrant: usize) -> &Entrant {
        &self.study.entrants[entrant]
    }

    fn words(&self, entrant: usize) -> String {
        format!("⟦{}|{}⟧", self.entrant(entrant).in_words, self.entrant(entrant).kind.name)
    }

    fn get(&self, family: Family, entrant: usize) -> &Estimate {
        self.estimates.get(self.entrant(entrant).quantity(family))
    }

    fn say(&self, family: Family, entrant: usize) -> String {
        self.formatter.say(self.get(family, entrant))
    }

    fn ratio(&self, entrant: usize, other: usize) -> Estimate {
        self.study.miss_ratio(self.run.tally(), self.estimates, [entrant, other])
    }

    /// Above if the first has the larger typical miss.
    fn compare(&self, entrant: usize, other: usize) -> Outcome {
        Outcome::of(self.run, &self.ratio(entrant, other), 1.0)
    }

    fn is_worse(&self, entrant: usize, than: usize) -> bool {
        self.compare(entrant, than) == Outcome::Above
    }

    fn is_training(&self, entrant: usize) -> bool {
        self.entrant(entrant).kind.name == TRAINING.name
    }

    /// Its bias is surely the larger part of its miss.
    fn is_biased(&self, entrant: usize) -> bool {
        let Some((bias, se)) = self.get(BIAS, entrant).pair() else { return false };
        Estimate::new(bias.abs(), se).against_other(self.get(SPREAD, entrant)) == Side::Above
    }

    /// What someone would do without thinking: one holdout or, if rows depend on each other, random folds.
    /// Failing those, it is the worst of the others.
    fn simple_choice(&self, best: usize) -> Option<usize> {
        let habits =
            if self.study.setting.is_independent() { &["holdout"][..] } else { &["kfold", "holdout"] };
        let others = || self.order.iter().rev().copied().filter(|&entrant| entrant != best);
        let habit = habits.iter().find_map(|name| others().find(|&it| self.entrant(it).kind.name == *name));
        let watched = Some(self.study.shown).filter(|&shown| shown != best && self.is_biased(shown));
        watched.or(habit).or(others().find(|&it| !self.is_training(it))).or(others().next())
    }

    fn score_and_truth(&self, entrant: usize) -> String {
        let truth = self.formatter.say(self.estimates.get(names::ERROR_RATE_REFIT));
        let (words, score) = (capitalised(&self.words(entrant)), self.say(SCORE, entrant));
        format!("{words} says {score} on average, and ⟦the truth⟧ is {truth}.")
    }

    /// One more sentence. `open` are the schemes that are not surely worse than the best.
    fn aside(&self, best: usize, open: &[usize]) -> String {
        let tied: Vec<_> =
            open.iter().copied().filter(|&it| self.compare(it, best) == Outcome::TooClose).collect();
        let cost = |entrant: usize| self.entrant(entrant).plan.fits();
        let is_bargain = |&it: &usize| {
            !self.is_training(it)
                && 2 * cost(it) <= cost(best)
                && self.ratio(it, best).against(NEARLY) == Side::Below
        };
        let bargain = self.order.iter().copied().filter(is_bargain).min_by_key(|&it| cost(it));
        match (bargain, &tied[..]) {
            _ if self.is_training(self.order[0]) && self.is_worse(best, self.order[0]) => {
                " The ⟦training error⟧ lands closer still, for this ⟦learner⟧.".to_owned()
            }
            (_, [rival]) => format!(" {} may be as good.", capitalised(&self.words(*rival))),
            (_, [_, ..]) => format!(" {} others may be as good.", tied.len()),
            (Some(it), []) => {
                let (words, price) = (capitalised(&self.words(it)), fits(self.entrant(it)));
                format!(" {words} comes within 10% of it, with {price} instead of {}.", cost(best))
            }
            (None, []) => match open.iter().find(|&&it| self.compare(it, best) == Outcome::Unreliable) {
                Some(&it) => format!(" The miss of {} is not measured reliably.", self.words(it)),
                None => String::new(),
            },
        }
    }
}

pub fn headline(context: &Context, run: &Run) -> Headline {
    let (study, estimates, formatter) = (study(context), run.estimates(), &context.formatter);
    let standing = Standing { study, run, estimates, formatter, order: ranked(study, estimates) };
    // The training error is a yardstick here, never advice.
    let mut candidates = standing.order.iter().copied().filter(|&entrant| !standing.is_training(entrant));
    let best = candidates.next().unwrap_or(standing.order[0]);
    let Some(miss) = formatter.rounded(standing.get(MISS, best)) else {
        let detail = match standing.get(MISS, best) {
            miss if miss.position().is_none() => {
                format!("The miss is {}.", miss.remark().unwrap_or_default())
            }
            _ => format!("It takes more than {}.", counted(run.trials(), "trial")),
        };
        return Headline::new("Which scheme is best cannot be said so far.", detail);
    };
    let words = standing.words(best);
    let Some(simple) = standing.simple_choice(best) else {
        let title = format!("{} typically misses ⟦the truth⟧ by {miss}.", capitalised(&words));
        return Headline::new(title, standing.score_and_truth(best));
    };

    let (ratio, other) = (standing.ratio(simple, best), standing.words(simple));
    let misses =
        format!("Typical miss: {}, against {}.", standing.say(MISS, best), standing.say(MISS, simple));
    let Some(times) = formatter.rounded(&ratio).filter(|_| ratio.against(1.0) == Side::Above) else {
        formatter.heed(&ratio);
        let title = match standing.compare(simple, best) {
            Outcome::Below => format!("{} misses by more than {other} here.", capitalised(&words)),
            Outcome::Above => format!("{} misses by less than {other} here.", capitalised(&words)),
            outcome => outcome.undecided(&format!("Whether {words} beats {other}")) + ".",
        };
        return Headline::new(title, misses);
    };
    let loss = match ratio.pair().filter(|pair| pair.0 < 1.5) {
        Some((ratio, se)) => {
            formatter.rounded_percent(&Estimate::new(ratio - 1.0, se)).map(|share| format!("by {share} more"))
        }
        None => None,
    };
    let loss = loss.unwrap_or(format!("by {times} times as much"));
    let open: Vec<_> = candidates.filter(|&entrant| !standing.is_worse(entrant, best)).collect();
    let advice = if open.is_empty() { "Use" } else { "Try" };
    let detail = match (standing.is_biased(simple), open.is_empty()) {
        (true, true) => {
            format!(
                "{} {} says {}.",
                standing.score_and_truth(simple),
                capitalised(&words),
                standing.say(SCORE, best)
            )
        }
        (true, false) => standing.score_and_truth(simple) + &standing.aside(best, &open),
        (false, _) => misses + &standing.aside(best, &open),
    };
    Headline::new(format!("{advice} {words} here: {other} misses {loss}."), detail)
}
