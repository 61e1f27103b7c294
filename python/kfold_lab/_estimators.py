"""What the engine must know of a scikit-learn estimator."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from . import _engine

# A tie goes to the simplest candidate, and the one-standard-error rule looks for it. For other hyperparameters the
# user's list is taken to start with the simplest.
LARGER_IS_SIMPLER = {
    *("alpha", "ccp_alpha", "epsilon", "l2_regularization", "length_scale", "min_impurity_decrease"),
    *("min_samples_leaf", "min_samples_split", "n_neighbors", "radius", "reg_param", "shrinkage", "var_smoothing"),
}
SMALLER_IS_SIMPLER = {
    *("C", "degree", "gamma", "k", "max_depth", "max_features", "max_iter", "max_leaf_nodes", "n_bins"),
    *("n_components", "n_estimators", "n_knots"),
}
# The first columns of a ranking's predictions.
PLACES = ("row", "repeat", "fold", "group")


def is_estimator(value: object) -> bool:
    return hasattr(value, "fit") and not isinstance(value, Mapping)


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def word(text: str) -> str:
    """As much of the text as can stand in a scenario."""
    return re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-")[:40]


@dataclass(frozen=True)
class Hyperparameter:
    """The one that is tuned or swept."""

    # As set_params takes it.
    name: str
    # The engine knows only numbers. These are the user's values for them.
    values: dict[float, object]
    description: dict[str, Any]

    @classmethod
    def of(cls, estimator: Any, asked: str, values: object) -> "Hyperparameter":
        params = estimator.get_params()
        names = [asked] if asked in params else [name for name in params if name.endswith(f"__{asked}")]
        if len(names) != 1:
            allowed = ", ".join(names or params)
            raise ValueError(f"The hyperparameter to vary must be one of {allowed}, not “{asked}”.")
        name, short, own = names[0], names[0].rpartition("__")[2], params[names[0]]
        if isinstance(values, str) or not isinstance(values, Iterable) or not (listed := list(values)):
            raise ValueError(f"values must be a list of the values of {asked} to try, such as [1, 10, 100].")
        are_numbers = all(map(is_number, listed))
        numbers = [float(value) if are_numbers else float(place) for place, value in enumerate(listed, 1)]
        if not all(map(math.isfinite, numbers)):
            raise ValueError(f"The values of {asked} must be finite numbers.")
        if are_numbers:
            default = float(own) if is_number(own) and math.isfinite(own) else numbers[0]
            is_falling = short not in SMALLER_IS_SIMPLER and (short in LARGER_IS_SIMPLER or numbers[0] > numbers[-1])
            label = short
        else:
            default = next((number for number, value in zip(numbers, listed, strict=True) if value == own), 1.0)
            is_falling = False
            label = f"{short} ({'; '.join(f'{place} is {value}' for place, value in enumerate(listed, 1))})"
        description = {
            "key": word(short) if _engine.accepts("mine", word(short)) else f"my_{word(short)}",
            "label": label,
            "values": numbers,
            "default": default,
            "whole": not are_numbers or (all(isinstance(it, Integral) for it in listed) and not isinstance(own, float)),
            "numbers_choices": not are_numbers,
            "larger_is_simpler": is_falling,
        }
        as_given = {default: own} if is_number(own) and are_numbers and own == default else {}
        return cls(name, as_given | dict(zip(numbers, listed, strict=True)), description)


@dataclass(frozen=True)
class Estimator:
    # An unfitted clone, so that later changes to the user's own object change nothing.
    template: Any
    # Its value of `learner`, and what the user calls it.
    name: str
    label: str
    title: str
    has_no_probabilities: bool
    hyperparameter: Hyperparameter | None = None

    @classmethod
    def of(cls, estimator: Any, others: Sequence["Estimator"], label: str | None = None) -> "Estimator":
        from sklearn.base import clone

        if isinstance(estimator, type):
            raise TypeError(f"Give an estimator and not its class: {estimator.__name__}(), with the brackets.")
        if not (is_estimator(estimator) and hasattr(estimator, "predict")):
            raise TypeError(f"A learner needs the methods fit and predict, and {type(estimator).__name__} lacks one.")
        kind = type(last_step(estimator)).__name__ + (" pipeline" if hasattr(estimator, "steps") else "")
        name = word(label or kind)
        if not label or name in PLACES or not _engine.accepts(name, "x"):
            name = f"my-{name}"
        while any(other.name == name for other in others):
            name += "-2"
        title = f"“{re.sub('[⟦⟧]', '', label)}”" if label else f"Your {kind}"
        has_no_probabilities = task_of(estimator) == "classifier" and not hasattr(estimator, "predict_proba")
        return cls(clone(estimator), name, label or name, title, has_no_probabilities)

    def description(self) -> dict[str, Any]:
        from sklearn.tree import BaseDecisionTree

        varied = self.hyperparameter.description if self.hyperparameter else None
        return {
            "name": self.name,
            "title": self.title,
            "is_classifier": {"classifier": True, "regressor": False}.get(task_of(self.template)),
            "is_unstable": isinstance(last_step(self.template), BaseDecisionTree),
            # A value that is tried may itself be an estimator.
            "needs_seed": bool(unseeded_parts(self.template) or (varied and varied["numbers_choices"])),
            "has_no_probabilities": self.has_no_probabilities,
            "hyperparameter": varied,
        }


def task_of(estimator: Any) -> str:
    """Empty for an estimator that does not say. The problem then decides."""
    from sklearn.utils import get_tags

    return (get_tags(estimator).estimator_type or "") if hasattr(estimator, "__sklearn_tags__") else ""


def unseeded_parts(estimator: Any) -> list[Any]:
    """The parts include each step of a pipeline, and the splitter of a search."""
    parts = [estimator, *estimator.get_params().values()]
    return [part for part in parts if getattr(part, "random_state", 0) is None]


def last_step(estimator: Any) -> Any:
    return last_step(estimator.steps[-1][1]) if hasattr(estimator, "steps") else estimator
