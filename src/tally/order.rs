//! Sorting, compiled once: each further copy of the library's sort would add kilobytes to the page.

#[inline(never)]
pub fn sort_numbers(numbers: &mut [f64]) {
    numbers.sort_unstable_by(f64::total_cmp);
}

#[inline(never)]
fn sort_keyed(keyed: &mut [(f64, usize)]) {
    keyed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
}

/// The places of the keys, from that of the least to that of the greatest. Equal keys keep their order.
pub fn order_of(keys: impl Iterator<Item = f64>) -> impl Iterator<Item = usize> {
    let mut keyed: Vec<_> = keys.zip(0..).collect();
    sort_keyed(&mut keyed);
    keyed.into_iter().map(|pair| pair.1)
}

/// A stable sort.
pub fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    let order: Vec<usize> = order_of(items.iter().map(key)).collect();
    for place in 0..order.len() {
        // An item that stood before `place` has been swapped away, to where its replacement came from.
        let mut from = order[place];
        while from < place {
            from = order[from];
        }
        items.swap(place, from);
    }
}
