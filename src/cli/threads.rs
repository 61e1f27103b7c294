//! Carries a schedule's jobs to threads.

use super::Failure;
use crate::schedule::{Job, Schedule, View};
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::{Mutex, mpsc};

const JOB_MILLIS: f64 = 40.0;
const BAR_STEPS: f64 = 1000.0;

/// Runs everything that `build` asks its view for, and returns what it builds from the finished runs.
pub fn settle<T>(schedule: &mut Schedule, threads: usize, build: impl Fn(&View) -> T) -> Result<T, Failure> {
    loop {
        let view = View::new(schedule);
        let built = build(&view);
        if !schedule.extend(view.into_wants(), 1.0) && schedule.is_done() {
            return Ok(built);
        }
        // A second look, now that the main run is known, finds no copy of it among the others.
        let view = View::new(schedule);
        build(&view);
        schedule.plan(view.into_wants().into_iter().map(|want| (want, 1.0)).collect());
        drain(schedule, threads).map_err(Failure::Work)?;
    }
}

/// A ranking goes on without a model that cannot be fitted, but the command must not pass for a success.
pub fn all_fitted(schedule: &Schedule) -> Result<(), Failure> {
    schedule.failure().map_or(Ok(()), |why| Err(Failure::Work(why)))
}

fn drain(schedule: &mut Schedule, threads: usize) -> Result<(), String> {
    // indicatif draws only when standard error is a terminal.
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left").expect("a valid template");
    let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
    let (post, jobs) = mpsc::channel::<Job>();
    let (answer, replies) = mpsc::channel();
    let (jobs, supplied) = (Mutex::new(jobs), &schedule.supplied.clone());
    let outcome = std::thread::scope(|scope| {
        for answer in vec![answer; threads] {
            let next = || jobs.lock().ok()?.recv().ok();
            scope.spawn(move || {
                while let Some(job) = next() {
                    let reply = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| job.work(supplied)));
                    if answer.send(reply.unwrap_or_else(|_| Err("a trial failed".to_owned()))).is_err() {
                        break;
                    }
                }
            });
        }
        // Dropping the sender on the way out is what stops the threads.
        let (post, mut out) = (post, 0);
        loop {
            while let Some(job) = (out < 2 * threads).then(|| schedule.next_job(JOB_MILLIS)).flatten() {
                post.send(job).map_err(|error| error.to_string())?;
                out += 1;
            }
            if out == 0 {
                return Ok(());
            }
            schedule.accept(replies.recv().map_err(|error| error.to_string())??);
            if let Some(why) = schedule.stopped_by() {
                return Err(format!("A fit failed, so the run has stopped. {why}"));
            }
            out -= 1;
            bar.set_position((schedule.progress() * BAR_STEPS) as u64);
        }
    });
    bar.finish_and_clear();
    outcome
}
