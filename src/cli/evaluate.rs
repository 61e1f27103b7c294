//! `kfold-lab run` for `lab=evaluate`: the page's report, as text.

use super::run::{aligned, listed};
use crate::figure::Context;
use crate::scenario::unlinked;
use crate::schedule::{Report, View};
use crate::study::Experiment;
use crate::study::evaluate::{Evaluate, Setup};
use crate::tally::{Voice, significant};

pub fn report(experiment: &Experiment, setup: &Setup, view: &View) -> Option<String> {
    let (result, headline) = (Report::of(experiment, view), Context::new(experiment, view).headline());
    let (found, voice) = (result.evaluation?, Voice::default());
    let mut text = format!("{}\n\n{}\n{}\n", result.scenario, headline.title, unlinked(&headline.detail));
    text.extend(headline.caution.map(|caution| unlinked(&caution) + "\n"));
    text.extend(found.warnings.iter().map(|warning| format!("\nWarning: {}\n", warning.plain())));

    let heading = format!("{} ({} interval)", setup.metric.title, setup.claim());
    let mut rows = vec![vec!["Model".to_owned(), heading, "Against the best".to_owned()]];
    for (place, placing) in found.ranking.placings.iter().enumerate() {
        let verdict = match (placing.p_value, placing.beaten) {
            _ if place == 0 || placing.score.is_none() => String::new(),
            (Some(p), _) if p < 1e-4 => "worse (p < 0.0001)".to_owned(),
            (Some(p), true) => format!("worse (p = {})", significant(p, 2)),
            (Some(p), false) => format!("too close to call (p = {})", significant(p, 2)),
            (None, true) => "worse in every fold alike".to_owned(),
            (None, false) => "too close to call".to_owned(),
        };
        rows.push(vec![
            setup.contenders[placing.contender].title.clone(),
            setup.say(&voice, &placing.estimate),
            verdict,
        ]);
    }
    text += &format!("\n{}\n{}, in full:\n", aligned(rows), setup.chosen().title);
    text += &listed(&result.estimates, &voice);
    text.extend(setup.positive.map(|class| format!("The positive class is {}.\n", setup.classes[class])));

    let run = view.contenders(experiment)[0]?;
    let rounds = run.experiment.study_as::<Evaluate>()?.rounds(run.tally());
    text.extend(setup.picks_in_words(&rounds).map(|picks| picks + ".\n"));
    text.extend(voice.take_notes().into_iter().map(|note| note + "\n"));
    Some(text)
}
