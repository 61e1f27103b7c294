//! The keys that say how predictions are scored.

use crate::lab::evaluate::Protocol;
use crate::lab::evaluate::given::Given;
use crate::metric::{AUC, BALANCED_ERROR, ERROR, Metric, SMALLEST_FOLD};
use crate::scenario::params::{K, METRIC, PREDICTIONS, PROBABILITY_OF, THRESHOLD, TRANSFORM};
use crate::scenario::{Form, Group, Param, option_named};
use crate::study::metrics::{class_key, positive_key};

/// Gives each of the user's own predictions that can be scored, with its name.
pub fn keys(form: &mut Form, protocol: &mut Protocol) -> Vec<(String, Given)> {
    let given = given_keys(form, protocol);
    protocol.metric = metric_key(form, protocol, &given);
    let meant = given.iter().find_map(|given| given.1.meant_class());
    protocol.positive = positive_key(form, protocol.source.target(), protocol.classes.len(), meant);
    if protocol.classes.len() == 2 {
        protocol.threshold = form.number(THRESHOLD);
        // Its own value has no say, or the slider would jump away in the middle of a drag.
        let is_about_a_class = protocol.metric.depends_on_threshold() && protocol.metric.name != ERROR.name;
        if protocol.rare_class().is_some() || is_about_a_class {
            form.place(THRESHOLD.key, Group::Main);
        }
    } else if protocol.classes.is_empty() {
        protocol.fits_logarithm = transform_key(form, protocol);
    }
    given
}

/// A model can miss a rare class every time and hardly raise its error rate, so such a table is ranked by AUC, or by
/// the balanced error where there is no AUC.
fn metric_key(form: &mut Form, protocol: &Protocol, given: &[(String, Given)]) -> &'static Metric {
    let metrics: Vec<&Metric> = protocol.metrics().collect();
    let options: Vec<_> = metrics.iter().map(|metric| (metric.name, metric.title)).collect();
    let k = protocol.folds.map_or_else(|| form.draft().count(K), |at| protocol.table.columns[at].distinct);
    let has_auc = protocol.rows >= SMALLEST_FOLD * (k + 1)
        && !given.iter().any(|it| matches!(it.1, Given::Classes(..)));
    let for_rare = protocol.rare_class().map(|_| if has_auc { &AUC } else { &BALANCED_ERROR });
    let default = for_rare.and_then(|wanted| metrics.iter().position(|it| it.name == wanted.name));
    let help =
        "The score that ranks the models. The table of numbers lists all the other scores for one model.";
    let param = Param { follows_default: true, group: Group::Main, ..METRIC.described("Rank by", help) };
    metrics[form.choice_or(param, &options, default.unwrap_or(0))]
}

fn transform_key(form: &mut Form, protocol: &Protocol) -> bool {
    let options = [("none", "The target itself"), ("log", "Its logarithm")];
    if protocol.has_positive_target() {
        let is_log = form.choice(TRANSFORM, &options) == 1;
        form.place(TRANSFORM.key, if is_log { Group::Main } else { TRANSFORM.group });
        return is_log;
    }
    let find = |typed: &str| match option_named(&options, typed)? {
        0 => Ok(0),
        _ => {
            Err("cannot be the logarithm, because the target has values that are zero or negative".to_owned())
        }
    };
    form.choice_by(TRANSFORM.group(Group::Hidden), &options[..1], 0, find);
    false
}

fn given_keys(form: &mut Form, protocol: &Protocol) -> Vec<(String, Given)> {
    let predictions = &protocol.source.selection.usage.predictions;
    let has_probabilities = |(name, columns): &(String, Vec<usize>)| {
        matches!(Given::of(name, columns, Some(0), protocol), Ok(Given::Chance(..)))
    };
    let told = (predictions.iter().any(has_probabilities)).then(|| {
        class_key(
            form,
            protocol.source.target(),
            PROBABILITY_OF,
            Some(("auto", "Detect automatically")),
            None,
        )
    });
    let mut all = Vec::new();
    for (name, columns) in predictions {
        match Given::of(name, columns, told.flatten(), protocol) {
            Ok(given) => all.push((name.clone(), given)),
            Err(why) => form.refuse(PREDICTIONS.key, &format!("cannot be scored, because {why}")),
        }
    }
    all
}
