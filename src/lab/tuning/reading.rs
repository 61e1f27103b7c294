//! The tuning lab's keys.

use super::Tuning;
use crate::learner::{LEARNERS, LearnerKind, Scope, ridge};
use crate::metric::Loss;
use crate::problem::{Domain, Sampling, curve};
use crate::resample::KFold;
use crate::scenario::params::{self, DEGREE, INNER, LAMBDA, LEARNER, METRIC, NOISE, PROBLEM, TUNE, VALUES};
use crate::scenario::{Group, Input, Param, Query, Reader, either, plain};
use crate::study::{Simulation, sizes};
use crate::validate::{Candidates, Grid, Lineup, Role, Tuned, Validator};

/// The other labs' curve is quiet and their ridge is tame, so that no candidate would overfit.
const CURVE_DEFAULTS: [(&str, &str); 3] = [(NOISE.key, "0.5"), (LAMBDA.key, "0.01"), (DEGREE.key, "12")];
/// With smaller ones, a few wild picks decide every mean.
const CURVE_PENALTIES: [f64; 8] = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 3.0];
/// Two folds, each of which can be split in two again.
const FEWEST_EXAMPLES: f64 = 4.0;
/// Further controls go under More.
const MOST_IN_SIGHT: usize = 5;

fn is_tunable(kind: &LearnerKind) -> bool {
    let scope =
        Scope { domain: kind.domains[0], width: 1, classes: 2, examples: 9, distinct: 9, training: 9 };
    !Grid::tunable(kind, scope, &Query::default()).is_empty()
}

/// Only a learner with a numeric parameter will do, and only such learners are on the menu.
fn read_lineup(reader: &mut Reader) -> Lineup {
    let names: Vec<&str> = LEARNERS.iter().filter(|kind| is_tunable(kind)).map(|kind| kind.name).collect();
    let read = |reader: &mut Reader| Lineup::read(reader, &[Role::ONLY], Sampling::Distinct);
    let mut query = reader.query().clone();
    for param in [LEARNER, PROBLEM] {
        let name = read(&mut Reader::with_supplied(&query, &reader.supplied)).learners[0].1.name;
        if names.contains(&name) {
            break;
        } else if query.get(param.key).is_some() {
            let why = format!("since tune needs a numeric setting and {name} has none");
            let allowed = if param.key == LEARNER.key {
                either(&names)
            } else {
                "one that another learner fits".into()
            };
            reader.refuse(param, format!("{} must be {allowed}, {why}.", param.key));
            query = query.without(param.key);
        }
    }
    let lineup = reader.with_query(&query, read);
    for entry in reader.scenario.entries.iter_mut().filter(|entry| entry.param.key == LEARNER.key) {
        if let Input::Choice(choices) = &mut entry.input {
            choices.retain(|choice| names.contains(&choice.value.as_str()));
        }
    }
    lineup
}

pub fn read(reader: &mut Reader) -> Box<dyn Simulation> {
    let lineup = read_lineup(reader);
    let is_ridge = lineup.learners[0].1.name == ridge::KIND.name;
    let defaults = match lineup.problem_kind.name == curve::KIND.name {
        true => &CURVE_DEFAULTS[..if is_ridge { 3 } else { 1 }],
        false => &[],
    };
    Box::new(reader.with_defaults(defaults, |reader| read_rest(reader, lineup)))
}

fn read_tuned(reader: &mut Reader, kind: &LearnerKind, tunable: &[Param]) -> Grid {
    let options: Vec<_> = tunable.iter().map(|param| (param.key, param.label)).collect();
    let mistakes = reader.scenario.mistakes.len();
    let index = reader.within(LEARNER, |reader| reader.choice(TUNE.group(Group::Main), &options));
    let is_lacking = reader.scenario.mistakes.len() > mistakes;
    let list =
        VALUES.group(Group::Main).described(VALUES.label, "The candidates, with commas. 0..12 is a range.");
    if is_lacking {
        reader.scenario.mistakes[mistakes].message +=
            &format!(" Here learner={} has no other numeric setting.", kind.name);
    }
    // Values that were meant for a parameter that the learner lacks are no use.
    let query = if is_lacking { Query::default() } else { reader.query().clone() };
    reader.with_query(&query, |reader| reader.within(TUNE, |reader| Grid::read(reader, list, tunable[index])))
}

fn read_rest(reader: &mut Reader, lineup: Lineup) -> Tuning {
    let (kind, first) = (lineup.learners[0].1, reader.scenario.entries.len());
    let problem = lineup.read_problem(reader);
    let usual = if problem.rows().is_some() { 60.0 } else { 30.0 };
    let examples =
        params::M.default(usual).min(FEWEST_EXAMPLES).because("nested folds split the examples twice");
    let m = sizes::read_examples(reader, examples, &*problem);
    let k = sizes::read_folds(reader, params::K.group(Group::More), m);
    let part = m - m.div_ceil(k);
    let inner = INNER.max(part as f64).because("an outer fold leaves no more examples than that to train on");
    let inner = reader.count(inner.default(inner.default.min(inner.max)));
    let scope = lineup.scope(&*problem, m, part - part.div_ceil(inner));

    let before = reader.scenario.entries.len();
    let mut tunable = Grid::tunable(kind, scope, reader.query());
    for param in tunable.iter_mut().filter(|param| param.key == LAMBDA.key && scope.domain == Domain::Curve) {
        param.candidates = &CURVE_PENALTIES;
    }
    let grid = read_tuned(reader, kind, &tunable);
    // What is tuned stands next to the learner.
    let (tuned, added) = (grid.param.key, reader.scenario.entries.len() - before);
    reader.scenario.entries[first..].rotate_right(added);

    let mut loss = lineup.read_validators(reader, &*problem, scope)[0].loss;
    reader.scenario.entries.retain(|entry| entry.param.key != tuned);
    reader.scenario.mistakes.retain(|mistake| mistake.key != tuned);
    let keys = reader.scenario.query_of(|entry| entry.owner == Some(LEARNER.key));
    // A loss that moved with the tuned value would let the widest tube win by decree.
    let tube = |value: f64| {
        let learner = (kind.read)(&mut Reader::new(&keys.clone().with(tuned, &plain(value))), scope);
        if let Some(Loss::Insensitive(width)) = learner.own_loss() { width } else { 0.0 }
    };
    let has_metric = reader.scenario.entry(METRIC.key).is_some_and(|entry| entry.spelt);
    if !has_metric && tube(grid.param.min) != tube(grid.param.max) {
        loss = scope.usual_loss();
    }
    let in_sight = reader.scenario.entries.iter_mut().filter(|entry| entry.param.group == Group::Main);
    in_sight.skip(MOST_IN_SIGHT).for_each(|entry| entry.param.group = Group::More);
    let own = grid.clone();
    let build = move |index| Validator::new(kind, own.learner(index, kind, scope, &keys), loss);
    let tuned =
        Tuned::new(Candidates::new(grid.values.len(), scope, build), Box::new(KFold { k: inner }), inner);
    Tuning { lineup, problem, grid, tuned, m, k, inner, trial: Default::default() }
}
