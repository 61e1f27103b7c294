//! Rows of numbers, and the arithmetic that everything does on them.

use wide::f64x2;

#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    pub cells: &'a [f64],
    pub width: usize,
}

impl<'a> Matrix<'a> {
    #[inline]
    pub fn row(self, index: usize) -> &'a [f64] {
        &self.cells[index * self.width..][..self.width]
    }

    pub fn rows(self) -> std::slice::ChunksExact<'a, f64> {
        self.cells.chunks_exact(self.width)
    }

    pub fn column(self, index: usize) -> impl Iterator<Item = f64> + Clone + 'a {
        self.rows().map(move |row| row[index])
    }

    pub fn gather(self, rows: &[u32], cells: &mut Vec<f64>) {
        cells.clear();
        if self.width == 1 {
            cells.extend(rows.iter().map(|&row| self.cells[row as usize]));
        } else {
            rows.iter().for_each(|&row| cells.extend_from_slice(self.row(row as usize)));
        }
    }
}

/// Two running sums in a fixed order, so that the digits are the same everywhere.
#[inline(always)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_pairs, a_rest), (b_pairs, _)) = (a.as_chunks::<2>(), b[..a.len()].as_chunks::<2>());
    let mut sums = f64x2::ZERO;
    for (&a, &b) in a_pairs.iter().zip(b_pairs) {
        sums += f64x2::from_array(a) * f64x2::from_array(b);
    }
    let sums = sums.to_array();
    sums[0] + sums[1] + a_rest.first().map_or(0.0, |last| last * b[a.len() - 1])
}

/// The same with eight running sums, which is quicker for a long column.
pub fn long_dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_eights, a_rest), (b_eights, b_rest)) = (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>());
    let mut sums = [f64x2::ZERO; 4];
    for (&a, &b) in a_eights.iter().zip(b_eights) {
        let (a, b): ([f64x2; 4], [f64x2; 4]) = (bytemuck::cast(a), bytemuck::cast(b));
        sums = [sums[0] + a[0] * b[0], sums[1] + a[1] * b[1], sums[2] + a[2] * b[2], sums[3] + a[3] * b[3]];
    }
    let sums = ((sums[0] + sums[1]) + (sums[2] + sums[3])).to_array();
    sums[0] + sums[1] + dot(a_rest, b_rest)
}

/// target += factor·source, two at a time. The page's build vectorises no loop by itself.
#[inline(always)]
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    let count = target.len().min(source.len());
    let ((pairs, rest), (sources, last)) =
        (target[..count].as_chunks_mut::<2>(), source[..count].as_chunks());
    for (pair, &source) in pairs.iter_mut().zip(sources) {
        *pair = (f64x2::from_array(*pair) + f64x2::splat(factor) * f64x2::from_array(source)).to_array();
    }
    if let ([target], &[source]) = (rest, last) {
        *target += factor * source;
    }
}

/// NaN if there are none.
#[inline]
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Makes a buffer `len` zeros long.
#[inline(never)]
pub fn zeroed(buffer: &mut Vec<f64>, len: usize) {
    // In the page's build, `resize` writes one at a time and `fill` all at once.
    buffer.resize(len, 0.0);
    buffer.fill(0.0);
}
