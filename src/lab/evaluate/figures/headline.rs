//! Which model does best, its score after allowing for the choice, and which others may be as good.

use crate::figure::{Context, Headline};
use crate::lab::evaluate::{Leaderboard, Placing, Protocol};
use crate::scenario::{either, link_to};
use crate::schedule::Run;

pub fn headline(context: &Context, run: &Run) -> Headline {
    run.progress_as().map(|leaderboard| verdict(context, leaderboard)).unwrap_or_default()
}

/// The metric as a glossary term. A class that follows it is the user's text, so it stays outside the mark.
fn marked_metric(protocol: &Protocol) -> String {
    let words = protocol.metric_in_words();
    let (metric, class) = words.split_at(words.find(" for ").unwrap_or(words.len()));
    format!("⟦{}|{}⟧", metric, protocol.metric.name) + class
}

fn verdict(context: &Context, leaderboard: &Leaderboard) -> Headline {
    let (protocol, ranking) = (&leaderboard.protocol, &leaderboard.evaluation.ranking);
    let Some(top) = ranking.placings.first() else {
        return Headline::new("Cross-validating…", format!("{}.", protocol.folds_in_words()));
    };
    let (name, metric) = (&top.model.title, marked_metric(protocol));
    if top.score.is_none() {
        let why = crate::figure::why_empty([&top.estimate]);
        return Headline::new(
            format!("There is no {metric} to rank by."),
            format!("{why} Choose another metric, or fewer ⟦folds⟧."),
        );
    }
    let corrected = ranking.correction(protocol);
    let score = format!("{metric} {}", protocol.say(&context.formatter, corrected.unwrap_or(&top.estimate)));
    let basis = format!("{} interval; {}.", protocol.claim(), protocol.folds_in_words());
    if !ranking.is_complete {
        return Headline::new(format!("So far, {} leads: {score}.", top.model.in_words()), basis);
    }
    let others: Vec<&Placing> = ranking.placings[1..].iter().filter(|other| other.score.is_some()).collect();
    let close: Vec<&Placing> = others.iter().copied().filter(|other| !other.beaten).collect();
    let has_no_edge = close.iter().any(|placing| placing.model.is_baseline());
    let leads = format!("{name} leads, with {score}. ");
    let (title, lead) = match top.model.is_baseline() {
        _ if leaderboard.long_tail().is_some() => {
            (format!("The target has a long tail, so the {metric} is not reliable."), leads)
        }
        true if others.is_empty() => (format!("Ignoring the features gives {score}."), String::new()),
        true => (format!("No model beats ignoring the features: {score}."), String::new()),
        false if has_no_edge => {
            (format!("By {metric}, no model clearly beats ignoring the features."), leads)
        }
        false if others.first().is_some_and(|next| top.gap_to(next).is_none()) => {
            (format!("{name} ties for best: {score}."), String::new())
        }
        false => (format!("{name} scores best: {score}."), String::new()),
    };
    let correction = corrected.map_or(String::new(), |_| {
        let text = concat!("This score is ", link_to!("corrected for picking the best", "lab=tuning"), " of");
        format!("{text} {} models. ", others.len() + 1)
    });
    let names: Vec<String> = close.iter().map(|placing| placing.model.in_words()).collect();
    let others_in_words = match (&others[..], close.len()) {
        ([], _) => String::new(),
        ([only], 0) => format!("The score of {} is significantly worse. ", only.model.in_words()),
        (_, 0) => "Every other model is significantly worse. ".to_owned(),
        ([_, _, ..], count) if count == others.len() => "No other model is significantly worse. ".to_owned(),
        _ => format!(
            "It is not significantly better than {}. ",
            either(&names.iter().map(String::as_str).collect::<Vec<_>>())
        ),
    };
    Headline::new(title, format!("{lead}{correction}{others_in_words}{basis}"))
}
