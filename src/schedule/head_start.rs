//! The first few trials of a new scenario, run with no worker so that they can be drawn at once.

use super::{Run, Schedule};

/// Trials for each run, and the most nominal milliseconds that they may take in all. The first row that fits is
/// taken. No clock is asked, so a moving slider gets the same trials in every frame, and its picture glides.
const CHOICES: [(u64, f64); 7] =
    [(256, 2.0), (128, 2.0), (64, 2.0), (32, 3.0), (16, 5.0), (8, 6.0), (4, 7.0)];
/// The main run gives the headline and most figures, so it gets this many times as many.
const MAIN_LEAD: u64 = 4;

impl Schedule {
    /// Starts every run with at least this priority. False if they have begun, or would take too long.
    pub fn head_start(&mut self, priority: f64) -> bool {
        let limit = self.limit;
        let aim =
            |run: &Run, trials: u64| limit.min(if run.keeps_rows { MAIN_LEAD * trials } else { trials });
        let urgent = self.slots.values_mut().filter(|slot| slot.priority >= priority);
        let runs: Vec<_> =
            urgent.filter_map(|slot| slot.run.as_mut()).filter(|run| run.millis_issued() == 0.0).collect();
        let millis = |trials: u64| runs.iter().map(|run| run.millis_to(aim(run, trials))).sum::<f64>();
        let Some((trials, _)) = CHOICES.into_iter().find(|&(trials, most)| millis(trials) <= most) else {
            return false;
        };
        let mut worked = false;
        runs.into_iter().for_each(|run| worked |= run.work_here(aim(run, trials)));
        self.set_limit(limit);
        worked
    }
}
