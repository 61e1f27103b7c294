"""The loop that most people would write: cross_validate once a trial."""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import Ridge
from sklearn.metrics import make_scorer
from sklearn.model_selection import KFold, cross_validate
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVR

import models
from models import Array, Kernel, Scenario


def fit_curve(
    rng: np.random.Generator, scenario: Scenario, model: BaseEstimator, scoring: object
) -> tuple[Array, Array]:
    """Each fold's held-out loss and weights, on a fresh sample of the curve."""
    k, n = int(scenario["k"]), int(scenario["n"])
    x, u = rng.uniform(-1, 1, (2, k * n))
    y = np.sin(np.pi * x) + float(scenario["noise"]) * np.sqrt(3) * u
    design = models.features(x, int(scenario["degree"]))
    fits = cross_validate(model, design, y, cv=KFold(k), scoring=scoring, return_estimator=True)
    return -fits["test_score"], np.array([fit.coef_ for fit in fits["estimator"]])


def penalty(scenario: Scenario) -> float:
    """λN: scikit-learn sums the losses that the scenario averages."""
    return float(scenario["lambda"]) * (int(scenario["k"]) - 1) * int(scenario["n"])


def ridge(scenario: Scenario) -> Kernel:
    model = Ridge(alpha=penalty(scenario), fit_intercept=False, solver="cholesky")
    sine, noise = models.sine_coefficients(int(scenario["degree"])), float(scenario["noise"])

    def kernel(rng: np.random.Generator) -> Array:
        held_out, weights = fit_curve(rng, scenario, model, "neg_mean_squared_error")
        return models.trial_rows(held_out, models.squared_error_rate(weights, sine, noise))

    return kernel


def svr(scenario: Scenario) -> Kernel:
    epsilon, noise = float(scenario["epsilon"]), float(scenario["noise"])
    model = LinearSVR(C=1 / (2 * penalty(scenario)), epsilon=epsilon, fit_intercept=False, max_iter=100_000)
    scoring = make_scorer(lambda y, fit: np.maximum(np.abs(y - fit) - epsilon, 0).mean(), greater_is_better=False)
    grid = models.features(models.NODES, int(scenario["degree"])).T

    def kernel(rng: np.random.Generator) -> Array:
        held_out, weights = fit_curve(rng, scenario, model, scoring)
        true = models.insensitive_error_rate(weights @ grid, noise, epsilon)
        return models.trial_rows(held_out, true)

    return kernel


def knn(scenario: Scenario) -> Kernel:
    k, n, t = (int(scenario[key]) for key in "knt")
    noise = float(scenario["noise"])
    model = KNeighborsClassifier(t)

    def kernel(rng: np.random.Generator) -> Array:
        x = rng.random(k * n)
        y = (x > 0.5) ^ (rng.random(k * n) < noise)
        scores = cross_validate(model, x[:, None], y, cv=KFold(k))["test_score"]
        order = np.argsort(x)
        training = np.array([order[order // n != fold] for fold in range(k)])
        steps = models.neighbour_steps(x[training], y[training], t)
        return models.trial_rows(1 - scores, models.steps_error_rate(*steps, noise))

    return kernel


KERNELS = {"ridge": ridge, "knn": knn, "svr": svr}
