"""Times the installed kfold_lab package against the command line and a hand-written loop. Prints rows as JSON."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVR

import kfold_lab as kl

ROUNDS = 3
K, N, NOISE = 5, 20, 0.3
GRID = ((np.arange(2048) + 0.5) / 1024 - 1)[:, None]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def compare(name: str, ours: Callable[[], object], theirs: Callable[[], object]) -> list[object]:
    """The two take turns, so that a change of load affects both."""
    rounds = [(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)]
    return [name, median(a for a, _ in rounds), median(b for _, b in rounds), median(a / b for a, b in rounds)]


def by_hand(estimator: Any, trials: int) -> None:
    """The fits of a variance run: k folds, all the examples, and two for stability. Each fit
    predicts its test fold and the grid for its true error, in one call."""
    random, truth = np.random.default_rng(1), np.sin(np.pi * GRID[:, 0])

    def draw(count: int) -> tuple[Any, Any]:
        x = random.uniform(-1, 1, (count, 1))
        return x, np.sin(np.pi * x[:, 0]) + NOISE * random.uniform(-(3**0.5), 3**0.5, count)

    def errors(x: Any, y: Any, is_test: Any, is_train: Any) -> tuple[float, float]:
        predicted = clone(estimator).fit(x[is_train], y[is_train]).predict(np.vstack([GRID, x[is_test]]))
        return ((predicted[: len(GRID)] - truth) ** 2).mean(), ((predicted[len(GRID) :] - y[is_test]) ** 2).sum()

    folds, places = np.arange(K * N) // N, np.arange(K * N - N + 1)
    for _ in range(trials):
        x, y = draw(K * N)
        for fold in range(K + 1):
            errors(x, y, folds == fold, folds != fold)
        x, y = draw(len(places))
        for left_out in (0, 1):
            errors(x, y, places < 0, places != left_out)


def on_curve(estimator: Any, trials: int, n_jobs: int = 1) -> None:
    kl.run(problem="curve", learner=estimator, k=K, n=N, noise=NOISE, trials=trials, n_jobs=n_jobs, progress=False)


def longest_wait(scenario: str) -> float:
    """Of a Python thread that wakes every millisecond while another runs the scenario."""
    running = threading.Thread(target=lambda: kl.run(scenario, n_jobs=1, progress=False))
    running.start()
    waits = []
    while running.is_alive():
        waits.append(seconds(lambda: time.sleep(0.001)))
    return max(waits)


def main(command: str) -> None:
    on_curve(SVR(), 20), on_curve(SVR(), 20, 2)
    built_in = [
        compare(
            scenario,
            lambda scenario=scenario: kl.run(scenario, progress=False),
            lambda scenario=scenario: subprocess.run([command, "run", scenario], capture_output=True, check=True),
        )
        for scenario in ["trials=2e6", "learner=tree&problem=curve&trials=2e4"]
    ]
    loops = [
        compare(repr(it), lambda it=it: on_curve(it, 30), lambda it=it: by_hand(it, 30))
        for it in [Ridge(), KNeighborsRegressor(), SVR()]
    ]
    jobs = compare("SVR()", lambda: on_curve(SVR(), 120), lambda: on_curve(SVR(), 120, 2))
    print(json.dumps({"builtIn": built_in, "loops": loops, "jobs": [jobs], "wait": longest_wait("trials=2e6")}))


if __name__ == "__main__":
    main(sys.argv[1])
