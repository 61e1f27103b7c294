"""Vectorised NumPy, in batches small enough to stay in the cache."""

import numpy as np

import models
from models import Array, Kernel, Scenario


def ridge(scenario: Scenario) -> Kernel:
    """One Gram matrix a fold, with y as its last row: fits and losses both come from it."""
    k, n, degree = (int(scenario[key]) for key in ("k", "n", "degree"))
    noise, batch, size = float(scenario["noise"]), 100, degree + 1
    penalty = float(scenario["lambda"]) * (k - 1) * n * np.eye(size)
    sine = models.sine_coefficients(degree)

    def kernel(rng: np.random.Generator) -> Array:
        x, u = rng.uniform(-1, 1, (2, batch, k, n))
        rows = np.empty((size + 1, batch, k, n))
        rows[:size] = np.moveaxis(models.features(x, degree), -1, 0)
        rows[size] = np.sin((np.pi * x).astype(np.float32)) + noise * np.sqrt(3) * u
        rows = rows.transpose(1, 2, 0, 3)
        gram = rows @ rows.swapaxes(-1, -2)
        rest = gram.sum(1, keepdims=True) - gram
        weights = np.linalg.solve(rest[..., :size, :size] + penalty, rest[..., :size, size:])
        residual = np.concatenate([weights[..., 0], np.full((batch, k, 1), -1.0)], axis=-1)
        held_out = np.einsum("bki,bki->bk", (gram @ residual[..., None])[..., 0], residual) / n
        return models.trial_rows(held_out, models.squared_error_rate(weights[..., 0], sine, noise))

    return kernel


def knn(scenario: Scenario) -> Kernel:
    """One sort a trial; a fold's training set is that order with the fold masked out."""
    k, n, t = (int(scenario[key]) for key in "knt")
    noise, batch, m = float(scenario["noise"]), 50, k * n
    folds = np.tile(np.arange(m) // n, (batch, 1))
    fits = np.arange(batch * k).reshape(batch, k, 1)

    def kernel(rng: np.random.Generator) -> Array:
        x = np.sort(rng.random((batch, m)))
        y = (x > 0.5) ^ (rng.random((batch, m)) < noise)
        held = rng.permuted(folds, axis=1)[:, None] == np.arange(k)[:, None]
        kept = ~held

        def take(values: Array, mask: Array) -> Array:
            return np.broadcast_to(values[:, None], mask.shape)[mask].reshape(batch, k, -1)

        edges, labels = models.neighbour_steps(take(x, kept), take(y, kept), t)
        # Shifting each fit to its own unit interval lets one search serve them all.
        pieces = np.searchsorted((edges + fits).ravel(), take(x, held) + fits) + fits
        held_out = (labels.ravel()[pieces] != take(y, held)).mean(-1)
        return models.trial_rows(held_out, models.steps_error_rate(edges, labels, noise))

    return kernel


def nfl(scenario: Scenario) -> Kernel:
    n, k = int(scenario["n"]), int(scenario["k"])

    def kernel(rng: np.random.Generator) -> Array:
        points = rng.standard_normal((n + k, 8192), dtype=np.float32)
        a, b, validation = points[:n].mean(0), points[:n].max(0), points[n:].mean(0)
        c = np.where(np.abs(b - validation) < np.abs(a - validation), b, a)
        return np.stack([a, b, c]) ** 2

    return kernel


KERNELS = {"ridge": ridge, "knn": knn, "nfl": nfl}
