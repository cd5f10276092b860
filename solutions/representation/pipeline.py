"""The repaired house model, judged only by what it predicts.

So a pipeline that leaves the postal code raw beside scaled features passes: different codes are
then far enough apart that it finds the neighbours that one-hot encoding would. The belief that
close codes are close places is for `treat_postal_code` to catch.
"""

import numpy as np
from sklearn.base import clone
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    OneHotEncoder,
    RobustScaler,
    StandardScaler,
    TargetEncoder,
)

from nearmark import Property

from .town import TRAINING_ROWS, notebook_sales, sales


def fitted_copy(model, houses, prices):
    """Seeded, so that a step which shuffles, as TargetEncoder does, fits the same way twice."""
    state = np.random.get_state()  # noqa: NPY002 (scikit-learn draws on the global generator)
    np.random.seed(0)  # noqa: NPY002
    try:
        copy = clone(model, safe=False)
        copy.fit(houses.copy(), prices.copy())
    finally:
        np.random.set_state(state)  # noqa: NPY002
    return copy


def before_and_after(model, trial, houses, prices, new_houses, new_prices):
    """The predictions for the new houses, before and after the trial's change."""
    fitted = fitted_copy(model, houses, prices)
    before = after = fitted.predict(new_houses.copy())
    if trial == "square centimetres":
        old, new = (X.assign(floor_area=X["floor_area"] * 10_000) for X in (houses, new_houses))
        after = fitted_copy(model, old, prices).predict(new)
    if trial == "agents renumbered":
        after = fitted.predict(new_houses.assign(agent_id=21 - new_houses["agent_id"]))
    return np.ravel(before), np.ravel(after)


def case(trial, table):
    X, y = table.drop(columns="price"), table["price"]
    return trial, X[:TRAINING_ROWS], y[:TRAINING_ROWS], X[TRAINING_ROWS:], y[TRAINING_ROWS:]


TRIALS = ("score", "square centimetres", "agents renumbered")

model = Property(
    "house_model",
    points=6,
    objectives=["O1", "O6"],
    probe=before_and_after,
    public=[case(trial, notebook_sales()) for trial in TRIALS],
)


@model.hidden("its score on held-out houses")
def held_out(rng):
    yield case("score", sales(rng))


@model.hidden("a change of units")
def units(rng):
    yield case("square centimetres", sales(rng))


@model.hidden("a renumbering of agents")
def agents(rng):
    yield case("agents renumbered", sales(rng))


def r_squared(predictions, prices):
    return 1 - np.mean((prices.to_numpy() - predictions) ** 2) / prices.var(ddof=0)


def movement(before, after):
    """The mean change in a prediction, as a share of the mean prediction."""
    return np.abs(np.subtract(after, before)).sum() / np.abs(before).sum()


@model.rule("it must predict one price for each house", public=True)
def one_price_each(result, trial, houses, prices, new_houses, new_prices):
    return [len(part) for part in result] == [len(new_houses)] * 2 and np.isfinite(result).all()


@model.rule("it must not predict the same price for every house", public=True)
def tells_houses_apart(result, *_):
    return np.ptp(result[0]) > 1e-6


@model.rule("its R² on held-out houses must be at least 0.75", public=True)
def predicts_well(result, trial, houses, prices, new_houses, new_prices):
    return trial != "score" or r_squared(result[0], new_prices) >= 0.75


@model.rule("its predictions must stay the same when areas are in square centimetres", public=True)
def ignores_units(result, trial, *_):
    return trial != "square centimetres" or movement(*result) <= 0.005


@model.rule("its predictions must stay the same when the agents are renumbered", public=True)
def ignores_agents(result, trial, *_):
    return trial != "agents renumbered" or movement(*result) <= 0.005


@model.reference
def scaled_encoded_and_dropped():
    return make_pipeline(
        make_column_transformer(
            (StandardScaler(), ["floor_area", "bedrooms"]),
            (OneHotEncoder(handle_unknown="ignore"), ["postal_code"]),
            ("drop", ["agent_id"]),
        ),
        KNeighborsRegressor(n_neighbors=5),
    )


