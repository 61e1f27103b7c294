//! The sizes of the practice labs: m examples, and k folds of them.

use crate::problem::Problem;
use crate::problem::table::{Rows, Source};
use crate::scenario::params::DATA;
use crate::scenario::{Param, Reader};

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
    reader.count(at_most(
        param,
        most,
        "a trial draws at most half of the table, and the rest gives the truth",
    ))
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
