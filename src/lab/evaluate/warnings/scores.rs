//! Where the metric or the tuning does not suit the table.

use crate::lab::evaluate::{Leaderboard, Warning};
use crate::metric::{AUC, BALANCED_ERROR, ERROR, MAE};
use crate::scenario::{counted, params, plain};
use crate::table::quoted;
use crate::validate::Edge;

/// Standard errors by which an AUC must beat guessing. It is the best of several, so the usual two will not do.
const CLEAR: f64 = 3.0;

pub fn long_tail(leaderboard: &Leaderboard) -> Option<Warning> {
    let (protocol, tail) = (&leaderboard.protocol, leaderboard.long_tail()?);
    let is_unreliable = tail.defeats(protocol.metric);
    let has_learner = protocol.models.iter().any(|model| model.learns());
    let suits_log =
        has_learner && tail.is_right_skewed() && protocol.has_positive_target() && !protocol.fits_logarithm;
    let mut warning = Warning::new("tail", format!("The target {} has a long tail.", protocol.target_name()));
    if is_unreliable {
        warning.text += &format!(
            " Rare extreme values can dominate the {}, and new rows may be more extreme than yours.",
            protocol.metric_in_words()
        );
    }
    if is_unreliable && !tail.defeats(&MAE) {
        warning = warning.offer("Rank by mean absolute error", params::METRIC.key, MAE.name);
    }
    if suits_log {
        warning.text += " Models often predict such a target better if they are fitted to its logarithm.";
        warning = warning.offer("Fit the logarithm", params::TRANSFORM.key, "log");
    }
    // With nothing to offer, the headline has said it all.
    Some(warning).filter(|it| !it.remedies.is_empty() || (is_unreliable && !protocol.fits_logarithm))
}

/// Where the error rate cannot see what the models have learnt.
pub fn rare_class(leaderboard: &Leaderboard) -> Option<Warning> {
    let (protocol, ranking) = (&leaderboard.protocol, &leaderboard.evaluation.ranking);
    if protocol.metric.name != ERROR.name {
        return None;
    }
    let areas = Vec::from_iter(leaderboard.runs.iter().filter_map(|run| run.placing(&AUC)?.estimate.pair()));
    let ranks_well = areas.iter().any(|(area, se)| area - CLEAR * se > 0.5);
    // On a small or even table, the error rate fails to tell models apart for lack of rows, not because it is blind.
    let counts = &protocol.source.target().counts;
    let is_uneven =
        protocol.rows >= 200 && counts.iter().max().copied() > counts.iter().min().map(|least| 2 * least);
    let text = match protocol.rare_class() {
        Some(class) => format!("{}. A model can miss that class every time and still have a low error rate.", protocol.rarity(class)),
        None if is_uneven && ranks_well && ranking.is_complete && !ranking.beats_baseline() => {
            "The error rate hides what the models have learnt. Their probabilities tell the classes apart better than guessing does.".to_owned()
        }
        None => return None,
    };
    let has_auc = areas.len() == leaderboard.runs.iter().filter(|run| run.is_finished()).count();
    let metric = if has_auc { &AUC } else { &BALANCED_ERROR };
    let label = format!("Rank by {}", crate::scenario::in_sentence(metric.title));
    Some(Warning::new("rare", text).offer(&label, params::METRIC.key, metric.name))
}

/// Where most fits pick the smallest or the largest of the user's values, and the key allows a value beyond it.
pub fn edge_of_grid(leaderboard: &Leaderboard) -> Option<Warning> {
    let (run, key) = (&leaderboard.runs[0], leaderboard.query.get(params::TUNE.key)?);
    let (index, grid) = run.model.grids.iter().enumerate().find(|it| it.1.param.key == key)?;
    let fits = run.picks(index).count();
    let wins = |value| run.picks(index).filter(|pick| pick.value == value && !pick.is_tied).count();
    let mut edges = Edge::of(&grid.param, &grid.values).into_iter();
    let Edge { end, value, beyond } = edges.find(|edge| 2 * wins(edge.value) > fits)?;
    let text = format!(
        "In {} of {}, the best value of {} was {}, which is the {end} value tried. A better value may lie beyond it.",
        wins(value),
        counted(fits as u64, "fold"),
        quoted(&grid.param.label),
        plain(value)
    );
    let values = Vec::from_iter(grid.values.iter().chain([&beyond]).map(|&value| plain(value))).join(",");
    Some(Warning::new("grid", text).offer(
        &format!("Also try {}", plain(beyond)),
        params::VALUES.key,
        &values,
    ))
}
