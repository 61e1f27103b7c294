//! A checked scenario, with the study that it describes.

use super::{Lab, Simulation, Study, sweep};
use crate::lab::LABS;
use crate::scenario::{Query, Reader, Scenario, counted, params};
use crate::supplied::Supplied;
use crate::tally::power_of_ten;
use std::any::Any;

const TABLE_TRIALS: f64 = 2e4;
const SLOW_SECONDS: f64 = 3.0;

pub struct Experiment {
    pub scenario: Scenario,
    pub lab: &'static Lab,
    pub study: Study,
    pub seed: u64,
    pub trials: u64,
    pub supplied: Supplied,
}

impl Experiment {
    /// Never fails: each wrong value is replaced, and listed in the scenario's mistakes.
    pub fn read(query: &Query, supplied: &Supplied) -> Self {
        let mut reader = Reader::with_supplied(query, supplied);
        let options: Vec<_> = LABS.iter().map(|lab| (lab.name, lab.title)).collect();
        let lab = LABS[reader.choice(params::LAB, &options)];
        let study = (lab.read)(&mut reader);
        let seed = reader.number(params::SEED) as u64;
        let trials = reader.within(params::LAB, |reader| {
            sweep::read(reader, lab);
            // Every fit on a table is scored on all its rows, which makes a trial slow.
            let most = if study.subject().is_some_and(|it| it.problem.rows().is_some()) {
                TABLE_TRIALS
            } else {
                f64::MAX
            };
            match &study {
                Study::Simulation(_) => {
                    reader.number(params::TRIALS.default(lab.default_trials.min(most))) as u64
                }
                Study::Evaluation(setup) => setup.fits(),
            }
        });
        Self { scenario: reader.finish(), lab, study, seed, trials, supplied: supplied.clone() }
    }

    /// Refuses a scenario with any mistake.
    pub fn checked(query: &Query, supplied: &Supplied) -> Result<Self, String> {
        let experiment = Self::read(query, supplied);
        experiment.scenario.refusal().map_or(Ok(experiment), Err)
    }

    pub fn parse(text: &str, supplied: &Supplied) -> Result<Self, String> {
        Self::checked(&Query::parse(text)?, supplied)
    }

    /// Says so if one trial will take more than a few seconds. Costs are rough, so the estimate is too.
    pub fn slowness(&self) -> Option<String> {
        let seconds = self.study.cost() / 1e9;
        let (count, unit) = [(3600.0, "hour"), (60.0, "minute")]
            .into_iter()
            .find(|it| seconds >= 1.5 * it.0)
            .unwrap_or((1.0, "second"));
        let step = power_of_ten(libm::log10(seconds / count).floor());
        let (time, what) =
            (counted(((seconds / count / step).round() * step) as u64, unit), self.study.unit());
        (seconds > SLOW_SECONDS).then(|| format!("At this size one {what} takes roughly {time}."))
    }

    pub fn study_as<S: Simulation>(&self) -> Option<&S> {
        (self.study.simulation()? as &dyn Any).downcast_ref()
    }
}
