//! All that a figure or a headline is built from.

use super::{FigureKind, Headline, Pinned, Sweep};
use crate::scenario::{plain, sentences, unmarked};
use crate::schedule::{Run, View};
use crate::study::{Experiment, Scene};
use crate::tally::Formatter;
use serde::de::DeserializeOwned;

pub struct Context<'a> {
    pub experiment: &'a Experiment,
    pub view: &'a View<'a>,
    /// One trial in full, and its number from 0.
    pub scene: Option<(u64, &'a Scene)>,
    /// From 0 to 1 through the animation; 1 is at rest.
    pub phase: f64,
    /// The name of the figure that is presented or embedded by itself, or that a preset has put first.
    pub alone: Option<&'a str>,
    /// Only ever from the same lab.
    pub pinned: Option<&'a Pinned>,
    /// The numbers that a lesson wants the figure to print.
    pub readings: &'a [super::reading::ReadingRequest],
    /// In pixels at the usual size of type.
    pub width: f64,
    pub height: f64,
    /// Quotes estimates. Their cautions join the headline or the figure's summary by themselves.
    pub formatter: Formatter,
}

impl<'a> Context<'a> {
    /// At rest and at the size of an export.
    pub fn new(experiment: &'a Experiment, view: &'a View<'a>) -> Self {
        let scene = view.schedule.scene.as_ref().map(|(replay, scene)| (replay.trial, scene));
        Self {
            experiment,
            view,
            scene,
            formatter: Formatter::default(),
            phase: 1.0,
            alone: None,
            pinned: None,
            readings: &[],
            width: 720.0,
            height: 420.0,
        }
    }

    /// The trial that is shown: its number from 0, and its scene.
    pub fn scene<T: Send + Sync + 'static + DeserializeOwned>(&self) -> Option<(u64, &'a T)> {
        self.scene.and_then(|(trial, scene)| Some((trial, scene.get()?)))
    }

    /// The scenario's own run, once it has a result.
    pub fn main(&self) -> Option<&'a Run> {
        self.view.detailed(&self.experiment.scenario.run_query()).filter(|run| run.has_begun())
    }

    /// The scenario's examples split in other ways: those of a sweep, and every small k that people really use.
    pub fn other_splits(&self, total: usize, label: &str) -> Sweep<'_> {
        let (own, swept) = (self.experiment.scenario.run_query(), self.experiment.along("k", Some(total)));
        let small = (2..=10).filter(|&k| total.is_multiple_of(k)).map(|k| k as f64);
        let mut ks: Vec<f64> = swept.iter().map(|split| split.0).chain(small).collect();
        crate::tally::sort_numbers(&mut ks);
        ks.dedup();
        Sweep::new(self, "k", label, &ks, |k| {
            let query = own.clone().with("k", &plain(k)).with("n", &plain(total as f64 / k));
            // No advice on another k needs the nested interval, which is slow and rules out some k.
            self.view.light(&if query == own { query } else { query.without("nested") })
        })
    }

    /// Which of `count` has its turn, and how far through it. They share the first `share` of the animation, and
    /// after that it is None.
    pub fn turn(&self, count: usize, share: f64) -> Option<(usize, f64)> {
        let position = self.phase / share * count as f64;
        Some((position as usize, position.fract())).filter(|turn| turn.0 < count)
    }

    /// The same for a picture that rests on the end of the last turn.
    pub fn turn_or_last(&self, count: usize) -> (usize, f64) {
        self.turn(count, 0.9).unwrap_or((count - 1, 1.0))
    }

    /// The link that opens this very picture: with its figure, its trial and its pin.
    pub fn address(&self, kind: &FigureKind) -> String {
        let mut link = self.experiment.scenario.query().with("figure", kind.name);
        if let Some((replay, _)) = self.view.schedule.scene.as_ref().filter(|_| kind.needs_scene()) {
            link = link.with("replay", &replay.to_link());
        }
        if let Some(pin) = self.pinned {
            link = link.with("pin", &pin.link_beside(self.experiment));
        }
        link.to_string()
    }

    pub fn is_low(&self) -> bool {
        self.height < 220.0
    }

    pub fn is_narrow(&self) -> bool {
        self.width < 460.0
    }

    pub fn headline(&self) -> Headline {
        let Headline { title, detail, caution } = self.marked_headline();
        let plain = |text: String| unmarked(&text).into_owned();
        Headline { title: plain(title), detail: plain(detail), caution: caution.map(plain) }
    }

    /// The headline with its terms marked, for the page.
    pub fn marked_headline(&self) -> Headline {
        let waiting = || {
            Headline::new(
                format!("Running the first {}…", self.experiment.study.unit()),
                self.experiment
                    .slowness()
                    .map_or(String::new(), |slow| slow + " To stop it, press Pause or change a setting."),
            )
        };
        if let Some(name) = self.experiment.awaited_file().map(crate::table::quoted) {
            let detail = format!(
                "A link does not contain the data. Drop {name} here, or press “Open the file”. The file stays in \
                 your browser."
            );
            return Headline::new("This link needs its data file.", detail);
        }
        let main = self.view.detailed(&self.experiment.scenario.run_query());
        if let Some(why) = main.and_then(Run::stopped_by) {
            return Headline::new("A fit failed, so the run has stopped.", why);
        }
        let headline = self.main().map_or_else(waiting, |run| (self.experiment.lab.headline)(self, run));
        let failure = self
            .view
            .schedule
            .stopped_by()
            .map(|why| format!("A fit failed, so a figure is incomplete. {why}"));
        let cautions =
            [failure, self.formatter.take_caution(), headline.caution, self.experiment.table_warning()];
        let detail = sentences([Some(headline.detail), self.experiment.metric_note()]).unwrap_or_default();
        Headline { title: headline.title, detail, caution: sentences(cautions) }
    }
}