SIZE, CODE, AGENT = ["floor_area", "bedrooms"], ["postal_code"], ["agent_id"]


def knn_after(*treatments, k=5, remainder="drop"):
    columns = make_column_transformer(*treatments, remainder=remainder)
    return make_pipeline(columns, KNeighborsRegressor(k))


@model.also_right
def min_max_named_and_fitted(houses_train, price_train):
    steps = [("size", MinMaxScaler(), SIZE), ("place", OneHotEncoder(sparse_output=False), CODE)]
    knn = KNeighborsRegressor(15, weights="distance", metric="manhattan")
    pipeline = Pipeline([("columns", ColumnTransformer(steps)), ("knn", knn)])
    return pipeline.fit(houses_train, price_train)


@model.also_right
def robust_with_one_neighbour():
    return knn_after((RobustScaler(), SIZE), (OneHotEncoder(drop="first"), CODE), k=1)


@model.also_right
def target_encoded_and_then_scaled():
    columns = make_column_transformer(("passthrough", SIZE), (TargetEncoder(), CODE))
    return make_pipeline(columns, StandardScaler(), KNeighborsRegressor(20))


@model.also_right
def target_encoded_and_left_so():
    return knn_after((MinMaxScaler(), SIZE), (TargetEncoder(), CODE), k=15)


@model.also_right
def by_position_with_bedrooms_as_they_are():
    treatments = (StandardScaler(), [0]), (OneHotEncoder(), [2]), ("drop", [3])
    return knn_after(*treatments, k=10, remainder="passthrough")


# A student's model is matched to these by the trials that it fails, so all the mistakes that fail
# the same trials share a hint, and that hint must be true of any such model.
NOTHING_REPAIRED = "Both the units and the agents still sway your model. Does each column get a treatment of its own before k-NN sees it?"
CODES_AS_AMOUNTS = 'The agent still has a say, and the neighbours are poor. Scaling does not turn a code into an amount, and `remainder="passthrough"` lets in every column that you did not name.'
POOR_NEIGHBOURS = "Units and agents do not sway your model, but its neighbours are poor. Do they share the house's district and size? Check that both reach k-NN, that the code is not treated as an amount, and that k is modest."
AGENT_KEPT = "Your model predicts well, but it still looks at the agent. Whatever its encoding, does that column say anything about a house?"


@model.mistake(NOTHING_REPAIRED)
def raw_table():
    return KNeighborsRegressor()


@model.mistake(CODES_AS_AMOUNTS)
def everything_scaled():
    return make_pipeline(StandardScaler(), KNeighborsRegressor())


@model.mistake(CODES_AS_AMOUNTS)
def agent_passed_through():
    return knn_after((MinMaxScaler(), SIZE), (OneHotEncoder(), CODE), k=15, remainder="passthrough")


@model.mistake(POOR_NEIGHBOURS)
def postal_code_scaled():
    return knn_after((StandardScaler(), SIZE + CODE))


@model.mistake(POOR_NEIGHBOURS)
def postal_code_dropped():
    return knn_after((StandardScaler(), SIZE))


@model.mistake(
    "Floor area reaches k-NN in its own units, and the neighbours are poor. Beside columns of 0s "
    "and 1s, how much does a difference of 20 square metres count?"
)
def area_unscaled():
    return knn_after(("passthrough", SIZE), (OneHotEncoder(), CODE))


@model.mistake(
    "Your scaling suits square metres only. Is its size fixed, or learned from the training rows?"
)
def area_divided_by_a_constant():
    hundreds = FunctionTransformer(lambda area: area / 100)
    return knn_after((hundreds, ["floor_area"]), (OneHotEncoder(), CODE))


@model.mistake(AGENT_KEPT)
def agent_scaled():
    return knn_after((StandardScaler(), SIZE + AGENT), (OneHotEncoder(), CODE))


@model.mistake(AGENT_KEPT)
def agent_one_hot():
    return knn_after((StandardScaler(), SIZE), (OneHotEncoder(), CODE + AGENT))


@model.mistake("One price for all is the dummy's answer. Is k as large as the training set?")
def one_price():
    return DummyRegressor()
