//! A figure takes the present scenario's numbers from the run that the headline uses.

use super::Page;
use crate::figure::Context;
use crate::figure::chart::{Figure, Ink, Mark, Shape};
use crate::resample::TRAINING;
use crate::schedule::{Run, RunRequest};
use crate::tally::Estimate;

/// Whether the run holds this estimate, but for a constant factor such as 1/k.
fn comes_from(run: &Run, estimate: &Estimate) -> bool {
    let Some((value, se)) = estimate.pair().filter(|pair| pair.1 > 0.0) else { return true };
    let mut own = run.estimates().0.iter().filter_map(|named| named.estimate.pair());
    own.any(|own| own.1 > 0.0 && (own.0 * se - value * own.1).abs() <= 1e-9 * (value * own.1).abs())
}

pub fn faults(page: &Page, figure: &Figure, wants: &[RunRequest]) -> Vec<String> {
    let (view, mut found) = (page.view(), Vec::new());
    let main = Context::new(&page.session.experiment, &view).main().expect("a run with trials");
    let settings = |run: &Run| run.experiment.scenario.run_query().without("trials").to_string();
    for (want, run) in wants.iter().filter_map(|want| Some((want, page.session.schedule.run(want)?))) {
        // A lesson's histograms keep a second main run, and take only the range of an axis from it.
        if settings(run) == settings(main) && *want != RunRequest::main(&run.experiment.scenario.run_query())
        {
            found.push("the present scenario is run a second time".to_owned());
        }
    }
    for (_, panel) in &figure.panels {
        let present = |mark: &Mark| match mark.shape {
            Shape::Upright(x) if mark.ink == Ink::Rule => Some(x),
            _ => None,
        };
        let Some(here) = panel.marks.iter().find_map(present) else { continue };
        // The learning curve shows the training error even where the scenario does not measure it.
        let lacks_training = !page.session.experiment.scenario.text("schemes").contains(TRAINING.name);
        for mark in panel.marks.iter().filter(|mark| !(lacks_training && mark.label == TRAINING.title)) {
            let Shape::Curve(points) = &mark.shape else { continue };
            let is_measured = points.iter().any(|point| point.1.pair().is_some_and(|pair| pair.1 > 0.0));
            match points.iter().find(|point| point.0 == here) {
                Some(point) if comes_from(main, &point.1) => {}
                None if !is_measured => {}
                _ => found.push(format!("at the present setting, “{}” is not the main run's", mark.name())),
            }
        }
    }
    found
}
