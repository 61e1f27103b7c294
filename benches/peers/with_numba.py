"""Numba, compiled for each scenario so that every size is a constant, with nothing allocated
inside a trial."""

import numpy as np
from numba import njit

import models
from models import Array, Kernel, Scenario

compiled = njit(fastmath=True, error_model="numpy")
inlined = njit(fastmath=True, error_model="numpy", inline="always")
# An unsigned index spares Numba its test for a negative one, which stops loops from vectorising.
at = np.uint64


@compiled
def uniforms(rng: np.random.Generator, out: Array) -> None:
    """Fills `out` from an inlined xoshiro256+, which is several times as fast as rng.random()."""
    a, b = np.uint64(rng.random() * 2.0**64), np.uint64(rng.random() * 2.0**64)
    c, d = np.uint64(rng.random() * 2.0**64), np.uint64(rng.random() * 2.0**64)
    for i in range(out.size):
        out[i] = np.int64((a + d) >> np.uint64(11)) * 2.0**-53
        shifted = b << np.uint64(17)
        c ^= a
        d ^= b
        b ^= c
        a ^= d
        c ^= shifted
        d = (d << np.uint64(45)) | (d >> np.uint64(19))


@inlined
def add_fold(rows: Array, trial: int, held_out: float, true: float) -> None:
    rows[0, trial] += (held_out - true) ** 2
    rows[1, trial] += held_out - true
    rows[2, trial] += true


@inlined
def average_folds(rows: Array, k: int) -> Array:
    rows /= k
    rows[1] *= rows[1]
    return rows


def ridge(scenario: Scenario) -> Kernel:
    """One Gram matrix a fold, with y as its last row. Folds lie along the innermost axis, so
    the k eliminations run in SIMD lanes."""
    k, n, degree = (int(scenario[key]) for key in ("k", "n", "degree"))
    noise, batch, size, m = float(scenario["noise"]), 2000, degree + 1, k * n
    # The fit is in plain Legendre polynomials; their norms go into the penalty.
    norms = np.sqrt(2 * np.arange(size) + 1)
    penalty = float(scenario["lambda"]) * (m - n) / norms**2
    sine = models.sine_coefficients(degree)

    @compiled
    def kernel(rng: np.random.Generator) -> Array:
        rows = np.zeros((3, batch))
        design = np.ones((size + 1, m))
        gram, rest = np.empty((size + 1, size + 1, k)), np.empty((size + 1, size + 1, k))
        weights = np.full((size + 1, k), -1.0)
        draws = np.empty(2 * m)
        for trial in range(batch):
            uniforms(rng, draws)
            for i in range(m):
                x = 2 * draws[i] - 1
                design[1, i] = x
                design[size, i] = np.sin(np.pi * x) + noise * np.sqrt(3) * (2 * draws[m + i] - 1)
            for j in range(2, size):
                up, back = (2 * j - 1) / j, (j - 1) / j
                for i in range(m):
                    design[j, i] = up * design[1, i] * design[j - 1, i] - back * design[j - 2, i]
            for a in range(size + 1):
                for b in range(a, size + 1):
                    total = penalty[a] if a == b and a < size else 0.0
                    for fold in range(k):
                        dot = 0.0
                        for i in range(n):
                            dot += design[a, at(fold * n + i)] * design[b, at(fold * n + i)]
                        gram[a, b, fold] = dot
                        total += dot
                    for fold in range(k):
                        rest[a, b, fold] = total - gram[a, b, fold]
            for a in range(size):
                for fold in range(k):
                    rest[a, a, fold] = 1 / rest[a, a, fold]
                for b in range(a + 1, size):
                    for c in range(b, size + 1):
                        for fold in range(k):
                            factor = rest[a, b, fold] * rest[a, a, fold]
                            rest[b, c, fold] -= factor * rest[a, c, fold]
            for a in range(size - 1, -1, -1):
                for fold in range(k):
                    value = rest[a, size, fold]
                    for b in range(a + 1, size):
                        value -= rest[a, b, fold] * weights[b, fold]
                    weights[a, fold] = value * rest[a, a, fold]
            for fold in range(k):
                loss, true = 0.0, 0.5 + noise**2
                for a in range(size + 1):
                    row = gram[a, a, fold] * weights[a, fold]
                    for b in range(a + 1, size + 1):
                        row += 2 * gram[a, b, fold] * weights[b, fold]
                    loss += row * weights[a, fold]
                for a in range(size):
                    weight = weights[a, fold] / norms[a]
                    true += weight * (weight - 2 * sine[a])
                add_fold(rows, trial, loss / n, true)
        return average_folds(rows, k)

    return kernel


