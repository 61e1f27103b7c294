"""What a run gives back. The engine has computed every number; this only arranges them."""

import io
import json
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from ._runner import Runner

NUMBERS = ["value", "se", "low", "high"]


@dataclass(frozen=True)
class Figure:
    """A figure with its title and its caption. It displays itself in a notebook."""

    name: str
    title: str
    svg: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes an SVG file."""
        if Path(path).suffix.lower() != ".svg":
            raise ValueError(f"A figure is saved as an SVG file, so {os.fspath(path)} should end in .svg.")
        Path(path).write_bytes(self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg


class Result:
    """The estimates of one scenario, with its figures.

    Attributes:
        scenario: The scenario, with every key that affects the numbers spelt out.
        trials: How many trials were run.
        estimates: A row for each estimate: value, se (one standard error), low and high (the 95% interval), caution
            (why the value or its error is missing or unreliable), and label.
        points: For a sweep, a row for each point. An estimate called NAME has the columns NAME, NAME_se, NAME_low,
            NAME_high and NAME_caution.
        candidates: The same for the values that the Tuning lab tried, the simplest first.
        figures: The names of the lab's figures.
        notes: How the table was read, and which columns were used.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner, self._found = runner, json.loads(runner.session.results())
        self._drawn: dict[tuple[str, str], Figure] = {}
        self.scenario: str = self._found["scenario"]
        self.trials: int = self._found["trials"]
        self.figures: list[str] = runner.outline["figures"]
        self.notes: list[str] = runner.outline["notes"]

    @cached_property
    def estimates(self) -> pd.DataFrame:
        return table({name: row | {"label": label} for name, row, label in self._found["estimates"]}, ["label"])

    @cached_property
    def points(self) -> pd.DataFrame:
        return self._along(**self._found["points"])

    @cached_property
    def candidates(self) -> pd.DataFrame:
        return self._along(**self._found["candidates"])

    def figure(self, name: str | None = None, *, theme: str | None = None) -> Figure:
        """One of `figures`, or by default the lab's first. A figure that needs more runs makes them now."""
        theme = (theme or self._runner.recipe.keys.get("theme", "light")).lower()
        if theme not in ("light", "dark"):
            raise ValueError(f"theme must be light or dark, not “{theme}”.")
        session = self._runner.session
        if (name, theme) not in self._drawn:
            name, title = session.want_figure(name)
            self._runner.finish()
            self._drawn[name, theme] = Figure(name, title, session.svg(theme == "dark"))
        return self._drawn[str(name), theme]

    def to_json(self) -> str:
        """The Result, as `kfold-lab run --json` prints it."""
        return str(self._found["json"])

    def __repr__(self) -> str:
        return str(self._found["text"]).rstrip()

    def _along(self, key: str, points: list[dict[str, Any]]) -> pd.DataFrame:
        def cells(point: dict[str, Any]) -> dict[str, object]:
            rows = {name: row for name, row, _ in point["estimates"]}
            values = {name: number(row["value"]) for name, row in rows.items()}
            errors = {f"{name}_{part}": number(row[part]) for part in NUMBERS[1:] for name, row in rows.items()}
            cautions = {f"{name}_caution": row["caution"] for name, row in rows.items()}
            return {**values, **errors, **cautions, "trials": point["trials"]}

        index = [point["x"] for point in points]
        for varied in (estimator.hyperparameter for estimator in self._runner.recipe.estimators):
            if varied and points and varied.description["key"] == key.rpartition(".")[2]:
                index, key = [varied.values.get(x, x) for x in index], varied.name
        name = key if points else None
        return pd.DataFrame([cells(point) for point in points], pd.Index(index, name=name, tupleize_cols=False))


class Report(Result):
    """The ranking of some models on a table. Its `estimates` are all the scores of the first model.

    Attributes:
        metric: The score that ranks the models.
        ranking: A row for each model, the best first: value, se, low, high, caution, p_value (of the paired test
            against the best), p_adjusted (which allows for the number of models), and beaten.
        best: The best model's score, corrected for having been picked. Its `name` is the model's.
        predictions: Each row's fold, and each model's held-out prediction for it. A model that predicts classes has a
            column MODEL:CLASS for each probability. The index is that of your DataFrame.
        warnings: What may make the scores wrong, and what to do about it.
    """

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self._evaluation = self._found["evaluation"]
        self.metric: str = self._evaluation["metric"]
        self.warnings: list[str] = self._evaluation["warnings"]

    @cached_property
    def ranking(self) -> pd.DataFrame:
        rows = {self._label(placing["name"]): placing | row for placing, row in self._evaluation["ranking"]}
        ranking = table(rows, ["p_value", "p_adjusted", "beaten"])
        return ranking.astype({"p_value": float, "p_adjusted": float, "beaten": bool})

    @cached_property
    def best(self) -> "pd.Series[Any] | None":
        best = self._evaluation["best"]
        return table({self._label(best[0]): best[1]}, []).iloc[0] if best else None

    @cached_property
    def predictions(self) -> pd.DataFrame:
        self._runner.finish()
        text = io.StringIO(self._runner.session.held_out_csv())
        held_out = pd.read_csv(text, keep_default_na=False)
        names = {placing["name"] for placing, _ in self._evaluation["ranking"]}

        def label(column: str) -> str:
            model, colon, of_class = column.partition(":")
            return self._label(model) + colon + of_class if model in names else column

        frame = self._runner.recipe.frame
        held_out.index = pd.Index(rows := held_out["row"].to_numpy() - 1)
        if frame is not None:
            # The actual target stands just before the predictions.
            place = next(at for at, column in enumerate(held_out) if str(column).partition(":")[0] in names) - 1
            target = json.loads(self._runner.worker.inputs.setting(self.scenario))["table"]["target"]
            held_out.isetitem(place, frame.iloc[rows, target].array)
            held_out.index = frame.index[rows]
        return held_out.rename(columns=label)

    def _label(self, name: str) -> str:
        """The user's own name for a model. A built-in learner gives way if it has that name too."""
        labels = {estimator.name: estimator.label for estimator in self._runner.recipe.estimators}
        return labels.get(name, f"{name} (built-in)" if name in labels.values() else name)


def result_of(runner: Runner) -> Result:
    return Report(runner) if runner.outline["is_ranking"] else Result(runner)


def number(value: float | str | None) -> float:
    return float("nan" if value is None else value)


def table(rows: dict[str, dict[str, Any]], more: list[str]) -> pd.DataFrame:
    cells = [
        [*(number(row[part]) for part in NUMBERS), row["caution"], *(row[it] for it in more)] for row in rows.values()
    ]
    frame = pd.DataFrame(cells, pd.Index(list(rows), name="name"), [*NUMBERS, "caution", *more], dtype=object)
    return frame.astype(dict.fromkeys(NUMBERS, float))
