//! The ranking and the scores, as `kfold-lab run` prints them.

use super::Leaderboard;
use super::figures::CORRECTED;
use crate::cli::{aligned, listed};
use crate::figure::Context;
use crate::scenario::unlinked;
use crate::tally::{Formatter, significant};

impl Leaderboard {
    pub fn text(&self, context: &Context) -> String {
        let (protocol, found, headline, formatter) =
            (&self.protocol, &self.evaluation, context.headline(), &Formatter::default());
        let mut text = format!(
            "{}\n\n{}\n{}\n",
            context.experiment.scenario,
            headline.title,
            unlinked(&headline.detail)
        );
        text.extend(headline.caution.map(|caution| unlinked(&caution) + "\n"));
        text.extend(found.warnings.iter().map(|warning| format!("\nWarning: {}\n", warning.plain())));

        let heading = format!("{} ({} interval)", protocol.metric_title(), protocol.claim());
        let mut rows = vec![vec!["Model".to_owned(), heading, "Compared with the best".to_owned()]];
        let corrected = found.ranking.correction(protocol).map(|best| protocol.say(formatter, best));
        rows.extend(corrected.map(|score| vec![CORRECTED.to_owned(), score, String::new()]));
        for (place, placing) in found.ranking.placings.iter().enumerate() {
            let verdict = match (placing.p_adjusted, placing.beaten) {
                _ if place == 0 || placing.score.is_none() => String::new(),
                (Some(p), _) if p < 1e-4 => "worse (adjusted p < 0.0001)".to_owned(),
                (Some(p), true) => format!("worse (adjusted p = {})", significant(p, 2)),
                (Some(p), false) => format!("not significantly worse (adjusted p = {})", significant(p, 2)),
                (None, true) => "worse by the same amount in every fold".to_owned(),
                (None, false) => "not significantly worse".to_owned(),
            };
            rows.push(vec![placing.model.title.clone(), protocol.say(formatter, &placing.estimate), verdict]);
        }
        text += &format!("\n{}", aligned(rows));
        if let Some(detailed) = self.in_detail(context.experiment) {
            text += &format!(
                "\nAll the scores of {}:\n{}",
                detailed.model.in_words(),
                listed(&detailed.estimates, formatter)
            );
        }
        let positive = protocol.positive.map(|class| {
            format!("The positive class is {}.", crate::table::quoted(&protocol.classes[class]))
        });
        let picks = self.runs.iter().flat_map(|run| run.picks_in_words());
        let notes = positive
            .into_iter()
            .chain(picks)
            .chain(protocol.savings().into_iter().map(|it| it.plain()))
            .chain(formatter.take_notes());
        notes.fold(text, |text, note| text + &note + "\n")
    }
}
