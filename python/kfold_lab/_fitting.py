"""Makes the fits and the predictions that the engine asks for in one scenario."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.base import clone

from ._estimators import Estimator, unseeded_parts
from ._notice import add_note
from ._tables import features_of, made_up_rows

if TYPE_CHECKING:
    from ._engine import Examples, Predict

Numbers = NDArray[np.float64]

# The engine lets classes share a row if their probabilities are nearer than 1e-9. This is enough to settle such a tie.
NUDGE = 1e-8
# The standard error of a variance of squared errors takes an eighth power, which must not overflow.
LARGEST_PREDICTION = 1e35


class OwnThresholdError(Exception):
    """An estimator's predict does not always give its likeliest class. The argument is the estimator's place."""


class Fitter:
    """`setting` says what the engine's examples mean. `frame` is the table, if there is one."""

    def __init__(self, estimators: tuple[Estimator, ...], setting: dict[str, Any], frame: pd.DataFrame | None) -> None:
        self.estimators, self.setting, self.frame = estimators, setting, frame
        self.labels: NDArray[Any] = np.arange(setting["classes"])
        self.places: list[list[int]] = []
        self.features: list[pd.DataFrame] = []
        if frame is not None:
            roles = setting["table"]
            self.labels = np.array(frame.iloc[roles["class_rows"], roles["target"]].tolist())
            self.places = [features_of(frame, roles, estimator.template) for estimator in estimators]
            self.features = [frame.iloc[:, places] for places in self.places]
        # For each estimator and value that has been fitted: an unfitted clone, and its parts that need a seed.
        self.clones: dict[tuple[int, float | None], tuple[Any, list[Any]]] = {}

    def fit(self, index: int, value: float | None, seed: int, examples: Examples, targets: bytearray) -> Predict:
        x, y = self.inputs(index, examples), np.frombuffer(targets)
        given = self.labels[y.astype(int)] if len(self.labels) else y
        known = self.clones.get((index, value))
        unfitted = known or self.clone(index, value)
        # This equals a second clone, and takes a fraction of the time.
        model, unseeded = copy.deepcopy(unfitted)
        for offset, part in enumerate(unseeded):
            part.random_state = (seed + offset) % 2**31
        try:
            with config_context(skip_parameter_validation=known is not None):
                model.fit(x, given)
        except Exception as error:
            if isinstance(error, ValueError) and len(self.labels) and (y == y[0]).all():
                # Many classifiers refuse a training set with one class. The built-in ones predict that class.
                only = (self.labels == given[0]).astype(float)
                return lambda asked: np.tile(only, len(self.inputs(index, asked))).tobytes()
            add_note(error, self.note(index, f"was fitted to {len(y)} examples"))
            raise
        self.clones[index, value] = unfitted

        def predict(asked: Examples) -> bytes:
            inputs = self.inputs(index, asked)
            try:
                if len(self.labels):
                    return self.probabilities(index, model, inputs).tobytes()
                return finite(one_for_each(model.predict(inputs), len(inputs))).tobytes()
            except Exception as error:
                add_note(error, self.note(index, f"made predictions after a fit to {len(y)} examples"))
                raise

        return predict

    def clone(self, index: int, value: float | None) -> tuple[Any, list[Any]]:
        model, varied = clone(self.estimators[index].template), self.estimators[index].hyperparameter
        if varied and value is not None:
            model.set_params(**{varied.name: clone(varied.values.get(value, value), safe=False)})
        return model, unseeded_parts(model)

    def inputs(self, index: int, examples: Examples) -> Numbers | pd.DataFrame:
        kind, cells, width = examples
        numbers = np.frombuffer(cells).reshape(-1, width)
        if self.frame is None:
            return numbers
        if kind == "rows":
            return self.features[index].take(numbers[:, 0].astype(int))
        if kind == "points":
            return made_up_rows(self.frame, numbers).iloc[:, self.places[index]]
        raise RuntimeError("This is a fault in kfold-lab: it did not say which rows of the table to predict.")

    def probabilities(self, index: int, model: Any, inputs: Numbers | pd.DataFrame) -> Numbers:
        """A column for each class. Unless the metric needs probabilities, the estimator's own predict decides."""
        if self.setting["needs_probabilities"]:
            return self.given_probabilities(model, inputs)
        named = self.indicators(one_for_each(model.predict(inputs), len(inputs)))
        has_both = hasattr(model, "predict_proba") and not self.estimators[index].has_no_probabilities
        if not (self.setting["scores_every_metric"] and has_both):
            return named
        chances = self.given_probabilities(model, inputs)
        is_top = chances >= chances.max(axis=1, keepdims=True) - NUDGE / 10
        if (named > is_top).any():
            raise OwnThresholdError(index)
        nudged: Numbers = chances + NUDGE * (named * is_top.sum(axis=1, keepdims=True) - is_top)
        return nudged

    def given_probabilities(self, model: Any, inputs: Numbers | pd.DataFrame) -> Numbers:
        chances, classes = finite(model.predict_proba(inputs)), np.asarray(model.classes_)
        if chances.shape != (len(inputs), len(classes)):
            expected = (len(inputs), len(classes))
            raise ValueError(f"predict_proba gave an array of shape {chances.shape}, and it must be {expected}.")
        if (chances < -1e-6).any() or (abs(chances.sum(axis=1) - 1) > 1e-3).any():
            raise ValueError("Each row that predict_proba gives must be probabilities that add up to 1.")
        in_order: Numbers = chances.clip(0, 1) @ self.indicators(classes)
        return in_order

    def indicators(self, classes: NDArray[Any]) -> Numbers:
        """A row for each of these classes, with a 1 in its column."""
        matches = np.column_stack([classes == label for label in self.labels])
        if not (is_known := matches.any(axis=1)).all():
            stray, allowed = classes[~is_known].tolist()[0], self.labels.tolist()
            raise ValueError(f"The estimator predicted {stray!r}, which is not one of the classes {allowed}.")
        return matches.astype(float)

    def note(self, index: int, action: str) -> str:
        note = f"kfold-lab: This was raised when {self.estimators[index].title.replace('Your', 'your', 1)} {action}."
        if self.frame is None:
            return note
        names = [str(name) for name in self.features[index].columns]
        listed = ", ".join(names[:20]) + (f" and {len(names) - 20} more" if len(names) > 20 else "")
        return (
            f"{note} It receives the columns {listed} as they are, with any text and missing values. "
            "Leave a column out with omit=, or bring one in with use=."
        )


def one_for_each(predictions: Any, count: int) -> NDArray[Any]:
    values = np.asarray(predictions)
    if values.shape not in ((count,), (count, 1)):
        raise ValueError(f"predict gave an array of shape {values.shape} for {count} examples, and must give one each.")
    return values.reshape(count)


def finite(predictions: Any) -> Numbers:
    values = np.asarray(predictions, dtype=np.float64)
    if not (largest := abs(values).max()) < LARGEST_PREDICTION:
        if np.isfinite(largest):
            raise ValueError(f"The estimator predicted a value of size {largest:.0e}, which is too large to score.")
        raise ValueError("The estimator predicted NaN or infinity. Every prediction must be a finite number.")
    return values
