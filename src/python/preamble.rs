//! The imports and definitions that a script turns out to need.

/// Each module, and the names that scripts take from it.
const IMPORTS: [(&str, &str); 19] = [
    ("collections", "defaultdict"),
    ("io", "StringIO"),
    ("warnings", "filterwarnings"),
    ("scipy", "stats"),
    ("sklearn", "metrics"),
    ("sklearn.base", "clone"),
    ("sklearn.compose", "TransformedTargetRegressor make_column_transformer"),
    ("sklearn.dummy", "DummyClassifier DummyRegressor"),
    ("sklearn.ensemble", "RandomForestClassifier RandomForestRegressor"),
    ("sklearn.feature_selection", "SelectKBest"),
    ("sklearn.impute", "SimpleImputer"),
    ("sklearn.kernel_approximation", "Nystroem"),
    ("sklearn.linear_model", "LogisticRegression Ridge"),
    (
        "sklearn.model_selection",
        "GridSearchCV GroupKFold KFold LeaveOneGroupOut LeaveOneOut RepeatedKFold ShuffleSplit StratifiedGroupKFold \
         StratifiedKFold TimeSeriesSplit cross_val_predict cross_val_score",
    ),
    ("sklearn.neighbors", "KNeighborsClassifier KNeighborsRegressor"),
    ("sklearn.pipeline", "Pipeline make_pipeline"),
    ("sklearn.preprocessing", "FunctionTransformer OneHotEncoder StandardScaler"),
    ("sklearn.svm", "LinearSVR"),
    ("sklearn.tree", "DecisionTreeClassifier DecisionTreeRegressor"),
];

/// Learners that penalise the mean loss, each with the one that it is made from.
const MEANS: [(&str, &str); 3] =
    [("MeanRidge", "Ridge"), ("MeanLogistic", "LogisticRegression"), ("MeanSVR", "LinearSVR")];

const MEAN: &str = r#"

class «0»(«1»):
    """The penalty stands against the mean loss, so it is as strong with any number of rows."""

    def fit(self, X, y):
        return super().fit(X, y, sample_weight=np.full(len(y), 1 / len(y)))
"#;

const DEFINITIONS: [(&str, &str); 2] = [
    (
        "legendre",
        "\n\ndef legendre(X, degree):\n    \
         return np.polynomial.legendre.legvander(X[:, 0], degree) * np.sqrt(2 * np.arange(degree + 1) + 1)\n",
    ),
    (
        "Nystroem",
        "\n# Every training row is a centre, which makes the kernel exact.\nfilterwarnings(\"ignore\", \"n_components > n_samples\")\n",
    ),
];

fn uses(code: &str, name: &str) -> bool {
    let outside_strings = code
        .lines()
        .map(|line| line.split(" # ").next().unwrap_or(line))
        .filter(|line| !line.starts_with('#'));
    let mut words = outside_strings
        .flat_map(|line| line.split('"').step_by(2))
        .flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.any(|word| word == name)
}

pub fn of(body: &str) -> String {
    let mut definitions: String =
        DEFINITIONS.iter().rev().filter(|it| uses(body, it.0)).map(|it| it.1).collect();
    for (name, base) in MEANS.into_iter().filter(|it| uses(body, it.0)) {
        definitions += &super::filled(MEAN, &|key| if key == "0" { name } else { base }.to_owned());
    }
    let code = format!("{definitions}{body}");
    let mut text = String::from(if uses(&code, "pd") {
        "import numpy as np\nimport pandas as pd\n"
    } else {
        "import numpy as np\n"
    });
    for (module, names) in IMPORTS {
        let names: Vec<&str> = names.split(' ').filter(|name| uses(&code, name)).collect();
        if !names.is_empty() {
            text += &format!("from {module} import {}\n", names.join(", "));
        }
    }
    text + &definitions + if definitions.is_empty() { "" } else { "\n" }
}
