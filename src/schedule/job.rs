//! What goes to a worker, what it does, and what comes back.

use crate::lab::evaluate::{Batch, FittedBatch};
use crate::study::{Experiment, Replay, Scene, Simulation, Study};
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
    pub work: Work,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Work {
    /// One block for the trials between each edge and the next.
    Trials {
        edges: Vec<u64>,
        keep_rows: bool,
    },
    Replay(Replay),
    Fits(Batch),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reply {
    pub id: u64,
    pub(super) output: Output,
}

/// A fit that fails is part of the output, as a sentence. Doing the job again would not help.
#[derive(Debug, Serialize, Deserialize)]
pub enum Output {
    Blocks(Vec<Block>),
    Scene(Replay, Result<Scene, String>),
    Fits(FittedBatch),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Block {
    pub start: u64,
    pub end: u64,
    pub tally: Result<Tally, String>,
    /// Some solver stopped short of its optimum.
    pub unconverged: bool,
}

impl Block {
    fn run(simulation: &mut dyn Simulation, seed: u64, [start, end]: [u64; 2], keep_rows: bool) -> Self {
        let kept = |tally| if keep_rows { tally } else { Tally { rows: Vec::new(), ..tally } };
        let tally = simulation.run(seed, start..end).map(kept).map_err(|error| error.0);
        Self { start, end, tally, unconverged: !simulation.has_converged() }
    }
}

impl Job {
    /// The schedule numbers it when it hands it out.
    pub fn new(scenario: &str, millis: f64, work: Work) -> Self {
        Self { id: 0, scenario: scenario.to_owned(), millis, work }
    }

    /// Whether a pause at `limit` trials leaves no need for it.
    pub(super) fn is_beyond(&self, limit: u64) -> bool {
        match &self.work {
            Work::Trials { edges, .. } => edges[0] >= limit,
            Work::Replay(_) => false,
            Work::Fits(_) => limit < super::NO_LIMIT,
        }
    }

    /// Fails only if this worker cannot read the scenario.
    pub fn work(self, supplied: &Supplied) -> Result<Reply, String> {
        let mut experiment = Experiment::parse(&self.scenario, supplied)?;
        self.work_on(&mut experiment)
    }

    /// The same, for a worker that already has the job's experiment.
    pub fn work_on(self, Experiment { study, seed, .. }: &mut Experiment) -> Result<Reply, String> {
        let output = match (self.work, study) {
            (Work::Trials { edges, keep_rows }, Study::Simulation(simulation)) => {
                let block =
                    |ends: &[u64]| Block::run(&mut **simulation, *seed, [ends[0], ends[1]], keep_rows);
                Output::Blocks(edges.windows(2).map(block).collect())
            }
            (Work::Replay(mut replay), Study::Simulation(simulation)) => {
                let scene = simulation.replay(*seed, &mut replay).map_err(|error| error.0);
                Output::Scene(replay, scene)
            }
            (Work::Fits(batch), Study::Evaluation(protocol)) => Output::Fits(batch.fit(protocol, *seed)),
            _ => return Err("This is a fault in kfold-lab: work was sent to the wrong lab.".to_owned()),
        };
        Ok(Reply { id: self.id, output })
    }
}
