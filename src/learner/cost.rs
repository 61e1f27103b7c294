//! What work costs, in nominal nanoseconds. Costs size blocks and decide what may run on the main thread, so
//! within a factor of about three is enough.

/// One term of a long sum of products.
pub const PRODUCT: f64 = 0.3;
/// One pass of a short loop: a copy, a count or a comparison.
pub const STEP: f64 = 1.5;
/// A branch that cannot be foreseen, as in a search.
pub const BRANCH: f64 = 4.0;
/// Sorting, for each example.
pub const SORT: f64 = 8.0;
pub const EXPONENTIAL: f64 = 12.0;
/// Setting up a fit, however small.
pub const CALL: f64 = 40.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub preparing: f64,
    pub fitting: f64,
    /// For one example.
    pub predicting: f64,
    /// For a fit's exact error rate, where a problem has a formula for it.
    pub integrating: f64,
}
