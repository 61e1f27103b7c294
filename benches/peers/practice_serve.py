"""Times a peer on a practice lab: `practice_serve.py LIBRARY SCENARIO SECONDS` prints trials a second.

The peer is with_LIBRARY_LAB.py. With `--check` in place of the seconds, it is instead set against the first reference
case of that lab and learner, and fails unless every mean is within 4.5 combined standard errors.
"""

import importlib
import json
import sys
import time
from pathlib import Path
from types import ModuleType
from urllib.parse import parse_qsl

import numpy as np
from threadpoolctl import threadpool_limits

from models import Scenario

FIXTURES = Path(__file__).parents[2] / "tests" / "fixtures"
CHECKED_TRIALS, CHECKED_SECONDS = 100, 10
RNG = np.random.Generator(np.random.SFC64(1))


def check(peer: ModuleType, lab: str, learner: str | None) -> None:
    cases = [case for name in ("practice", "what-if") for case in json.loads((FIXTURES / f"{name}.json").read_text())]
    cases = [case for case in cases if case["scenario"].startswith(f"lab={lab}&")]
    case = next((case for case in cases if lab == "tuning" and f"&learner={learner}&" in case["scenario"]), cases[0])
    scenario = {"inner": "5"} | dict(parse_qsl(case["scenario"]))
    trials: list[tuple[float, ...]] = []
    end = time.perf_counter() + CHECKED_SECONDS
    while len(trials) < CHECKED_TRIALS and time.perf_counter() < end:
        trials.append(peer.trial(scenario, RNG))
    for name, row in zip(peer.NAMES, np.array(trials, dtype=float).T, strict=True):
        if not (expected := case["estimates"].get(name)):
            continue
        # The reference knows the spread better than these few trials do.
        se = expected["se"] * np.sqrt(1 + case["trials"] / len(trials))
        if not abs(row.mean() - expected["value"]) <= 4.5 * se:
            sys.exit(f"{lab}: {name} is {row.mean()}, not {expected['value']} ± {se}")


def rate(peer: ModuleType, scenario: Scenario, seconds: float) -> float:
    peer.trial(scenario, RNG)
    trials, start = 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        peer.trial(scenario, RNG)
        trials += 1
    return trials / (time.perf_counter() - start)


def main() -> None:
    threadpool_limits(1)
    scenario = dict(parse_qsl(sys.argv[2]))
    peer = importlib.import_module(f"with_{sys.argv[1]}_{scenario['lab']}")
    if sys.argv[3] == "--check":
        check(peer, scenario["lab"], scenario.get("learner"))
    else:
        print(rate(peer, scenario, float(sys.argv[3])))


if __name__ == "__main__":
    main()
