//! The pinned scenario. It has a schedule of its own, so that it runs to its end and a link can bring it back.

use super::PRIORITIES;
use crate::figure::{Context, Pinned};
use crate::scenario::sentences;
use crate::schedule::{Reply, RunRequest, Schedule, View};
use crate::study::Experiment;

pub struct Pin {
    pub results: Pinned,
    pub schedule: Schedule,
    /// Its own headline, with any caution.
    verdict: String,
}

impl Pin {
    /// Takes over the trials that `present` already has. `number` keeps its jobs apart from all others.
    pub fn new(experiment: Experiment, present: &Schedule, number: u64) -> Self {
        let mut pin = Self {
            results: Pinned::new(experiment),
            schedule: present.copy(number << 36),
            verdict: String::new(),
        };
        let requests = pin.collect().into_iter().map(|request| (request, PRIORITIES[0]));
        pin.schedule.plan(requests.collect());
        pin.update();
        pin
    }

    pub fn accept(&mut self, reply: Reply) {
        self.schedule.accept(reply);
        self.update();
    }

    fn update(&mut self) {
        let requests = self.collect();
        self.schedule.extend(requests, PRIORITIES[0]);
    }

    /// Reads the results so far, and gives the runs that they come from.
    fn collect(&mut self) -> Vec<RunRequest> {
        let view = View::new(&self.schedule);
        let context = Context::new(&self.results.experiment, &view);
        let estimates = context.main().map(|run| run.estimates().clone()).unwrap_or_default();
        let sweep = view.sweep(context.experiment);
        let sweep = sweep.iter().map(|(x, run)| (*x, run.estimates().clone())).collect();
        let headline = context.headline();
        self.verdict = sentences([Some(headline.title), headline.caution]).unwrap_or_default();
        (self.results.estimates, self.results.sweep) = (estimates, sweep);
        view.into_requests()
    }

    /// What stands under the headline.
    pub fn sentence(&self, beside: &Experiment) -> String {
        let differences = self.results.differences(beside);
        if differences.is_empty() {
            return "This run is pinned. Change a setting to compare the two.".to_owned();
        }
        format!("Pinned ({}): {}", differences.join(", "), self.verdict)
    }
}
