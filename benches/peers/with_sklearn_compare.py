"""Two ridge regressions on halves of the inputs, as most people compare them: cross_val_score over RepeatedKFold.

It leaves out the all-pairs test, which would need each example's loss.
"""

import numpy as np
from scipy import stats
from sklearn.linear_model import Ridge
from sklearn.model_selection import RepeatedKFold, cross_val_score

from models import Array, Scenario

NAMES = ("says_a_paired_t", "says_a_repeated_t", "says_a_corrected_t", "says_a_five_by_two")


def trial(scenario: Scenario, rng: np.random.Generator) -> Array:
    m, dim, k, repeats = (int(scenario[key]) for key in ("m", "dim", "k", "repeats"))
    x = rng.standard_normal((m, dim))
    y = x.sum(axis=1) / np.sqrt(dim) + float(scenario["noise"]) * rng.standard_normal(m)

    def differences(k: int, repeats: int) -> Array:
        """A's mean loss less B's, on each of their shared folds."""
        folds = list(RepeatedKFold(n_splits=k, n_repeats=repeats, random_state=int(rng.integers(2**31))).split(x))
        model = Ridge(alpha=float(scenario["a.lambda"]) * (m - m // k), fit_intercept=False, solver="cholesky")
        a, b = (cross_val_score(model, half, y, cv=folds, scoring="neg_mean_squared_error") for half in np.hsplit(x, 2))
        return b - a

    p, halves = differences(k, repeats), differences(2, 5)
    statistics = [
        p[:k].mean() / np.sqrt(p[:k].var(ddof=1) / k),
        p.mean() / np.sqrt(p.var(ddof=1) / p.size),
        p.mean() / np.sqrt(p.var(ddof=1) * (1 / p.size + 1 / (k - 1))),
        halves[0] / np.sqrt(halves.reshape(5, 2).var(axis=1, ddof=1).mean()),
    ]
    return statistics < stats.t.ppf((1 - float(scenario["level"])) / 2, [k - 1, p.size - 1, p.size - 1, 5])
