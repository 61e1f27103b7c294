"""Whatever an estimator or the user does, there is a clear exception, and the interpreter goes on."""

import signal
import subprocess
import sys
import traceback
import warnings

import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.compose import make_column_transformer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import kfold_lab as kl

SMALL = {"k": 2, "n": 5}


class Mean(RegressorMixin, BaseEstimator):
    """Calls `before` at each fit, and passes its predictions through `after`."""

    def __init__(self, before=None, after=None):
        self.before, self.after = before, after

    def fit(self, x, y):
        self.before and self.before()
        self.mean_ = y.mean()
        return self

    def predict(self, x):
        return (self.after or np.asarray)(np.full(len(x), self.mean_))


class Sevens(ClassifierMixin, Mean):
    def predict(self, x):
        return np.full(len(x), 7)


def at_fit(number, action):
    count = iter(range(10**9))
    return lambda: next(count) == number and action()


def singular():
    raise np.linalg.LinAlgError("The matrix is singular.")


@pytest.mark.parametrize(
    ("learner", "error", "words"),
    [
        (Mean(after=lambda values: values * np.nan), ValueError, "NaN"),
        (Mean(after=lambda values: values * np.inf), ValueError, "infinity"),
        (Mean(after=lambda values: values[1:]), ValueError, "shape"),
        (Mean(after=lambda values: np.c_[values, values]), ValueError, "shape"),
        (Mean(after=lambda values: None), ValueError, "shape"),
        (Mean(after=lambda values: ["high"] * len(values)), ValueError, "high"),
        (Mean(after=lambda values: 1 / 0), ZeroDivisionError, "zero"),
        (Sevens(), ValueError, "7"),
        (Ridge(alpha=-1), ValueError, "alpha"),
        (Ridge, TypeError, "Ridge"),
        (StandardScaler(), TypeError, "predict"),
        (len, TypeError, "fit"),
    ],
)
def test_a_bad_estimator_is_refused(learner, error, words):
    with pytest.raises(error, match=words):
        kl.run(learner=learner, trials=3, **SMALL)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"lab": "tuning"}, "tune="),
        ({"lab": "tuning", "tune": "alfa", "values": [1]}, "alpha"),
        ({"lab": "tuning", "tune": "alpha"}, "values"),
        ({"lab": "tuning", "tune": "alpha", "values": [1, np.nan]}, "finite"),
        ({"lab": "nfl"}, "nfl"),
        ({"problem": "threshold"}, "problem"),
    ],
)
def test_a_scenario_that_does_not_suit_it_is_refused(keys, words):
    with pytest.raises(ValueError, match=words):
        kl.run(learner=Ridge(), **keys)


def test_a_missing_column_is_named_beside_those_that_there_are(numbers):
    pipeline = make_pipeline(make_column_transformer(("passthrough", ["salary"])), Ridge())
    with pytest.raises(ValueError) as raised:
        kl.evaluate(numbers, "y", models={"mine": pipeline}, learners=[])
    assert "salary" in "".join(traceback.format_exception(raised.value))
    assert "u, v, w" in raised.value.__notes__[0]


@pytest.mark.parametrize("lab", ["variance", "stability", "splits", "compare", "intervals"])
def test_huge_predictions_give_no_false_number(lab):
    keys = {"m": 10, "k": 2} if lab in ("splits", "compare") else SMALL
    with pytest.raises(ValueError, match="too large"):
        kl.run(lab=lab, learner=Mean(after=lambda values: values * 1e200), trials=3, **keys)


def test_a_late_exception_keeps_its_traceback_and_the_trials_before_it():
    with pytest.raises(np.linalg.LinAlgError) as raised:
        kl.run(learner=Mean(before=at_fit(2000, singular)), trials=1000, **SMALL)
    assert raised.traceback[-1].name == "singular"
    so_far = kl.last_result()
    assert so_far is raised.value.result and 300 < so_far.trials < 1000
    same = kl.run(learner=Mean(), trials=so_far.trials, **SMALL)
    assert so_far.estimates.equals(same.estimates)
    assert so_far.figure("histograms") == same.figure("histograms")


def test_an_estimators_warning_is_given_once():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        kl.run(learner=Mean(before=lambda: warnings.warn("No convergence.", stacklevel=1)), trials=20, **SMALL)
    assert [str(warning.message) for warning in caught] == ["No convergence."]


def swallow_ctrl_c():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        pass


@pytest.fixture
def usual_ctrl_c():
    """A shell starts a background job with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("usual_ctrl_c")
@pytest.mark.parametrize("press", [lambda: signal.raise_signal(signal.SIGINT), swallow_ctrl_c], ids=["plain", "caught"])
def test_ctrl_c_stops_an_estimator_even_if_it_catches_it(press):
    with pytest.raises(KeyboardInterrupt):
        kl.run(learner=Mean(before=at_fit(100, press)), trials=1000, **SMALL)
    assert 0 < kl.last_result().trials < 100


def test_ctrl_c_stops_built_in_learners_once_the_progress_bar_shows():
    code = """
import signal, kfold_lab as kl
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    kl.run(trials=1e10)
except KeyboardInterrupt:
    print(kl.last_result().trials, kl.last_result().figure("histograms").name)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        try:
            while (byte := child.stderr.read(1)) != b"%":
                assert byte
            child.send_signal(signal.SIGINT)
            trials, figure = child.communicate(timeout=120)[0].split()
        finally:
            child.kill()
    assert 0 < int(trials) < 1e10 and figure == b"histograms"


def test_ctrl_c_ends_the_command():
    arguments = [sys.executable, "-m", "kfold_lab", "run", "trials=1e10&unknown=1"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE) as child:
        try:
            assert b"unknown" in child.stderr.readline()
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=60) == -signal.SIGINT
        finally:
            child.kill()
