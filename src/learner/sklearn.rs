//! A learner's counterpart in scikit-learn, as Python code with `«key»` for each of its keys.

#[derive(Clone, Copy)]
pub struct Sklearn {
    /// Empty if there is none.
    pub estimator: &'static str,
    /// What stands in for classes, if that is another kind of estimator.
    pub for_classes: Option<&'static str>,
    /// What stands in on a table, whose values often tie, if scikit-learn settles ties in another way.
    pub on_table: Option<&'static str>,
    /// What stands in where `leaves` takes the place of `depth`.
    pub by_leaves: Option<&'static str>,
    /// A key at whose value of 0 the estimator fails, and what stands in there.
    pub at_zero: Option<(&'static str, &'static str)>,
    /// Why its predictions are not the learner's own, as words that can follow its name. Empty if they are.
    pub differs: &'static str,
}

impl Sklearn {
    pub const NONE: Self = Self::new("");

    pub const fn new(estimator: &'static str) -> Self {
        Self { estimator, for_classes: None, on_table: None, by_leaves: None, at_zero: None, differs: "" }
    }
}
