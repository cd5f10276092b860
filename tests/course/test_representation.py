"""The `representation` references agree with the libraries, and its data shows its lessons."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    MinMaxScaler,
    OneHotEncoder,
    RobustScaler,
    StandardScaler,
    TargetEncoder,
)

from support.unit import assignment, plots, solved

NAME = "representation"


def draft(name):
    return next(draft for draft in assignment(NAME).drafts if draft.id == name)


@st.composite
def tables(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, others, width = (draw(st.integers(low, 12)) for low in (2, 1, 1))
    X = rng.normal(3, 1, (rows + others, width)) * 10 ** rng.uniform(-2, 5, width)
    return X[:rows], X[rows:]


@given(tables())
def test_standardize_agrees_with_standard_scaler(pair):
    scaler = StandardScaler().fit(pair[0])
    for ours, X in zip(solved(NAME)["standardize"](*pair), pair, strict=True):
        np.testing.assert_allclose(ours, scaler.transform(X), rtol=1e-6, atol=1e-6)


@given(tables())
def test_distance_ratio_agrees_with_scipy(pair):
    X, others = pair
    theirs = cdist(X, others[:1])
    ours = solved(NAME)["distance_ratio"](X, others[0])
    assert ours == pytest.approx(theirs.min() / theirs.max())


def test_standardizing_changes_the_nearest_customer():
    assert solved(NAME)["nearest_raw"] != solved(NAME)["nearest_scaled"]


def test_one_hot_distance_agrees_with_one_hot_encoder():
    cars = np.array([solved(NAME)["first_car"], solved(NAME)["second_car"]])
    fuel = OneHotEncoder(categories=[[1, 2, 3, 4]], sparse_output=False).fit_transform(cars[:, 2:])
    first, second = np.hstack([cars[:, :2], fuel])
    assert solved(NAME)["one_hot_distance"] == pytest.approx(np.linalg.norm(first - second))


def assert_no_ties(X_train, y_train, X_test):
    knn = KNeighborsClassifier(5).fit(X_train, y_train)
    distances, _ = knn.kneighbors(X_test, 6)
    assert np.min(distances[:, 5] - distances[:, 4]) > 1e-6
    assert knn.predict_proba(X_test).max(axis=1).min() > 0.5


def test_proline_drowns_the_wines_until_they_are_scaled():
    notebook = solved(NAME)
    X, y, X_test = notebook["wine_train"], notebook["grape_train"], notebook["wine_test"]
    proline = notebook["wines"].feature_names.index("proline")
    assert X.var(axis=0)[proline] > 0.99 * X.var(axis=0).sum()
    unscaled = KNeighborsClassifier(5).fit(X, y).score(X_test, notebook["grape_test"])
    assert notebook["wine_accuracy"] > unscaled + 0.2
    train, test = notebook["standardize"](X, X_test)
    assert_no_ties(train, y, test)


def judging():
    """The names in the file that holds the house model's probe, rules and answers."""
    return SimpleNamespace(**draft("house_model").solution.function.__globals__)


def behaviour(model, seed=1):
    """The model's R², and how far units and agents move its predictions."""
    judge = judging()
    _, *data = judge.case("", judge.sales(np.random.default_rng(seed)))
    units, agents = (judge.before_and_after(model, trial, *data) for trial in judge.TRIALS[1:])
    return judge.r_squared(units[0], data[-1]), judge.movement(*units), judge.movement(*agents)


def test_the_notebook_and_its_check_use_the_same_sales():
    notebook, judge = solved(NAME), judging()
    _, houses, _, _, new_prices = judge.case("", judge.notebook_sales())
    pd.testing.assert_frame_equal(notebook["sales"], judge.notebook_sales())
    assert houses.index.equals(notebook["houses_train"].index)
    assert new_prices.index.equals(notebook["price_test"].index)


