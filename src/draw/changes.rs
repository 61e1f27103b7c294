//! What differs between two frames of an animation, so that only that part is painted again.

use super::Rect;
use super::sheet::{Item, Pen};

pub type Inked = (Item, Pen);

/// A box that holds every pixel that an item can touch.
#[inline(never)]
pub fn reach((item, pen): &Inked) -> Rect {
    let (extent, margin) = match item {
        Item::Stroke(points) | Item::Fill(points) => {
            let boxes = points.iter().map(|&point| Rect::between(point, point));
            (boxes.reduce(Rect::with).unwrap_or_default(), pen.size)
        }
        Item::Circle { centre, radius, .. } => (Rect::between(*centre, *centre), radius + pen.size),
        // The reader's font may be wider than the one that was measured.
        Item::Text { extent, .. } => (Rect { left: f64::MIN, right: f64::MAX, ..*extent }, 0.4 * pen.size),
    };
    extent.grown(margin + 1.0)
}

/// A box outside which the two pictures are the same. None if they are the same everywhere.
pub fn changed(mut old: &[Inked], mut new: &[Inked]) -> Option<Rect> {
    let same = |pair: &(&Inked, &Inked)| pair.0 == pair.1;
    let ending = old.iter().rev().zip(new.iter().rev()).take_while(same).count();
    (old, new) = (&old[..old.len() - ending], &new[..new.len() - ending]);
    let paired = old.len().min(new.len());
    let differing = old.iter().zip(new).filter(|pair| !same(pair)).flat_map(<[&Inked; 2]>::from);
    differing.chain(&old[paired..]).chain(&new[paired..]).map(reach).reduce(Rect::with)
}
