"""Prints the milliseconds that scikit-learn takes to read and cross-validate a table, with each learner, as JSON."""

import json
import sys
import time

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

LAMBDA = 0.01


def learners(task: str, training: int, trees: int) -> dict[str, BaseEstimator]:
    """The counterparts of lab=evaluate's defaults."""
    c = 1 / (2 * LAMBDA * training)
    if task == "classes":
        return {
            "logistic": LogisticRegression(C=c),
            "knn": KNeighborsClassifier(5),
            "tree": DecisionTreeClassifier(max_depth=5),
            "forest": RandomForestClassifier(trees),
        }
    return {
        "ridge": Ridge(LAMBDA * training),
        "svr": LinearSVR(C=c, epsilon=0.1, fit_intercept=False),
        "knn": KNeighborsRegressor(5),
        "tree": DecisionTreeRegressor(max_depth=5),
        "forest": RandomForestRegressor(trees),
    }


def main(path: str, task: str, k: int, trees: int) -> None:
    rows = len(np.loadtxt(path, delimiter=",", skiprows=1))
    millis = {}
    for name, learner in learners(task, rows - rows // k, trees).items():
        start = time.perf_counter()
        table = np.loadtxt(path, delimiter=",", skiprows=1)
        pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), learner)
        method = "predict_proba" if task == "classes" else "predict"
        cross_val_predict(pipeline, table[:, :-1], table[:, -1], cv=KFold(k, shuffle=True), method=method)
        millis[name] = 1000 * (time.perf_counter() - start)
    print(json.dumps(millis))


if __name__ == "__main__":
    with threadpool_limits(1):
        main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
