"""Nested cross-validation as most people write it: GridSearchCV inside cross_val_score."""

import numpy as np
from sklearn.linear_model import Ridge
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


def trial(scenario: Scenario, rng: np.random.Generator) -> tuple[float, ...]:
    m, k, inner = (int(scenario[key]) for key in ("m", "k", "inner"))
    noise, degrees = float(scenario["noise"]), [int(value) for value in scenario["values"].split(",")]
    x, u = rng.uniform(-1, 1, (2, m))
    design, y = models.features(x, max(degrees)), np.sin(np.pi * x) + noise * np.sqrt(3) * u

    def search(folds: int) -> GridSearchCV:
        model = TruncatedRidge(penalty=float(scenario["lambda"]))
        splits = KFold(folds, shuffle=True, random_state=int(rng.integers(2**31)))
        return GridSearchCV(model, {"degree": degrees}, cv=splits, scoring=SCORING)

    shipped = search(k).fit(design, y)
    nested = cross_val_score(search(inner), design, y, cv=shipped.cv, scoring=SCORING).mean()
    best = shipped.best_estimator_
    error = models.squared_error_rate(best.coef_, models.sine_coefficients(best.degree), noise)
    return -shipped.best_score_, float(error), -nested
