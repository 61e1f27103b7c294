"""Times the peers for benches/bench.js, one JSON line in and one out.

A request is {"peer", "scenario", "seconds"} and its reply {"rate"}, in trials a second, or null
where that peer has no kernel. A kernel is checked against the reference values before it is first
timed. `python serve.py --check` only checks them all.
"""

import json
import sys
import time
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
from threadpoolctl import threadpool_limits

import with_numba
import with_numpy
import with_sklearn
from models import Array, Kernel

PEERS = {
    "scikit-learn": with_sklearn.KERNELS,
    "NumPy": with_numpy.KERNELS,
    "Numba": with_numba.KERNELS,
}
FIXTURES = Path(__file__).parents[2] / "tests" / "fixtures"
RNG = np.random.Generator(np.random.SFC64(1))


def workload(scenario: str) -> str:
    return dict(parse_qsl(scenario)).get("learner", "nfl")


@cache
def build(peer: str, scenario: str) -> Kernel:
    """A kernel that has run once, so that compiling is never timed."""
    kernel = PEERS[peer][workload(scenario)](dict(parse_qsl(scenario)))
    kernel(RNG)
    return kernel


def reference(name: str) -> dict:
    """The workload's reference case; for nearest neighbours, one with a real vote."""
    cases = json.loads((FIXTURES / ("nfl.json" if name == "nfl" else "variance.json")).read_text())
    return next(case for case in cases if workload(case["scenario"]) == name and "&t=1&" not in case["scenario"])


@cache
def check(peer: str, name: str) -> None:
    """Exits unless every mean is within 4.5 combined standard errors of the reference."""
    case = reference(name)
    kernel = build(peer, case["scenario"])
    rng = np.random.Generator(np.random.SFC64(2))
    rows: Array = np.hstack([kernel(rng) for _ in range(100)]).astype(np.float64)
    names = ("mse_a", "mse_b", "mse_c") if name == "nfl" else ("var_gen_1", "var_gen_cv", "error_rate")
    for key, row in zip(names, rows, strict=True):
        expected = case["estimates"][key]
        se = np.hypot(row.std(ddof=1) / np.sqrt(row.size), expected["se"])
        if not abs(row.mean() - expected["value"]) <= 4.5 * se:
            sys.exit(f"{peer} {name}: {key} is {row.mean()}, not {expected['value']} ± {se}")


def rate(peer: str, scenario: str, seconds: float) -> float | None:
    if workload(scenario) not in PEERS[peer]:
        return None
    check(peer, workload(scenario))
    kernel = build(peer, scenario)
    trials, start = 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        trials += kernel(RNG).shape[1]
    return trials / (time.perf_counter() - start)


def main() -> None:
    threadpool_limits(1)
    if "--check" in sys.argv:
        for peer, kernels in PEERS.items():
            for name in kernels:
                check(peer, name)
                print(f"{peer} {name}: agrees with the reference")
        return
    for line in sys.stdin:
        print(json.dumps({"rate": rate(**json.loads(line))}), flush=True)


if __name__ == "__main__":
    main()
