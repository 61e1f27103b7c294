//! The folds and every contender's held-out predictions, as a file that `predictions=` can read back.

use crate::lab::evaluate::{DOWNLOAD_PLACES, Evaluate, HeldOut, fits};
use crate::schedule::View;
use crate::study::Experiment;
use crate::tally::order_of;

/// None until every fit is in.
pub fn held_out_csv(experiment: &Experiment, view: &View) -> Option<String> {
    let setup = &experiment.study_as::<Evaluate>()?.setup;
    let runs: Vec<_> = view
        .contenders(experiment)
        .into_iter()
        .map(|run| run.filter(|run| run.is_complete()))
        .collect::<Option<_>>()?;
    let has_units = setup.group.or(setup.order).is_some();
    let places = &DOWNLOAD_PLACES[..3 + usize::from(has_units)];
    let mut names: Vec<String> = places.iter().map(|&name| name.to_owned()).collect();
    for contender in &setup.contenders {
        names.extend(setup.classes.is_empty().then(|| contender.name.clone()));
        names.extend(setup.classes.iter().map(|class| format!("{}:{class}", contender.name)));
    }
    let target = &setup.table.columns[setup.target].name;
    let is_taken = names.iter().any(|name| name.eq_ignore_ascii_case(target));
    names.insert(places.len(), if is_taken { format!("actual {target}") } else { target.clone() });

    let (mut records, outputs) = (vec![names], setup.classes.len().max(1));
    let mut each: Vec<_> = runs.iter().map(|run| fits(&run.tally().rows)).collect();
    for repeat in 0..setup.repeats {
        let held: Vec<HeldOut> = each.iter_mut().map(|fits| HeldOut::of(fits.take(setup.k))).collect();
        let HeldOut { rows, units, y, folds, .. } = &held[0];
        for at in order_of(rows.iter().copied()) {
            let fold = folds.partition_point(|fold| fold.end <= at);
            let numbers = [rows[at], repeat as f64, fold as f64, units[at]];
            let mut record: Vec<String> =
                numbers[..places.len()].iter().map(|place| (place + 1.0).to_string()).collect();
            record.push(setup.classes.get(y[at] as usize).cloned().unwrap_or_else(|| format!("{:?}", y[at])));
            let predictions = held.iter().flat_map(|own| &own.said[at * outputs..][..outputs]);
            record.extend(predictions.map(|prediction| format!("{prediction:?}")));
            records.push(record);
        }
    }
    Some(crate::table::csv(records))
}
