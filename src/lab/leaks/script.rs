//! This lab as a scikit-learn script.

use super::{Leak, Leaks};
use crate::python::Script;
use crate::python::model::SklearnModel;
use crate::python::simulation::{fill, framed};
use crate::sample::Task;
use crate::study::Experiment;

const BY_SIGN: &str =
    "    return (1 - np.sign(clone(model).fit(X, 2 * y - 1).predict(new_X)) * (2 * new_y - 1)) / 2";
const BY_VOTE: &str = "    fit = fitted(model, X, y)\n    \
                       return 1 - (votes(fit.predict_proba(new_X)) * (new_y[:, None] == fit.classes_)).sum(axis=1)";

pub fn script(experiment: &Experiment) -> Result<Script, String> {
    let study = experiment.study_as::<Leaks>().expect("the leaks lab");
    let transforming = |step: &str| {
        let step = format!("    fit = {step}.fit(X, y)\n    return fit.transform(X), y, fit.transform");
        (step, "rng.randint(2, size=M)".to_owned(), "losses.mean()")
    };
    let (step, labels, score) = match study.design.leak {
        Leak::Select { keep } => transforming(&format!("SelectKBest(k={keep})")),
        Leak::Scale => transforming("StandardScaler()"),
        Leak::Oversample { rare, copies } => (
            format!(
                "    copies = np.where(y == 1, {copies}, 1)\n    return X.repeat(copies, axis=0), \
                 y.repeat(copies), lambda X: X"
            ),
            format!("(np.arange(M) < {rare}).astype(int)"),
            "(losses[y == 0].mean() + losses[y == 1].mean()) / 2",
        ),
    };
    let wrong = if study.spec.algorithm.predicts() == Task::Numbers { BY_SIGN } else { BY_VOTE };
    let (spec, key) = (&study.spec, |key: &str| study.spec.values.get(key).unwrap_or_default().to_owned());
    let model =
        SklearnModel { algorithm: &spec.algorithm, scope: spec.scope, key: &key, standardises_target: false };
    let model = model.expression(Vec::new())?;
    let pieces =
        [("model", &*model), ("step", &step), ("wrong", wrong), ("score", score), ("labels", &labels)];
    Ok(Script {
        code: framed(experiment, &fill(experiment, include_str!("scripts/leaks.py.in"), &pieces)),
        table: None,
    })
}
