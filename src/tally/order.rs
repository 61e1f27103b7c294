//! Sorting by floating-point numbers.

pub fn sort_numbers(numbers: &mut [f64]) {
    numbers.sort_unstable_by(f64::total_cmp);
}

/// A stable sort. With cached keys, one copy of the sorting code serves every type of item.
pub fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    // These integers are in the order of `f64::total_cmp`.
    let ordered = |bits: i64| bits ^ (((bits >> 63) as u64) >> 1) as i64;
    items.sort_by_cached_key(|item| ordered(key(item).to_bits() as i64));
}

/// The places of the keys, from that of the least to that of the greatest. Equal keys keep their order.
pub fn order_of(keys: impl Iterator<Item = f64>) -> impl Iterator<Item = usize> {
    let mut keyed: Vec<_> = keys.zip(0..).collect();
    sort_by_number(&mut keyed, |pair| pair.0);
    keyed.into_iter().map(|pair| pair.1)
}