def knn(scenario: Scenario) -> Kernel:
    """The sample is drawn already sorted, from exponential gaps, and the folds are shuffled."""
    k, n, t = (int(scenario[key]) for key in "knt")
    noise, batch, m = float(scenario["noise"]), 2000, k * n
    last = m - n - t

    @compiled
    def kernel(rng: np.random.Generator) -> Array:
        rows = np.zeros((3, batch))
        x, y, folds = np.empty(m), np.empty(m, np.int32), np.arange(m) // n
        kept_x, kept_y, held = np.empty(m), np.empty(m, np.int32), np.empty((k, n), np.int64)
        labels, edges, draws, filled = np.empty(m, np.int32), np.empty(m), np.empty(2 * m), np.empty(k, np.int64)
        for trial in range(batch):
            uniforms(rng, draws)
            length = 0.0
            for i in range(m):
                length += rng.standard_exponential()
                x[i] = length
                other = at(draws[i] * (i + 1))
                folds[i], folds[other] = folds[other], folds[i]
            scale = 1 / (length + rng.standard_exponential())
            for i in range(m):
                x[i] *= scale
                y[i] = (x[i] > 0.5) ^ (draws[at(m + i)] < noise)
            filled[:] = 0
            for i in range(m):
                fold = at(folds[i])
                held[fold, at(filled[fold])] = i
                filled[fold] += 1
            for fold in range(k):
                count = 0
                for i in range(m):
                    kept_x[at(count)], kept_y[at(count)] = x[i], y[i]
                    count += folds[i] != fold
                for piece in range(last + 1):
                    votes = np.int32(0)
                    for j in range(t):
                        votes += kept_y[at(piece + j)]
                    labels[piece] = 2 * votes > t
                wrong = 0.5
                for piece in range(last):
                    edges[piece] = (kept_x[piece] + kept_x[at(piece + t)]) / 2
                    wrong += np.int32(labels[at(piece + 1)] - labels[piece]) * (abs(edges[piece] - 0.5) - 0.5)
                errors = 0
                for j in range(n):
                    i = held[fold, j]
                    piece = first = max(min(i - j, last) - t, 0)
                    for near in range(t):
                        piece += edges[at(first + near)] < x[at(i)]
                    errors += labels[at(piece)] != y[at(i)]
                add_fold(rows, trial, errors / n, noise + (1 - 2 * noise) * wrong)
        return average_folds(rows, k)

    return kernel


def nfl(scenario: Scenario) -> Kernel:
    n, k, batch = int(scenario["n"]), int(scenario["k"]), 50_000

    @compiled
    def kernel(rng: np.random.Generator) -> Array:
        rows = np.empty((3, batch))
        for trial in range(batch):
            total = b = rng.standard_normal()
            for _ in range(n - 1):
                point = rng.standard_normal()
                total += point
                b = max(b, point)
            validation = 0.0
            for _ in range(k):
                validation += rng.standard_normal() / k
            a = total / n
            c = b if abs(b - validation) < abs(a - validation) else a
            rows[0, trial], rows[1, trial], rows[2, trial] = a * a, b * b, c * c
        return rows

    return kernel


KERNELS = {"ridge": ridge, "knn": knn, "nfl": nfl}
