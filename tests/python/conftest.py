import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

FIXTURES = Path(__file__).parent.parent / "fixtures"
CLINIC = FIXTURES / "tables" / "clinic.csv"


def command(*arguments, **options):
    return subprocess.run(
        [sys.executable, "-m", "kfold_lab", *map(str, arguments)], capture_output=True, text=True, **options
    )


def reference(file, start):
    [case] = [case for case in json.loads((FIXTURES / file).read_text()) if case["scenario"].startswith(start)]
    return case


def assert_same(own, other, tolerance=1e-9):
    """On every estimate that both have measured."""
    names = own.estimates.value.dropna().index.intersection(other.estimates.value.dropna().index)
    # The Variance lab measures stability on a share of its trials, which follows the learner's cost.
    if "bound_theorem_2" in names:
        names = names[~names.str.contains("beta|gamma|theorem|stability")]
    assert len(names) >= 4
    for part in ["value", "se"]:
        pd.testing.assert_series_equal(
            own.estimates[part][names], other.estimates[part][names], rtol=tolerance, atol=1e-12
        )


@pytest.fixture
def houses():
    """It has text, gaps, dates, a category that is a number, and an index that is not the row number."""
    random, rows = np.random.default_rng(1), 160
    frame = pd.DataFrame(
        {
            "area": random.uniform(40, 200, rows),
            "age": np.where(random.random(rows) < 0.1, np.nan, random.uniform(0, 80, rows)),
            "floors": random.integers(1, 4, rows),
            "kind": pd.Categorical(random.choice(["flat", "house", "barn"], rows)),
            "listed": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 300, rows), unit="D"),
            "street": [f"street {number}" for number in random.integers(0, 20, rows)],
        },
        index=[f"h{number}" for number in range(rows)],
    )
    frame["price"] = 3 * frame.area + 80 * (frame.kind == "house") + random.normal(0, 30, rows)
    return frame


@pytest.fixture
def numbers():
    """Its features are standardised already, so a built-in learner sees what an estimator does."""
    random = np.random.default_rng(2)
    x = random.normal(size=(120, 3))
    frame = pd.DataFrame((x - x.mean(axis=0)) / x.std(axis=0), columns=["u", "v", "w"])
    return frame.assign(y=frame.u - frame.v**2 + random.normal(size=120))
