//! The part of a script that draws examples from a simulated problem.

use super::simulation::fill;
use crate::problem::formula::Formula;
use crate::scenario::params::{F, OUTLIERS, PROBLEM, RHO, SD, SHIFT, TAILS};
use crate::study::Experiment;

const GROUPS: &str = "groups = np.arange(M) // «size»
x = (rng.uniform(-1, 1, M)[groups] + «width» * rng.uniform(-1, 1, M) + 1) % 2 - 1
y = true_curve(x) + «spread» * unit_noise(M)[groups] + noise_at(x)";

const SERIES: &str = "x = (rng.uniform(-1, 1) + «width» * rng.uniform(-1, 1, M).cumsum() + 1) % 2 - 1
e, groups = noise_at(x), np.arange(M)
for i in range(1, M):
    e[i] = «memory» * e[i - 1] + np.sqrt(1 - («memory») ** 2) * e[i]
y = true_curve(x) + «drift» * np.arange(M) / M + e";

const SHIFTED_X: &str = "# The density of x is proportional to exp(-shift * x).
x = -1 - np.log1p(rng.uniform(size=M) * np.expm1(-2 * «shift»)) / «shift»";

const THRESHOLD: &str = "X = rng.uniform(size=(count, 1))
return X, ((X[:, 0] > 0.5) ^ (rng.uniform(size=count) < «noise»)).astype(int)";

/// The function `draw`, with all that it calls. None if the problem has no counterpart.
pub fn drawing(experiment: &Experiment) -> Option<String> {
    let scenario = &experiment.scenario;
    let is_set = |key| scenario.entry(key).is_some_and(|entry| !entry.is_default);
    let indented = |lines: &str| fill(experiment, &format!("    {}", lines.replace('\n', "\n    ")), &[]);
    let independent = |lines: &str| {
        fill(experiment, include_str!("scripts/independent.py.in"), &[("lines", &indented(lines))])
    };
    // A formula is printed from its parsed form, and never copied.
    let printed = |key| Formula::parse(scenario.text(key)).map(|it| it.in_python()).unwrap_or_default();
    let on_curve = |lines: &str, tails: &str, level: &str| {
        let unit = match tails {
            "gaussian" => "rng.standard_normal(count)",
            "t" => "rng.standard_t(«df», count) * np.sqrt(1 - 2 / «df»)",
            _ => "rng.uniform(-np.sqrt(3), np.sqrt(3), count)",
        };
        let mut noise = fill(experiment, "«noise» * unit_noise(len(x))", &[]);
        if is_set(SD.key) {
            noise += &format!(" * ({})", printed(SD.key));
        }
        if is_set(OUTLIERS.key) {
            noise += &fill(experiment, " * np.where(rng.uniform(size=len(x)) < «outliers», 10, 1)", &[]);
        }
        let [unit, level] = [unit, level].map(|code| fill(experiment, code, &[]));
        let pieces = [
            ("curve", &*printed(F.key)),
            ("unit", &unit),
            ("scaled", &noise),
            ("lines", &indented(lines)),
            ("level", &level),
        ];
        fill(experiment, include_str!("scripts/curve.py.in"), &pieces)
    };
    Some(match scenario.text(PROBLEM.key) {
        "curve" => {
            let x = if is_set(SHIFT.key) { SHIFTED_X } else { "x = rng.uniform(-1, 1, M)" };
            on_curve(
                &format!("{x}\ny, groups = true_curve(x) + noise_at(x), np.arange(M)"),
                scenario.text(TAILS.key),
                "",
            )
        }
        "groups" => on_curve(GROUPS, "uniform", " + «spread» * unit_noise(len(new_x))"),
        "series" => on_curve(SERIES, "gaussian", " + «drift»"),
        "linear" => {
            let inputs = match is_set(RHO.key) {
                true => "rng.multivariate_normal(np.zeros(«dim»), np.where(np.eye(«dim»), 1, «rho»), count)",
                false => "rng.standard_normal((count, «dim»))",
            };
            let signal = "X[:, :«active»].sum(axis=1) / np.sqrt(«active»)";
            independent(&format!("X = {inputs}\nreturn X, {signal} + «noise» * rng.standard_normal(count)"))
        }
        "threshold" => independent(THRESHOLD),
        _ => return None,
    })
}
