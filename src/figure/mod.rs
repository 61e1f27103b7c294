//! Results as chart data, which also feeds CSV and the text alternative.

pub mod chart;
mod context;
pub mod histogram;
pub mod lesson;
pub mod outcome;
mod pinned;
pub mod prelude;
mod provenance;
pub mod reading;
mod rows;
pub mod split_diagram;
pub mod stage;
pub mod sweep;
pub mod turns;

pub use context::Context;
pub use outcome::Outcome;
pub use pinned::Pinned;
pub use provenance::Provenance;
pub use sweep::Sweep;

use crate::scenario::{Group, sentences};
use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::Estimate;
use chart::{Figure, Mark, Scale, Shape};
use serde::Serialize;

pub struct Preset {
    pub title: &'static str,
    pub text: &'static str,
    /// Its `figure` takes the lead figure's place, and its `controls` join the main ones.
    pub scenario: &'static str,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Headline {
    /// Up to about 70 characters.
    pub title: String,
    /// Up to about 135.
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub caution: Option<String>,
}

impl Headline {
    pub fn new(title: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { title: title.into(), detail: detail.into(), caution: None }
    }

    /// `question` is a clause such as "Whether A beats B".
    pub fn too_early(question: &str, run: &Run) -> Self {
        let detail = format!(
            "This question cannot be answered with only {}.",
            crate::scenario::counted(run.trials(), "trial")
        );
        Self::new(Outcome::Unfinished.undecided(question) + ".", detail)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Lead,
    Side,
    Below,
    Wide,
    /// Shown only when a link names it.
    Aside,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Action {
    /// The kind of trial to search for, or "next" for any.
    pub name: &'static str,
    pub label: &'static str,
}

/// A button on a figure that changes some settings.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shortcut {
    pub label: &'static str,
    /// The keys that it sets, as in a link.
    pub edit: String,
    /// The scenario has those values already.
    pub chosen: bool,
}

pub const NEXT_TRIAL: Action = Action { name: "next", label: "Next trial" };

/// None until there is something to draw. It must ask the view for all its runs even so.
pub type BuildFigure = fn(&Context) -> Option<Figure>;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FigureInfo"))]
pub struct FigureKind {
    /// Links and snippets name it, so it is public for good.
    pub name: &'static str,
    pub title: String,
    /// How to read the figure. It is written before any trial has run, so it states no result: that is the job of
    /// the figure's `finding`.
    pub caption: String,
    pub place: Place,
    /// The length of its animation; 0 if it is still.
    pub seconds: f64,
    /// A drag in its first panel moves an example of the scene.
    pub draggable: bool,
    pub actions: &'static [Action],
    pub shortcuts: Vec<Shortcut>,
    #[serde(skip)]
    pub build: BuildFigure,
    /// The main controls that change nothing in it.
    #[serde(skip)]
    pub ignored: &'static [&'static str],
    /// The other controls that it is about.
    #[serde(skip)]
    pub added: &'static [&'static str],
}

impl FigureKind {
    #[inline(never)]
    pub fn new(name: &'static str, place: Place, title: &str, caption: &str, build: BuildFigure) -> Self {
        let (title, caption) = (title.to_owned(), caption.to_owned());
        Self {
            name,
            title,
            caption,
            place,
            seconds: 0.0,
            draggable: false,
            actions: &[],
            shortcuts: Vec::new(),
            build,
            ignored: &[],
            added: &[],
        }
    }

