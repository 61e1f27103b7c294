//! The sizes of a trial, which a table limits: m examples in k folds, or k folds of n.

use crate::problem::Problem;
use crate::problem::table::{Rows, Source};
use crate::resample::EqualFolds;
use crate::scenario::params::{DATA, DRAW, K, MAX_EXAMPLES, N};
use crate::scenario::{Param, Reader};
use std::any::Any;

/// The values of `draw`.
pub const DISTINCT: &str = "distinct";
pub const REPLACEMENT: &str = "replacement";
const HALF: &str = "a trial draws at most half of the table, and the other rows give the true error";

/// k, n and, on a table, `draw`. With distinct rows k·n is at most half of the table, and the defaults shrink to fit.
pub fn read_equal_folds(reader: &mut Reader, problem: &mut dyn Problem) -> EqualFolds {
    let is_awaited = is_awaited(problem);
    let mut half = None;
    if let Some(rows) = (problem as &mut dyn Any).downcast_mut::<Rows>() {
        let most = (!is_awaited).then_some(rows.selection.rows / 2);
        rows.with_replacement = reader.within(DATA, |reader| read_draw(reader, most));
        half = most.filter(|_| !rows.with_replacement);
    }
    // A default that the awaited table may shrink must not be written into the link.
    let unsettled = |param: Param, reader: &Reader| Param {
        optional: is_awaited && reader.typed(param.key).is_none(),
        ..param
    };
    let k = reader.count(half.map_or(unsettled(K, reader), |half| at_most(K, half as f64, HALF)));
    let n = reader.count(match half {
        Some(half) => at_most(N, (half / k) as f64, HALF),
        None => unsettled(N, reader).max((MAX_EXAMPLES / k) as f64).because("k·n may be at most 100,000"),
    });
    EqualFolds { k, n }
}

/// Whether rows are drawn with replacement. `most` is half of the table's rows, once they are known. Older links have
/// no `draw`, so without that key the sizes that were asked for decide.
fn read_draw(reader: &mut Reader, most: Option<usize>) -> bool {
    let asked = |param: Param| reader.typed(param.key).map(|_| reader.trial().count(param));
    let examples = match (asked(K), asked(N)) {
        (k, Some(n)) => k.unwrap_or(K.default as usize).saturating_mul(n),
        (k, None) => k.unwrap_or(K.min as usize),
    };
    let options = [(DISTINCT, "Without replacement"), (REPLACEMENT, "With replacement")];
    match most {
        None => {
            let param = Param { optional: reader.typed(DRAW.key).is_none(), ..DRAW };
            reader.choice(param, &options) == 1
        }
        // Two folds of one row need four rows.
        Some(0 | 1) => reader.choice(DRAW, &options[1..]) == 0,
        Some(most) => reader.choice_or(DRAW, &options, usize::from(examples > most)) == 1,
    }
}

/// `param` is `params::M`, with the lab's own default and least. A small table lowers the default.
pub fn read_examples(reader: &mut Reader, param: Param, problem: &dyn Problem) -> usize {
    let Some(rows) = problem.rows().filter(|_| !is_awaited(problem)) else { return reader.count(param) };
    if ((rows / 2) as f64) < param.min {
        let message = format!(
            "data has only {rows} rows to use, and a trial draws m of at least {}, from half of them.",
            param.min
        );
        reader.refuse(DATA, message);
    }
    let most = ((rows / 2) as f64).max(param.min);
    reader.count(at_most(param, most, HALF))
}

/// Another table stands in for a link's file until that is opened, and its limits must not change the link.
pub fn is_awaited(problem: &dyn Problem) -> bool {
    problem.as_kind::<Rows>().is_some_and(|rows| matches!(rows.source, Source::Awaited(_)))
}

/// `param` is `params::K`, likewise.
pub fn read_folds(reader: &mut Reader, param: Param, examples: usize) -> usize {
    reader.count(at_most(param, examples as f64, "there cannot be more folds than the m examples"))
}

fn at_most(param: Param, most: f64, because: &'static str) -> Param {
    param.max(most.min(param.max)).default(param.default.min(most)).because(because)
}
