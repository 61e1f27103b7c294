"""The same selection in single-precision NumPy: one matrix product gives every training set's sums."""

import numpy as np

from models import Scenario

NAMES = ("score_outside", "score_inside")


def trial(scenario: Scenario, rng: np.random.Generator) -> tuple[float, float]:
    """For one neighbour."""
    m, dim, keep, k = (int(scenario[key]) for key in ("m", "dim", "keep", "k"))
    x, y = rng.standard_normal((m, dim), dtype=np.float32), rng.integers(2, size=m)
    fold = np.arange(m) % k
    # The last set leaves nothing out.
    member = (fold != np.arange(k + 1)[:, None]).astype(np.float32)
    size = member.sum(axis=1, keepdims=True)
    centred = (member * (y - member @ y[:, None] / size)).astype(np.float32)
    merit = (centred @ x) ** 2 / (member @ (x * x) - (member @ x) ** 2 / size)
    kept = x[:, np.argpartition(-merit, keep - 1, axis=1)[:, :keep]].transpose(1, 0, 2)
    distance = (kept * kept).sum(axis=2)[:, None, :] - 2 * kept @ kept.transpose(0, 2, 1)
    distance[:, fold[:, None] == fold] = np.inf
    wrong = y[distance.argmin(axis=2)] != y
    return wrong[k].mean(), wrong[fold, np.arange(m)].mean()
