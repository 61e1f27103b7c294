//! The keys of a scenario's learners, and of the problem that they share. A lab declares its sizes in between.

use super::Metrics;
use crate::learner::{Algorithm, LEARNERS, LearnerKind, LearnerSpec, Scope, Trait};
use crate::metric::Loss;
use crate::problem::table::{self, Rows};
use crate::problem::{Domain, Needs, PROBLEMS, Problem, ProblemKind, Sampling};
use crate::sample::Task;
use crate::scenario::params::{DATA, INPUTS, LEARNER, PROBLEM};
use crate::scenario::{Form, either, in_sentence, must_be, option_named};
use crate::table::MOST_CELLS;
use crate::validate::{Validator, incremental};
use std::ops::Range;

/// A learner's place in a scenario.
#[derive(Clone, Copy)]
pub struct Role {
    /// Stands before its keys, as "a." does in `a.lambda`.
    pub prefix: &'static str,
    /// The default, wherever it suits the problem.
    pub preferred: &'static LearnerKind,
    /// Only a learner with a numeric hyperparameter is offered.
    pub is_tuned: bool,
}

impl Role {
    pub const ONLY: Role = Role { prefix: "", preferred: LEARNERS[0], is_tuned: false };

    fn offered(&self, form: &Form, sampling: Sampling) -> Vec<Algorithm> {
        let has_hyperparameter = |algorithm: &Algorithm| {
            let scope = Scope::new(algorithm.domains()[0], 1, 2, 9, 9);
            LearnerSpec::check(form.blank_draft(), algorithm, scope).1.numbers().next().is_some()
        };
        // A link may name one of the papers' learners for any role, and the other role may then need it too.
        let is_named = |it: &Algorithm| {
            let mut named = form.query().pairs.iter().filter(|pair| pair.0.ends_with(LEARNER.key));
            named.any(|pair| it.name().eq_ignore_ascii_case(&pair.1))
        };
        let is_in_place =
            |it: &Algorithm| sampling == Sampling::Independent || !it.has(Trait::ForPapers) || is_named(it);
        form.supplied
            .algorithms()
            .filter(|it| is_in_place(it) && (!self.is_tuned || has_hyperparameter(it)))
            .collect()
    }
}

pub struct SimulationSetup {
    /// One for each role.
    pub learners: Vec<Algorithm>,
    prefixes: Vec<&'static str>,
    pub problem_kind: &'static ProblemKind,
}

/// The problems that all these learners can fit, in the first one's order.
fn shared_problems(learners: &[&Algorithm], sampling: Sampling) -> Vec<&'static ProblemKind> {
    let Some(task) = shared_task(learners) else { return Vec::new() };
    let is_shared = |&&domain: &&Domain| learners.iter().all(|learner| learner.suits(domain, task));
    let in_domain = |&domain: &Domain| PROBLEMS.iter().copied().filter(move |kind| kind.domain == domain);
    let problems = learners[0].domains().iter().filter(is_shared).flat_map(in_domain);
    problems.filter(|kind| kind.independent || sampling != Sampling::Independent).collect()
}

fn shared_task(learners: &[&Algorithm]) -> Option<Task> {
    learners.iter().try_fold(Task::Either, |task, learner| task.and(learner.predicts()))
}

fn titles(learners: &[Algorithm]) -> String {
    learners.iter().map(|it| in_sentence(it.title())).collect::<Vec<_>>().join(" and ")
}

/// The problem that the query asks for, by name or by naming a table.
pub fn asked_problem(form: &Form) -> Option<&'static ProblemKind> {
    let typed = form.typed(PROBLEM.key).or(form.typed(DATA.key).map(|_| table::KIND.name))?;
    PROBLEMS.iter().copied().find(|kind| kind.name.eq_ignore_ascii_case(typed))
}

