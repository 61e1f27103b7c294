//! The numbers that the simulations' learners see: a table's rows, prepared over the whole table.

use crate::sample::{Sample, Scale};
use crate::step::Encoder;
use crate::table::{Selection, Table};
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// The last one made, which every job on the same columns shares.
type Made = (Weak<Table>, Selection, bool, Arc<Population>);
static LAST: Mutex<Option<Made>> = Mutex::new(None);

pub struct Population {
    /// An example's `origin` is its own place here.
    pub examples: Sample,
    /// Each example's row in the table.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "only Python's estimators need it"))]
    pub table_rows: Vec<u32>,
    /// Each input's column in the table, and its scale.
    pub sources: Vec<(usize, Scale)>,
    /// The rows of each group, if there are groups.
    pub groups: Vec<Vec<u32>>,
}

impl Population {
    pub fn shared(table: &Arc<Table>, selection: &Selection, standardised_target: bool) -> Arc<Population> {
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|last| {
            (last.0.as_ptr(), &last.1, last.2) != (Arc::as_ptr(table), selection, standardised_target)
        });
        let new = || Arc::new(Population::new(table, selection, standardised_target));
        last.get_or_insert_with(|| (Arc::downgrade(table), selection.clone(), standardised_target, new()))
            .3
            .clone()
    }

    pub fn new(table: &Table, selection: &Selection, standardised_target: bool) -> Population {
        let (mut examples, columns) = selection.cells(table);
        let (is_text, mut inputs) =
            (columns.iter().map(|&at| table.columns[at].is_text()).collect::<Vec<_>>(), Vec::new());
        let table_rows = examples.origin.clone();
        examples.origin = examples.all().rows();
        let encoder = Encoder::learn(examples.inputs(), &examples.origin, &is_text);
        encoder.encode(examples.inputs().rows(), &mut inputs);
        (examples.x, examples.width) = (inputs, encoder.width());
        if standardised_target {
            let scale = Scale::of(&examples.y);
            examples.y.iter_mut().for_each(|y| *y = scale.standardise(*y));
        }
        let mut groups = vec![Vec::new(); examples.groups.iter().max().map_or(0, |&last| last as usize + 1)];
        examples.groups.iter().zip(0..).for_each(|(&group, row)| groups[group as usize].push(row));
        let sources = encoder.sources.iter().map(|&(cell, scale)| (columns[cell], scale)).collect();
        Population { examples, table_rows, sources, groups }
    }
}
