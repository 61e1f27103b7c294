//! Ways to split a sample, one file each. They give index sets, and know nothing of learners.

mod blocked;
mod bootstrap;
mod equal_folds;
mod forward;
mod grouped;
mod holdout;
mod kfold;
mod splits;
mod stratified;
mod training;

pub use blocked::Blocked;
pub use bootstrap::Bootstrap;
pub use equal_folds::EqualFolds;
pub use forward::Forward;
pub use grouped::Grouped;
pub use holdout::Holdout;
pub use kfold::KFold;
pub use splits::{Split, Splits};
pub use stratified::Stratified;
pub use training::Training;

use crate::random::Stream;
use crate::sample::Sample;

pub trait Scheme {
    /// Replaces `splits` with one round, in which no example is held out twice. Call it again to repeat.
    /// It looks only at the sample's size, labels and groups.
    fn split(&self, sample: &Sample, stream: &mut Stream, splits: &mut Splits);
}
