"""An estimator gives the estimates of the built-in learner that it equals, and of an independent simulation."""

import json
import xml.etree.ElementTree as ET
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest
from numpy.polynomial.legendre import legvander
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeRegressor

import kfold_lab as kl
from conftest import CLINIC, assert_same, reference


def legendre(x):
    return legvander(x[:, 0], 3) * np.sqrt([1, 3, 5, 7])


@pytest.mark.parametrize(
    ("start", "estimator"),
    [
        ("problem=curve&learner=knn&t=3", KNeighborsRegressor(3)),
        ("problem=threshold&learner=knn&t=5", KNeighborsClassifier(5)),
        # alpha is lambda times the size of the training set.
        ("problem=linear&learner=ridge&dim=5&lambda=0.1&k=3", Ridge(1.6, fit_intercept=False)),
        (
            "problem=curve&learner=ridge&degree=3",
            make_pipeline(FunctionTransformer(legendre), Ridge(0.25, fit_intercept=False)),
        ),
    ],
)
def test_it_agrees_with_the_reference_values(start, estimator):
    case = reference("variance.json", f"lab=variance&{start}")
    keys = {key: value for key, value in parse_qsl(case["scenario"]) if key not in ("t", "lambda", "degree")}
    estimates = kl.run(keys, learner=estimator, trials=400).estimates
    for name, expected in case["estimates"].items():
        own = estimates.loc[name]
        assert abs(own.value - expected["value"]) <= 4.5 * np.hypot(own.se, expected["se"]), name


LABS = [
    {"lab": "variance", "k": 3, "n": 8},
    {"lab": "stability", "k": 3, "n": 8},
    {"lab": "intervals", "k": 3, "n": 8},
    {"lab": "splits", "m": 24, "k": 3, "schemes": "training,holdout,kfold,loo"},
    {"lab": "compare", "m": 24, "k": 3, "repeats": 2, "b_learner": "tree"},
]


@pytest.mark.parametrize("keys", LABS, ids=lambda keys: keys["lab"])
def test_on_a_table_it_gives_the_built_in_learners_digits(keys, numbers):
    own, built_in = (kl.run(data=numbers, learner=it, trials=9, **keys) for it in [KNeighborsRegressor(3), "knn"])
    assert_same(own, built_in)


def test_tuning_gives_the_built_in_learners_digits_and_order(numbers):
    keys = {"lab": "tuning", "data": numbers, "m": 24, "k": 2, "inner": 2, "values": [1, 3, 5], "trials": 8}
    own = kl.run(learner=make_pipeline(KNeighborsRegressor()), tune="n_neighbors", **keys)
    assert_same(own, kl.run(learner="knn", tune="t", **keys))
    assert list(own.candidates.index) == [5, 3, 1]


def test_any_values_can_be_tuned_or_swept():
    keys = {"lab": "tuning", "m": 16, "k": 2, "inner": 2, "trials": 3}
    kernels = kl.run(learner=SVR(), tune="kernel", values=["linear", "rbf"], **keys).candidates
    assert list(kernels.index) == ["linear", "rbf"] and kernels["true"]["rbf"] < kernels["true"]["linear"]
    assert list(kl.run(learner=SVR(), tune="C", values=np.array([10, 0.1]), **keys).candidates.index) == [0.1, 10]
    keys = {"k": 2, "n": 8, "trials": 5}
    swept = kl.run(learner=DecisionTreeRegressor(), sweep="max_depth", values=[1, None], **keys).points
    stump = kl.run(learner=DecisionTreeRegressor(max_depth=1), **keys).estimates
    assert swept.error_rate.iloc[0] == stump.value["error_rate"] != swept.error_rate.iloc[1]


def test_two_estimators_of_one_class_are_not_taken_for_equals():
    keys = {"lab": "compare", "m": 20, "k": 2, "repeats": 1, "trials": 10}
    estimates = kl.run(a_learner=SVR(C=0.01), b_learner=SVR(), **keys).estimates
    assert estimates.low["difference"] > 0


def test_the_samples_variance_is_taken_out_on_the_linear_problem():
    # A constant has independent losses, so the ratio is 1 and var_gen_1 is 2·2²/n. Uncorrected, the sample that gives
    # the true error would add a quarter to var_gen_1, and a half to var_gen_cv.
    constant = DummyRegressor(strategy="constant", constant=0)
    estimates = kl.run(problem="linear", dim=1, learner=constant, k=2, n=1000, trials=1000).estimates
    for name, expected in [("ratio", 1), ("var_gen_1", 0.008), ("var_gen_cv", 0.004), ("error_rate", 2)]:
        assert abs(estimates.value[name] - expected) <= 4.5 * estimates.se[name], name


def test_a_perfect_smooth_fit_has_no_error():
    sine = make_pipeline(FunctionTransformer(lambda x: np.sin(np.pi * x)), Ridge(1e-9))
    assert kl.run(learner=sine, noise=0, k=2, n=8, trials=3).estimates.value["error_rate"] < 1e-12


def test_a_large_samples_jump_is_placed_more_finely_than_the_grid():
    keys = {"problem": "threshold", "noise": 0, "k": 2, "n": 4000, "trials": 2}
    own, built_in = (kl.run(learner=it, **keys).estimates for it in [DecisionTreeClassifier(), "tree"])
    assert own.value["error_rate"] == pytest.approx(built_in.value["error_rate"], abs=1e-6)