    pub fn ignoring(self, ignored: &'static [&'static str]) -> Self {
        Self { ignored, ..self }
    }

    pub fn adding(self, added: &'static [&'static str]) -> Self {
        Self { added, ..self }
    }

    /// Shows one trial of the run, as the context's scene.
    pub fn animated(self, seconds: f64, actions: &'static [Action]) -> Self {
        Self { seconds, actions, ..self }
    }

    /// With the cautions of all that it prints.
    pub fn figure(&self, context: &Context) -> Option<Figure> {
        let readings = context.readings.iter().map(|request| request.read(context)).collect();
        let figure = (self.build)(context);
        let marks = figure.iter().flat_map(|figure| &figure.panels).flat_map(|panel| &panel.1.marks);
        marks.filter_map(Mark::printed).for_each(|estimate| drop(context.formatter.footnote_mark(estimate)));
        let (caution, mut figure) = (context.formatter.take_caution(), figure?);
        figure.print_readings(context.readings, readings);
        // While trials stream in, a note that came and went would jog the plot.
        if context.main().is_some_and(Run::is_complete) {
            let is_alone = figure.panels.len() == 1;
            let is_starred = |mark: &Mark| match mark.printed() {
                Some(estimate) => estimate.is_cautioned() && !estimate.is_withheld(),
                None => is_alone && !matches!(mark.shape, Shape::Tip(_)) && mark.label.contains('*'),
            };
            for (_, panel) in figure.panels.iter_mut().filter(|panel| panel.1.note.is_empty()) {
                let in_name = matches!(&panel.y.scale, Scale::Rows(names) if names.iter().any(|name| name.ends_with('*')));
                let is_starred = caution.is_some() && (in_name || panel.marks.iter().any(is_starred));
                panel.note += match (is_starred, panel.marks.iter().any(Mark::has_hollow_point)) {
                    (true, true) => "* and hollow points: unreliable error bar",
                    (true, false) => "* This error bar is unreliable",
                    (false, true) => "Hollow points: unreliable error bar",
                    (false, false) => "",
                };
            }
        }
        let caution = sentences([caution, context.experiment.replacement_note()]);
        figure.summary.extend(caution.iter().map(|caution| format!(" {caution}")));
        figure.caution = caution;
        figure.summary.extend(context.experiment.metric_note().map(|note| format!(" {note}")));
        figure.set_terms_aside();
        Some(figure)
    }

    /// How to read the figure, and then what this run shows in it.
    pub fn caption_of(&self, figure: &Figure) -> String {
        format!("{} {}", self.caption, figure.finding).trim_end().to_owned()
    }

    pub fn needs_scene(&self) -> bool {
        self.seconds > 0.0
    }

    pub fn named(experiment: &Experiment, name: &str) -> Result<Self, String> {
        let mut figures = experiment.figures();
        let Some(index) = figures.iter().position(|figure| figure.name.eq_ignore_ascii_case(name.trim()))
        else {
            let names: Vec<_> = figures.iter().map(|figure| figure.name).collect();
            return Err(format!("figure must be {} for this scenario.", crate::scenario::either(&names)));
        };
        Ok(figures.swap_remove(index))
    }
}

impl Experiment {
    pub fn figures(&self) -> Vec<FigureKind> {
        (self.lab.figures)(self)
    }
}

/// The keys of the controls that go with a figure that is shown by itself, in the scenario's order.
pub fn controls_for<'a>(experiment: &'a Experiment, figure: &str) -> Vec<&'a str> {
    let (ignored, added) =
        FigureKind::named(experiment, figure).map(|kind| (kind.ignored, kind.added)).unwrap_or_default();
    let is_shown =
        |key: &str, group| (group == Group::Main && !ignored.contains(&key)) || added.contains(&key);
    let params = experiment.scenario.entries.iter().map(|entry| &entry.param);
    params.filter(|param| is_shown(&param.key, param.group)).map(|param| &*param.key).collect()
}

/// Eases from 0 to 1 while `phase` goes from `start` to `end`.
pub fn eased(phase: f64, start: f64, end: f64) -> f64 {
    let share = ((phase - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Why none of these estimates can be drawn, or "" if one can.
pub fn why_empty<'a>(estimates: impl IntoIterator<Item = &'a Estimate> + Clone) -> String {
    let reason = estimates.clone().into_iter().find_map(Estimate::remark);
    let empty = estimates.into_iter().all(|estimate| estimate.position().is_none());
    reason.filter(|_| empty).map_or(String::new(), |reason| format!("This is {reason}."))
}
