//! Which model does best, which others cannot be told from it, and what picking it is worth.

use super::setup;
use crate::figure::{Context, Headline};
use crate::scenario::{either, link_to};
use crate::schedule::Run;
use crate::study::evaluate::{Placing, Ranking, Setup};
use crate::tally::significant;

pub fn headline(context: &Context, _: &Run) -> Headline {
    let setup = setup(context);
    let ranking = context.view.ranking(context.experiment).filter(|ranking| !ranking.placings.is_empty());
    let waiting = || Headline::new("Cross-validating…", format!("{}.", setup.folds_in_words()));
    ranking.map_or_else(waiting, |ranking| verdict(context, &ranking, setup))
}

fn verdict(context: &Context, ranking: &Ranking, setup: &Setup) -> Headline {
    let contender = |placing: &Placing| &setup.contenders[placing.contender];
    let (best, others) = (&ranking.placings[0], &ranking.placings[1..]);
    let (name, metric) = (&contender(best).title, setup.metric_in_words());
    if best.score.is_none() {
        let why = crate::figure::why_empty([&best.estimate]);
        return Headline::new(
            format!("There is no {metric} to rank by."),
            format!("{why} Choose another metric, or fewer folds."),
        );
    }
    let score = format!("{metric} {}", setup.say(&context.voice, &best.estimate));
    let basis = format!("{} interval; {}.", setup.claim(), setup.folds_in_words());
    if !ranking.is_complete {
        return Headline::new(format!("So far, {} leads: {score}.", contender(best).in_words()), basis);
    }
    let tied: Vec<&Placing> = others.iter().filter(|other| other.score.is_some() && !other.beaten).collect();
    let names: Vec<String> = tied.iter().map(|placing| contender(placing).in_words()).collect();
    let names = either(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let (title, lead) =
        match (contender(best).is_baseline(), tied.iter().any(|placing| contender(placing).is_baseline())) {
            (true, _) if others.is_empty() => {
                return Headline::new(format!("Ignoring the features gives {score}."), basis);
            }
            (true, _) if others.iter().all(|other| other.score.is_none()) => {
                (format!("Only the baseline has a score: {score}."), String::new())
            }
            (true, _) => (format!("Nothing beats ignoring the features: {score}."), String::new()),
            (_, true) => (
                "No model clearly beats ignoring the features.".to_owned(),
                format!("{name} leads, with {score}. "),
            ),
            _ if tied.first().is_some_and(|next| is_level(next, best)) => {
                (format!("{name} ties for best: {score}."), String::new())
            }
            _ => (format!("{name} scores best: {score}."), String::new()),
        };
    let rivals = match (tied.len(), others.iter().filter(|other| other.score.is_some()).count()) {
        (0, 0) => String::new(),
        (0, 1) => format!("It clearly beats {}. ", contender(&others[0]).in_words()),
        (0, _) => "It clearly beats the others. ".to_owned(),
        _ => format!("It cannot be told from {names}. "),
    };
    Headline::new(title, format!("{lead}{rivals}{}{basis}", flattery(ranking, setup)))
}

fn is_level(a: &Placing, b: &Placing) -> bool {
    a.estimate.position().zip(b.estimate.position()).is_some_and(|(a, b)| (a - b).abs() <= 1e-9 * b.abs())
}

fn flattery(ranking: &Ranking, setup: &Setup) -> String {
    let se = ranking.placings[0].estimate.pair().map_or(0.0, |pair| pair.1);
    let amount = match (ranking.optimism > 0.05 * se, setup.in_percent()) {
        (false, _) => "next to nothing".to_owned(),
        (true, true) => match significant(100.0 * ranking.optimism, 1) {
            points if points == "1" => "about 1 point".to_owned(),
            points => format!("about {points} points"),
        },
        (true, false) => format!("about {}", significant(ranking.optimism, 1)),
    };
    format!(
        concat!("Picking the best of {} ", link_to!("flatters it", "lab=tuning"), " by {}. "),
        ranking.placings.len(),
        amount
    )
}
