//! `kfold-lab plot`.

use super::{Failure, ScenarioArgs, all_fitted, settle, write_file};
use crate::draw::svg;
use crate::figure::{Context, FigureKind};
use crate::scenario::Query;
use crate::schedule::Schedule;
use crate::study::{Experiment, Replay};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct PlotArgs {
    #[command(flatten)]
    input: ScenarioArgs,
    /// The figure's name [default: the link's figure, or the lab's first]. A name that is not known gets a list of the names
    #[arg(long, value_name = "NAME")]
    figure: Option<String>,
    /// The file to write
    #[arg(short, long, value_name = "FILE.svg")]
    output: PathBuf,
}

pub fn plot(PlotArgs { input, figure, output: path }: &PlotArgs, threads: usize) -> Result<(), Failure> {
    if path == Path::new("-") || path.extension().is_some_and(|it| !it.eq_ignore_ascii_case("svg")) {
        Err(format!("plot writes an SVG file, so {} should end in .svg.", path.display()))?;
    }
    if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) {
        Err(format!("{} cannot be written: its folder does not exist.", path.display()))?;
    }
    let (link, experiment) = (Query::parse(&input.scenario)?, &input.to_run()?);
    if link.get("pin").is_some() {
        eprintln!("kfold-lab: pin=… was ignored, because only the page can draw a pinned run.");
    }
    let schedule = &mut Schedule::new(&experiment.supplied);
    let kind = choose(figure.as_deref(), &link, experiment, schedule)?;
    let dark = link.get("theme").is_some_and(|theme| theme.eq_ignore_ascii_case("dark"));
    let text = settle(schedule, threads, |view| {
        let context = Context::new(experiment, view);
        context.main();
        svg(&kind, &context, dark, &input.scenario)
    })??;
    write_file(path, &text)?;
    all_fitted(schedule)
}

/// The figure of this name, or else the link's, or else the lab's first. If it draws one trial, that is asked for.
pub fn choose(
    name: Option<&str>,
    link: &Query,
    experiment: &Experiment,
    schedule: &mut Schedule,
) -> Result<FigureKind, String> {
    let first = experiment.figures().first().map_or("", |figure| figure.name);
    let kind = FigureKind::named(experiment, name.or(link.get("figure")).unwrap_or(first))?;
    if kind.needs_scene() {
        let replay = link.get("replay").map_or(Some(Replay::default()), Replay::from_link);
        let replay = replay.filter(|replay| replay.trial < experiment.trials);
        schedule.request_scene(
            experiment,
            replay.ok_or("replay must be the number of one of the trials in this run.")?,
        );
    }
    Ok(kind)
}
