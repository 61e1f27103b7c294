//! `kfold-lab run` for `lab=evaluate`: the page's report, as text.

use super::run::{aligned, listed};
use crate::figure::Context;
use crate::lab::evaluate::Setup;
use crate::scenario::unlinked;
use crate::schedule::{Report, View};
use crate::study::Experiment;
use crate::tally::{Formatter, significant};

pub fn report(experiment: &Experiment, setup: &Setup, view: &View) -> Option<String> {
    let (result, headline) = (Report::of(experiment, view), Context::new(experiment, view).headline());
    let (found, formatter) = (result.evaluation?, Formatter::default());
    let mut text = format!("{}\n\n{}\n{}\n", result.scenario, headline.title, unlinked(&headline.detail));
    text.extend(headline.caution.map(|caution| unlinked(&caution) + "\n"));
    text.extend(found.warnings.iter().map(|warning| format!("\nWarning: {}\n", warning.plain())));

    let heading = format!("{} ({} interval)", setup.metric_title(), setup.claim());
    let mut rows = vec![vec!["Model".to_owned(), heading, "Against the best".to_owned()]];
    let corrected = found.ranking.correction(setup).map(|best| setup.say(&formatter, best));
    rows.extend(corrected.map(|score| vec!["The best, corrected".to_owned(), score, String::new()]));
    for (place, placing) in found.ranking.placings.iter().enumerate() {
        let verdict = match (placing.p_adjusted, placing.beaten) {
            _ if place == 0 || placing.score.is_none() => String::new(),
            (Some(p), _) if p < 1e-4 => "worse (adjusted p < 0.0001)".to_owned(),
            (Some(p), true) => format!("worse (adjusted p = {})", significant(p, 2)),
            (Some(p), false) => format!("not significantly worse (adjusted p = {})", significant(p, 2)),
            (None, true) => "worse by the same amount in every fold".to_owned(),
            (None, false) => "not significantly worse".to_owned(),
        };
        rows.push(vec![
            setup.contenders[placing.contender].title.clone(),
            setup.say(&formatter, &placing.estimate),
            verdict,
        ]);
    }
    let detailed = view.in_detail(experiment)?;
    text += &format!("\n{}\n{}, in full:\n", aligned(rows), detailed.contender()?.title);
    text += &listed(detailed.estimates(), &formatter);
    text.extend(setup.positive.map(|class| format!("The positive class is {}.\n", setup.classes[class])));

    let rounds = view.contenders(experiment)[0]?.rounds()?;
    text.extend(setup.picks_in_words(&rounds).map(|picks| picks + ".\n"));
    text.extend(formatter.take_notes().into_iter().map(|note| note + "\n"));
    Some(text)
}
