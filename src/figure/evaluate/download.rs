//! The folds and every contender's held-out predictions, as a file that `predictions=` can read back.

use crate::schedule::View;
use crate::study::Experiment;
use crate::study::evaluate::{Evaluate, HeldOut, fits};

/// None until every fit is in.
pub fn held_out_csv(experiment: &Experiment, view: &View) -> Option<String> {
    let setup = &experiment.study_as::<Evaluate>()?.setup;
    let runs: Vec<_> = view
        .contenders(experiment)
        .into_iter()
        .map(|run| run.filter(|run| run.is_complete()))
        .collect::<Option<_>>()?;
    let mut names = vec!["row".to_owned(), "repeat".to_owned(), "fold".to_owned()];
    names.extend(setup.group.map(|_| "group".to_owned()));
    names.push(setup.table.columns[setup.target].name.clone());
    for contender in &setup.contenders {
        names.extend(setup.classes.is_empty().then(|| contender.name.clone()));
        names.extend(setup.classes.iter().map(|class| format!("{}:{class}", contender.name)));
    }
    let (mut records, classes) = (vec![names], &setup.classes);
    let outputs = classes.len().max(1);
    let mut each: Vec<_> = runs.iter().map(|run| fits(&run.tally().rows)).collect();
    for fit in 0..setup.fits() as usize {
        let held: Vec<HeldOut> = each.iter_mut().map(|fits| HeldOut::of(fits.take(1))).collect();
        for (at, &y) in held[0].y.iter().enumerate() {
            let places = [held[0].rows[at], (fit / setup.k) as f64, (fit % setup.k) as f64]
                .into_iter()
                .chain(setup.group.map(|_| held[0].units[at]));
            let mut record: Vec<String> = places.map(|place| (place + 1.0).to_string()).collect();
            record.push(classes.get(y as usize).cloned().unwrap_or_else(|| format!("{y:?}")));
            record.extend(
                held.iter()
                    .flat_map(|own| &own.said[at * outputs..][..outputs])
                    .map(|said| format!("{said:?}")),
            );
            records.push(record);
        }
    }
    Some(crate::table::csv(records))
}
