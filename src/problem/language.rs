//! One of `words` sentences, the wth with probability proportional to 1/w. Every sentence is labelled 1.

use super::{Domain, Gap, Hypothesis, LABELS, Problem, ProblemKind, Stage};
use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params;

pub static KIND: ProblemKind = ProblemKind {
    name: "language",
    title: "Language (sentences)",
    about: "Each example is a valid sentence. A few sentences are common and most are rare.",
    domain: Domain::Language,
    independent: true,
    keys: |form, _| Box::new(Language::new(form.count(params::WORDS.group(crate::scenario::Group::Main)))),
};

pub struct Language {
    /// The probability of each sentence. An example's input is its index here.
    pub chances: Vec<f64>,
    cumulative: Vec<f64>,
}

impl Language {
    fn new(words: usize) -> Self {
        let total: f64 = (1..=words).map(|rank| 1.0 / rank as f64).sum();
        let chances: Vec<f64> = (1..=words).map(|rank| 1.0 / (rank as f64 * total)).collect();
        let running = |sum: &mut f64, chance: &f64| {
            *sum += chance;
            Some(*sum)
        };
        Self { cumulative: chances[..words - 1].iter().scan(0.0, running).collect(), chances }
    }

    fn losses<'a>(&'a self, hypothesis: &'a Hypothesis) -> impl Iterator<Item = f64> + 'a {
        (0..self.chances.len()).map(|word| 1.0 - hypothesis.at(&[word as f64]))
    }
}

impl Problem for Language {
    fn levels(&self) -> usize {
        self.chances.len()
    }

    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        sample.resize(count, 1);
        sample.y.fill(1.0);
        sample.classes = 2;
        for x in &mut sample.x {
            let draw = stream.uniform();
            *x = self.cumulative.partition_point(|&below| below < draw) as f64;
        }
    }

    fn draw_cost(&self) -> f64 {
        12.0
    }

    fn classes(&self) -> usize {
        2
    }

    fn error_rate(&self, hypothesis: &Hypothesis, _: Loss) -> f64 {
        self.losses(hypothesis).zip(&self.chances).map(|(loss, chance)| loss * chance).sum()
    }

    fn gap(&self, a: &Hypothesis, b: &Hypothesis, _: Loss) -> Option<Gap> {
        let mut gap = Gap::default();
        for ((a, b), &chance) in self.losses(a).zip(self.losses(b)).zip(&self.chances) {
            gap.add(chance, a - b);
        }
        Some(gap)
    }

    fn stage(&self) -> Stage {
        Stage {
            x_label: "sentence, commonest first".into(),
            y_label: "accepted".into(),
            x_range: (0.5, self.chances.len() as f64 + 0.5),
            y_range: LABELS,
            truth: Vec::new(),
        }
    }

    fn place(&self, sample: &Sample, index: usize) -> [f64; 2] {
        [sample.x[index] + 1.0, sample.y[index]]
    }

    fn relocate(&self, example: &mut Sample, to: [f64; 2]) {
        example.x[0] = to[0].round().clamp(1.0, self.chances.len() as f64) - 1.0;
    }

    fn sketch(&self, hypothesis: &Hypothesis) -> Vec<[f64; 2]> {
        let mut steps = super::Steps::default();
        steps.start(hypothesis.at(&[0.0]));
        for word in 1..self.chances.len() {
            steps.step(word as f64 + 0.5, hypothesis.at(&[word as f64]));
        }
        steps.outline(self.stage().x_range)
    }
}
