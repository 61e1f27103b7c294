//! Arithmetic on finished estimates, whose covariance is not known. Their errors are added outright, which
//! is the most that the true error can be.

use super::Estimate;

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self::new(value, 0.0)
    }

    /// `apply` gives a function's value, and its slope along each argument.
    pub fn combined<const N: usize>(parts: [&Self; N], apply: impl Fn([f64; N]) -> (f64, [f64; N])) -> Self {
        if let Some(missing) = parts.iter().find(|part| part.pair().is_none()) {
            return Self { value: None, ..(*missing).clone() };
        }
        let (value, slopes) = apply(parts.map(|part| part.value.unwrap_or_default()));
        let se: f64 =
            parts.iter().zip(slopes).map(|(part, slope)| slope.abs() * part.se.unwrap_or_default()).sum();
        if !(value + se).is_finite() {
            return Self::undefined("undefined: it needs more trials");
        }
        Self { caution: parts.iter().find_map(|part| part.caution.clone()), ..Self::new(value, se) }
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::combined([self, other], |[a, b]| (a + b, [1.0, 1.0]))
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.scaled(-1.0))
    }

    pub fn over(&self, other: &Self) -> Self {
        Self::combined([self, other], |[a, b]| (a / b, [1.0 / b, a / (b * b)]))
    }

    pub fn weighted_sum(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let used = terms.into_iter().filter(|term| term.0 != 0.0);
        used.fold(Self::exact(0.0), |sum, (weight, term)| sum.plus(&term.scaled(weight)))
    }
}
