//! The first few trials of a new scenario, run with no worker so that they can be drawn at once.

use super::{Progress, Run, Schedule, Trials};
use std::any::Any;

/// Trials for each run, and the most nominal milliseconds that they may take in all. The first row that fits is
/// taken. No clock is asked, so a moving slider gets the same trials in every frame, and its picture glides.
const CHOICES: [(u64, f64); 7] =
    [(256, 2.0), (128, 2.0), (64, 2.0), (32, 3.0), (16, 5.0), (8, 6.0), (4, 7.0)];
/// The main run gives the headline and most figures, so it gets this many times as many.
const MAIN_LEAD: u64 = 4;

impl Schedule {
    /// Starts every simulation with at least this priority. False if they have begun, or would take too long.
    pub fn head_start(&mut self, priority: f64) -> bool {
        let limit = self.limit();
        let aim = |run: &Trials, trials| limit.min(if run.detailed { MAIN_LEAD * trials } else { trials });
        let urgent = self.slots.values_mut().filter(|slot| slot.priority >= priority);
        let unstarted = urgent.filter_map(|slot| {
            let Run { experiment, progress, .. } = slot.run.as_mut()?;
            let run: &mut Trials = (&mut **progress as &mut dyn Any).downcast_mut()?;
            (run.workload().issued == 0.0).then_some((run, experiment))
        });
        let runs: Vec<_> = unstarted.collect();
        let millis = |trials| runs.iter().map(|(run, _)| run.millis_to(aim(run, trials))).sum::<f64>();
        let Some((trials, _)) = CHOICES.into_iter().find(|&(trials, most)| millis(trials) <= most) else {
            return false;
        };
        let mut worked = false;
        for (run, experiment) in runs {
            if let Some(Ok(reply)) = run.issue_blocks(aim(run, trials)).map(|job| job.work_on(experiment)) {
                run.receive(reply.output);
                worked = true;
            }
        }
        self.set_limit(limit);
        worked
    }
}
