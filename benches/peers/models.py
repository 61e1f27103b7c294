"""What the peers share: the shape of a kernel, and the problems' exact error rates."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import NDArray

Array = NDArray[np.float64]
Scenario = Mapping[str, str]
# Runs one batch and gives a column for each trial. The rows are mean gen_i², gen_cv² and the
# true error rate; or, for No Free Lunch, the squared errors of A, B and C.
Kernel = Callable[[np.random.Generator], Array]

NODES, WEIGHTS = legendre.leggauss(200)


def features(x: Array, degree: int) -> Array:
    """Legendre polynomials, scaled to be orthonormal under U[-1, 1]."""
    return legendre.legvander(x, degree) * np.sqrt(2 * np.arange(degree + 1) + 1)


def sine_coefficients(degree: int) -> Array:
    """E[φ(x)·sin(πx)], which makes the true squared error a quadratic in the weights."""
    return (WEIGHTS / 2 * np.sin(np.pi * NODES)) @ features(NODES, degree)


def squared_error_rate(weights: Array, sine: Array, noise: float) -> Array:
    return 0.5 + noise**2 + (weights * (weights - 2 * sine)).sum(-1)


def insensitive_error_rate(fits: Array, noise: float, epsilon: float) -> Array:
    """From each fit's values at NODES; the uniform noise is integrated in closed form."""
    reach = noise * np.sqrt(3)
    miss = fits - np.sin(np.pi * NODES)

    def integral(z: Array) -> Array:
        return np.sign(z) * np.maximum(np.abs(z) - epsilon, 0) ** 2 / 2

    return (integral(miss + reach) - integral(miss - reach)) / (2 * reach) @ (WEIGHTS / 2)


def neighbour_steps(x: Array, y: Array, t: int) -> tuple[Array, Array]:
    """Where the t-nearest vote of sorted examples can change, and its label on each piece."""
    ones = np.cumsum(y, axis=-1, dtype=np.int16)
    votes = ones[..., t - 1 :].copy()
    votes[..., 1:] -= ones[..., :-t]
    return (x[..., t:] + x[..., :-t]) / 2, (2 * votes > t).astype(np.int8)


def steps_error_rate(edges: Array, labels: Array, noise: float) -> Array:
    """Starts from a constant label, wrong on half the line, and corrects it at each step."""
    rises = np.diff(labels, axis=-1)
    wrong = 0.5 + np.einsum("...i,...i", rises, np.abs(edges - 0.5) - 0.5)
    return noise + (1 - 2 * noise) * wrong


def trial_rows(held_out: Array, true: Array) -> Array:
    """A kernel's rows, from losses with folds along the last axis."""
    gen = held_out - true
    return np.vstack([(gen**2).mean(-1), gen.mean(-1) ** 2, true.mean(-1)])
