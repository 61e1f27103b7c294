//! Sorting by floating-point numbers.

#[inline(never)]
pub fn sort_numbers(numbers: &mut [f64]) {
    numbers.sort_unstable_by(f64::total_cmp);
}

/// These integers are in the order of `f64::total_cmp`.
fn rank(number: f64) -> i64 {
    let bits = number.to_bits() as i64;
    bits ^ (((bits >> 63) as u64) >> 1) as i64
}

/// A stable sort. With cached keys, one copy of the sorting code serves every type of item.
pub fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    items.sort_by_cached_key(|item| rank(key(item)));
}

/// The places of the keys, from that of the least to that of the greatest. Equal keys keep their order.
pub fn order_of(keys: impl Iterator<Item = f64>) -> impl Iterator<Item = usize> {
    let mut keyed: Vec<(i64, u32)> = keys.map(rank).zip(0..).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|pair| pair.1 as usize)
}

/// The place of the least key, the first of equal ones. 0 if there are none.
pub fn argmin(keys: impl Iterator<Item = f64>) -> usize {
    keys.enumerate().min_by_key(|&(_, key)| rank(key)).map_or(0, |least| least.0)
}
