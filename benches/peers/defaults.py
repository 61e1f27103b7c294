"""Compares the default ranking with scikit-learn on tables of many shapes, on the same folds, and prints JSON.

With "time FILE", it prints the milliseconds that scikit-learn takes to cross-validate its boosting on that table.
"""

import json
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets, ensemble, linear_model, metrics
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits


def frame(x: Any, y: Any, classes: bool = False) -> pd.DataFrame:
    table = pd.DataFrame(x).rename(columns=lambda name: f"x{name}")
    return table.assign(target=[f"c{int(label)}" for label in y] if classes else y)


def tables() -> Iterator[tuple[str, pd.DataFrame]]:
    random = np.random.default_rng(1)
    normal, uniform = random.standard_normal, random.random

    def coins(log_odds: Any) -> Any:
        return uniform(len(log_odds)) < 1 / (1 + np.exp(-log_odds))

    x = uniform((800, 3)) * 4 - 2
    yield "Three inputs", frame(x, x[:, 0] * x[:, 1] + np.sin(2 * x[:, 2]) + 0.1 * normal(800))
    yield "Friedman 1", frame(*datasets.make_friedman1(1000, noise=1, random_state=1))
    yield "Friedman 2, no noise", frame(*datasets.make_friedman2(500, random_state=1))
    x = normal((400, 6)) @ (np.eye(6) + 1)
    yield "Linear, low noise", frame(x, x @ normal(6) + 0.01 * normal(400))
    x = normal((40, 5))
    yield "Tiny", frame(x, x[:, 0] - 0.5 * x[:, 1] + normal(40))
    x = normal((80, 190))
    yield "Wide, five inputs matter", frame(x, 1000 * (x[:, :5].sum(axis=1) + 0.5 * normal(80)))
    x = normal((100, 8)) @ normal((8, 190)) + normal((100, 190))
    yield "Wide, correlated", frame(x, x.mean(axis=1) + 0.1 * normal(100))
    x = normal((500, 40))
    yield "Many irrelevant columns", frame(x, 2 * np.abs(x[:, 0]) + x[:, 1] * (x[:, 2] > 0) + 0.3 * normal(500))
    x, town = normal((1000, 3)), random.integers(60, size=1000)
    y = normal(60)[town] + x[:, 0] * (1 + town % 2) + x[:, 1] ** 2 + 0.5 * normal(1000)
    yield "A category with 60 values", frame(x, y).assign(town=[f"t{code}" for code in town])
    x, gaps = normal((800, 6)), uniform((800, 6)) < 0.2
    y = x[:, 0] + np.sin(2 * x[:, 1]) + 2 * gaps[:, 2] + 0.5 * normal(800)
    yield "Missing values that matter", frame(np.where(gaps, np.nan, x), y)
    x = uniform((4000, 6)) * 2 - 1
    y = np.sign(x[:, 0]) * np.sin(3 * x[:, 1]) * (1 + x[:, 2]) + (x[:, 3:] > -0.3).all(axis=1) + 0.2 * normal(4000)
    yield "Deep interactions", frame(x, y)
    yield "Diabetes", frame(*datasets.load_diabetes(return_X_y=True))
    x, y = datasets.load_breast_cancer(return_X_y=True)
    yield "Breast cancer", frame(x, y, classes=True)
    x, y = datasets.load_digits(return_X_y=True)
    yield "Digits, ten classes", frame(x[:600], y[:600], classes=True)
    x = normal((1000, 8))
    yield "Classes that interact", frame(x, coins(4 * x[:, 0] * x[:, 1] + x[:, 2]), classes=True)
    x = normal((2000, 6))
    yield "A class of 5%", frame(x, coins(1.5 * x[:, 0] + 0.7 * x[:, 1] ** 2 - 5), classes=True)
    x = normal((120, 190))
    yield "Wide classes", frame(x, coins(3 * x[:, :3].sum(axis=1)), classes=True)


def peers(has_classes: bool) -> dict[str, list[Any]]:
    """The steps of each model. Boosting takes gaps and categories as they are."""
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    prepare = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    if has_classes:
        return {
            "boosting": [ensemble.HistGradientBoostingClassifier(random_state=0)],
            "forest": [prepare, ensemble.RandomForestClassifier(random_state=0)],
            "logistic": [prepare, linear_model.LogisticRegressionCV(scoring="neg_log_loss")],
        }
    return {
        "boosting": [ensemble.HistGradientBoostingRegressor(random_state=0)],
        "forest": [prepare, ensemble.RandomForestRegressor(random_state=0)],
        "ridge": [prepare, linear_model.RidgeCV(np.logspace(-4, 4, 17))],
        "lasso": [prepare, linear_model.LassoCV(alphas=30)],
    }


def read(path: Path) -> tuple[pd.DataFrame, pd.Series]:
    table = pd.read_csv(path)
    y = table.pop("target")
    return table.astype(dict.fromkeys(table.select_dtypes(exclude="number"), "category")), y


def their_losses(path: Path, folds: list[int], metric: str) -> dict[str, float]:
    (x, y), splits = read(path), PredefinedSplit(folds)

    def loss(model: Any) -> float:
        if metric == "auc":
            return float(1 - cross_val_score(model, x, y, cv=splits, scoring="roc_auc").mean())
        predicted = cross_val_predict(model, x, y, cv=splits)
        return float(metrics.mean_squared_error(y, predicted) if metric == "mse" else np.mean(predicted != y))

    return {name: loss(make_pipeline(*steps)) for name, steps in peers(metric != "mse").items()}


def compare(command: str, folder: Path) -> Iterator[dict[str, Any]]:
    for index, (name, table) in enumerate(tables()):
        path, held_out = folder / f"{index}.csv", folder / "held-out.csv"
        table.to_csv(path, index=False, float_format="%.6g")
        run = [command, "run", "lab=evaluate&target=target", "--json", "--data", str(path), "--held-out", str(held_out)]
        found = json.loads(subprocess.run(run, capture_output=True, check=True).stdout)["evaluation"]
        theirs = their_losses(path, pd.read_csv(held_out)["fold"].tolist(), found["metric"])
        top, peer = found["ranking"][0], min(theirs, key=lambda name: theirs[name])
        score = top["estimate"]["value"]
        yield {
            "table": f"{name} ({len(table)} × {table.shape[1] - 1})",
            "metric": "1 − auc" if found["metric"] == "auc" else found["metric"],
            "ours": [top["name"], 1 - score if found["metric"] == "auc" else score],
            "theirs": [peer, theirs[peer]],
        }


def time_boosting(path: Path) -> float:
    start = time.perf_counter()
    cross_val_predict(ensemble.HistGradientBoostingClassifier(), *read(path), cv=10)
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if sys.argv[1] == "time":
        print(time_boosting(Path(sys.argv[2])))
    else:
        with threadpool_limits(1), tempfile.TemporaryDirectory() as folder:
            print(json.dumps(list(compare(sys.argv[1], Path(folder)))))
