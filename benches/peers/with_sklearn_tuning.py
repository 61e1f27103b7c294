"""Nested cross-validation as most people write it: GridSearchCV inside cross_val_score."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score

import models
from models import Array, Scenario

NAMES = ("score_picked", "error_picked", "score_nested")
SCORING = "neg_mean_squared_error"


class TruncatedRidge(Ridge):
    """Ridge on the first columns. The features are made once, which spares scikit-learn a Pipeline."""

    def __init__(self, degree: int = 0, penalty: float = 0.0) -> None:
        super().__init__(fit_intercept=False, solver="cholesky")
        self.degree, self.penalty = degree, penalty

    def fit(self, design: Array, y: Array) -> "TruncatedRidge":
        self.alpha = self.penalty * len(y)
        return super().fit(design[:, : self.degree + 1], y)

    def predict(self, design: Array) -> Array:
        return super().predict(design[:, : self.degree + 1])


# The examples, the estimator, its grid, and the true error of a fit.
Setup = tuple[Array, Array, Any, dict[str, list[Any]], Callable[[Any], float]]


def ridge(scenario: Scenario, values: list[float], noise: float, rng: np.random.Generator) -> Setup:
    x, u = rng.uniform(-1, 1, (2, int(scenario["m"])))
    design, y = models.features(x, int(max(values))), np.sin(np.pi * x) + noise * np.sqrt(3) * u

    def error(fit: TruncatedRidge) -> float:
        return float(models.squared_error_rate(fit.coef_, models.sine_coefficients(fit.degree), noise))

    return design, y, TruncatedRidge(penalty=float(scenario["lambda"])), {"degree": [int(it) for it in values]}, error


def lasso(scenario: Scenario, values: list[float], noise: float, rng: np.random.Generator) -> Setup:
    """On the linear problem."""
    m, dim, active = (int(scenario[key]) for key in ("m", "dim", "active"))
    rho, truth = float(scenario["rho"]), (np.arange(dim) < active) / np.sqrt(active)
    x = np.sqrt(1 - rho) * rng.normal(size=(m, dim)) + np.sqrt(rho) * rng.normal(size=(m, 1))

    def error(fit: Lasso) -> float:
        miss = fit.coef_ - truth
        return float((1 - rho) * miss @ miss + rho * miss.sum() ** 2 + noise**2)

    grid = {"alpha": [value / 2 for value in values]}
    return x, x @ truth + noise * rng.normal(size=m), Lasso(fit_intercept=False), grid, error


def boost(scenario: Scenario, values: list[float], noise: float, rng: np.random.Generator) -> Setup:
    """On the curve, with Student's t as the noise."""
    m, df = int(scenario["m"]), float(scenario["df"])
    x = rng.uniform(-1, 1, m)
    y = np.sin(np.pi * x) + noise * np.sqrt((df - 2) / df) * rng.standard_t(df, m)

    def error(fit: GradientBoostingRegressor) -> float:
        miss = fit.predict(models.NODES[:, None]) - np.sin(np.pi * models.NODES)
        return float(miss**2 @ models.WEIGHTS / 2 + noise**2)

    model = GradientBoostingRegressor(max_depth=int(scenario["depth"]), learning_rate=float(scenario["rate"]))
    return x[:, None], y, model, {"n_estimators": [int(it) for it in values]}, error


def trial(scenario: Scenario, rng: np.random.Generator) -> tuple[float, ...]:
    values = [float(value) for value in scenario["values"].split(",")]
    set_up = {"ridge": ridge, "lasso": lasso, "boost": boost}[scenario["learner"]]
    x, y, model, grid, error = set_up(scenario, values, float(scenario["noise"]), rng)

    def search(folds: str) -> GridSearchCV:
        splits = KFold(int(folds), shuffle=True, random_state=int(rng.integers(2**31)))
        return GridSearchCV(model, grid, cv=splits, scoring=SCORING)

    final = search(scenario["k"]).fit(x, y)
    nested = cross_val_score(search(scenario["inner"]), x, y, cv=final.cv, scoring=SCORING).mean()
    return -final.best_score_, error(final.best_estimator_), -nested
