"""The user's models in the ranking of a table."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import FixedThresholdClassifier, PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

import kfold_lab as kl
from conftest import CLINIC, FIXTURES, command, reference

KEYS = {"target": "outcome", "folds": "fold", "omit": "days", "positive": "readmitted"}


def prepared(model):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    text = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return make_pipeline(
        make_column_transformer((numbers, make_column_selector(dtype_include="number")), remainder=text), model
    )


class MeanLogistic(LogisticRegression):
    """The built-in learner at lambda = 0.01, whose penalty is added to the mean loss."""

    def fit(self, x, y):
        self.C = 1 / (2 * 0.01 * len(y))
        return super().fit(x, y)


@pytest.fixture
def clinic():
    frame = pd.read_csv(CLINIC)
    return frame.set_axis(frame.index + 100)


def test_with_no_models_it_is_the_command_line():
    printed = command("run", "lab=evaluate&target=outcome&k=3&learners=tree", "--data", CLINIC, "--json").stdout
    assert kl.evaluate(CLINIC, "outcome", k=3, learners="tree").to_json() == printed


def test_a_pipeline_has_the_score_and_the_interval_of_the_learner_that_it_equals(clinic):
    mine = prepared(MeanLogistic(tol=1e-10, max_iter=1000))
    report = kl.evaluate(clinic, models={"My model": mine}, learners=["logistic"], lambda_=0.01, metric="brier", **KEYS)
    assert set(report.ranking.index) == {"My model", "logistic", "majority"}
    own, built_in = (report.ranking.loc[name, ["value", "se", "low", "high"]] for name in ["My model", "logistic"])
    assert list(own) == pytest.approx(list(built_in), abs=1e-4)
    for name, value in reference("evaluate.json", "lab=evaluate&folds=fold&target=outcome")["values"].items():
        assert report.estimates.value[name] == pytest.approx(value, abs=1e-4), name
    assert report.best.name == report.ranking.index[0] and report.best.value >= report.ranking.value.iloc[0]
    assert np.isnan(report.ranking.p_value.iloc[0]) and report.ranking.beaten.dtype == bool
    assert "My model" in report.figure().svg


@pytest.mark.parametrize(
    "model",
    [KNeighborsClassifier(4), SVC(), FixedThresholdClassifier(LogisticRegression(), threshold=0.2)],
    ids=["ties", "no probabilities", "its own threshold"],
)
def test_the_error_is_that_of_the_models_own_predictions(model, clinic):
    x, folds = clinic.drop(columns=["outcome", "fold", "days"]), PredefinedSplit(clinic.fold)
    predicted = cross_val_predict(prepared(model), x, clinic.outcome, cv=folds)
    report = kl.evaluate(clinic, models={"mine": prepared(model)}, learners=[], metric="error", **KEYS)
    assert report.ranking.value["mine"] == pytest.approx((predicted != clinic.outcome).mean())
    assert np.isnan(report.estimates.value["log_loss"]) != isinstance(model, KNeighborsClassifier)
    held_out = report.predictions
    assert list(held_out["mine:readmitted"] > 0.5) == list(predicted == "readmitted")
    pd.testing.assert_frame_equal(held_out[["fold", "outcome"]], clinic[["fold", "outcome"]])


def test_models_keep_their_names_beside_the_built_in_ones(numbers):
    models = {"ridge": Ridge(1e6), "<b>": KNeighborsRegressor(), "<B>": KNeighborsRegressor(1)}
    report = kl.evaluate(numbers, "y", models=models, learners="ridge", k=3)
    names = {*models, "ridge (built-in)", "mean"}
    assert set(report.ranking.index) == names and names < set(report.predictions)
    assert report.ranking.value["ridge"] == pytest.approx(report.ranking.value["mean"], rel=1e-3)
    assert "<b>" not in report.figure().svg


def test_groups_stay_whole_and_are_warned_of():
    frame = pd.read_csv(FIXTURES / "tables" / "visits.csv")
    group, target = frame.columns[0], frame.columns[-1]
    keys = {"models": {"mine": prepared(KNeighborsClassifier(1))}, "learners": [], "k": 3}
    assert any(group in warning for warning in kl.evaluate(frame, target, **keys).warnings)
    folds = kl.evaluate(frame, target, group=group, **keys).predictions.fold
    assert (folds.groupby(frame[group]).nunique() == 1).all()


def test_a_model_that_cannot_be_scored_is_refused(clinic):
    with pytest.raises(ValueError, match="second"):
        kl.evaluate(clinic, models={"first": SVC(), "second": Ridge()}, metric="error", **KEYS)
    with pytest.raises(ValueError, match="predict_proba"):
        kl.evaluate(clinic, models={"mine": SVC()}, metric="auc", **KEYS)
    with pytest.raises(TypeError, match="models="):
        kl.evaluate(clinic, model=SVC(), **KEYS)
    with pytest.raises(TypeError, match="dict"):
        kl.evaluate(clinic, models=SVC(), **KEYS)
