//! The folds and every model's held-out predictions, as a file that `predictions=` can read back.

use super::Leaderboard;
use crate::tally::order_of;
use crate::validate::HeldOut;

/// The columns that open the file. The last is there only if rows are not independent.
pub const PLACES: [&str; 4] = ["row", "repeat", "fold", "group"];

impl Leaderboard {
    /// None until every fit is in. A model that could not be fitted is left out.
    pub fn held_out_csv(&self) -> Option<String> {
        let (protocol, models) =
            (&self.protocol, Vec::from_iter(self.runs.iter().filter(|it| it.failure.is_none())));
        let has_units = protocol.group.or(protocol.order).is_some();
        let places = &PLACES[..3 + usize::from(has_units)];
        let mut names: Vec<String> = places.iter().map(|&name| name.to_owned()).collect();
        for model in models.iter().map(|it| &it.model) {
            names.extend(protocol.classes.is_empty().then(|| model.name.clone()));
            names.extend(protocol.classes.iter().map(|class| format!("{}:{class}", model.name)));
        }
        let target = &protocol.table.columns[protocol.target].name;
        let is_taken = names.iter().any(|name| name.eq_ignore_ascii_case(target));
        names.insert(places.len(), if is_taken { format!("actual {target}") } else { target.clone() });

        let (mut records, outputs) = (vec![names], protocol.classes.len().max(1));
        for repeat in 0..protocol.repeats {
            let held: Vec<_> = models.iter().map(|model| model.repeat(repeat)).collect::<Option<_>>()?;
            let (HeldOut { rows, y, folds, .. }, units) = (&held.first()?.held_out, &held[0].units);
            for at in order_of(rows.iter().map(|&row| f64::from(row))) {
                let fold = folds.partition_point(|fold| fold.end <= at);
                let numbers = [rows[at] as usize, repeat, fold, units[at] as usize];
                let mut record: Vec<String> =
                    numbers[..places.len()].iter().map(|place| (place + 1).to_string()).collect();
                record.push(
                    protocol.classes.get(y[at] as usize).cloned().unwrap_or_else(|| format!("{:?}", y[at])),
                );
                let predictions = held.iter().flat_map(|own| &own.predictions[at * outputs..][..outputs]);
                record.extend(predictions.map(|prediction| format!("{prediction:?}")));
                records.push(record);
            }
        }
        Some(crate::table::csv(records))
    }
}
