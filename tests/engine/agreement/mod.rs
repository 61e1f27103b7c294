//! Pictures and sentences agree with their numbers, for every preset and at both ends of every slider.
//! The cases come from the registries, so a new lab, learner, slider, preset or figure is covered by itself.

mod captions;
mod cases;
mod one_run;
mod one_trial;

use crate::figure::chart::Figure;
use crate::figure::{Context, FigureKind};
use crate::lab::LABS;
use crate::schedule::View;
use crate::session::Session;
use crate::study::Experiment;
use std::collections::BTreeSet;

/// The trial that pictures show. It is not the first, which a replay could match by accident.
const SHOWN_TRIAL: u64 = 1;
/// Enough for a standard error, but so few that every one is cautioned.
const FEW_TRIALS: u64 = 10;
/// Enough for a sound standard error.
const SOME_TRIALS: u64 = 32;
/// Nominal milliseconds for the main run of a page, and for all its other runs together.
const MAIN_MILLIS: f64 = 3.0;
const OTHER_MILLIS: f64 = 8.0;

/// A page with every figure in sight, whose runs have stopped after some trials.
struct Page {
    session: Session,
    kinds: Vec<FigureKind>,
}

impl Page {
    fn open(scenario: &str, limit: u64) -> Self {
        let mut session = Session::default();
        assert_eq!(session.load(scenario).errors, [], "{scenario}");
        let kinds = session.experiment.figures();
        session.schedule.set_limit(limit);
        session.show(kinds.iter().map(|kind| kind.name.to_owned()).collect(), kinds.len());
        session.show_trial(SHOWN_TRIAL);
        let main = session.experiment.scenario.run_query();
        let (main, mut left) = ([main.to_string(), main.without("trials").to_string()], OTHER_MILLIS);
        // The other runs share a little time. The jobs that do not fit are never answered, as if workers were slow.
        while let Some(job) = session.next_job(0.05) {
            let millis = if main.contains(&job.scenario) { 0.0 } else { job.millis };
            if millis <= left {
                left -= millis;
                session.accept(job.work(&Default::default()).unwrap());
            }
        }
        Self { session, kinds }
    }

    fn view(&self) -> View<'_> {
        View::new(&self.session.schedule)
    }

    fn figure(&self, kind: &FigureKind, phase: f64) -> Option<Figure> {
        kind.figure(&Context { phase, ..Context::new(&self.session.experiment, &self.view()) })
    }
}

/// Adds the name of each figure that could be drawn to `drawn`.
fn faults(case: &Experiment, drawn: &mut BTreeSet<&str>) -> Vec<String> {
    let affords = |trials: u64| trials as f64 * case.study.cost() < 1e6 * MAIN_MILLIS;
    let trials = if affords(FEW_TRIALS) { FEW_TRIALS } else { SHOWN_TRIAL + 1 };
    let mut pages =
        vec![Page::open(&case.scenario.query().with("trials", &trials.to_string()).to_string(), trials)];
    if affords(SOME_TRIALS) {
        pages.push(Page::open(&case.scenario.to_string(), SOME_TRIALS));
    }
    let mut found = one_trial::faults(&pages[0]);
    for page in &pages {
        let figures = page.kinds.iter().filter_map(|kind| {
            let view = page.view();
            let figure = kind.figure(&Context::new(&page.session.experiment, &view))?;
            Some((kind, figure, view.into_requests()))
        });
        for (kind, figure, wants) in figures {
            drawn.insert(kind.name);
            let faults =
                [one_run::faults(page, &figure, &wants), captions::faults(page, kind, &figure)].concat();
            found.extend(faults.iter().map(|fault| format!("{}: {fault}", kind.name)));
        }
        found.extend(captions::headline_faults(page));
    }
    found.iter().map(|fault| format!("{fault}\n    in {}", case.scenario)).collect()
}

#[test]
fn every_preset_and_slider_end_keeps_its_pictures_and_sentences_to_its_numbers() {
    let mut found = Vec::new();
    for lab in LABS {
        let (cases, mut drawn) = (cases::of(lab), BTreeSet::new());
        found.extend(cases.iter().flat_map(|case| faults(case, &mut drawn)));
        let names: BTreeSet<_> = cases.iter().flat_map(|it| it.figures()).map(|it| it.name).collect();
        found.extend(names.difference(&drawn).map(|name| format!("{name} of {} was never drawn", lab.name)));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}
