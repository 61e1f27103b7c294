//! The imports and definitions that a script turns out to need.

use super::filled;

/// Each module, and the names that scripts take from it.
const IMPORTS: &[(&str, &str)] = &[
    ("collections", "defaultdict"),
    ("itertools", "cycle"),
    ("warnings", "filterwarnings"),
    ("scipy", "stats"),
    ("scipy.interpolate", "CubicSpline"),
    ("sklearn", "metrics"),
    ("sklearn.base", "BaseEstimator clone"),
    ("sklearn.compose", "TransformedTargetRegressor make_column_transformer"),
    ("sklearn.dummy", "DummyClassifier DummyRegressor"),
    (
        "sklearn.ensemble",
        "GradientBoostingClassifier GradientBoostingRegressor RandomForestClassifier RandomForestRegressor",
    ),
    ("sklearn.feature_selection", "SelectKBest"),
    ("sklearn.impute", "SimpleImputer"),
    ("sklearn.kernel_approximation", "Nystroem"),
    ("sklearn.linear_model", "Lasso LinearRegression LogisticRegression Ridge"),
    ("sklearn.model_selection", "GroupKFold KFold LeaveOneOut RepeatedKFold ShuffleSplit"),
    ("sklearn.neighbors", "KNeighborsClassifier KNeighborsRegressor"),
    ("sklearn.pipeline", "make_pipeline"),
    ("sklearn.preprocessing", "FunctionTransformer OneHotEncoder StandardScaler"),
    ("sklearn.svm", "LinearSVR"),
    ("sklearn.tree", "DecisionTreeClassifier DecisionTreeRegressor"),
];

/// Learners that penalise the mean loss, each with the one that it is made from.
const MEANS: [(&str, &str); 3] =
    [("MeanRidge", "Ridge"), ("MeanLogistic", "LogisticRegression"), ("MeanSVR", "LinearSVR")];

/// Each name, and the code that a script needs if it uses that name.
const DEFINITIONS: &[(&str, &str)] = &[
    (
        "Nystroem",
        "\n# The kernel is computed from all the training rows, so it is not an \
         approximation.\nfilterwarnings(\"ignore\", \"n_components > n_samples\")\n",
    ),
    ("kfold", include_str!("scripts/kfold.py.in")),
    ("stratified", include_str!("scripts/stratified.py.in")),
    ("grouped", include_str!("scripts/grouped.py.in")),
    ("blocked", include_str!("scripts/blocked.py.in")),
    ("forward", include_str!("scripts/forward.py.in")),
    ("NearestNeighbours", include_str!("scripts/neighbours.py.in")),
    ("LassoLogistic", include_str!("scripts/lasso.py.in")),
    ("ForwardSelection", include_str!("scripts/stepwise.py.in")),
    ("Powers", include_str!("scripts/powers.py.in")),
    ("DecisionTree", include_str!("scripts/tree.py.in")),
    (
        "Standardise",
        r#"

class Standardise(StandardScaler):
    """A column that is constant in the training rows becomes 0, so that it adds nothing to a distance."""

    def transform(self, X):
        return super().transform(X) * (self.var_ > 1e-24 * self.mean_**2)
"#,
    ),
    (
        "legendre",
        r#"

def legendre(X, degree):
    return np.polynomial.legendre.legvander(X[:, 0], degree) * np.sqrt(2 * np.arange(degree + 1) + 1)
"#,
    ),
    ("fitted", "\n\ndef fitted(model, X, y):\n«one class»    return clone(model).fit(X, y)\n"),
    (
        "votes",
        r#"

def votes(probabilities):
    """Each row votes for its likeliest class. Classes that tie share the vote, as if a coin were tossed."""
    likeliest = probabilities >= probabilities.max(axis=1, keepdims=True) - 1e-9
    return likeliest / likeliest.sum(axis=1, keepdims=True)
"#,
    ),
];

/// The definitions' placeholders, with their values for classes and for numbers.
const BY_TASK: [(&str, &str, &str); 6] = [
    ("Task", "Classifier", "Regressor"),
    (
        "targets",
        "self.classes_ = np.unique(y)\n        Y = 1.0 * (y[:, None] == self.classes_)  # a column of 0s and 1s \
         for each class",
        "Y = y[:, None]",
    ),
    ("predict", "predict_proba", "predict"),
    ("one column", "", "[:, 0]"),
    ("impurity", "Gini impurity", "squared error"),
    (
        "one class",
        "    if len(set(y)) == 1:  # any model predicts the only class that it saw, but some refuse to be fitted\n        \
         model = DummyClassifier()\n",
        "",
    ),
];

/// Whether the name stands outside the strings and comments, which may hold someone's own text.
fn uses(code: &str, name: &str) -> bool {
    let is_in = |code: &str| code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name);
    code.replace(r"\\", "").replace(r#"\""#, "").lines().any(|line| {
        let outside_strings = line.split('"').step_by(2).collect::<Vec<_>>().join(" ");
        outside_strings.split('#').next().is_some_and(is_in)
    })
}

pub fn of(body: &str, has_classes: bool) -> String {
    let by_task = |key: &str| {
        let (_, for_classes, for_numbers) =
            BY_TASK.iter().find(|it| it.0 == key).expect("a known placeholder");
        if has_classes { for_classes } else { for_numbers }.to_string()
    };
    let needed = DEFINITIONS.iter().filter(|it| uses(body, it.0));
    let mut definitions: String = needed.map(|it| filled(it.1, &by_task)).collect();
    for (name, base) in MEANS.into_iter().filter(|it| uses(body, it.0)) {
        let value = |key: &str| if key == "name" { name } else { base }.to_owned();
        definitions += &filled(include_str!("scripts/mean.py.in"), &value);
    }
    let code = format!("{definitions}{body}");
    let mut text = String::from("import numpy as np\n");
    if uses(&code, "pd") {
        text += "import pandas as pd\n";
    }
    for (module, names) in IMPORTS {
        let names: Vec<&str> = names.split(' ').filter(|name| uses(&code, name)).collect();
        if !names.is_empty() {
            text += &format!("from {module} import {}\n", names.join(", "));
        }
    }
    text + &definitions + if definitions.is_empty() { "" } else { "\n" }
}
