//! Reads a scenario's learners and the problem that they share. A lab reads its own sizes between the steps.

use super::{Validator, incremental};
use crate::learner::{LEARNERS, LearnerKind, Partial, Scope, Trait};
use crate::metric::{Loss, Metric};
use crate::problem::table::{self, Rows};
use crate::problem::{Domain, Needs, PROBLEMS, Problem, ProblemKind, Sampling};
use crate::sample::Task;
use crate::scenario::{Input, Reader, choices, either, params};
use crate::table::MOST_CELLS;

/// A learner's place in a scenario.
#[derive(Clone, Copy)]
pub struct Role {
    /// Stands before its keys, as "a." does in `a.lambda`.
    pub prefix: &'static str,
    /// The default, wherever it suits the problem.
    pub preferred: &'static LearnerKind,
}

impl Role {
    pub const ONLY: Role = Role { prefix: "", preferred: LEARNERS[0] };
}

pub struct Lineup {
    /// Each with its role's prefix.
    pub learners: Vec<(&'static str, &'static LearnerKind)>,
    pub problem_kind: &'static ProblemKind,
    needs: Needs,
}

/// The problems that all these learners can fit, in the first one's order.
fn shared_problems(learners: &[(&str, &LearnerKind)], sampling: Sampling) -> Vec<&'static ProblemKind> {
    let task = learners.iter().try_fold(Task::Either, |task, learner| task.and(learner.1.predicts));
    let is_shared = |domain: &&Domain| {
        task.is_some() && learners.iter().all(|learner| learner.1.domains.contains(domain))
    };
    let in_domain = |&domain: &Domain| PROBLEMS.iter().copied().filter(move |kind| kind.domain == domain);
    let problems = learners[0].1.domains.iter().filter(is_shared).flat_map(in_domain);
    problems.filter(|kind| kind.independent || sampling != Sampling::Independent).collect()
}

impl Lineup {
    pub fn read(reader: &mut Reader, roles: &[Role], sampling: Sampling) -> Self {
        let typed =
            reader.typed(params::PROBLEM.key).or(reader.typed(params::DATA.key).map(|_| table::KIND.name));
        let asked =
            PROBLEMS.iter().find(|kind| typed.is_some_and(|typed| kind.name.eq_ignore_ascii_case(typed)));
        let on_classes = asked.is_some_and(|kind| kind.domain == Domain::Table)
            && Rows::asks_for_classes(reader, sampling);
        let task = if on_classes { Task::Classes } else { Task::Either };
        let options: Vec<_> = LEARNERS.iter().map(|kind| (kind.name, kind.title)).collect();

        let chosen = |role: &Role| {
            let typed = reader.typed(&format!("{}{}", role.prefix, params::LEARNER.key))?;
            LEARNERS.iter().copied().find(|kind| kind.name.eq_ignore_ascii_case(typed))
        };
        let chosen: Vec<_> = roles.iter().map(chosen).collect();

        let mut learners: Vec<(_, &LearnerKind)> = Vec::new();
        for (place, role) in roles.iter().enumerate() {
            let shares =
                |kind| !shared_problems(&[&learners[..], &[("", kind)]].concat(), sampling).is_empty();
            let suits = |kind: &'static LearnerKind| {
                asked.is_none_or(|asked| kind.suits(asked.domain, task)) && shares(kind)
            };
            // A default also suits the learners that were chosen after it and, if it can, is none of the others.
            let later = || chosen[place + 1..].iter().flatten().copied();
            let goes_with_later =
                |kind| later().all(|it| !shared_problems(&[("", kind), ("", it)], sampling).is_empty());
            let is_new = |kind: &LearnerKind| {
                let is_chosen_later =
                    kind.name != role.preferred.name && later().any(|it| it.name == kind.name);
                !is_chosen_later && learners.iter().all(|it| it.1.name != kind.name)
            };
            let candidates = || [role.preferred].into_iter().chain(LEARNERS.iter().copied());
            let default = (candidates().find(|&kind| suits(kind) && goes_with_later(kind) && is_new(kind)))
                .or_else(|| candidates().find(|&kind| suits(kind) && goes_with_later(kind)))
                .or_else(|| candidates().find(|&kind| shares(kind) && goes_with_later(kind)))
                .unwrap_or(role.preferred);
            let default = options.iter().position(|option| option.0 == default.name).unwrap_or(0);
            let kind = reader.prefixed(role.prefix, |reader| {
                let typed = reader.typed(params::LEARNER.key).unwrap_or_default();
                if LEARNERS.iter().any(|&kind| kind.name.eq_ignore_ascii_case(typed) && !shares(kind)) {
                    let names: Vec<_> =
                        LEARNERS.iter().filter(|&&kind| shares(kind)).map(|kind| kind.name).collect();
                    let allowed =
                        format!("{}, which share a problem with {}", either(&names), named(&learners));
                    reader.refuse_value(params::LEARNER, &allowed);
                    reader.record(
                        params::LEARNER,
                        options[default].0.to_owned(),
                        Input::Choice(choices(&options)),
                        true,
                    );
                    return LEARNERS[default];
                }
                LEARNERS[reader.choice_or(params::LEARNER, &options, default)]
            });
            learners.push((role.prefix, kind));
        }

