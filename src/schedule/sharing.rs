//! Which run gets the next job. Among runs of one priority, the time goes to those whose bands are widest.

use super::Run;
use crate::tally::argmin;

/// No run gets more than this many times its even share, or less than one part in this many. The first stops
/// an estimate that never settles from taking all the time.
const UNEVENNESS: f64 = 4.0;

pub struct Bid {
    priority: f64,
    millis_issued: f64,
    /// In proportion to the time that its first estimate needs for a given relative error, once that is known.
    need: Option<f64>,
}

impl Bid {
    pub fn of(run: &Run, priority: f64) -> Self {
        let first = run.estimates().0.first().and_then(|named| named.estimate.pair());
        let work = run.progress.workload();
        let need = first.map(|(value, se)| work.done * (se / value) * (se / value));
        Self { priority, millis_issued: work.issued, need: need.filter(|need| need.is_normal()) }
    }
}

/// The place of the bid that is furthest behind its share.
pub fn next(bids: &[Bid]) -> Option<usize> {
    let lead = |bid: &Bid| {
        let peers = bids.iter().filter(|peer| peer.priority == bid.priority).filter_map(|peer| peer.need);
        let (count, total) = peers.fold((0.0, 0.0), |(count, total), need| (count + 1.0, total + need));
        let share = bid.need.map_or(1.0, |need| (need * count / total).clamp(1.0 / UNEVENNESS, UNEVENNESS));
        // The constant orders the runs that have not begun.
        (bid.millis_issued / share + 0.1) / bid.priority
    };
    (!bids.is_empty()).then(|| argmin(bids.iter().map(lead)))
}
