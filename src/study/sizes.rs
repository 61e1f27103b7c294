//! The sizes of the practice labs: m examples, and k folds of them.

use crate::problem::Problem;
use crate::scenario::{Param, Reader};

/// `param` is `params::M`, with the lab's own default and least. A small table lowers the default.
pub fn read_examples(reader: &mut Reader, param: Param, problem: &dyn Problem) -> usize {
    let Some(rows) = problem.rows() else { return reader.count(param) };
    let most = ((rows / 2) as f64).max(param.min);
    reader.count(at_most(
        param,
        most,
        "a trial draws at most half of the table, and the rest gives the truth",
    ))
}

/// `param` is `params::K`, likewise.
pub fn read_folds(reader: &mut Reader, param: Param, examples: usize) -> usize {
    reader.count(at_most(param, examples as f64, "there cannot be more folds than the m examples"))
}

fn at_most(param: Param, most: f64, because: &'static str) -> Param {
    param.max(most.min(param.max)).default(param.default.min(most)).because(because)
}
