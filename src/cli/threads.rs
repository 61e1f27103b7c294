//! Carries a schedule's jobs to threads.

use super::Failure;
use crate::schedule::{Job, Schedule, View};
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

const JOB_MILLIS: f64 = 40.0;
/// The longest time between two reports of progress.
const PATIENCE: Duration = Duration::from_millis(100);
const BAR_STEPS: f64 = 1000.0;

/// Runs everything that `build` asks its view for, and returns what it builds from the finished runs.
pub fn settle<T>(schedule: &mut Schedule, threads: usize, build: impl Fn(&View) -> T) -> Result<T, Failure> {
    settle_with(
        schedule,
        threads,
        &progress_bar(BAR_STEPS as u64, "{wide_bar} {percent:>3}%  {eta} left"),
        build,
    )
}

/// indicatif draws only when standard error is a terminal, and clears the bar when it is dropped.
pub fn progress_bar(steps: u64, template: &str) -> ProgressBar {
    ProgressBar::new(steps).with_style(ProgressStyle::with_template(template).expect("a valid template"))
}

pub fn settle_with<T>(
    schedule: &mut Schedule,
    threads: usize,
    bar: &ProgressBar,
    build: impl Fn(&View) -> T,
) -> Result<T, Failure> {
    loop {
        if let Some(built) = plan(schedule, &build) {
            return Ok(built);
        }
        let mut watch = |done: f64| {
            bar.set_position((done * BAR_STEPS) as u64);
            true
        };
        drain(schedule, threads, &mut watch).map_err(Failure::Work)?;
    }
}

/// Gives what `build` builds if all its runs are finished, and otherwise schedules them.
pub fn plan<T>(schedule: &mut Schedule, build: impl Fn(&View) -> T) -> Option<T> {
    let view = View::new(schedule);
    let built = build(&view);
    if !schedule.extend(view.into_requests(), 1.0) && schedule.is_done() {
        return Some(built);
    }
    // A second look, now that the main run is known, finds no copy of it among the others.
    let view = View::new(schedule);
    build(&view);
    schedule.plan(view.into_requests().into_iter().map(|request| (request, 1.0)).collect());
    None
}

/// A ranking goes on without a model that cannot be fitted, but the command must not pass for a success.
pub fn all_fitted(schedule: &Schedule) -> Result<(), Failure> {
    schedule.failure().map_or(Ok(()), |why| Err(Failure::Work(why)))
}

pub fn check_running(schedule: &Schedule) -> Result<(), String> {
    schedule
        .stopped_by()
        .map_or(Ok(()), |why| Err(format!("A model could not be fitted, so the run has stopped. {why}")))
}

/// Does every planned job. `watch` is told the share that is done, and stops the work at once by giving false.
pub fn drain(
    schedule: &mut Schedule,
    threads: usize,
    watch: &mut dyn FnMut(f64) -> bool,
) -> Result<(), String> {
    let (post, jobs) = mpsc::channel::<Job>();
    let (answer, replies) = mpsc::channel();
    let jobs = Arc::new(Mutex::new(jobs));
    // Nothing waits for these threads: each ends once its job is done and the channels are gone.
    for answer in vec![answer; threads] {
        let (jobs, supplied) = (jobs.clone(), schedule.supplied.clone());
        std::thread::spawn(move || {
            let next = || jobs.lock().ok()?.recv().ok();
            while let Some(job) = next() {
                let reply = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| job.work(&supplied)));
                if answer
                    .send(reply.unwrap_or_else(|_| {
                        Err("A trial stopped because of a fault in kfold-lab.".to_owned())
                    }))
                    .is_err()
                {
                    break;
                }
            }
        });
    }
    let mut out = 0;
    while watch(schedule.progress()) {
        while let Some(job) = (out < 2 * threads).then(|| schedule.next_job(JOB_MILLIS)).flatten() {
            post.send(job).map_err(|error| error.to_string())?;
            out += 1;
        }
        if out == 0 {
            break;
        }
        match replies.recv_timeout(PATIENCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => continue,
            reply => schedule.accept(reply.map_err(|error| error.to_string())??),
        }
        check_running(schedule)?;
        out -= 1;
    }
    Ok(())
}