def test_the_houses_are_as_the_critique_says():
    sales = solved(NAME)["sales"]
    by_code = sales.groupby("postal_code")["price"].mean()
    assert by_code.diff().abs().min() > 1
    assert by_code[20415] < by_code[20414] / 2
    assert sales.groupby("agent_id")["price"].mean().std() < by_code.std() / 4
    relative = sales["price"] / sales["postal_code"].map(by_code)
    columns = np.c_[sales[["floor_area", "bedrooms"]], np.ones(len(sales))]
    per_square_metre, per_bedroom, _ = np.linalg.lstsq(columns, relative)[0]
    assert per_bedroom > per_square_metre > 0


@pytest.mark.parametrize("scaler", [StandardScaler, MinMaxScaler, RobustScaler])
@pytest.mark.parametrize("encoder", ["one-hot", "target", "scaled target"])
@pytest.mark.parametrize("k", [1, 15])
def test_honest_pipelines_pass_by_a_wide_margin(scaler, encoder, k):
    judge = judging()
    place = {
        "one-hot": OneHotEncoder(),
        "target": TargetEncoder(),
        "scaled target": make_pipeline(TargetEncoder(), scaler()),
    }[encoder]
    model = judge.knn_after((scaler(), judge.SIZE), (place, judge.CODE), k=k)
    score, *movements = behaviour(model, seed=k)
    assert score > 0.9
    assert max(movements) < 0.001


@pytest.mark.parametrize(
    ("mistake", "failures"),
    [
        ("raw_table", {"score", "units", "agents"}),
        ("everything_scaled", {"score", "agents"}),
        ("agent_passed_through", {"score", "agents"}),
        ("postal_code_scaled", {"score"}),
        ("postal_code_dropped", {"score"}),
        ("area_unscaled", {"score", "units"}),
        ("area_divided_by_a_constant", {"units"}),
        ("agent_scaled", {"agents"}),
        ("agent_one_hot", {"agents"}),
    ],
)
def test_mistakes_fail_what_their_hints_say_by_a_wide_margin(mistake, failures):
    score, units, agents = behaviour(getattr(judging(), mistake)())
    assert score < 0.65 if "score" in failures else score > 0.8
    assert units > 0.02 if "units" in failures else units < 0.001
    assert agents > 0.02 if "agents" in failures else agents < 0.001


def circle():
    return [solved(NAME)[name] for name in ("signal", "noise", "inside")]


def test_noise_sinks_k_nn_to_the_dummy_and_repeat_readings_do_not():
    with_noise, with_readings, dummy = plots(NAME).accuracies(*circle())
    assert with_noise[0] > 0.95
    assert with_noise[-1] < dummy[-1] + 0.02
    assert min(with_readings) > 0.9


def test_the_noisy_scores_do_not_depend_on_ties():
    signal, noise, inside = circle()
    X = np.hstack([signal, noise[:, :30]])
    assert_no_ties(X[:500], inside[:500], X[500:])


def test_only_the_keyed_changes_lift_the_curse():
    signal, noise, inside = circle()
    X = np.hstack([signal, noise])

    def score(X, y=inside, k=5):
        return KNeighborsClassifier(k).fit(X[:-500], y[:-500]).score(X[-500:], y[-500:])

    more = np.random.default_rng(0).normal(size=(500, 202))
    more_inside = np.linalg.norm(more[:, :2], axis=1) < 1.3
    dummy = DummyClassifier().fit(X[:500], inside[:500]).score(X[500:], inside[500:])
    assert score(X[:, :3]) > 0.92
    assert score(np.hstack([100 * signal, noise])) > 0.92
    assert score(StandardScaler().fit(X[:500]).transform(X)) < 0.7
    assert score(np.vstack([more, X]), np.r_[more_inside, inside]) < 0.7
    assert score(X, k=500) == dummy < 0.7


def test_the_nearest_row_becomes_almost_as_far_as_the_farthest():
    tables = plots(NAME).distances_by_width([2, 50, 1000])
    few, some, many = (np.mean(table.min(axis=1) / table.max(axis=1)) for table in tables)
    assert few < 0.1 < some < 0.8 < many
