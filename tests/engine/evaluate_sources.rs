//! Generated tables whose source is known, so that the true score of any fit can be measured on new rows.

use crate::random::Stream;
use crate::sample::Sample;

pub const FEATURES: usize = 5;
/// The share of the variance of each feature, and of the noise, that a group has in common.
const SHARED: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Gaussian,
    /// The exponential of a Gaussian target with this deviation.
    LogNormal(f64),
    /// Student's noise, with these degrees of freedom.
    Student(usize),
    /// A Gaussian target, cut into classes at these numbers of deviations.
    Classes(&'static [f64]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rows {
    Independent,
    Groups(usize),
    /// In time order. The noise has this correlation with the row before.
    Series(f64),
    /// In time order, with a random walk added whose steps have this deviation.
    Walk(f64),
    /// In time order. The target rises by this much from the first row to the last.
    Drift(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub count: usize,
    pub rows: Rows,
    pub target: Target,
    /// The weight of the first feature, against noise of deviation 1.
    pub signal: f64,
}

/// What one row of a series passes to the next.
#[derive(Clone, Copy, Default)]
struct State {
    noise: f64,
    level: f64,
}

fn normal(stream: &mut Stream) -> f64 {
    (-2.0 * libm::log(stream.uniform())).sqrt() * libm::cos(std::f64::consts::TAU * stream.uniform())
}

impl Source {
    pub fn classes(self) -> usize {
        if let Target::Classes(cuts) = self.target { cuts.len() + 1 } else { 0 }
    }

    /// The keys that say what its file holds.
    pub fn keys(self) -> String {
        let role = match self.rows {
            Rows::Independent => "omit",
            Rows::Groups(_) => "group",
            _ => "order",
        };
        let task = ["numbers", "", "classes&positive=1", "classes"][self.classes()];
        format!("{role}=who&task={task}")
    }

    /// A table, and `fresh` new rows. In time order those are many continuations, each a tenth as long as the table.
    pub fn draw(self, fresh: usize, stream: &mut Stream) -> [Sample; 2] {
        let [mut table, mut new] =
            [0; 2].map(|_| Sample { width: FEATURES, classes: self.classes(), ..Sample::default() });
        let start = State { noise: normal(stream), level: 0.0 };
        let group_size = if let Rows::Groups(size) = self.rows { size } else { 1 };
        let end = self.add(self.count, group_size, start, stream, &mut table);
        table.groups = (0..self.count).map(|row| (row / group_size) as u32).collect();
        while new.len() < fresh {
            self.add(self.count / 10, 1, end, stream, &mut new);
        }
        [table, new]
    }

    fn add(
        self,
        count: usize,
        group_size: usize,
        mut state: State,
        stream: &mut Stream,
        sample: &mut Sample,
    ) -> State {
        let mut common = [0.0; FEATURES + 1];
        for row in 0..count {
            if group_size > 1 && row % group_size == 0 {
                common = common.map(|_| SHARED.sqrt() * normal(stream));
            }
            let own = if group_size > 1 { (1.0 - SHARED).sqrt() } else { 1.0 };
            let [x @ .., mut noise] = common.map(|part| part + own * normal(stream));
            match self.rows {
                Rows::Series(memory) => noise = memory * state.noise + (1.0 - memory * memory).sqrt() * noise,
                Rows::Walk(step) => state.level += step * normal(stream),
                Rows::Drift(rise) => state.level += rise / self.count as f64,
                _ => {}
            }
            state.noise = noise;
            if let Target::Student(freedom) = self.target {
                noise /= ((0..freedom).map(|_| normal(stream).powi(2)).sum::<f64>() / freedom as f64).sqrt();
            }
            let y = self.signal * x[0] + noise + state.level;
            let standard = y / self.signal.hypot(1.0);
            sample.x.extend(x);
            sample.y.push(match self.target {
                Target::LogNormal(deviation) => libm::exp(deviation * standard),
                Target::Classes(cuts) => cuts.iter().filter(|&&cut| standard > cut).count() as f64,
                _ => y,
            });
        }
        state
    }
}

/// As a file. Its column `who` numbers the groups, or the rows.
pub fn csv(sample: &Sample) -> String {
    let line = |row: usize| {
        let cells: String = sample.input(row).iter().map(|x| format!("{x},")).collect();
        format!("{},{cells}{}\n", sample.groups[row], sample.y[row])
    };
    (0..sample.len()).fold("who,a,b,c,d,e,y\n".to_owned(), |text, row| text + &line(row))
}
