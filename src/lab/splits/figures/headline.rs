//! How the simple choice compares with the method that suits the data.

use super::study;
use crate::figure::prelude::*;
use crate::lab::splits::names::{BIAS, RMSE, SCORE};
use crate::lab::splits::ranking::MethodRanking;
use crate::scenario::capitalised;
use crate::scenario::params::SHIFT;
use crate::tally::names;

pub fn headline(context: &Context, run: &Run) -> Headline {
    let (ranked, formatter) = (MethodRanking::of(study(context), run), &context.formatter);
    let words = |it: usize| format!("⟦{}|{}⟧", ranked.method(it).in_words, ranked.method(it).kind.name);
    let say = |family, method| formatter.say(ranked.get(family, method));
    let average = |method: usize| {
        let truth = formatter.say(run.estimates().get(names::ERROR_RATE_REFIT));
        format!(
            "On average {} gives {}, while the ⟦true error⟧ is {truth}.",
            words(method),
            say(SCORE, method)
        )
    };
    let advised = ranked.advised();
    let Some(distance) = formatter.rounded(ranked.get(RMSE, advised)) else {
        let (distance, headline) =
            (ranked.get(RMSE, advised), Headline::too_early("Which method is best", run));
        let why = distance.position().is_none().then(|| {
            format!("The distance from the true error is {}.", distance.remark().unwrap_or_default())
        });
        return Headline::new(headline.title, why.unwrap_or(headline.detail));
    };
    // Under covariate shift all methods share one bias, which matters more than their order.
    let is_shifted = context.experiment.scenario.number(SHIFT.key).is_some_and(|shift| shift != 0.0);
    let is_optimistic = |method: usize| ranked.get(BIAS, method).against(0.0) == Side::Below;
    if is_shifted && (0..study(context).methods.len()).all(is_optimistic) {
        let title = "Every method is ⟦optimistic⟧, because the distribution of x changes.";
        return Headline::new(title.to_owned(), average(advised));
    }
    let Some(simple) = ranked.simple_choice(advised) else {
        let title =
            format!("{} is typically {distance} away from the ⟦true error⟧.", capitalised(&words(advised)));
        return Headline::new(title, average(advised));
    };

    let outcome = ranked.compare(simple, advised);
    let [far, near] = if outcome == Outcome::Below { [advised, simple] } else { [simple, advised] };
    let ratio = ranked.ratio(far, near);
    formatter.footnote_mark(&ratio);
    let title = if matches!(outcome, Outcome::Above | Outcome::Below) {
        let how = match ratio.position() < Some(1.5) {
            true => {
                formatter.rounded_percent(&ranked.excess(far, near)).map(|share| format!("{share} farther"))
            }
            false => formatter.rounded(&ratio).map(|times| format!("{times} times farther")),
        };
        let how = how.as_deref().unwrap_or("farther");
        format!("{} is {how} from the ⟦true error⟧ than {}.", capitalised(&words(far)), words(near))
    } else {
        outcome.undecided(&format!("Whether {} beats {}", words(near), words(far))) + "."
    };
    let distances =
        format!("Typical distances from the true error: {} and {}.", say(RMSE, far), say(RMSE, near));
    let detail = match ranked.is_biased(far) {
        true => format!("{distances} {}", average(far)),
        false => format!(
            "The typical distance is {} for {}, and {} for {}.",
            say(RMSE, far),
            words(far),
            say(RMSE, near),
            words(near)
        ),
    };
    Headline::new(title, detail)
}
