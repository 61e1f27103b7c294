"""Cross-validates a library's boosting on one thread: `boosting.py LIBRARY FILE FOLDS TREES DEPTH`.

Prints the milliseconds, without reading the file, and the mean squared error, as JSON.
"""

import json
import sys
import time

import numpy as np
from lightgbm import LGBMRegressor
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.model_selection import KFold, cross_val_predict
from threadpoolctl import threadpool_limits


def main(library: str, path: str, k: int, trees: int, depth: int) -> None:
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    model = {
        "scikit-learn": HistGradientBoostingRegressor(
            max_iter=trees, max_depth=depth, max_leaf_nodes=2**depth, early_stopping=False
        ),
        "LightGBM": LGBMRegressor(n_estimators=trees, max_depth=depth, num_leaves=2**depth, n_jobs=1, verbose=-1),
    }[library]
    start = time.perf_counter()
    predictions = cross_val_predict(model, table[:, :-1], table[:, -1], cv=KFold(k, shuffle=True, random_state=0))
    millis = 1000 * (time.perf_counter() - start)
    print(json.dumps({"millis": millis, "mse": np.mean((predictions - table[:, -1]) ** 2)}))


if __name__ == "__main__":
    with threadpool_limits(1):
        main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]), int(sys.argv[5]))
