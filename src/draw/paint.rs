//! Items onto a plotters backend, in a theme's colours.

use super::sheet::{Item, Pen};
use super::text::{FAMILY, typeset};
use crate::figure::chart::{Align, Dash, Ink, Xy};
use plotters::element::{Circle, DashedPathElement, Drawable, PathElement, Polygon, Text};
use plotters::prelude::{Color, DrawingBackend, FontDesc, FontStyle, RGBAColor, RGBColor};
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Backends take whole coordinates, so they are given this many to a pixel and scaled back down.
pub const FINE: f64 = 8.0;

/// Every ink but the rule has a contrast of at least 4.5 with its paper.
fn colour(pen: &Pen, dark: bool) -> RGBAColor {
    let themes: [u32; 2] = match pen.ink {
        Ink::Paper => [0xffffff, 0x14171c],
        Ink::Text => [0x1b2028, 0xe8ebf0],
        Ink::Muted => [0x545d6a, 0xa6afbc],
        Ink::Rule => [0xdfe3e8, 0x303640],
        Ink::Fold => [0x0b66b3, 0x62b0f5],
        Ink::Holdout => [0xc05409, 0xf5a05a],
        Ink::Ideal => [0x0b7d5c, 0x4fd0a5],
        Ink::Bound => [0x7c4dbd, 0xbd9af5],
        Ink::Tight => [0xb0307c, 0xf08cc4],
        Ink::Alarm => [0xc42b3a, 0xff8089],
    };
    let [_, red, green, blue] = themes[usize::from(dark)].to_be_bytes();
    RGBColor(red, green, blue).mix((pen.opacity * 100.0).round() / 100.0)
}

pub fn fine([x, y]: Xy) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}

pub struct Surface {
    pub dark: bool,
    /// Undoes a backend's own scaling of type.
    pub type_scale: f64,
    /// The side of a device pixel, if there are any.
    pub pixel: Option<f64>,
}

/// A level or upright line moved onto whole device pixels, where it is sharp, and its width.
fn snapped(points: &[Xy], width: f64, pixel: f64) -> Option<([Xy; 2], f64)> {
    let mut ends = <[Xy; 2]>::try_from(points).ok()?;
    let across = (0..2).find(|&side| ends[0][side] == ends[1][side])?;
    let width = (width / pixel).round().max(1.0) * pixel;
    let middle = ((ends[0][across] - width / 2.0) / pixel).round() * pixel + width / 2.0;
    (ends[0][across], ends[1][across]) = (middle, middle);
    Some((ends, width))
}

/// The lengths of a broken line's dashes and gaps, in fine units.
pub fn dashes(pen: &Pen) -> [f64; 2] {
    let pattern = if pen.dash == Dash::Dashed { [7.0, 5.0] } else { [pen.size.max(1.5), 1.5 + pen.size] };
    pattern.map(|length| length * FINE)
}

pub fn paint<B: DrawingBackend>(
    item: &Item,
    pen: &Pen,
    backend: &mut B,
    &Surface { dark, type_scale, pixel }: &Surface,
) -> Result<(), String> {
    // Elements are handed their pixels directly, since a drawing area would clamp them to the unscaled canvas.
    // None of them looks at the size.
    let (size, colour) = ((0, 0), colour(pen, dark));
    let stroke = |width: f64| colour.stroke_width((width * FINE).round() as u32);
    let drawn = match item {
        Item::Stroke(points) if pen.dash == Dash::Solid => {
            let sharp = pixel.and_then(|pixel| snapped(points, pen.size, pixel));
            let (points, width) =
                sharp.as_ref().map_or((&points[..], pen.size), |(ends, width)| (ends, *width));
            PathElement::<()>::new([], stroke(width)).draw(points.iter().copied().map(fine), backend, size)
        }
        Item::Stroke(points) => {
            let ([on, off], points) =
                (dashes(pen).map(|length| length as i32), points.iter().copied().map(fine));
            DashedPathElement::new([(); 0], on, off, stroke(pen.size)).draw(points, backend, size)
        }
        Item::Fill(points) => {
            Polygon::<()>::new([], colour.filled()).draw(points.iter().copied().map(fine), backend, size)
        }
        Item::Circle { centre, radius, filled } => {
            let circle = Circle::new(
                (),
                (radius * FINE) as i32,
                if *filled { colour.filled() } else { stroke(pen.size) },
            );
            circle.draw([fine(*centre)].into_iter(), backend, size)
        }
        Item::Text { line, extent, align } => {
            let (runs, _) = typeset(line, pen.bold);
            let weight = if pen.bold { FontStyle::Bold } else { FontStyle::Normal };
            runs.iter().enumerate().try_for_each(|(index, run)| {
                // In a wider or narrower font, a subscript should still touch what it follows.
                let align = match index {
                    0 if runs.len() == 1 => *align,
                    0 => Align::Right,
                    _ => Align::Left,
                };
                let x = extent.left + pen.size * (run.start + run.width * f64::from(align as u8) / 2.0);
                let at = fine([x, extent.centre()[1] + pen.size * run.drop]);
                let font = FontDesc::new(FAMILY.into(), pen.size * run.scale * FINE * type_scale, weight);
                let anchor = [HPos::Left, HPos::Center, HPos::Right][align as usize];
                let style = font.color(&colour).pos(Pos::new(anchor, VPos::Center));
                Text::new(run.text.as_str(), (), style).draw([at].into_iter(), backend, size)
            })
        }
    };
    drawn.map_err(|error| error.to_string())
}
