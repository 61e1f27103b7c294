//! The Leaks lab's keys.

use super::trial::StepOrder;
use super::{LEAKS, Leak, LeakDesign, Leaks};
use crate::learner::{Algorithm, LearnerSpec, Scope, knn, stepwise};
use crate::problem::Domain;
use crate::sample::Task;
use crate::scenario::params::{COPIES, DIM, K, KEEP, LEAK, LEARNER, M, MAX_EXAMPLES, RARE, T};
use crate::scenario::{Form, Group, Param};
use crate::study::{Build, simulation};
use crate::table::MOST_CELLS;

const EXAMPLES: Param = M.slider(10.0, 200.0, 1.0).sweep(&[10.0, 20.0, 30.0, 50.0, 100.0, 200.0]);
const FEW_INPUTS: Param = DIM
    .described(
        "Number of inputs",
        "How many inputs each example has. They are all noise, unrelated to the label.",
    )
    .whole(2.0, 1.0, 1e4)
    .stops(&[1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1e3, 2e3, 5e3, 1e4])
    .sweep(&[1.0, 2.0, 5.0, 10.0, 20.0, 50.0]);
/// Selection needs many to choose from.
const MANY_INPUTS: Param =
    FEW_INPUTS.default(500.0).group(Group::Main).sweep(&[20.0, 50.0, 100.0, 200.0, 500.0, 1e3, 2e3, 5e3]);
const MOST_IN_SIGHT: usize = 5;

pub fn keys(form: &mut Form) -> Build {
    let name = LEAKS[form.choice(LEAK, &LEAKS)].0;
    let algorithm = learner_key(form, name);
    let (examples, mut inputs) =
        if name == "select" { (EXAMPLES.default(30.0), MANY_INPUTS) } else { (EXAMPLES, FEW_INPUTS) };
    let m = form.count(examples);
    if ((MOST_CELLS / m) as f64) < inputs.max {
        inputs = inputs.max((MOST_CELLS / m) as f64).because("a trial may hold 20 million numbers");
    }
    let dim = form.count(inputs);
    let leak = match name {
        "select" => {
            Leak::Select { keep: form.count(KEEP.at_most(dim as f64, "there are no more inputs than that")) }
        }
        "oversample" => oversampling(form, m),
        _ => Leak::Scale,
    };
    let k = form.count(K.group(Group::More).at_most(m as f64, "there cannot be more folds than examples"));
    let design = LeakDesign { leak, m, dim, k };
    let classes = if algorithm.predicts() == Task::Numbers { 0 } else { 2 };
    let scope = Scope::new(
        Domain::Table,
        design.inputs_used(),
        classes,
        design.rows(StepOrder::Outside),
        m - m.div_ceil(k),
    );
    // One neighbour shows a leak most clearly.
    form.prefer(&[(T.key, "1")]);
    let (spec, learner_keys) =
        LearnerSpec::check(form.within(LEARNER.key, |form| form.draft()), &algorithm, scope);
    form.merge(learner_keys);
    form.keep_in_sight(MOST_IN_SIGHT);
    simulation(move |_| Leaks::new(design, spec))
}

/// Any learner that takes many inputs. One that predicts numbers is fitted to labels of −1 and +1.
fn learner_key(form: &mut Form, leak: &str) -> Algorithm {
    let mut offered: Vec<_> =
        form.supplied.algorithms().filter(|it| it.domains().contains(&Domain::Table)).collect();
    // Forward selection and the step that selects inputs would both claim `keep`.
    offered.retain(|it| leak != "select" || it.name() != stepwise::KIND.name);
    let options: Vec<_> = offered.iter().map(|it| (it.name(), it.title())).collect();
    let usual = options.iter().position(|option| option.0 == knn::KIND.name).unwrap_or(0);
    let chosen = form.choice_or(LEARNER, &options, usual);
    offered.swap_remove(chosen)
}

fn oversampling(form: &mut Form, m: usize) -> Leak {
    let (least, most) = ((500_000.0 / m as f64).ceil() / 1e6, ((1.0 - 0.6 / m as f64) * 1e6).floor() / 1e6);
    let share = form.number(RARE.real(0.2f64.max(least), least, most).because("each class needs an example"));
    let rare = ((share * m as f64).round() as usize).clamp(1, m - 1);
    let room = (1 + (MAX_EXAMPLES - m) / rare) as f64;
    let copies =
        if room < COPIES.max { COPIES.max(room).because("a trial may have 100,000 rows") } else { COPIES };
    Leak::Oversample { rare, copies: form.count(copies) }
}
