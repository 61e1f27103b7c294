"""Prints the trials a second of a scikit-learn loop over the Splits lab's default schemes.

Usage: splits.py SCENARIO SECONDS. With --check in place of both, it compares the loop's biases with the reference.
"""

import json
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, LeaveOneOut, RepeatedKFold, ShuffleSplit
from threadpoolctl import threadpool_limits

import models
from models import Array, Scenario

SCHEMES = ("training", "holdout", "kfold", "repeated", "loo", "bootstrap", "b632plus")
CHECKED_TRIALS = 100


def trial(rng: np.random.Generator, scenario: Scenario) -> Array:
    """Each scheme's score less the truth. Plain fits spare it the upkeep of cross_validate."""
    m, k, degree, repeats, draws = (int(scenario[key]) for key in ("m", "k", "degree", "repeats", "draws"))
    noise, rows = float(scenario["noise"]), np.arange(m)
    x, u = rng.uniform(-1, 1, (2, m))
    design, y = models.features(x, degree), np.sin(np.pi * x) + noise * np.sqrt(3) * u

    def fit(train: Array) -> Ridge:
        ridge = Ridge(float(scenario["lambda"]) * len(train), fit_intercept=False, solver="cholesky")
        return ridge.fit(design[train], y[train])

    def score(splits: Iterable[tuple[Array, Array]]) -> float:
        sums, counts = np.zeros((2, m))
        for train, test in splits:
            sums[test] += (fit(train).predict(design[test]) - y[test]) ** 2
            counts[test] += 1
        return np.mean(sums[counts > 0] / counts[counts > 0])

    refit, seeds = fit(rows), np.random.RandomState(rng.integers(2**32))
    predictions = refit.predict(design)
    training = np.mean((predictions - y) ** 2)
    splitters = (
        ShuffleSplit(1, test_size=float(scenario["test"]), random_state=seeds),
        KFold(k, shuffle=True, random_state=seeds),
        RepeatedKFold(n_splits=k, n_repeats=repeats, random_state=seeds),
        LeaveOneOut(),
    )
    bootstrap = score((train, np.setdiff1d(rows, train)) for train in rng.integers(m, size=(draws, m)))
    no_information = np.mean((predictions[:, None] - y) ** 2)
    excess = max(min(bootstrap, no_information) - training, 0)
    overfitting = excess / (no_information - training)
    b632plus = 0.368 * training + 0.632 * bootstrap + excess * 0.368 * 0.632 * overfitting / (1 - 0.368 * overfitting)
    scores = [training, *(score(splitter.split(rows)) for splitter in splitters), bootstrap, b632plus]
    return np.array(scores) - models.squared_error_rate(refit.coef_, models.sine_coefficients(degree), noise)


def check(rng: np.random.Generator) -> None:
    case = json.loads((Path(__file__).parents[2] / "tests/fixtures/practice.json").read_text())[0]
    misses = np.array([trial(rng, dict(parse_qsl(case["scenario"]))) for _ in range(CHECKED_TRIALS)])
    for scheme, column in zip(SCHEMES, misses.T, strict=True):
        expected = case["estimates"][f"bias_{scheme}"]
        se = np.hypot(column.std(ddof=1) / np.sqrt(column.size), expected["se"])
        if not abs(column.mean() - expected["value"]) <= 4.5 * se:
            sys.exit(f"bias_{scheme} is {column.mean()}, not {expected['value']} ± {se}")


def rate(rng: np.random.Generator, scenario: Scenario, seconds: float) -> float:
    if scenario["schemes"] != ",".join(SCHEMES):
        sys.exit(f"This loop runs {','.join(SCHEMES)}, not {scenario['schemes']}")
    trial(rng, scenario)
    trials, start = 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        trial(rng, scenario)
        trials += 1
    return trials / (time.perf_counter() - start)


if __name__ == "__main__":
    generator = np.random.Generator(np.random.SFC64(1))
    with threadpool_limits(1):
        if sys.argv[1] == "--check":
            check(generator)
        else:
            print(rate(generator, dict(parse_qsl(sys.argv[1])), float(sys.argv[2])))
