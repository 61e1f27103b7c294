//! One small data set on a curve, which a figure fits as it draws.

use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel, Table, Xy};
use crate::figure::{Context, eased};
use crate::problem::{Domain, Problem, Sampling};
use crate::random::{Purpose, Stream};
use crate::resample::{Scheme, Split, Splits};
use crate::sample::{Indices, Sample};
use crate::scenario::{Query, Reader};
use crate::validate::{Lineup, Role, Validator};

const MOST_EXAMPLES: usize = 200;
/// Nominal nanoseconds. These fits are made on the page's own thread, in every frame.
const SLOWEST_FIT: f64 = 2e5;

pub struct Sketchbook {
    problem: Box<dyn Problem>,
    validator: Validator,
    pub sample: Sample,
    /// Goes on from the sample's examples.
    stream: Stream,
    seed: u64,
}

/// A fit, and how it does on some examples.
pub struct Fit {
    pub curve: Vec<Xy>,
    /// Each example with its prediction.
    pub tested: Vec<(Xy, f64)>,
    pub score: f64,
    pub truth: f64,
}

/// A whole number of the scenario, or the usual one where the scenario has no need of it.
pub fn setting(context: &Context, key: &str, usual: usize) -> usize {
    context.experiment.scenario.number(key).map_or(usual, |value| value as usize)
}

/// The figure, or else a note in its place if the scenario does not suit a sketchbook.
pub fn or_note(figure: Option<Figure>) -> Option<Figure> {
    figure.or_else(|| {
        let message = "This picture needs a small sample from a curve, and a quick ⟦learner⟧.".to_owned();
        let table = Table::new(&["Note"], [vec![message.as_str().into()]]);
        Some(Figure::of(Panel { message: message.clone(), ..Panel::diagram() }, message).with_table(table))
    })
}

impl Sketchbook {
    /// The first data set of the scenario's seed, so that every step of a lesson has the same one.
    pub fn first(context: &Context) -> Option<Self> {
        let experiment = context.experiment;
        Self::open(&experiment.scenario.run_query(), setting(context, "m", 0), experiment.seed, 0)
    }

    pub fn open(query: &Query, size: usize, seed: u64, trial: u64) -> Option<Self> {
        let mut reader = Reader::new(query);
        let lineup = Lineup::read(&mut reader, &[Role::ONLY], Sampling::Distinct);
        if lineup.problem_kind.domain != Domain::Curve || !(4..=MOST_EXAMPLES).contains(&size) {
            return None;
        }
        let problem = lineup.read_problem(&mut reader);
        let scope = lineup.scope(&*problem, size, size / 4);
        let mut validator = lineup.read_validators(&mut reader, &*problem, scope).remove(0);
        if validator.split_cost(size, 0) + validator.truth_cost(&*problem, size) > SLOWEST_FIT {
            return None;
        }
        let (mut sample, mut stream) = (Sample::default(), Stream::new(seed, trial, Purpose::Examples));
        problem.draw(&mut stream, size, &mut sample);
        validator.prepare(&sample, seed, trial);
        reader.scenario.mistakes.is_empty().then_some(Self { problem, validator, sample, stream, seed })
    }

    pub fn fresh(&mut self, count: usize) -> Sample {
        let mut fresh = Sample::default();
        self.problem.draw(&mut self.stream, count, &mut fresh);
        fresh
    }

    /// Puts fresh examples in these rows.
    pub fn redraw(&mut self, rows: &[u32]) {
        let fresh = self.fresh(rows.len());
        rows.iter().enumerate().for_each(|(from, &row)| self.sample.set(row as usize, &fresh, from));
        self.validator.prepare(&self.sample, self.seed, 0);
    }

    pub fn splits(&self, scheme: &dyn Scheme, round: u64) -> Splits {
        let mut splits = Splits::default();
        scheme.split(&self.sample, &mut Stream::new(self.seed, round, Purpose::Splitting), &mut splits);
        splits
    }

    pub fn points(&self, rows: &[u32]) -> Vec<Xy> {
        rows.iter().map(|&row| self.problem.place(&self.sample, row as usize)).collect()
    }

    /// The sum of the split's held-out losses.
    pub fn total_loss(&mut self, split: Split) -> f64 {
        self.validator.score(&self.sample, [split]).map_or(f64::NAN, |losses| losses.iter().sum())
    }

    pub fn fit(&mut self, split: Split) -> Fit {
        let mut test = Sample::default();
        test.gather(&self.sample, split.test);
        self.fit_for(split.train, &test)
    }

    /// Fits every example, and scores the same ones.
    pub fn fit_all(&mut self) -> Fit {
        self.fit_for(Indices::AllBut(&[]), &self.sample.clone())
    }

    pub fn fit_for(&mut self, train: Indices, test: &Sample) -> Fit {
        let Self { problem, validator, sample, .. } = self;
        validator.fit(sample.subset(train)).expect("a built-in learner fits");
        let score = validator.losses_on(test).iter().sum::<f64>() / test.len() as f64;
        let tested = (0..test.len()).map(|row| (problem.place(test, row), validator.predictions[row]));
        let truth = problem.error_rate(&validator.hypothesis, validator.loss);
        Fit { curve: problem.sketch(&validator.hypothesis), tested: tested.collect(), score, truth }
    }

    /// The axes, with these examples in grey and a ring round each group.
    pub fn panel(&self, resting: Indices) -> Panel {
        let stage = self.problem.stage();
        let x = Axis::linear("x").range(stage.x_range.0, stage.x_range.1).ticks(vec![-1.0, 0.0, 1.0]);
        let mut panel = Panel::new(x, Axis::linear("y").range(stage.y_range.0, stage.y_range.1));
        panel.add(
            Mark::dots(self.points(&self.sample.subset(resting).rows()), Ink::Muted).size(3.6).opacity(0.8),
        );
        panel.add(Mark::rings(self.group_centres(), Ink::Bound).size(19.0));
        panel
    }

    fn group_centres(&self) -> Vec<Xy> {
        let Sample { groups, .. } = &self.sample;
        let rows: Vec<u32> = (0..groups.len() as u32).collect();
        let centre = |rows: &[u32]| {
            [0, 1].map(|side| {
                self.points(rows).iter().map(|point| point[side]).sum::<f64>() / rows.len() as f64
            })
        };
        rows.chunk_by(|&a, &b| groups[a as usize] == groups[b as usize]).map(centre).collect()
    }
}

impl Fit {
    /// The curve, and each tested example with a stick for its miss, which grows as `progress` goes to 1.
    pub fn draw(&self, panel: &mut Panel, ink: Ink, progress: f64) {
        panel.marks.insert(0, Mark::line(self.curve.clone(), Ink::Fold).size(2.4));
        let grown = eased(progress, 0.15, 0.55);
        let stick = |&([x, y], prediction): &(Xy, f64)| vec![[x, y], [x, y + grown * (prediction - y)]];
        panel.marks.extend(self.tested.iter().map(|tested| Mark::line(stick(tested), ink).size(1.8)));
        panel.add(Mark::dots(self.tested.iter().map(|tested| tested.0).collect(), ink).size(4.2));
    }
}