/// `learner`, for each role. The learners come before the problem in a link, so their defaults look ahead to it.
fn choose_learners(form: &mut Form, roles: &[Role], sampling: Sampling) -> Vec<Algorithm> {
    let domain = asked_problem(form).map(|kind| kind.domain);
    let is_on_classes = domain == Some(Domain::Table) && Rows::asks_for_classes(form, sampling);
    let task = if is_on_classes { Task::Classes } else { Task::Either };
    let typed =
        |role: &Role| form.supplied.algorithm(form.typed(&format!("{}{}", role.prefix, LEARNER.key))?);
    let typed: Vec<Option<Algorithm>> = roles.iter().map(typed).collect();

    let mut chosen: Vec<Algorithm> = Vec::new();
    for (place, role) in roles.iter().enumerate() {
        let (offered, later) = (role.offered(form, sampling), typed[place + 1..].iter().flatten());
        let goes_with = |others: &[Algorithm], it: &Algorithm| {
            !shared_problems(&others.iter().chain([it]).collect::<Vec<_>>(), sampling).is_empty()
        };
        // In order of importance. A default differs from the other learners if it can.
        let faults = |it: &Algorithm| {
            let is_preferred = it.name() == role.preferred.name;
            let mut others = chosen.iter().chain(later.clone().filter(|_| !is_preferred));
            [
                !goes_with(&chosen, it),
                !later.clone().all(|other| goes_with(std::slice::from_ref(other), it)),
                domain.is_some_and(|domain| !it.suits(domain, task)),
                others.any(|other| other.name() == it.name()),
                !is_preferred,
            ]
        };
        let default = (0..offered.len()).min_by_key(|&index| faults(&offered[index])).unwrap_or(0);
        let options: Vec<_> = offered.iter().map(|it| (it.name(), it.title())).collect();
        let find = |typed: &str| {
            let index = option_named(&options, typed)?;
            if goes_with(&chosen, &offered[index]) {
                return Ok(index);
            }
            let names: Vec<_> =
                offered.iter().filter(|it| goes_with(&chosen, it)).map(Algorithm::name).collect();
            Err(must_be(
                &format!("{}, which can use the same “Problem” as {}", either(&names), titles(&chosen)),
                typed,
            ))
        };
        let index = form.prefixed(role.prefix, |form| form.choice_by(LEARNER, &options, default, find));
        chosen.push(offered[index].clone());
    }
    chosen
}

impl SimulationSetup {
    /// The learners' names, the problem's name and the problem's own keys.
    pub fn keys(form: &mut Form, roles: &[Role], sampling: Sampling) -> (Self, Box<dyn Problem>) {
        let learners = choose_learners(form, roles, sampling);
        let all: Vec<&Algorithm> = learners.iter().collect();
        let (problems, asked_by) = (shared_problems(&all, sampling), titles(&learners));
        let options: Vec<_> = problems.iter().map(|kind| (kind.name, kind.title)).collect();
        let names = || either(&problems.iter().map(|kind| kind.name).collect::<Vec<_>>());
        let find = |typed: &str| {
            option_named(&options, typed).map_err(|_| must_be(&format!("{} for {asked_by}", names()), typed))
        };
        let is_implied = form.typed(PROBLEM.key).is_none() && form.typed(DATA.key).is_some();
        let implied = is_implied.then(|| find(table::KIND.name)).and_then(|found| {
            found.map_err(|why| form.refuse(PROBLEM.key, &format!("{why}, so it cannot use a table"))).ok()
        });
        let problem_kind = problems[form.choice_by(PROBLEM, &options, implied.unwrap_or(0), find)];

        let task = shared_task(&all).unwrap_or(Task::Either);
        let standardised_target = all.iter().any(|learner| learner.has(Trait::NeedsStandardTarget));
        let has_unknown_form = all.iter().any(|learner| learner.built_in().is_none());
        let needs = Needs { sampling, task, standardised_target, has_unknown_form, asked_by };
        let problem = form.within(PROBLEM.key, |form| (problem_kind.keys)(form, &needs));
        (Self { learners, prefixes: roles.iter().map(|role| role.prefix).collect(), problem_kind }, problem)
    }

