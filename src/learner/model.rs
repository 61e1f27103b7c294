//! A learner on a problem at given sizes: what every cross-validation study starts from.

use super::{LEARNERS, Learner, LearnerKind, Sizes, Theory};
use crate::problem::table::Rows;
use crate::problem::{PROBLEMS, Problem, ProblemKind};
use crate::scenario::params::{self, MAX_EXAMPLES};
use crate::scenario::{Input, Reader, choices, either};
use crate::table::Task;

pub struct Model {
    pub learner_kind: &'static LearnerKind,
    pub problem_kind: &'static ProblemKind,
    pub learner: Box<dyn Learner>,
    pub problem: Box<dyn Problem>,
    pub sizes: Sizes,
}

impl Model {
    pub fn read(reader: &mut Reader) -> Self {
        let typed_problem = reader.typed("problem").map(str::to_lowercase);
        let typed_problem = typed_problem.or_else(|| reader.typed("data").map(|_| "table".to_owned()));
        let suits = |kind: &LearnerKind| {
            kind.problems.iter().position(|pair| Some(pair.0) == typed_problem.as_deref())
        };

        let options: Vec<_> = LEARNERS.iter().map(|kind| (kind.name, kind.title)).collect();
        let classes = typed_problem.as_deref() == Some("table") && Rows::asks_for_classes(reader);
        let predicts = |kind: &LearnerKind| !classes || Task::of(kind.name) == Task::Classes;
        let default = LEARNERS.iter().position(|kind| suits(kind).is_some() && predicts(kind)).unwrap_or(0);
        let learner_kind = LEARNERS[reader.choice_or(params::LEARNER, &options, default)];

        let named =
            |name: &str| *PROBLEMS.iter().find(|kind| kind.name == name).expect("a registered problem");
        let options: Vec<_> =
            learner_kind.problems.iter().map(|pair| (pair.0, named(pair.0).title)).collect();
        let index = if typed_problem.is_some() && suits(learner_kind).is_none() {
            let allowed = either(&options.iter().map(|option| option.0).collect::<Vec<_>>());
            let allowed = format!("{allowed} for learner={}", learner_kind.name);
            if reader.typed("problem").is_some() {
                reader.refuse_value(params::PROBLEM, &allowed);
            } else {
                reader.refuse(
                    params::PROBLEM,
                    format!("data needs problem=table, but problem must be {allowed}."),
                );
            }
            reader.record(params::PROBLEM, options[0].0.to_owned(), Input::Choice(choices(&options)), true);
            0
        } else {
            reader.choice_or(params::PROBLEM, &options, suits(learner_kind).unwrap_or(0))
        };
        let (problem_name, read_learner) = learner_kind.problems[index];
        let problem_kind = named(problem_name);

        let k = reader.count(params::K);
        let n = reader.count(params::N.max((MAX_EXAMPLES / k) as f64).because("k·n may be at most 100,000"));
        let sizes = Sizes { k, n };
        let problem = reader.within(params::PROBLEM, problem_kind.read);
        let learner = reader.within(params::LEARNER, |reader| read_learner(reader, &*problem, sizes));
        Self { learner_kind, problem_kind, learner, problem, sizes }
    }

    pub fn theory(&self) -> Theory {
        self.learner.theory(self.sizes)
    }

    /// Nominal nanoseconds to draw and cross-validate one trial.
    pub fn cross_validation_cost(&self) -> f64 {
        self.sizes.total() as f64 * self.problem.draw_cost() + self.learner.cross_validation_cost(self.sizes)
    }

    /// Titled sentences on the learner, the problem and the theory.
    pub fn about(&self) -> Vec<(&'static str, &'static str)> {
        let mut about = vec![
            (self.learner_kind.title, self.learner_kind.does),
            (self.problem_kind.title, self.problem_kind.about),
            ("What theory predicts", self.learner_kind.theory),
        ];
        about.extend(self.problem.credit());
        about
    }
}
