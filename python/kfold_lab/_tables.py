"""Gives an estimator the rows of a table as the user gave them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._recipe import ROW_NUMBERS

# A column with no more values than this may be categories, so a picture uses only values that occur.
FEW_VALUES = 20


def as_read(columns: list[dict[str, Any]]) -> pd.DataFrame:
    """A file or a built-in table, as the engine read it."""

    def series(column: dict[str, Any]) -> "pd.Series[Any]":
        values = pd.Series(column["values"], dtype=float)
        if column["labels"]:
            return values.map(dict(enumerate(column["labels"])))
        if column["is_dates"]:
            return pd.to_datetime(values, unit="s")
        return values.astype(int) if ((values % 1 == 0) & (values.abs() < 2**53)).all() else values

    return pd.DataFrame({column["name"]: series(column) for column in columns})


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | pd.Index):
        for item in value:
            yield from texts_in(item)


def features_of(frame: pd.DataFrame, roles: dict[str, Any], estimator: Any) -> list[int]:
    """The places of the columns that it gets. One that seems to identify rows needs to be named in its parameters."""
    named = set(texts_in(list(estimator.get_params().values())))
    wanted = [at for at in roles["features"] if at not in roles["identifiers"] or frame.columns[at] in named]
    return [at for at in wanted if frame.columns[at] != ROW_NUMBERS]


def made_up_rows(frame: pd.DataFrame, points: NDArray[np.float64]) -> pd.DataFrame:
    """The rows behind a picture. A column that the picture knows nothing of has the same cell in all of them."""
    made = frame.take([0] * len(points)).reset_index(drop=True)
    for places, numbers, rows in points.reshape(len(points), -1, 3).transpose(1, 2, 0):
        column = frame.iloc[:, int(places[0])]
        own = pd.to_numeric(column, errors="coerce").astype(float).to_numpy()
        if not np.isnan(numbers).any() and not np.isnan(own).all():
            present = np.flatnonzero(~np.isnan(own))
            values, first = np.unique(own[present], return_index=True)
            if len(values) > FEW_VALUES and pd.api.types.is_numeric_dtype(column):
                made.isetitem(int(places[0]), numbers)
                continue
            rows = present[first[np.searchsorted((values[1:] + values[:-1]) / 2, numbers)]]
        made.isetitem(int(places[0]), column.take(rows.astype(int)).array)
    return made
