"""`run` and `evaluate`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from . import _engine
from ._notice import add_note, warn
from ._recipe import Data, Recipe, Scenario, prepare
from ._result import Report, Result, result_of
from ._runner import Runner

LATEST: list[Result] = []


def run(
    scenario: Scenario | None = None,
    *,
    data: Data | None = None,
    n_jobs: int | None = None,
    progress: bool | None = None,
    **keys: object,
) -> Result:
    """Runs a scenario, and gives the same digits as the page and the command line.

    Args:
        scenario: Text such as "learner=knn&k=10", a link, or a dict.
        data: A DataFrame, the path of a file, or the name of a built-in table.
        n_jobs: How many workers to use; -1 is one for each core. The digits do not depend on it. By default a built-in
            learner uses every core and an estimator uses one, unless joblib.parallel_config says otherwise.
        progress: Whether a long run shows a progress bar.
        keys: Scenario keys, which override those in `scenario`. Write lambda_ for lambda, and a_learner for a.learner.
            A learner may be any scikit-learn estimator or pipeline. Then `tune` or `sweep` may name one of its
            hyperparameters, with the list of `values` to try.

    Raises:
        ValueError: The scenario or the table cannot be used, or an estimator's predictions cannot be scored.
        KeyboardInterrupt: Like an estimator's own exception, it leaves the trials so far in `last_result()`.
    """
    return complete(*prepare(scenario, data, keys), n_jobs, progress)


def evaluate(
    data: Data,
    target: object = None,
    *,
    models: Mapping[str, object] | None = None,
    n_jobs: int | None = None,
    progress: bool | None = None,
    **keys: object,
) -> Report:
    """Ranks your own models and the built-in ones on a table, by cross-validation on the same folds.

    Args:
        data: A DataFrame, the path of a file, or the name of a built-in table.
        target: The column to predict.
        models: Your scikit-learn estimators or pipelines, by name.
        n_jobs: As for `run`.
        progress: As for `run`.
        keys: Other keys of the lab Your table, such as metric, k, group, order, omit or learners.
    """
    if not (models is None or isinstance(models, Mapping)):
        raise TypeError("models must be a dict from names to estimators, such as {'mine': pipeline}.")
    if wrong := {"model", "estimator", "estimators"} & keys.keys():
        raise TypeError(f"There is no argument {min(wrong)}. Use models, such as models={{'mine': pipeline}}.")
    if data is None:
        raise TypeError("data must be a pandas DataFrame or the path of a file, not None.")
    recipe, inputs = prepare(None, data, {**keys, "lab": "evaluate", "target": target}, models)
    return cast(Report, complete(recipe, inputs, n_jobs, progress))


def last_result() -> Result | None:
    """The Result of the latest run. If Ctrl-C or an exception stopped that run, it has the trials so far."""
    return LATEST[0] if LATEST else None


def complete(recipe: Recipe, inputs: _engine.Inputs, n_jobs: int | None, progress: bool | None) -> Result:
    runner = Runner(recipe, inputs, n_jobs, progress)
    for notice in [*runner.outline["notices"], *describe_features(runner)]:
        warn(notice)
    while True:
        try:
            runner.finish()
        except BaseException as error:
            if (settled := without_probabilities(runner, error)) is None:
                keep_so_far(runner, error)
                raise
            runner = settled
        else:
            LATEST[:] = [result_of(runner)]
            return LATEST[0]


def describe_features(runner: Runner) -> list[str]:
    """Notes which columns each estimator receives, and gives a notice for those that are kept from it."""
    scenario, notices = runner.outline["scenario"], []
    if not runner.recipe.estimators or (fitter := runner.worker.fitter(scenario)).frame is None:
        return []
    for estimator, places in zip(runner.recipe.estimators, fitter.places, strict=True):
        names = [str(name) for name in fitter.frame.columns]
        runner.outline["notes"].append(f"{estimator.title} receives {', '.join(names[at] for at in places)}.")
        withheld = [names[at] for at in fitter.setting["table"]["identifiers"] if at not in places and names[at]]
        if withheld:
            notices.append(
                f"{estimator.title} does not receive the columns that seem to identify rows. "
                f"Add use={withheld} to make them features, or omit={withheld} to leave them out with no notice."
            )
    return notices


def without_probabilities(runner: Runner, error: BaseException) -> Runner | None:
    """A ranking scores one prediction for each row. If a model's classes do not follow from its probabilities, as with
    FixedThresholdClassifier, the ranking starts again with that model's classes."""
    if not runner.recipe.estimators:
        return None
    from ._fitting import OwnThresholdError

    if not isinstance(error, OwnThresholdError):
        return None
    estimators, place = list(runner.recipe.estimators), error.args[0]
    estimators[place] = replace(estimators[place], has_no_probabilities=True)
    recipe = replace(runner.recipe, estimators=tuple(estimators))
    again = Runner(recipe, recipe.inputs(), runner.n_jobs, runner.progress)
    title = estimators[place].title
    note = f"For {title}, predict can disagree with predict_proba. The classes from predict are scored."
    again.outline["notes"] = [*runner.outline["notes"], note]
    return again


def keep_so_far(runner: Runner, error: BaseException) -> None:
    LATEST[:] = [result := result_of(runner)]
    runner.session.end_here()
    vars(error)["result"] = result
    done = "The models that were finished" if isinstance(result, Report) else f"The {result.trials:,} trials so far"
    if result.trials:
        add_note(error, f"kfold-lab: {done} are in kfold_lab.last_result().")
