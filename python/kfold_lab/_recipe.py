"""Turns the arguments of a call into all that is needed to run it, here or on another machine."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from numbers import Number
from pathlib import Path
from typing import Any

import pandas as pd

from . import _engine
from ._estimators import Estimator, Hyperparameter, is_estimator

Data = pd.DataFrame | str | os.PathLike[str]
Scenario = str | Mapping[str, object]

LEARNER_KEYS = ("learner", "a.learner", "b.learner")
FRAME_NAME = "your table"
ROW_NUMBERS = ""
MOST_ROWS = 100_000
MOST_BYTES = 20 << 20


@dataclass(frozen=True)
class Recipe:
    keys: dict[str, str]
    # The table's name and bytes. A DataFrame is read as a CSV file, and so gives the digits of that file.
    file: tuple[str, bytes] | None = None
    # Its columns stand in the same places as those of the file.
    frame: pd.DataFrame | None = None
    estimators: tuple[Estimator, ...] = ()
    # scikit-learn's global settings, which other processes must share.
    config: dict[str, Any] = field(default_factory=dict)

    def inputs(self) -> _engine.Inputs:
        descriptions = json.dumps([estimator.description() for estimator in self.estimators])
        return _engine.Inputs(list(self.keys.items()), self.file, descriptions)


def prepare(
    scenario: Scenario | None,
    data: Data | None,
    keywords: Mapping[str, object],
    models: Mapping[str, object] | None = None,
) -> tuple[Recipe, _engine.Inputs]:
    if not (scenario is None or isinstance(scenario, str | Mapping)):
        raise TypeError(f"A scenario is text such as “learner=knn&k=10”, or a dict, not {type(scenario).__name__}.")
    given = dict(_engine.parse(scenario)) if isinstance(scenario, str) else scenario or {}
    asked = {key_of(name): value for name, value in [*given.items(), *keywords.items()] if value is not None}
    table = asked.pop("data", None) if data is None and not isinstance(scenario, str) else data
    if isinstance(table, str) and re.fullmatch(r"[\w-]+", table) and not Path(table).is_file():
        asked["data"], table = table, None
    if table is not None and str(asked.get("problem", "table")).lower() != "table":
        raise ValueError("With data, problem must be table or be left out.")

    estimators = take_estimators(asked, models or {})
    config = {}
    if estimators:
        from sklearn import get_config

        config = get_config()
        if str(asked.get("lab")).lower() != "evaluate" and (table is not None or is_built_in_table(asked)):
            # The user's own table goes to the estimator whole. A built-in one is cut down to what any estimator takes.
            whole = {"text": "use", "gaps": "fill"}
            asked = (whole if table is not None else {"text": "omit", "gaps": "drop"}) | asked
    recipe = Recipe({key: text_of(key, value) for key, value in asked.items()}, None, None, estimators, config)
    if isinstance(table, pd.DataFrame):
        return with_frame(recipe, table)
    if table is not None:
        recipe = replace(recipe, file=read(table))
    return recipe, recipe.inputs()


def is_built_in_table(asked: Mapping[str, object]) -> bool:
    return "data" in asked or str(asked.get("problem")).lower() == "table"


def key_of(name: str) -> str:
    """lambda_ stands for lambda, and a_learner for a.learner."""
    return re.sub(r"^([ab])_(?=.)", r"\1.", name.lower().removesuffix("_"))


def text_of(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str | Number):
        return str(value)
    if isinstance(value, Iterable) and not isinstance(value, Mapping | pd.DataFrame) and not is_estimator(value):
        # A column whose name has commas is listed without them.
        return ",".join(text_of(key, item).replace(",", "") for item in value)
    raise TypeError(f"{key} must be text, a number or a list of them, not {type(value).__name__}.")


def take_estimators(asked: dict[str, object], models: Mapping[str, object]) -> tuple[Estimator, ...]:
    """Puts each estimator's name in its place among the keys."""
    lab = str(asked.get("lab")).lower()
    if lab == "compare":
        for short, key in [("learner", "a.learner"), ("a", "a.learner"), ("b", "b.learner")]:
            if short in asked and key not in asked:
                asked[key] = asked.pop(short)
    estimators: list[Estimator] = []
    keys = [key for key in LEARNER_KEYS if not isinstance(asked.get(key, ""), str)]
    for key in keys:
        estimators.append(Estimator.of(asked[key], estimators))
        asked[key] = estimators[-1].name
    for label, model in models.items():
        estimators.append(Estimator.of(model, estimators, str(label)))
    if not estimators:
        return ()
    if lab in ("leaks", "nfl"):
        raise ValueError(f"lab={lab} cannot use an estimator. Every other lab can.")
    if lab == "evaluate":
        names = [estimator.name for estimator in estimators]
        asked.setdefault("learner", names[0])
        if "learners" in asked:
            asked["learners"] = ",".join([text_of("learners", asked["learners"]), *names]).lstrip(",")

    owners = {key.removesuffix("learner"): asked.get(key) for key in LEARNER_KEYS}
    role = "tune" if "tune" in asked else "sweep" if "sweep" in asked and "values" in asked else None
    if role is None and lab == "tuning":
        raise ValueError("To tune an estimator, name a hyperparameter and its values: tune='alpha', values=[1, 0.1].")
    if role:
        owner, dot, name = str(asked[role]).rpartition(".")
        for place, estimator in enumerate(estimators):
            if estimator.name == owners.get(owner + dot):
                varied = Hyperparameter.of(estimator.template, name, asked.pop("values", None))
                estimators[place] = replace(estimator, hyperparameter=varied)
                asked[role] = owner + dot + varied.description["key"]
    return tuple(estimators)


def read(path: object) -> tuple[str, bytes]:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"data must be a pandas DataFrame or the path of a file, not {type(path).__name__}.")
    with open(os.path.expanduser(path), "rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise ValueError("A file may have up to 20 MB. Read a larger one with pandas, and give the DataFrame as data.")
    return Path(path).name, content


def with_frame(recipe: Recipe, frame: pd.DataFrame) -> tuple[Recipe, _engine.Inputs]:
    if len(frame) > MOST_ROWS:
        raise ValueError(f"The table has {len(frame):,} rows, and the limit is {MOST_ROWS:,}.")
    if frame.columns.nlevels > 1 or frame.columns.has_duplicates:
        raise ValueError("Each column of the table needs one name, which no other column has.")
    if len(frame) < 2 or len(frame.columns) < 2:
        raise ValueError("The table needs at least two rows, and two columns: a target and a feature.")

    def as_file(table: pd.DataFrame, keys: dict[str, str]) -> tuple[Recipe, _engine.Inputs]:
        text = table.to_csv(index=False, lineterminator="\n")
        made = replace(recipe, keys=keys, file=(FRAME_NAME, text.encode()), frame=table)
        return made, made.inputs()

    made, inputs = as_file(frame.copy(), recipe.keys)
    if inputs.shape() != frame.shape:
        # The reader skips a file's empty rows and footnotes, and takes names that are numbers for data. A column of
        # row numbers stops the first, and is never a feature.
        numbered = frame.copy()
        numbered.insert(0, ROW_NUMBERS, range(len(frame)))
        made, inputs = as_file(numbered, recipe.keys | {"header": "yes"})
        if inputs.shape() != numbered.shape:
            raise ValueError(
                "The column names could not be told apart from the data. Give each column a name such as “age”."
            )
    return made, inputs
