//! Standardising a column of numbers.

/// The mean and standard deviation that a column is standardised by.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub mean: f64,
    pub deviation: f64,
}

impl Scale {
    pub const UNIT: Scale = Scale { mean: 0.0, deviation: 1.0 };

    #[inline(never)]
    pub fn of(values: &[f64]) -> Scale {
        let count = values.len() as f64;
        let mean = values[0] + values.iter().map(|value| value - values[0]).sum::<f64>() / count;
        // Dividing by the widest deviation first keeps the squares of tiny numbers from vanishing.
        let widest = values.iter().fold(0.0, |widest: f64, value| widest.max((value - mean).abs()));
        let squares: f64 = values.iter().map(|value| (value - mean) / widest).map(|unit| unit * unit).sum();
        let deviation = widest * (squares / count).sqrt();
        Scale { mean, deviation: if deviation > 0.0 { deviation } else { 1.0 } }
    }

    pub fn standardise(self, value: f64) -> f64 {
        (value - self.mean) / self.deviation
    }

    pub fn restore(self, standardised: f64) -> f64 {
        self.mean + self.deviation * standardised
    }
}
