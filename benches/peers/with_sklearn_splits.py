"""The Splits lab's default schemes as a scikit-learn loop."""

from collections.abc import Iterable

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, LeaveOneOut, RepeatedKFold, ShuffleSplit

import models
from models import Array, Scenario

SCHEMES = ("training", "holdout", "kfold", "repeated", "loo", "bootstrap", "b632plus")
NAMES = tuple(f"bias_{scheme}" for scheme in SCHEMES)


def trial(scenario: Scenario, rng: np.random.Generator) -> Array:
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
