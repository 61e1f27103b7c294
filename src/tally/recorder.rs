//! How a study writes down its trials, and reads their means back by name.

use super::Moments;
use super::moments::{shifted, unit_for};

/// Declares the values that a trial yields together: `record! { Trial { score, truth } }`.
///
/// A study pushes `Trial { score, truth }` to a `Trial::recorder()`, and puts what that finishes with among its
/// tally's groups. `Trial::means(tally)` gives the same fields as means. With one recorder for each scheme or
/// candidate, `Trial::each(tally)` gives theirs in order.
macro_rules! record {
    ($(#[$about:meta])* $vis:vis $name:ident { $($(#[$doc:meta])* $field:ident),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy)]
        $vis struct $name<T = f64> { $($(#[$doc])* pub $field: T),+ }

        #[allow(dead_code)]
        impl $name {
            pub const NAME: &'static str = stringify!($name);
            pub const FIELDS: usize = [$(stringify!($field)),+].len();

            pub fn recorder() -> $crate::tally::Recorder<{ Self::FIELDS }> {
                $crate::tally::Recorder::new(Self::NAME)
            }

            pub fn each(tally: &$crate::tally::Tally) -> impl Iterator<Item = $name<$crate::tally::Measured<'_>>> {
                tally.groups_of(Self::NAME).map(|group| {
                    let [$($field),+] = group.means();
                    $name { $($field),+ }
                })
            }

            pub fn means(tally: &$crate::tally::Tally) -> $name<$crate::tally::Measured<'_>> {
                Self::each(tally).next().expect("the study's own record")
            }
        }

        impl From<$name> for [f64; <$name>::FIELDS] {
            #[inline(always)]
            fn from(record: $name) -> Self {
                [$(record.$field),+]
            }
        }
    };
}
pub(crate) use record;

/// Gathers one block of trials without allocating.
#[derive(Clone)]
pub struct Recorder<const D: usize> {
    record: &'static str,
    count: u64,
    /// The first trial's values. Sums are taken about them, so that a large mean costs no precision.
    origin: [f64; D],
    /// One over the unit in which each value's offsets are counted.
    scale: [f64; D],
    /// The sums of the offsets, of their cubes and of their fourth powers.
    powers: [[f64; D]; 3],
    products: [[f64; D]; D],
    min: [f64; D],
    max: [f64; D],
}

impl<const D: usize> Recorder<D> {
    pub fn new(record: &'static str) -> Self {
        let (zeros, scale) = ([0.0; D], [1.0 / unit_for(0.0); D]);
        let (powers, products) = ([zeros; 3], [zeros; D]);
        Self { record, count: 0, origin: zeros, scale, powers, products, min: zeros, max: zeros }
    }

    #[inline]
    pub fn push(&mut self, values: impl Into<[f64; D]>) {
        let values = values.into();
        let extreme = (0..D)
            .fold(self.count == 0, |any, i| any | (values[i] < self.min[i]) | (values[i] > self.max[i]));
        if extreme {
            self.widen(&values);
        }
        self.count += 1;
        let offsets: [f64; D] = std::array::from_fn(|i| (values[i] - self.origin[i]) * self.scale[i]);
        for i in 0..D {
            let square = offsets[i] * offsets[i];
            self.powers[0][i] += offsets[i];
            self.powers[1][i] += square * offsets[i];
            self.powers[2][i] += square * square;
            for j in 0..i + 1 {
                self.products[i][j] += offsets[i] * offsets[j];
            }
        }
    }

    /// Takes in new extremes, and moves to units that suit them.
    #[cold]
    fn widen(&mut self, values: &[f64; D]) {
        if self.count == 0 {
            (self.origin, self.min, self.max) = (*values, *values, *values);
        }
        for (i, &value) in values.iter().enumerate() {
            (self.min[i], self.max[i]) = (self.min[i].min(value), self.max[i].max(value));
            let scale = 1.0 / unit_for(value - self.origin[i]);
            if scale < self.scale[i] {
                // Nothing has been summed in the first unit, and arithmetic on numbers that small is slow.
                let by = if self.products[i][i] == 0.0 { 1.0 } else { scale / self.scale[i] };
                self.scale[i] = scale;
                self.powers[0][i] *= by;
                self.powers[1][i] *= by * by * by;
                self.powers[2][i] *= by * by * by * by;
                self.products[i].iter_mut().for_each(|product| *product *= by);
                self.products.iter_mut().for_each(|row| row[i] *= by);
            }
        }
    }

    pub fn finish(&self) -> Moments {
        let [sums, cubes, fourths] = &self.powers;
        let (record, min, max) = (self.record.into(), self.min.into(), self.max.into());
        let mut moments = Moments { record, count: self.count, min, max, ..Moments::default() };
        let count = self.count.max(1) as f64;
        for (i, row) in self.products.iter().enumerate() {
            let mean = sums[i] / count;
            let [_, cubes, fourths] = shifted(count, [sums[i], row[i], cubes[i], fourths[i]], -mean);
            moments.mean.push(self.origin[i] + mean / self.scale[i]);
            moments.unit.push(1.0 / self.scale[i]);
            moments.products.extend((0..=i).map(|j| row[j] - mean * sums[j]));
            moments.cubes.push(cubes);
            moments.fourths.push(fourths);
        }
        moments
    }
}
