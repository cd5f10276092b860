from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nearmark import Value

accuracy = Value("wine_accuracy", points=2, objectives=["O6"], decimals=3, within=(0, 1))


def scaled_knn(X, y):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=5)).fit(X, y)


@accuracy.reference
def in_a_pipeline(wine_train, grape_train, wine_test, grape_test):
    return scaled_knn(wine_train, grape_train).score(wine_test, grape_test)


@accuracy.also_right
def step_by_step(wine_train, grape_train, wine_test, grape_test):
    centre, spread = wine_train.mean(axis=0), wine_train.std(axis=0, ddof=1)
    knn = KNeighborsClassifier().fit((wine_train - centre) / spread, grape_train)
    return knn.score((wine_test - centre) / spread, grape_test)


@accuracy.mistake("This is the accuracy without scaling. Is the scaler part of your model?")
def unscaled(wine_train, grape_train, wine_test, grape_test):
    return KNeighborsClassifier().fit(wine_train, grape_train).score(wine_test, grape_test)


@accuracy.mistake("Your model was fitted on scaled wines, but then asked about unscaled ones.")
def test_rows_unscaled(wine_train, grape_train, wine_test, grape_test):
    return scaled_knn(wine_train, grape_train)[-1].score(wine_test, grape_test)


@accuracy.mistake("You fitted a scaler to the test wines. They must be scaled as the others were.")
def scaler_refitted(wine_train, grape_train, wine_test, grape_test):
    knn = scaled_knn(wine_train, grape_train)[-1]
    return knn.score(StandardScaler().fit_transform(wine_test), grape_test)


@accuracy.mistake("This is the accuracy on the wines that the model has already seen.")
def scored_on_train(wine_train, grape_train):
    return scaled_knn(wine_train, grape_train).score(wine_train, grape_train)


@accuracy.mistake("This is a percentage. The question asks for a fraction, between 0 and 1.")
def percent(wine_train, grape_train, wine_test, grape_test):
    return 100 * scaled_knn(wine_train, grape_train).score(wine_test, grape_test)
