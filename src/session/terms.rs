//! The glossary's term for a label that is drawn in a figure.

use super::Session;
use crate::figure::chart::Xy;
use crate::learner::LEARNERS;
use crate::metric::METRICS;
use crate::resample::SCHEMES;

/// A learner's, scheme's or metric's title is also used where no mark may go, so its name stands for its term.
fn name_of_title(title: &str) -> Option<&'static str> {
    let learners = LEARNERS.iter().map(|kind| (kind.name, kind.title));
    let schemes = SCHEMES.iter().flat_map(|kind| [(kind.name, kind.title), (kind.name, kind.label)]);
    let metrics = METRICS.iter().map(|metric| (metric.name, metric.title));
    learners.chain(schemes).chain(metrics).find(|named| named.1 == title).map(|named| named.0)
}

impl Session {
    /// The name of the term in the line of text at this pixel.
    pub fn term_at(&mut self, figure: &str, pixel: Xy) -> Option<String> {
        let line = self.words_at(figure, pixel)?.to_owned();
        let drawn = self.look(figure, |session, context| {
            session.figures.iter().find(|kind| kind.name == figure)?.figure(&context)
        })?;
        let mut params = self.experiment.scenario.entries.iter().map(|entry| &entry.param);
        let of_control = || params.find(|param| param.label == line).map(|param| param.term);
        drawn.terms.in_line(&line).or_else(of_control).or_else(|| name_of_title(&line)).map(str::to_owned)
    }
}
