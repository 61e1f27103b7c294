//! A checked scenario, with the study that it describes.

use super::{Lab, Section, Simulation, Study, sweep};
use crate::lab::LABS;
use crate::scenario::{Form, Query, Scenario, counted, params};
use crate::supplied::Supplied;
use crate::tally::power_of_ten;
use std::any::Any;

const TABLE_TRIALS: f64 = 2e4;
const SLOW_SECONDS: f64 = 3.0;

/// Makes a study from checked values. It can read the scenario, but cannot change it.
pub type Build = Box<dyn FnOnce(&Scenario) -> Study>;

pub fn simulation<S: Simulation>(build: impl FnOnce(&Scenario) -> S + 'static) -> Build {
    Box::new(|scenario| Study::Simulation(Box::new(build(scenario))))
}

/// A scenario whose study has not been built yet.
pub struct Checked<'a> {
    pub scenario: Scenario,
    lab: &'static Lab,
    build: Build,
    supplied: &'a Supplied,
}

impl<'a> Checked<'a> {
    /// Never fails: each wrong value is replaced, and listed in the scenario's mistakes.
    pub fn new(query: &Query, supplied: &'a Supplied) -> Self {
        let mut form = Form::new(query, supplied);
        let options: Vec<_> = LABS.iter().map(|lab| (lab.name, lab.title)).collect();
        let lab = LABS[form.choice(params::LAB, &options)];
        let build = (lab.keys)(&mut form);
        form.number(params::SEED);
        form.within(params::LAB.key, |form| {
            sweep::keys(form, lab);
            // Every fit on a table is scored on all its rows, which makes a trial slow.
            let most =
                if form.scenario().entry(params::DATA.key).is_some() { TABLE_TRIALS } else { f64::MAX };
            if lab.section != Section::Table {
                form.number(params::TRIALS.default(lab.default_trials.min(most)));
            }
        });
        Self { scenario: form.finish(), lab, build, supplied }
    }

    pub fn build(self) -> Experiment {
        let Self { scenario, lab, build, supplied } = self;
        let study = build(&scenario);
        let [seed, trials] =
            [params::SEED, params::TRIALS].map(|it| scenario.number(it.key).unwrap_or(0.0) as u64);
        let trials = study.evaluation().map_or(trials, |setup| setup.fits());
        Experiment { scenario, lab, study, seed, trials, supplied: supplied.clone() }
    }
}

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
        let checked = Checked::new(query, supplied);
        // If the user's own table does not suit a learner, it is the learner that is replaced.
        let table = query.get(params::DATA.key).and_then(|key| supplied.table(key));
        let is_lost =
            |it: &Checked| table.is_some_and(|table| it.scenario.text(params::DATA.key) != table.key());
        if is_lost(&checked) && !checked.scenario.mistakes.is_empty() {
            let mut query = query.clone();
            query.pairs.retain(|pair| !pair.0.ends_with(params::LEARNER.key));
            let mut other = Checked::new(&query, supplied);
            if !is_lost(&other) {
                other.scenario.mistakes.splice(..0, checked.scenario.mistakes);
                return other.build();
            }
        }
        checked.build()
    }

    /// Refuses a scenario with any mistake.
    pub fn checked(query: &Query, supplied: &Supplied) -> Result<Self, String> {
        let checked = Checked::new(query, supplied);
        checked.scenario.refusal().map_or_else(|| Ok(checked.build()), Err)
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

    /// Whether it simulates a learner that no link can carry.
    pub fn has_supplied_learner(&self) -> bool {
        self.study.subject().iter().flat_map(|it| it.validators).any(|it| it.algorithm.built_in().is_none())
    }

    #[inline(never)]
    pub fn study_as<S: Simulation>(&self) -> Option<&S> {
        (self.study.simulation()? as &dyn Any).downcast_ref()
    }
}
