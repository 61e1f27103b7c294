//! The models that are ranked: learners, columns of predictions, and a baseline.

use super::Setup;
use super::given::Given;
use crate::learner::{LEARNERS, Learner, LearnerKind, Scope, Trait};
use crate::problem::Domain;
use crate::sample::Task;
use crate::scenario::{Group, Param, Query, Reader, params, plain};
use crate::table::Selection;
use crate::validate::Grid;

/// What the baseline is called when it predicts numbers.
const MEAN: &str = "mean";
const NONE: &str = "none";
const BEST: (&str, &str) = ("best", "The best model");
/// Down to what suits the largest table.
const PENALTIES: [f64; 9] = [1e-5, 1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 1.0, 10.0];

pub struct Contender {
    /// Its value of `learner`.
    pub name: String,
    pub title: String,
    pub model: Model,
    /// The learner's own keys, such as `lambda`.
    pub keys: Query,
    pub tuning: Option<Tuning>,
}

pub enum Model {
    Learner(&'static LearnerKind, Scope),
    Given(Given),
}

/// A key whose value is picked inside each training set, by `inner` folds of the same kind as the outer ones.
pub struct Tuning {
    /// The simplest first.
    pub values: Vec<f64>,
    pub inner: usize,
    /// What the key allows.
    pub param: Param,
}

impl Contender {
    pub fn is_given(&self) -> bool {
        matches!(self.model, Model::Given(_))
    }

    pub fn has(&self, wanted: Trait) -> bool {
        matches!(self.model, Model::Learner(kind, _) if kind.has(wanted))
    }

    pub fn is_baseline(&self) -> bool {
        self.has(Trait::Baseline)
    }

    pub fn learns(&self) -> bool {
        !self.is_given() && !self.is_baseline()
    }

    pub fn names_classes_only(&self) -> bool {
        matches!(self.model, Model::Given(Given::Classes(..)))
    }

    pub fn in_words(&self) -> String {
        match self.model {
            Model::Given(_) => self.title.clone(),
            _ if self.is_baseline() => "the baseline".to_owned(),
            _ => in_sentence(&self.title),
        }
    }

    pub fn kind(&self) -> Option<&'static LearnerKind> {
        if let Model::Learner(kind, _) = self.model { Some(kind) } else { None }
    }

    pub fn grids(&self) -> &[Tuning] {
        self.tuning.as_slice()
    }
}

pub fn build(kind: &LearnerKind, scope: Scope, keys: &Query) -> Box<dyn Learner> {
    (kind.read)(&mut Reader::new(keys), scope)
}

/// "Error rate" loses its capital, but AUC and F1 keep theirs.
pub fn in_sentence(title: &str) -> String {
    let is_word = title.chars().nth(1).is_some_and(char::is_lowercase);
    if is_word { title[..1].to_lowercase() + &title[1..] } else { title.to_owned() }
}

/// What the target must hold for this value of `learner`. With her own predictions, it may name a column.
pub fn task_of(learner: &str, has_predictions: bool) -> Task {
    match LEARNERS.iter().find(|kind| kind.name.eq_ignore_ascii_case(learner)) {
        _ if has_predictions => Task::Either,
        _ if learner.eq_ignore_ascii_case(MEAN) => Task::Numbers,
        kind => kind.map_or(Task::Either, |kind| kind.predicts),
    }
}

/// The chosen one first.
pub fn read(
    reader: &mut Reader,
    setup: &Setup,
    selection: &Selection,
    given: Vec<(String, Given)>,
) -> Vec<Contender> {
    let new = |name: &str, title: &str, model| Contender {
        name: name.into(),
        title: title.into(),
        model,
        keys: Query::default(),
        tuning: None,
    };
    let supplied =
        |(name, given): (String, Given)| new(&name, &crate::table::quoted(&name), Model::Given(given));
    let mut all: Vec<Contender> = given.into_iter().map(supplied).collect();
    let (given, classes) = (all.len(), setup.classes.len());
    let scope = Scope {
        domain: Domain::Table,
        width: selection.inputs.max(1),
        classes,
        examples: setup.rows,
        distinct: setup.rows,
        training: setup.training(),
    };
    for &kind in LEARNERS.iter().filter(|kind| kind.domains.contains(&Domain::Table)) {
        let model = Model::Learner(kind, scope);
        if kind.has(Trait::Baseline) {
            // Her own column may have the baseline's usual name.
            let usual = if classes == 0 { MEAN } else { kind.name };
            let name = if all.iter().any(|it| it.name == usual) { "baseline" } else { usual };
            all.push(new(
                name,
                if classes == 0 { "Baseline: the mean" } else { "Baseline: majority" },
                model,
            ));
        } else if kind.suits(Domain::Table, Task::of(classes))
            && !setup.features.is_empty()
            && all.iter().all(|it| it.name != kind.name)
        {
            all.push(new(kind.name, kind.title, model));
        }
    }
    let options: Vec<_> = all.iter().map(|it| (it.name.as_str(), it.title.as_str())).collect();
    let chosen = reader.choice(
        params::LEARNER
            .described(
                "Model to tune",
                "The model that “Tune” applies to. A saved Result lists all of its scores.",
            )
            .group(Group::More),
        &options,
    );
    let rivals = read_rivals(reader, &all, given == 0);
    let mut ranked: Vec<Contender> = Vec::new();
    for (at, contender) in all.into_iter().enumerate() {
        if at == chosen {
            ranked.insert(0, contender);
        } else if !contender.learns() || rivals.contains(&contender.name) {
            ranked.push(contender);
        }
    }
    for (at, contender) in ranked.iter_mut().enumerate() {
        if let Model::Learner(kind, scope) = contender.model {
            contender.keys = read_keys(reader, kind, scope);
            if at == 0 {
                contender.tuning = read_tuning(reader, setup, kind, scope, &contender.keys);
                if contender.tuning.is_some() {
                    contender.title = format!("Tuned {}", contender.in_words());
                }
            }
        }
    }
    ranked
}

