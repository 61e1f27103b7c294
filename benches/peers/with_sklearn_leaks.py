"""Selection outside the folds and inside, as a scikit-learn user writes it."""

import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from models import Scenario

NAMES = ("score_outside", "score_inside")


def trial(scenario: Scenario, rng: np.random.Generator) -> tuple[float, float]:
    m, dim, keep, t, k = (int(scenario[key]) for key in ("m", "dim", "keep", "t", "k"))
    x, y = rng.standard_normal((m, dim)), rng.integers(2, size=m)
    step, model, folds = SelectKBest(k=keep), KNeighborsClassifier(t), KFold(k)
    outside = cross_val_predict(model, step.fit_transform(x, y), y, cv=folds)
    inside = cross_val_predict(make_pipeline(step, model), x, y, cv=folds)
    return np.mean(outside != y), np.mean(inside != y)
