//! Putting each dot's name on whichever side of it is free.

use crate::figure::chart::Xy;

/// The room that a name takes: its dot, its centre's pixels from there, and half its width. A dot has no width.
struct Name {
    at: Xy,
    shift: Xy,
    half: f64,
}

/// Each name's pixels from its dot, if it has room. A unit of x is `across` pixels, and the y axis is `span` long.
pub fn offsets(dots: &[(&str, Xy)], across: f64, span: f64) -> Vec<Option<Xy>> {
    let apart = |a: &Name, b: &Name| {
        let sideways = ((a.at[0] - b.at[0]) * across + a.shift[0] - b.shift[0]).abs();
        // The height of the plot is not known here, so they must be clear at the least and the most.
        let [least, most] =
            [150.0, 500.0].map(|height| (b.at[1] - a.at[1]) / span * height + a.shift[1] - b.shift[1]);
        let room = if b.half > 0.0 { 15.0 } else { 9.0 };
        sideways > a.half + b.half + 4.0 || least.min(most) > room || least.max(most) < -room
    };
    let mut taken: Vec<Name> =
        dots.iter().map(|dot| Name { at: dot.1, shift: [0.0; 2], half: 0.0 }).collect();
    let place = |&(text, at): &(&str, Xy)| {
        let half = 3.7 * text.len() as f64;
        let name = |[x, y]: Xy| Name { at, shift: [x + half * x.signum(), y], half };
        let is_free = |offset: &Xy| taken.iter().all(|other| apart(&name(*offset), other));
        let offset = [[8.0, -11.0], [-8.0, 12.0], [8.0, 12.0], [-8.0, -11.0]].into_iter().find(is_free)?;
        taken.push(name(offset));
        Some(offset)
    };
    dots.iter().map(place).collect()
}