/// A `learner` that is typed without `detail` is the one that its user wants to see.
pub fn read_detail(reader: &mut Reader, ranked: &[Contender]) -> Option<usize> {
    let mut options: Vec<_> = ranked.iter().map(|it| (it.name.as_str(), it.title.as_str())).collect();
    // A column of predictions may itself be called "best".
    let is_taken = options.iter().any(|it| it.0.eq_ignore_ascii_case(BEST.0));
    options.insert(0, (if is_taken { BEST.1 } else { BEST.0 }, BEST.1));
    let default = usize::from(reader.typed(params::LEARNER.key).is_some());
    reader.choice_or(params::DETAIL, &options, default).checked_sub(1)
}

/// The other labs' defaults suit their tiny samples. These suit a real table.
fn defaults(scope: Scope) -> Query {
    // The penalty is added to the mean loss, so it must weaken as rows are added. This is scikit-learn's C = 1.
    let lambda = (0.5 / scope.examples as f64).min(0.01);
    let lambda = format!("{lambda:.0e}").parse().unwrap_or(lambda);
    let values = [(params::LAMBDA, lambda), (params::T, scope.training.min(5) as f64), (params::DEPTH, 5.0)];
    Query { pairs: values.iter().map(|(param, value)| (param.key.to_owned(), plain(*value))).collect() }
}

fn read_rivals(reader: &mut Reader, all: &[Contender], by_default: bool) -> Vec<String> {
    let options: Vec<_> =
        all.iter().filter(|it| it.learns()).map(|it| (it.name.as_str(), it.title.as_str())).collect();
    // The baseline is always ranked, and a list may have been made for another target.
    let is_moot = |word: &str| {
        let is = |name: &str| name.eq_ignore_ascii_case(word);
        (is(NONE)
            || is(MEAN)
            || LEARNERS.iter().any(|kind| is(kind.name) && kind.domains.contains(&Domain::Table)))
            && !options.iter().any(|it| is(it.0))
    };
    let listed: Vec<&str> = match reader.typed(params::LEARNERS.key) {
        Some(typed) => typed.split([',', ';', ' ']).filter(|word| !is_moot(word)).collect(),
        None => options.iter().map(|option| option.0).filter(|_| by_default).collect(),
    };
    let query = Query::from_pairs([(params::LEARNERS.key, listed.join(",").as_str())]);
    let param = params::LEARNERS.group(if options.is_empty() { Group::Hidden } else { Group::More });
    let chosen = reader
        .with_query(&query, |reader| reader.within(params::TARGET, |reader| reader.set(param, &options, "")));
    chosen.into_iter().map(|at| options[at].0.to_owned()).collect()
}

/// Learners share their keys. A rival keeps its default where a value was meant for an earlier one, and does not suit it.
fn read_keys(reader: &mut Reader, kind: &LearnerKind, scope: Scope) -> Query {
    let defaults = defaults(scope);
    let mut typed = reader.query().clone();
    loop {
        let query = Query { pairs: [&defaults.pairs[..], &typed.pairs].concat() };
        let mut own = Reader::new(&query);
        (kind.read)(&mut own, scope);
        let mut own = own.scenario;
        let is_taken = |key: &str| reader.scenario.entry(key).is_some();
        if let Some(mistake) =
            own.mistakes.iter().find(|mistake| is_taken(mistake.key) && typed.get(mistake.key).is_some())
        {
            reader
                .scenario
                .notices
                .push(format!("{} keeps its default {}, since {}", kind.title, mistake.key, mistake.message));
            typed = typed.without(mistake.key);
            continue;
        }
        let keys = own.query_of(|_| true);
        own.entries.retain(|entry| !is_taken(entry.param.key));
        own.entries.iter_mut().for_each(|entry| {
            entry.param.group = Group::More;
            // The default penalty depends on the rows, so another target or table starts with its own.
            entry.owner =
                entry.owner.or((entry.param.key == params::LAMBDA.key).then_some(params::TARGET.key));
        });
        reader.scenario.entries.extend(own.entries);
        reader.scenario.mistakes.extend(own.mistakes);
        return keys;
    }
}

fn read_tuning(
    reader: &mut Reader,
    setup: &Setup,
    kind: &LearnerKind,
    scope: Scope,
    keys: &Query,
) -> Option<Tuning> {
    let tunable = Grid::tunable(kind, scope, keys);
    let options: Vec<_> =
        [(NONE, "Nothing")].into_iter().chain(tunable.iter().map(|param| (param.key, param.label))).collect();
    let help = "Picks this setting afresh inside each training set, which gives the nested score.";
    let tune = params::TUNE.described("Tune", help).optional().group(if tunable.is_empty() {
        Group::Hidden
    } else {
        Group::More
    });
    let param =
        tunable[reader.within(params::LEARNER, |reader| reader.choice(tune, &options)).checked_sub(1)?];
    let (values, inner) = reader.within(params::TUNE, |reader| {
        let param = if param.key == params::LAMBDA.key { param.candidates(&PENALTIES) } else { param };
        let values = Grid::read(reader, params::VALUES, param).values;
        let inner =
            params::INNER.max(setup.training().max(2) as f64).because("each inner fold needs a training row");
        (values, reader.count(inner.default(inner.default.min(inner.max))))
    });
    // Its own value is no longer used.
    reader
        .scenario
        .entries
        .iter_mut()
        .filter(|entry| entry.param.key == param.key)
        .for_each(|entry| entry.param.group = Group::Hidden);
    Some(Tuning { values, inner, param })
}
