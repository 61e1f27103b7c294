//! `kfold-lab plot`.

use super::threads::settle;
use crate::draw::svg;
use crate::figure::{Context, FigureKind};
use crate::schedule::Schedule;
use crate::study::{Experiment, Replay};
use std::path::Path;

/// Writes the named figure, or else the lab's first.
pub fn plot(
    experiment: &Experiment,
    figure: Option<&str>,
    replay: Option<&str>,
    dark: bool,
    page: &str,
    threads: usize,
    path: &Path,
) -> Result<(), String> {
    if path == Path::new("-")
        || path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"))
    {
        return Err(format!("plot writes an SVG file, so {} should end in .svg.", path.display()));
    }
    if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) {
        return Err(format!("{} cannot be written: its folder does not exist.", path.display()));
    }
    let first = experiment.figures().first().map_or("", |figure| figure.name);
    let kind = FigureKind::named(experiment, figure.unwrap_or(first))?;
    let mut schedule = Schedule::new(&experiment.supplied);
    if kind.needs_scene() {
        let replay = replay.map_or(Some(Replay::default()), Replay::from_link);
        let replay = replay.filter(|replay| replay.trial < experiment.trials);
        schedule.request_scene(experiment, replay.ok_or("replay must be the number of a trial.")?);
    }
    let text = settle(&mut schedule, threads, |view| {
        let context = Context::new(experiment, view);
        context.main();
        svg(&kind, &context, dark, page)
    })??;
    std::fs::write(path, text).map_err(|error| format!("{} cannot be written: {error}.", path.display()))
}
