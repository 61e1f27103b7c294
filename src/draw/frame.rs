//! From the units of the data to pixels, and back.

use crate::figure::chart::{Axis, Scale, Xy};
use crate::scenario::grouped;
use crate::tally::{power_of_ten, significant, superscript};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn sized(width: f64, height: f64) -> Self {
        Self { right: width, bottom: height, ..Self::default() }
    }

    pub fn between(a: Xy, b: Xy) -> Self {
        Self { left: a[0].min(b[0]), top: a[1].min(b[1]), right: a[0].max(b[0]), bottom: a[1].max(b[1]) }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Xy {
        [(self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0]
    }

    pub fn holds(&self, [x, y]: Xy) -> bool {
        (self.left - 0.5..=self.right + 0.5).contains(&x) && (self.top - 0.5..=self.bottom + 0.5).contains(&y)
    }

    #[inline(never)]
    pub fn nearest(&self, [x, y]: Xy) -> Xy {
        [x.max(self.left).min(self.right), y.max(self.top).min(self.bottom)]
    }

    /// The least box that holds both.
    #[inline(never)]
    pub fn with(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn corners(&self) -> Vec<Xy> {
        vec![
            [self.left, self.top],
            [self.right, self.top],
            [self.right, self.bottom],
            [self.left, self.bottom],
        ]
    }

    /// The pieces of a line that lie inside. A point that is not finite breaks the line.
    pub fn clip(&self, points: &[Xy]) -> Vec<Vec<Xy>> {
        let mut pieces: Vec<Vec<Xy>> = Vec::new();
        for [from, to] in points.windows(2).filter_map(|pair| self.clip_segment(pair[0], pair[1])) {
            match pieces.last_mut() {
                Some(piece) if piece.last() == Some(&from) => piece.push(to),
                _ => pieces.push(vec![from, to]),
            }
        }
        pieces
    }

    /// An outline pressed inside. It gains a corner wherever it crosses an edge, so that it keeps its slopes.
    pub fn confine(&self, outline: &[Xy]) -> Vec<Xy> {
        let corners = |(&from, &to): (&Xy, &Xy)| {
            let crosses = !self.holds(from) || !self.holds(to);
            [from].into_iter().chain(self.clip_segment(from, to).filter(|_| crosses).into_iter().flatten())
        };
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        edges.flat_map(corners).map(|point| self.nearest(point)).collect()
    }

    fn clip_segment(&self, a: Xy, b: Xy) -> Option<[Xy; 2]> {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (axis, (low, high)) in [(self.left, self.right), (self.top, self.bottom)].into_iter().enumerate()
        {
            let step = Some(b[axis] - a[axis]).filter(|step| step.is_finite())?;
            let [first, second] = [low - 0.5, high + 0.5].map(|edge| (edge - a[axis]) / step);
            (enter, leave) = (enter.max(first.min(second)), leave.min(first.max(second)));
        }
        let at = |share: f64| if share == 1.0 { b } else { [0, 1].map(|i| a[i] + share * (b[i] - a[i])) };
        (enter <= leave).then(|| [at(enter), at(leave)])
    }
}

/// An axis's range. On a logarithmic axis its ends are logarithms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
    pub log: bool,
}

impl Span {
    /// Minus infinity for what a logarithmic axis cannot show.
    pub fn transformed(value: f64, log: bool) -> f64 {
        if log { libm::log10(value.max(0.0)) } else { value }
    }

    #[inline(never)]
    pub fn share(&self, value: f64) -> f64 {
        (Self::transformed(value, self.log) - self.low) / (self.high - self.low)
    }

    fn value_at(&self, share: f64) -> f64 {
        let position = self.low + share * (self.high - self.low);
        if self.log { power_of_ten(position) } else { position }
    }

    /// Up to about `most` labelled ticks.
    pub fn ticks(&self, axis: &Axis, most: f64) -> Vec<(f64, String)> {
        if axis.bare || matches!(axis.scale, Scale::Rows(_)) {
            return Vec::new();
        }
        let inside = |value: &f64| (-1e-9..=1.0 + 1e-9).contains(&self.share(*value));
        let round = |more: u8| -> Vec<f64> {
            self.round_values(most.max(2.0) + f64::from(more)).into_iter().filter(inside).collect()
        };
        // One tick gives no scale.
        let values = match axis.ticks.is_empty() {
            true => (0..4).map(round).find(|values| values.len() > 1).unwrap_or_else(|| round(0)),
            false => axis.ticks.iter().copied().filter(inside).collect(),
        };
        let powers = self.log && values.iter().any(|value| !(1e-4..1e6).contains(value));
        let is_whole = |power: f64| (power - power.round()).abs() < 1e-9;
        let only_powers = values.iter().all(|&value| is_whole(libm::log10(value)));
        let label = |value: f64| match libm::log10(value) {
            _ if !axis.names.is_empty() => axis.names[value as usize].clone(),
            _ if axis.percent => significant(100.0 * value, 4) + "%",
            // Between 0.002 and 0.02, a power of ten would be the odd one out.
            power
                if powers
                    && is_whole(power)
                    && power.abs() > 0.5
                    && (only_powers || !(-3.5..5.5).contains(&power)) =>
            {
                format!("10{}", superscript(power.round() as i32))
            }
            _ if (1e3..1e6).contains(&value.abs()) && value.fract() == 0.0 => {
                format!("{}{}", if value < 0.0 { "−" } else { "" }, grouped(value.abs() as u64))
            }
            _ if (1e-4..1e-3).contains(&value.abs()) && !powers => {
                format!("{value:.7}").trim_end_matches('0').replace('-', "−")
            }
            _ => significant(value, 5),
        };
        values.into_iter().map(|value| (value, label(value))).collect()
    }

    fn round_values(&self, most: f64) -> Vec<f64> {
        let decades = self.high - self.low;
        if self.log && decades > 0.7 {
            let digits: &[f64] = match most / decades {
                3.0.. => &[1.0, 2.0, 5.0],
                2.0.. if decades < 2.5 => &[1.0, 3.0],
                _ => &[1.0],
            };
            let stride = (decades / most).ceil() as i32;
            let powers =
                (self.low.floor() as i32..=self.high.ceil() as i32).filter(|power| power % stride == 0);
            return powers.flat_map(|power| digits.iter().map(move |d| d * power_of_ten(power))).collect();
        }
        let (low, high) = (self.value_at(0.0), self.value_at(1.0));
        let unit = power_of_ten(libm::log10((high - low) / most).floor());
        let steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * unit);
        let step = steps.into_iter().find(|step| (high - low) / step <= most).unwrap_or(10.0 * unit);
        (0..=most as usize + 1).map(|index| ((low / step).floor() + index as f64) * step).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub plot: Rect,
    pub x: Span,
    pub y: Span,
}

impl Frame {
    pub fn across(&self, x: f64) -> f64 {
        self.plot.left + self.x.share(x) * self.plot.width()
    }

    pub fn down(&self, y: f64) -> f64 {
        self.plot.bottom - self.y.share(y) * self.plot.height()
    }

    #[inline(never)]
    pub fn pixel(&self, [x, y]: Xy) -> Xy {
        [self.across(x), self.down(y)]
    }

    /// The data under the nearest pixel of the plot.
    pub fn data(&self, pixel: Xy) -> Xy {
        let ([x, y], plot) = (self.plot.nearest(pixel), &self.plot);
        [self.x.value_at((x - plot.left) / plot.width()), self.y.value_at((plot.bottom - y) / plot.height())]
    }
}
