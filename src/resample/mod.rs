//! Ways to split a sample, one file each and one row in [`SCHEMES`]. They give index sets, and know nothing of learners.

mod b632;
mod b632_plus;
pub mod blocked;
pub mod bootstrap;
mod choice;
mod equal_folds;
mod folding;
mod forward;
mod grouped;
mod holdout;
mod kfold;
mod kind;
mod leave_one_out;
mod panel;
mod parts;
mod repeated;
mod splits;
mod stratified;
mod subsample;
pub mod training;

pub use choice::{choose_schemes, scheme_keys};
pub use equal_folds::EqualFolds;
pub use folding::Folding;
pub use forward::Forward;
pub use grouped::Grouped;
pub use holdout::Holdout;
pub use kfold::KFold;
pub use kind::{Key, Losses, Plan, SchemeKind, SchemeScope};
pub use panel::PanelFolds;
pub use parts::{Part, RowLabels};
pub use splits::{Split, Splits};
pub use stratified::Stratified;
pub use training::KIND as TRAINING;

use crate::random::Stream;
use crate::sample::Sample;

pub const SCHEMES: &[&SchemeKind] = &[
    &training::KIND,
    &holdout::KIND,
    &kfold::KIND,
    &repeated::KIND,
    &stratified::KIND,
    &leave_one_out::KIND,
    &subsample::KIND,
    &bootstrap::KIND,
    &b632::KIND,
    &b632_plus::KIND,
    &grouped::KIND,
    &blocked::KIND,
    &forward::KIND,
];

pub trait Scheme {
    /// Replaces `splits` with one round, in which no example is held out twice. Call it again to repeat.
    /// It looks only at the sample's size, labels and groups.
    fn split(&self, sample: &Sample, stream: &mut Stream, splits: &mut Splits);

    /// False if every round gives the same splits.
    fn is_random(&self) -> bool {
        true
    }
}