def test_an_unset_random_state_comes_from_the_trial():
    given = make_pipeline(ExtraTreeRegressor(max_depth=2))
    first, second = (kl.run(learner=given, k=2, n=8, trials=6).to_json() for _ in range(2))
    assert first == second
    assert given[0].random_state is None and not hasattr(given[0], "tree_")

    Spy.seen.clear()
    kl.run(learner=Spy(), k=2, n=8, trials=3)
    assert len({seed for seed, _, _ in Spy.seen}) == len(Spy.seen) > 6
    assert Spy.seen[0][1].shape == (8, 1)
    kl.run(learner=Spy(random_state=7), k=2, n=8, trials=1)
    assert Spy.seen[-1][0] == 7


class Spy(RegressorMixin, BaseEstimator):
    seen, asked = [], []

    def __init__(self, random_state=None):
        self.random_state = random_state

    def fit(self, x, y):
        assert not hasattr(self, "mean_")
        self.mean_ = y.mean()
        Spy.seen.append((self.random_state, x, y))
        return self

    def predict(self, x):
        Spy.asked.append(x)
        return np.full(len(x), self.mean_)


@pytest.mark.parametrize("problem", ["curve", "linear", "table"])
def test_a_variance_run_asks_each_fit_for_predictions_once(problem):
    Spy.seen.clear(), Spy.asked.clear()
    kl.run(problem=problem, learner=Spy(), k=4, n=5, trials=4)
    assert len(Spy.asked) == len(Spy.seen)


@pytest.mark.parametrize("keys", [*LABS, {"lab": "evaluate", "learners": "", "k": 2}], ids=lambda keys: keys["lab"])
def test_it_receives_the_frames_own_rows(keys, houses):
    Spy.seen.clear(), Spy.asked.clear()
    houses.iloc[3, -1] = np.nan
    trials = {} if keys["lab"] == "evaluate" else {"trials": 1}
    kl.run(data=houses, target="price", group="street", learner=Spy(), **keys, **trials)
    for x in [x for _, x, _ in Spy.seen] + Spy.asked:
        pd.testing.assert_frame_equal(x, houses.loc[x.index].drop(columns=["price", "street"]))
    for _, x, y in Spy.seen:
        np.testing.assert_array_equal(y, houses.price[x.index])
    assert any(x.age.isna().any() for x in Spy.asked)


def test_empty_rows_and_numbered_columns_keep_their_places(numbers):
    numbers.iloc[5] = np.nan
    for frame in [numbers, numbers.set_axis(range(4), axis=1)]:
        Spy.seen.clear()
        kl.run(data=frame, target=frame.columns[-1], learner=Spy(), k=2, n=20, trials=1)
        _, x, y = Spy.seen[0]
        pd.testing.assert_frame_equal(x, frame.iloc[x.index, :3], check_column_type=False)
        np.testing.assert_array_equal(y, frame.iloc[x.index, 3])


def test_an_identifier_is_kept_from_it_unless_it_is_asked_for(numbers):
    frame, keys = numbers.assign(id=range(120)), {"target": "y", "k": 2, "n": 8, "trials": 1}
    with pytest.warns(kl.Notice, match="id"):
        kl.run(data=frame, learner=Spy(), **keys)
    assert "id" not in Spy.seen[-1][1]
    kl.run(data=frame, learner=Spy(), use="id", **keys)
    assert "id" in Spy.seen[-1][1]
    kl.run(data=frame, learner=make_pipeline(make_column_transformer(("passthrough", ["id"])), Spy()), **keys)
    assert Spy.seen[-1][1].shape[1] == 1


def by_name(model, numbers, categories):
    steps = [(SimpleImputer(), numbers), (OneHotEncoder(handle_unknown="ignore"), categories)]
    return make_pipeline(make_column_transformer(*steps), model)


def test_a_classifier_gets_the_classes_as_given_and_may_meet_only_one():
    model = by_name(LogisticRegression(class_weight={"home": 1, "readmitted": 1e6}), ["age"], ["ward"])
    keys = {"lab": "splits", "data": CLINIC, "target": "outcome", "schemes": "kfold", "k": 2, "trials": 3}
    assert kl.run(learner=model, m=40, **keys).estimates.value["error_rate_refit"] > 0.5
    assert kl.run(learner=SVC(), k=2, n=1, trials=20).estimates.value["error_rate"] == 0.5


@pytest.mark.parametrize(
    "keys",
    [*LABS, {"lab": "tuning", "m": 16, "k": 2, "inner": 2, "tune": "alpha", "values": [1, 0.1]}],
    ids=lambda keys: keys["lab"],
)
def test_every_figure_is_drawn(keys):
    result = kl.run(problem="curve", learner=Ridge(), trials=2, **keys)
    for name in result.figures:
        assert ET.fromstring(result.figure(name).svg).tag.endswith("svg")


def test_one_trial_is_drawn_on_a_table(houses):
    houses["dear"] = houses.price > houses.price.median()
    for target, model in [("price", Ridge()), ("dear", LogisticRegression(max_iter=999))]:
        pipeline, omit = by_name(model, ["area", "age"], ["kind", "floors"]), {"price", "dear"} - {target}
        result = kl.run(data=houses, target=target, omit=omit, learner=pipeline, k=2, n=20, trials=1)
        assert "polyline" in result.figure("trial").svg


def test_a_figure_leaves_out_a_point_where_the_estimator_fails():
    with pytest.warns(kl.Notice, match="n_neighbors") as caught:
        result = kl.run(learner=KNeighborsRegressor(5), k=3, n=5, sweep="n", trials=2)
    assert len(caught) == 2 and json.loads(result.to_json())["points"][0]["x"] == 3
