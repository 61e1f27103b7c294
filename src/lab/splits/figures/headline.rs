//! Which scheme to use here, and what the simple choice loses.

use super::{fits, study};
use crate::figure::prelude::*;
use crate::lab::splits::names::{MISS, SCORE};
use crate::lab::splits::ranking::SchemeRanking;
use crate::scenario::capitalised;
use crate::tally::names;

impl SchemeRanking<'_> {
    fn words(&self, entrant: usize) -> String {
        format!("⟦{}|{}⟧", self.entrant(entrant).in_words, self.entrant(entrant).kind.name)
    }

    /// One more sentence, on the other schemes.
    fn aside(&self, best: usize) -> String {
        let such = |outcome| self.open(best).filter(move |&it| self.compare(it, best) == outcome);
        let tied: Vec<_> = such(Outcome::TooClose).collect();
        match (self.bargain(best), &tied[..]) {
            _ if self.is_training(self.order[0]) && self.is_worse(best, self.order[0]) => {
                " The ⟦training error⟧ lands closer still, for this ⟦learner⟧.".to_owned()
            }
            (_, [other]) => format!(" {} may be as good.", capitalised(&self.words(*other))),
            (_, [_, ..]) => format!(" {} others may be as good.", tied.len()),
            (Some(it), []) => {
                let (words, price) = (capitalised(&self.words(it)), fits(self.entrant(it)));
                format!(
                    " {words} comes within 10% of it, with {price} instead of {}.",
                    self.entrant(best).plan.fits()
                )
            }
            (None, []) => match such(Outcome::Unreliable).next() {
                Some(it) => format!(" The miss of {} is not measured reliably.", self.words(it)),
                None => String::new(),
            },
        }
    }
}

pub fn headline(context: &Context, run: &Run) -> Headline {
    let (ranked, formatter) = (SchemeRanking::of(study(context), run), &context.formatter);
    let (best, say) = (ranked.best(), |family, entrant| formatter.say(ranked.get(family, entrant)));
    let score_and_truth = |entrant: usize| {
        let truth = formatter.say(run.estimates().get(names::ERROR_RATE_REFIT));
        let (words, score) = (capitalised(&ranked.words(entrant)), say(SCORE, entrant));
        format!("{words} says {score} on average, and ⟦the truth⟧ is {truth}.")
    };
    let Some(miss) = formatter.rounded(ranked.get(MISS, best)) else {
        let (miss, headline) = (ranked.get(MISS, best), Headline::too_early("Which scheme is best", run));
        let why =
            miss.position().is_none().then(|| format!("The miss is {}.", miss.remark().unwrap_or_default()));
        return Headline::new(headline.title, why.unwrap_or(headline.detail));
    };
    let words = ranked.words(best);
    let Some(simple) = ranked.simple_choice(best) else {
        let title = format!("{} typically misses ⟦the truth⟧ by {miss}.", capitalised(&words));
        return Headline::new(title, score_and_truth(best));
    };

    let (ratio, other) = (ranked.ratio(simple, best), ranked.words(simple));
    let misses = format!("Typical miss: {}, against {}.", say(MISS, best), say(MISS, simple));
    let Some(times) = formatter.rounded(&ratio).filter(|_| ratio.against(1.0) == Side::Above) else {
        formatter.heed(&ratio);
        let title = match ranked.compare(simple, best) {
            Outcome::Below => format!("{} misses by more than {other} here.", capitalised(&words)),
            Outcome::Above => format!("{} misses by less than {other} here.", capitalised(&words)),
            outcome => outcome.undecided(&format!("Whether {words} beats {other}")) + ".",
        };
        return Headline::new(title, misses);
    };
    let excess =
        (ratio.position() < Some(1.5)).then(|| formatter.rounded_percent(&ranked.excess(simple, best)));
    let loss =
        excess.flatten().map_or(format!("by {times} times as much"), |share| format!("by {share} more"));
    let is_clear = ranked.open(best).next().is_none();
    let detail = match (ranked.is_biased(simple), is_clear) {
        (true, true) => {
            format!("{} {} says {}.", score_and_truth(simple), capitalised(&words), say(SCORE, best))
        }
        (true, false) => score_and_truth(simple) + &ranked.aside(best),
        (false, _) => misses + &ranked.aside(best),
    };
    let advice = if is_clear { "Use" } else { "Try" };
    Headline::new(format!("{advice} {words} here: {other} misses {loss}."), detail)
}
