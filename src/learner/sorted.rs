//! Examples in order of one input. A sample is sorted once, and each training set is filtered out of it.

use crate::sample::{Sample, Subset};
use crate::tally::order_of;

/// With more values than this in one bucket, they are too uneven for buckets to pay.
const FULLEST_BUCKET: u32 = 32;

#[derive(Default)]
pub struct Sorter {
    starts: Vec<u32>,
}

impl Sorter {
    /// Appends the places of the values, from the least's on. Equal ones keep their order. Evenly spread values
    /// take linear time: they are dealt into buckets, and the order is mended within them.
    pub fn order(&mut self, values: &[f64], order: &mut Vec<u32>) {
        let widen = |(low, high): (f64, f64), &x: &f64| {
            (if x < low { x } else { low }, if x > high { x } else { high })
        };
        let ((low, high), buckets) = (values.iter().fold((f64::MAX, f64::MIN), widen), 4 * values.len());
        let scale = buckets as f64 / (high - low);
        let bucket = |x: f64| (((x - low) * scale) as u32 as usize).min(buckets - 1);
        self.starts.resize(buckets, 0);
        self.starts.fill(0);
        values.iter().for_each(|&x| self.starts[bucket(x)] += 1);
        let (first, mut placed, mut fullest) = (order.len(), 0, 0);
        for start in &mut self.starts {
            (*start, placed, fullest) = (placed, placed + *start, fullest.max(*start));
        }
        order.resize(first + values.len(), 0);
        let order = &mut order[first..];
        for (index, &x) in values.iter().enumerate() {
            let start = &mut self.starts[bucket(x)];
            order[*start as usize] = index as u32;
            *start += 1;
        }
        let value = |index: u32| values[index as usize];
        if fullest > FULLEST_BUCKET && !order.is_sorted_by(|&a, &b| value(a) <= value(b)) {
            order
                .iter_mut()
                .zip(order_of(values.iter().copied()))
                .for_each(|(slot, index)| *slot = index as u32);
        }
        for mut place in 1..order.len() {
            while place > 0 && value(order[place - 1]) > value(order[place]) {
                order.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}

#[derive(Default)]
pub struct Sorted {
    pub x: Vec<f64>,
    pub y: Vec<f64>,
}

/// A sample with one input.
#[derive(Default)]
pub struct SortedSample {
    pub all: Sorted,
    /// Where each stood in the sample.
    pub origin: Vec<u32>,
    sorter: Sorter,
    copies: Vec<u32>,
    some: Sorted,
}

impl SortedSample {
    pub fn sort(&mut self, sample: &Sample) {
        self.origin.clear();
        self.sorter.order(&sample.x, &mut self.origin);
        for (sorted, values) in [(&mut self.all.x, &sample.x), (&mut self.all.y, &sample.y)] {
            sorted.clear();
            sorted.extend(self.origin.iter().map(|&index| values[index as usize]));
        }
    }

    pub fn select(&mut self, train: Subset) -> &Sorted {
        train.count(&mut self.copies);
        let Self { all, origin, copies, some, .. } = self;
        some.filter(all, 0..origin.len(), train.len(), |place| copies[origin[place] as usize] as usize);
        some
    }
}

impl Sorted {
    /// Becomes so many copies of each of these places of `all`, which add up to `count`.
    #[inline]
    pub fn filter(
        &mut self,
        all: &Sorted,
        places: std::ops::Range<usize>,
        count: usize,
        copies: impl Fn(usize) -> usize,
    ) {
        self.x.resize(count + 1, 0.0);
        self.y.resize(count + 1, 0.0);
        let mut kept = 0;
        // Writing every example once and advancing past only some needs no branch.
        for place in places {
            let (example, copies) = ((all.x[place], all.y[place]), copies(place));
            (self.x[kept], self.y[kept]) = example;
            (1..copies).for_each(|copy| (self.x[kept + copy], self.y[kept + copy]) = example);
            kept += copies;
        }
        self.x.truncate(count);
        self.y.truncate(count);
    }
}