    /// For samples of `examples`, of which every fit sees at least `training`. A table may be too wide for them.
    pub fn scope(&self, form: &mut Form, problem: &dyn Problem, examples: usize, training: usize) -> Scope {
        let width = problem.width();
        if examples * width > MOST_CELLS {
            let why = "and a trial can hold at most 20 million numbers. Use fewer examples";
            form.refuse(DATA.key, &format!("has {width} inputs, {why}"));
        }
        let scope = Scope::new(self.problem_kind.domain, width, problem.classes(), examples, training);
        Scope {
            distinct: problem.rows().unwrap_or(examples).min(examples),
            levels: problem.levels(),
            deviation: problem.loss_scale().sqrt(),
            ..scope
        }
    }

    /// Each learner's own keys, and then `metric`.
    pub fn scoring_keys(
        &self,
        form: &mut Form,
        problem: &dyn Problem,
        scope: Scope,
        metrics: Metrics,
    ) -> Scoring {
        let has_halves = self.learners.len() > 1 && scope.domain == Domain::Linear;
        let spec = |(algorithm, &prefix): (&Algorithm, &&'static str)| {
            form.prefixed(prefix, |form| {
                let inputs = has_halves.then(|| inputs_key(form, scope.width)).flatten();
                let scope = Scope { width: inputs.as_ref().map_or(scope.width, Range::len), ..scope };
                let draft = form.within(&form.full_key(LEARNER.key), |form| form.draft());
                let (spec, keys) = LearnerSpec::check(draft, algorithm, scope);
                form.merge(keys);
                LearnerSpec { inputs, ..spec }
            })
        };
        let specs = self.learners.iter().zip(&self.prefixes).map(spec).collect();
        Scoring { specs, metric: metrics.keys(form, problem) }
    }

    /// Titled sentences on the learners and the problem.
    pub fn about(&self, problem: &dyn Problem) -> Vec<(&str, &str)> {
        let mut about: Vec<_> = self.learners.iter().map(|it| (it.title(), it.does())).collect();
        about.dedup();
        about.push((self.problem_kind.title, problem.about().unwrap_or(self.problem_kind.about)));
        about.extend(problem.credit());
        about
    }
}

/// The learners, and the loss that the scenario asks for, if it does.
pub struct Scoring {
    pub specs: Vec<LearnerSpec>,
    pub metric: Option<Loss>,
}

impl Scoring {
    /// One for each learner. Several share one loss, so that they can be compared.
    pub fn build(&self, problem: &dyn Problem) -> Vec<Validator> {
        let validator = |spec: &LearnerSpec| {
            let learner = spec.build();
            let own = learner.own_loss().filter(|_| self.specs.len() == 1);
            let loss = self.metric.or(own).unwrap_or(spec.scope.usual_loss());
            let incremental = incremental::pick(&*learner, problem, loss);
            Validator { incremental, ..Validator::new(spec.algorithm.clone(), learner, loss) }
        };
        self.specs.iter().map(validator).collect()
    }
}

/// The inputs that a learner is shown, if those are not all.
fn inputs_key(form: &mut Form, width: usize) -> Option<Range<usize>> {
    let options = [("all", "All"), ("first", "First half"), ("second", "Second half")];
    let ranges = [0..width, 0..width / 2, width / 2..width];
    let find = |typed: &str| match option_named(&options, typed)? {
        index if ranges[index].is_empty() => Err(must_be(
            "“all” or “second”, because with only one input the first half of the inputs is empty",
            typed,
        )),
        index => Ok(index),
    };
    let index = form.within(PROBLEM.key, |form| form.choice_by(INPUTS, &options, 0, find));
    Some(ranges[index].clone()).filter(|inputs| inputs.len() < width)
}
