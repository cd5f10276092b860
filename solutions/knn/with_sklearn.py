from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from nearmark import Tolerance, Value

accuracy = Value("test_accuracy", points=2, objectives=["O3"], decimals=3, within=(0, 1))


@accuracy.reference
def fifteen_neighbours(X_train, y_train, X_test, y_test):
    return KNeighborsClassifier(n_neighbors=15).fit(X_train, y_train).score(X_test, y_test)


@accuracy.mistake("This is the accuracy on the birds that the model has already seen.")
def scored_on_train(X_train, y_train):
    return KNeighborsClassifier(n_neighbors=15).fit(X_train, y_train).score(X_train, y_train)


@accuracy.mistake("This model was fitted on the test birds, so it looks for neighbours among them.")
def fitted_on_test(X_test, y_test):
    return KNeighborsClassifier(n_neighbors=15).fit(X_test, y_test).score(X_test, y_test)


@accuracy.mistake("This is the accuracy with scikit-learn's default of five neighbours.")
def five_neighbours(X_train, y_train, X_test, y_test):
    return KNeighborsClassifier().fit(X_train, y_train).score(X_test, y_test)


@accuracy.mistake("This is a percentage. The question asks for a fraction, between 0 and 1.")
def percent(X_train, y_train, X_test, y_test):
    return 100 * KNeighborsClassifier(n_neighbors=15).fit(X_train, y_train).score(X_test, y_test)


mass = Value(
    "predicted_mass",
    points=2,
    objectives=["O3"],
    tolerance=Tolerance(absolute=1),
    within=(2000, 7000),
)


@mass.reference
def seven_weighted(X_train, mass_train):
    model = KNeighborsRegressor(n_neighbors=7, weights="distance").fit(X_train, mass_train)
    return model.predict([[47.3, 15.5]])[0]


@mass.also_right
def left_as_an_array(X_train, mass_train):
    return (
        KNeighborsRegressor(7, weights="distance").fit(X_train, mass_train).predict([[47.3, 15.5]])
    )


@mass.mistake(
    "This is the prediction with equal weights. Which argument turns distance weights on?"
)
def equal_weights(X_train, mass_train):
    return KNeighborsRegressor(n_neighbors=7).fit(X_train, mass_train).predict([[47.3, 15.5]])[0]


@mass.mistake("This is the prediction with scikit-learn's default of five neighbours.")
def default_k(X_train, mass_train):
    model = KNeighborsRegressor(weights="distance").fit(X_train, mass_train)
    return model.predict([[47.3, 15.5]])[0]


@mass.mistake("A classifier treats each mass as a category, and holds a vote. Mass is a number.")
def classifier(X_train, mass_train):
    model = KNeighborsClassifier(n_neighbors=7, weights="distance").fit(X_train, mass_train)
    return model.predict([[47.3, 15.5]])[0]


def both_scores(knn, X_train, y_train, X_scored, y_scored):
    models = [knn, DummyClassifier(strategy="most_frequent")]
    return [model.fit(X_train, y_train).score(X_scored, y_scored) for model in models]


everyone = Value("all_neighbours", points=2, objectives=["O4"], decimals=3, within=(0, 1))


@everyone.reference
def k_equals_n(X_train, y_train, X_test, y_test):
    return both_scores(KNeighborsClassifier(len(X_train)), X_train, y_train, X_test, y_test)


@everyone.mistake("Your k is the number of test birds. Which set do the neighbours come from?")
def k_from_the_test_set(X_train, y_train, X_test, y_test):
    return both_scores(KNeighborsClassifier(len(X_test)), X_train, y_train, X_test, y_test)


@everyone.mistake("These are the scores on the training birds.")
def on_train(X_train, y_train):
    return both_scores(KNeighborsClassifier(len(X_train)), X_train, y_train, X_train, y_train)


@everyone.mistake("With distance weights, near birds still count for more. Use equal weights here.")
def distance_weighted(X_train, y_train, X_test, y_test):
    knn = KNeighborsClassifier(len(X_train), weights="distance")
    return both_scores(knn, X_train, y_train, X_test, y_test)
