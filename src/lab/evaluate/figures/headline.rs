//! Which model predicts the target best, its score after allowing for the choice, and which others may be as good.

use crate::figure::{Context, Headline};
use crate::lab::evaluate::wording::all_of;
use crate::lab::evaluate::{Leaderboard, Placing, Protocol};
use crate::metric::{ERROR, MAE, MSE, RMSE};
use crate::scenario::params::THRESHOLD;
use crate::scenario::{capitalised, link_to, plain};
use crate::schedule::Run;
use crate::tally::{Estimate, significant};

pub fn headline(context: &Context, run: &Run) -> Headline {
    let ranked = || run.progress_as().map(|leaderboard| verdict(context, leaderboard));
    super::validation::headline(context).or_else(ranked).unwrap_or_default()
}

/// The metric as a glossary term. A class that follows it is the user's text, so it stays outside the mark.
pub fn marked_metric(protocol: &Protocol) -> String {
    let words = protocol.metric_in_words();
    let (metric, class) = words.split_at(words.find(" for ").unwrap_or(words.len()));
    format!("⟦{}|{}⟧", metric, protocol.metric.name) + class
}

fn verdict(context: &Context, leaderboard: &Leaderboard) -> Headline {
    let (protocol, ranking) = (&leaderboard.protocol, &leaderboard.evaluation.ranking);
    let (target, metric, folds) =
        (protocol.target_name(), marked_metric(protocol), protocol.folds_in_words());
    let Some(top) = ranking.placings.first() else {
        return Headline::new(format!("Fitting models to predict {target}…"), folds);
    };
    if top.score.is_none() {
        let why = crate::figure::why_empty([&top.estimate]);
        return Headline::new(
            format!("The models cannot be ranked by {metric}."),
            format!("{why} Choose another score under “Rank by”, or fewer ⟦folds⟧."),
        );
    }
    let (name, corrected) = (&top.model.title, ranking.correction(protocol));
    let quoted = corrected.unwrap_or(&top.estimate);
    let aside = if corrected.is_some() { ", corrected for luck" } else { "" };
    let score = format!("{metric} {}{aside}", protocol.say(&context.formatter, quoted));
    if !ranking.is_complete {
        return Headline::new(
            format!("So far, {} predicts {target} best: {score}.", top.model.in_words()),
            folds,
        );
    }
    let others: Vec<&Placing> = ranking.placings[1..].iter().filter(|other| other.score.is_some()).collect();
    let leads = match corrected {
        Some(_) => {
            let [own, quoted] = [&top.estimate, quoted].map(|it| protocol.say(&context.formatter, it));
            format!("{name} ranks first with {own}. Corrected for luck, its {metric} is {quoted}.")
        }
        None => format!("{name} has the best score: {score}."),
    };
    let (title, lead) = match top.model.is_baseline() {
        true if others.is_empty() => {
            (format!("Predicting {target} while ignoring the features gives {score}."), None)
        }
        true => (format!("No model predicts {target} better than the baseline: {score}."), None),
        false if leaderboard.long_tail().is_some_and(|tail| tail.defeats(protocol.metric)) => (
            format!("{name} predicts {target} best, but a long tail makes the {metric} unreliable."),
            Some(capitalised(&format!("{score}."))),
        ),
        false if others.iter().any(|other| other.model.is_baseline()) && !ranking.beats_baseline() => (
            format!("By {metric}, no model predicts {target} clearly better than the baseline."),
            Some(leads),
        ),
        false if others.first().is_some_and(|next| top.gap_to(next).is_none()) => {
            (format!("{name} ties for best at predicting {target}: {score}."), None)
        }
        false => (format!("{name} predicts {target} best: {score}."), None),
    };
    let rarity = protocol.rare_class().filter(|_| protocol.metric.name != ERROR.name);
    let rarity = rarity.map(|class| format!("{}, so the error rate would mislead.", protocol.rarity(class)));
    let has_moved = protocol.metric.depends_on_threshold() && protocol.threshold != THRESHOLD.default;
    let threshold = has_moved.then(|| format!("The threshold is {}.", plain(protocol.threshold)));
    let logarithm = protocol.fits_logarithm.then(|| {
        format!(
            "The models were fitted to the logarithm of {target}, but \
                are scored in its own units."
        )
    });
    let correction = corrected.map(|_| {
        format!(
            concat!(
                "The best of {} models is ",
                link_to!("usually a little lucky", "lab=tuning"),
                ", so its own score in the ranking is optimistic."
            ),
            others.len() + 1
        )
    });
    let sentences = [
        lead,
        correction,
        in_own_units(leaderboard, top, quoted),
        logarithm,
        threshold,
        rarity,
        rivals(&others),
        Some(folds),
    ];
    Headline::new(title, Vec::from_iter(sentences.into_iter().flatten()).join(" "))
}

/// A squared error and R² are hard to picture, so the size of a typical error goes with them.
fn in_own_units(leaderboard: &Leaderboard, top: &Placing, quoted: &Estimate) -> Option<String> {
    let protocol = &leaderboard.protocol;
    let root = match protocol.metric.name {
        name if !protocol.classes.is_empty() || [RMSE.name, MAE.name].contains(&name) => return None,
        name if name == MSE.name => quoted.position()?.sqrt(),
        _ => leaderboard.run_of(&top.model)?.placing(&RMSE)?.estimate.position()?,
    };
    Some(format!(
        "A typical error (⟦RMSE|rmse⟧) is {}, in the units of {}.",
        significant(root, 3),
        protocol.target_name()
    ))
}

fn rivals(others: &[&Placing]) -> Option<String> {
    let close: Vec<String> =
        others.iter().filter(|other| !other.beaten).map(|it| it.model.in_words()).collect();
    Some(match (others, close.len()) {
        ([], _) => return None,
        ([only], 0) => capitalised(&format!("{} is significantly worse.", only.model.in_words())),
        (_, 0) => "Every other model is significantly worse.".to_owned(),
        (_, 1) => capitalised(&format!("{} is not significantly worse.", close[0])),
        (_, count) if count == others.len() => "No other model is significantly worse.".to_owned(),
        (_, 2) => capitalised(&format!("{} are not significantly worse.", all_of(&close))),
        (_, count) => format!("Of the other models, {count} are not significantly worse."),
    })
}
