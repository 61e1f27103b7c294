//! Arithmetic on finished estimates, whose covariance is not known. Their errors are added outright, which
//! is the most that the true error can be.

use super::Estimate;
use super::estimate::FEW_EVENTS;

impl Estimate {
    /// `apply` gives a function's value, and its slope along each argument.
    #[inline(never)]
    pub fn combined<const N: usize>(parts: [&Self; N], apply: impl Fn([f64; N]) -> (f64, [f64; N])) -> Self {
        let (value, slopes) = apply(parts.map(|part| part.value.unwrap_or_default()));
        if let Some(missing) = parts.iter().find(|part| part.value.is_none()) {
            return (*missing).clone();
        }
        if let Some(errorless) = parts.iter().find(|part| part.se.is_none()) {
            return Self { value: Some(value).filter(|value| value.is_finite()), ..(*errorless).clone() };
        }
        let se: f64 =
            parts.iter().zip(slopes).map(|(part, slope)| slope.abs() * part.se.unwrap_or_default()).sum();
        if !(value + se).is_finite() {
            return Self::unsupported(f64::NAN);
        }
        let gravest = parts.iter().max_by_key(|part| {
            (part.is_withheld(), part.caution.as_ref().map(|caution| caution != FEW_EVENTS))
        });
        Self { caution: gravest.and_then(|part| part.caution.clone()), ..Self::new(value, se) }
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::combined([self, other], |[a, b]| (a + b, [1.0, 1.0]))
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.scaled(-1.0))
    }

    pub fn over(&self, other: &Self) -> Self {
        Self::combined([self, other], |[a, b]| (a / b, [1.0 / b, a / b / b]))
    }

    pub fn weighted_sum(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let used = terms.into_iter().filter(|term| term.0 != 0.0);
        used.fold(Self::exact(0.0), |sum, (weight, term)| sum.plus(&term.scaled(weight)))
    }

    /// The x at which the line through two points reaches `level`. It is straight in log x, unless it starts at 0.
    pub fn crossing([(from, first), (to, second)]: [&(f64, Self); 2], level: f64) -> Self {
        Self::combined([first, second], |[start, end]| {
            let (share, stretch) = ((level - start) / (end - start), libm::log(to / from));
            let x = if *from > 0.0 { from * libm::exp(share * stretch) } else { from + share * (to - from) };
            let along_share = if *from > 0.0 { x * stretch } else { to - from };
            (x, [1.0 - share, share].map(|weight| weight * along_share / (end - start)))
        })
    }

    /// The root of a mean square.
    #[inline(never)]
    pub fn sqrt(&self) -> Self {
        let root = |square: f64| square.max(0.0).sqrt();
        let value = self.value.map(root);
        let se = self.se.zip(value).map(|(se, root)| se / (2.0 * root).max(1e-300));
        Self { value, se, interval: self.interval.map(|ends| ends.map(root)), ..self.clone() }
    }

    #[inline(never)]
    pub fn scaled(&self, factor: f64) -> Self {
        let ends = |[low, high]: [f64; 2]| if factor < 0.0 { [high, low] } else { [low, high] };
        Self {
            value: self.value.map(|value| value * factor),
            se: self.se.map(|se| se * factor.abs()),
            interval: self.interval.map(|interval| ends(interval).map(|end| end * factor)),
            resolution: self.resolution.map(|gap| gap * factor.abs()),
            ..self.clone()
        }
    }
}
