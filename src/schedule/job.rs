//! What goes to a worker, what it does, and what comes back.

use crate::learner::Fallible;
use crate::study::{Experiment, Replay, Scene};
use crate::supplied::Supplied;
use crate::tally::Tally;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Job {
    pub id: u64,
    pub scenario: String,
    /// Roughly how long it takes.
    pub millis: f64,
    #[cfg_attr(test, ts(skip))]
    pub(super) work: Work,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Work {
    /// One tally for the trials between each edge and the next.
    Trials {
        edges: Vec<u64>,
        keep_rows: bool,
    },
    Replay(Replay),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reply {
    pub id: u64,
    pub(super) outcome: Outcome,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Outcome {
    Parts(Vec<Part>),
    Scene(Replay, Box<Scene>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Part {
    pub start: u64,
    pub end: u64,
    pub tally: Tally,
    /// Some solver stopped short of its optimum.
    pub unconverged: bool,
}

impl Part {
    pub fn run(experiment: &mut Experiment, start: u64, end: u64, keep_rows: bool) -> Fallible<Self> {
        let mut tally = experiment.study.run(experiment.seed, start..end)?;
        if !keep_rows && experiment.study.fits().is_none() {
            tally.rows = Vec::new();
        }
        let validators = experiment.study.subject().map_or(&[][..], |subject| subject.validators);
        Ok(Self { start, end, tally, unconverged: validators.iter().any(|it| !it.learner.has_converged()) })
    }
}

impl Job {
    /// Whether none of its trials is below `limit`.
    pub(super) fn is_beyond(&self, limit: u64) -> bool {
        matches!(&self.work, Work::Trials { edges, .. } if edges[0] >= limit)
    }

    pub fn work(self, supplied: &Supplied) -> Result<Reply, String> {
        let mut experiment = Experiment::parse(&self.scenario, supplied)?;
        let outcome = match self.work {
            Work::Replay(mut replay) => {
                let scene = experiment.study.replay(experiment.seed, &mut replay).map_err(|error| error.0)?;
                Outcome::Scene(replay, Box::new(scene))
            }
            Work::Trials { edges, keep_rows } => {
                let part = |ends: &[u64]| Part::run(&mut experiment, ends[0], ends[1], keep_rows);
                Outcome::Parts(edges.windows(2).map(part).collect::<Fallible<_>>().map_err(|error| error.0)?)
            }
        };
        Ok(Reply { id: self.id, outcome })
    }
}