        let (problems, asked_by) = (shared_problems(&learners, sampling), named(&learners));
        let options: Vec<_> = problems.iter().map(|kind| (kind.name, kind.title)).collect();
        let index = problems.iter().position(|kind| asked.is_some_and(|asked| asked.name == kind.name));
        if typed.is_some() && index.is_none() {
            let allowed = format!(
                "{} for {asked_by}",
                either(&options.iter().map(|option| option.0).collect::<Vec<_>>())
            );
            match reader.typed(params::PROBLEM.key) {
                Some(_) => reader.refuse_value(params::PROBLEM, &allowed),
                None => reader.refuse(
                    params::PROBLEM,
                    format!("data needs problem=table, but problem must be {allowed}."),
                ),
            }
        }
        let problem_kind = problems[index.unwrap_or(0)];
        reader.record(params::PROBLEM, problem_kind.name.to_owned(), Input::Choice(choices(&options)), true);

        let task =
            learners.iter().fold(Task::Either, |task, learner| task.and(learner.1.predicts).unwrap_or(task));
        let standardised_target = learners.iter().any(|learner| learner.1.has(Trait::NeedsStandardTarget));
        Self { learners, problem_kind, needs: Needs { sampling, task, standardised_target, asked_by } }
    }

    pub fn read_problem(&self, reader: &mut Reader) -> Box<dyn Problem> {
        reader.within(params::PROBLEM, |reader| (self.problem_kind.read)(reader, &self.needs))
    }

    /// For samples of `examples`, of which every fit sees at least `training`.
    pub fn scope(&self, problem: &dyn Problem, examples: usize, training: usize) -> Scope {
        let (domain, distinct) = (self.problem_kind.domain, problem.rows().unwrap_or(examples).min(examples));
        Scope { domain, width: problem.width(), classes: problem.classes(), examples, distinct, training }
    }

    /// One for each role. Several share one loss, so that they can be compared.
    pub fn read_validators(
        &self,
        reader: &mut Reader,
        problem: &dyn Problem,
        scope: Scope,
    ) -> Vec<Validator> {
        if scope.examples * scope.width > MOST_CELLS {
            let message = format!(
                "data has {} inputs, and a trial may hold 20 million numbers: take fewer examples.",
                scope.width
            );
            reader.refuse(params::DATA, message);
        }
        let read = |&(prefix, kind): &(&'static str, &LearnerKind)| {
            reader.prefixed(prefix, |reader| {
                if self.learners.len() > 1 && scope.domain == Domain::Linear {
                    return reader.within(params::PROBLEM, |reader| Partial::read(reader, kind, scope));
                }
                reader.within(params::LEARNER, |reader| (kind.read)(reader, scope))
            })
        };
        let learners: Vec<_> = self.learners.iter().map(read).collect();
        let own = learners[0].own_loss().filter(|_| learners.len() == 1);
        let loss = read_metric(reader, scope).or(own).unwrap_or(scope.usual_loss());
        let validator = |(learner, &(_, kind))| {
            let mut validator = Validator::new(kind, learner, loss);
            validator.incremental = incremental::pick(&*validator.learner, problem, loss);
            validator
        };
        learners.into_iter().zip(&self.learners).map(validator).collect()
    }

    /// Titled sentences on the learners and the problem.
    pub fn about(&self, problem: &dyn Problem) -> Vec<(&'static str, &'static str)> {
        let mut about: Vec<_> =
            self.learners.iter().map(|learner| (learner.1.title, learner.1.does)).collect();
        about.dedup();
        about.push((self.problem_kind.title, problem.about().unwrap_or(self.problem_kind.about)));
        about.extend(problem.credit());
        about
    }
}

fn named(learners: &[(&str, &LearnerKind)]) -> String {
    learners
        .iter()
        .map(|(prefix, kind)| format!("{prefix}learner={}", kind.name))
        .collect::<Vec<_>>()
        .join(" and ")
}

/// Only on a table is the true value of any loss known, as a sum over its rows.
fn read_metric(reader: &mut Reader, scope: Scope) -> Option<Loss> {
    if scope.domain != Domain::Table {
        return None;
    }
    let metrics: Vec<_> =
        Metric::suiting(Task::of(scope.classes)).filter(|metric| metric.loss(None).is_additive()).collect();
    let mut options = vec![("own", "The learner’s own")];
    options.extend(metrics.iter().map(|metric| (metric.name, metric.title)));
    let index = reader.within(params::TARGET, |reader| reader.choice(params::METRIC.optional(), &options));
    Some(metrics[index.checked_sub(1)?].loss(None))
}
