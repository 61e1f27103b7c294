//! The one table of scenario keys.

use super::{Flexibility, Group, Param};

/// The most examples in one trial.
pub const MAX_EXAMPLES: usize = 100_000;
/// The largest whole number that JavaScript holds exactly.
pub const MAX_SEED: f64 = 9_007_199_254_740_991.0;

/// Keys that only the page reads.
pub const PAGE_KEYS: [&str; 7] = ["figure", "controls", "theme", "page", "step", "pin", "replay"];

/// Whether some lab has this key, with or without a learner's prefix.
pub fn is_known(key: &str) -> bool {
    ALL.iter().any(|param| key.rsplit('.').next() == Some(param.key))
}

/// Whether a key means something other than a hyperparameter.
pub fn is_reserved(key: &str) -> bool {
    let hyperparameters = [DEGREE, BANDWIDTH, LAMBDA, EPSILON, T, GRID, DEPTH, TREES, LEAVES, RATE];
    let is_among = |params: &[Param]| params.iter().any(|param| param.key == key);
    PAGE_KEYS.contains(&key) || key == "none" || is_among(ALL) && !is_among(&hyperparameters)
}

macro_rules! table {
    ($($name:ident = $param:expr;)*) => {
        $(pub const $name: Param = $param;)*
        pub static ALL: &[Param] = &[$($name),*];
    };
}

table! {
    LAB = Param::new("lab", "Lab", "The question that the experiment asks.").group(Group::Hidden);
    SEED = Param::new("seed", "Seed", "The number that starts the random generator. The same seed always gives the same results.").term("seed")
        .whole(1.0, 0.0, MAX_SEED);
    TRIALS = Param::new("trials", "Trials", "How many random data sets are simulated. Four times as many trials make each error bar half as wide.").term("trial")
        .whole(1e5, 1.0, 1e10)
        .stops(&[100.0, 1e3, 1e4, 2e4, 1e5, 1e6, 1e7, 1e8, 1e9]);
    SWEEP = Param::new("sweep", "Plot against", "The setting on the horizontal axis. The experiment is repeated for several of its values.")
        .group(Group::Figure).optional().outside_run();
    HOLD = Param::new("hold", "As k grows", "If the fold size n is fixed, more folds also mean more examples. If the total m = k·n is fixed, the same examples are cut into smaller folds.")
        .group(Group::Figure).optional().outside_run();
    SHOW = Param::new("show", "Show", "Whether to draw the variances, or their ratio to the variance that independent folds would have.")
        .optional().outside_run();
    LEVEL = Param::new("level", "Confidence level", "How often an interval is meant to contain the true error.").term("interval")
        .real(0.95, 0.5, 0.999).stops(&[0.5, 0.68, 0.8, 0.9, 0.95, 0.99, 0.999]).sweep(&[0.5, 0.68, 0.8, 0.9, 0.95, 0.99]);
    METHOD = Param::new("method", "Interval", "The kind of interval that is drawn. The nested interval runs cross-validation inside each training set to find its width, so it is much slower.")
        .group(Group::Figure).optional().outside_run();
    NESTED = Param::new("nested", "Nested repeats", "How many times the nested interval splits the data. More repeats are slower, but give a steadier width.").term("nested")
        .whole(0.0, 0.0, 1000.0).stops(&[0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 200.0]).optional();
    TRUTH = Param::new("truth", "Interval should contain", "The interval can be checked against the average true error of the k tested models, or against the true error of the final model.")
        .group(Group::Figure).optional().outside_run();

    LEARNER = Param::new("learner", "Learner", "The learning algorithm that is cross-validated.").term("learner").group(Group::Main);
    PROBLEM = Param::new("problem", "Problem", "How the simulated examples are generated.");
    DATA = Param::new("data", "Data", "The table that the examples come from.").group(Group::Main);
    TARGET = Param::new("target", "Predict", "The column to predict from the others.").group(Group::Main);
    DRAW = Param::new("draw", "Rows are drawn", "Without replacement, a trial uses at most half of the table, and the other rows give the true error. With replacement, a test row can also be in the training set.");
    OMIT = Param::new("omit", "Columns to leave out", "Columns that are not used as features. Put commas between their names.")
        .group(Group::Hidden).optional();
    MISSING = Param::new("missing", "Marks for missing values", "More marks that mean a missing value, with commas between them. COLUMN:MARK applies to one column only.")
        .group(Group::Hidden).optional();
    LITERAL = Param::new("literal", "Marks that are real values", "Marks, such as NA, that are ordinary values in a column of text and do not mean that a value is missing.")
        .group(Group::Hidden).optional();
    DECIMAL = Param::new("decimal", "Decimal mark", "Whether 1.250 means 1.25, or means 1250 because the file uses decimal commas.")
        .group(Group::Hidden).optional();
    DASH = Param::new("dash", "Dash", "Whether a dash among numbers is zero or missing.").group(Group::Hidden).optional();
    DATES = Param::new("dates", "Dates", "Whether 01/02/2024 starts with the day or the month.").group(Group::Hidden).optional();
    SHEET = Param::new("sheet", "Sheet", "The sheet of a workbook that holds the table.").group(Group::Hidden).optional();
    HEADER = Param::new("header", "Header", "Whether a first row that looks like data holds names.").group(Group::Hidden).optional();
    USE = Param::new("use", "Columns to keep", "Columns that look like identifiers but should be used as features. Put commas between their names.")
        .group(Group::Hidden).optional();
    TASK = Param::new("task", "Type of target", "Whether the target’s values are classes (classification) or numbers (regression).").optional();
    TEXT = Param::new("text", "Text columns", "If a text column is used as a feature, it is one-hot encoded: each of its values gets a 0/1 input.");
    GAPS = Param::new("gaps", "Missing values", "When missing values are filled in, a missing number becomes the column’s median, and missing text becomes a value of its own.");
    GROUP = Param::new("group", "Keep rows together by", "The column that says which rows belong together, as a patient’s visits do.").term("grouped").optional();
    ORDER = Param::new("order", "Time order", "The column that says which rows came first.").optional();
    FOLDS = Param::new("folds", "Your own folds", "The column that says which fold each row is in.").term("fold").optional();
    PREDICTIONS = Param::new("predictions", "Columns of your own predictions", "Columns of held-out predictions or probabilities made elsewhere, with commas between them.")
        .optional();
    PROBABILITY_OF = Param::new("probability_of", "Your probabilities are of", "The class whose probability is in your own column of predictions.")
        .optional();
    POSITIVE = Param::new("positive", "Positive class", "The class that AUC, precision, recall and F1 are about. A macro average takes each class in turn.");
    DETAIL = Param::new("detail", "Model in detail", "The model whose predictions are drawn and whose scores are listed in full.")
        .group(Group::Main).outside_run();
    LEARNERS = Param::new("learners", "Models to rank", "The models that are ranked beside the main model and the baseline, on the same folds.");
    UNTUNED = Param::new("untuned", "Not tuned, to save time", "These models use a usual value for each setting that would otherwise be chosen by cross-validation.");
    THRESHOLD = Param::new("threshold", "Threshold", "A row is predicted to be positive if its probability is above this. A lower threshold finds more of the positive rows, but gives more false positives.")
        .real(0.5, 0.0, 1.0).slider(0.01, 0.99, 0.01).sweep(&[0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]).optional();
    TRANSFORM = Param::new("transform", "Fit the models to", "The logarithm suits a positive target with a few very large values. Predictions and scores stay in the target’s own units.")
        .optional();
    TUNE = Param::new("tune", "Setting to tune", "The hyperparameter whose value is chosen by cross-validation.");
    VALUES = Param::new("values", "Values to try", "The candidate values of the hyperparameter, with commas between them.");
    INNER = Param::new("inner", "Inner folds", "In nested cross-validation, the number of folds that choose the hyperparameter inside each training set.").term("fold")
        .whole(5.0, 2.0, 100.0).slider(2.0, 10.0, 1.0);
    METRIC = Param::new("metric", "Metric", "How predictions are scored.");
    K = Param::new("k", "Folds, k", "How many parts the examples are split into.").term("fold")
        .group(Group::Main).whole(10.0, 2.0, MAX_EXAMPLES as f64).slider(2.0, 50.0, 1.0)
        .sweep(&[2.0, 3.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0, 50.0]);
    N = Param::new("n", "Fold size, n", "How many examples are in each fold.").term("fold")
        .group(Group::Main).whole(20.0, 1.0, MAX_EXAMPLES as f64).slider(1.0, 100.0, 1.0)
        .sweep(&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0]);
    M = Param::new("m", "Examples, m", "How many examples are in each simulated data set. It does not change with k.")
        .group(Group::Main).whole(50.0, 2.0, MAX_EXAMPLES as f64)
        .stops(&[10.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, 80.0, 100.0, 120.0, 150.0, 200.0, 300.0, 500.0, 1000.0])
        .sweep(&[15.0, 20.0, 30.0, 50.0, 100.0, 200.0]);
    REPEATS = Param::new("repeats", "Repeats", "How many times k-fold cross-validation is repeated, each time with new random folds.").term("repeated")
        .whole(5.0, 1.0, 100.0).slider(1.0, 20.0, 1.0).sweep(&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0]);
    SCHEME = Param::new("scheme", "Kind of folds", "How the examples are split. By default the folds keep groups together, or follow time order, if the data have either.");
    SCHEMES = Param::new("schemes", "Methods to compare", "The ways of estimating the error. All of them use the same examples.")
        .group(Group::Main).min(1.0);
    TEST = Param::new("test", "Test set size", "The fraction of the examples that go into a single test set.").term("holdout")
        .real(0.2, 0.001, 0.999).slider(0.05, 0.9, 0.05).sweep(&[0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
    DRAWS = Param::new("draws", "Resamples", "How many bootstrap samples, or random test sets, are averaged.")
        .whole(50.0, 1.0, 1000.0).stops(&[1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 200.0])
        .sweep(&[1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0]);
    GAP = Param::new("gap", "Gap in time", "How many rows next to a test block are left out of the training set.")
        .whole(0.0, 0.0, MAX_EXAMPLES as f64).slider(0.0, 20.0, 1.0).sweep(&[0.0, 1.0, 2.0, 3.0, 5.0, 10.0, 15.0]);
    SIZE = Param::new("size", "Group size", "How many rows each group has, like the visits of one patient.")
        .whole(5.0, 1.0, MAX_EXAMPLES as f64).slider(1.0, 20.0, 1.0).sweep(&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0]);
    WIDTH = Param::new("width", "Group width", "How far a row’s x can be from the centre of its group. With a small width, the rows of a group are very alike.")
        .real(0.02, 0.0, 100.0).slider(0.0, 1.0, 0.01).sweep(&[0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0]);
    SPREAD = Param::new("spread", "Difference between groups", "All rows of a group have the same random amount added to y. This is the standard deviation of that amount.")
        .real(0.5, 0.0, 100.0).slider(0.0, 1.0, 0.01).sweep(&[0.0, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0]);
    MEMORY = Param::new("memory", "Autocorrelation, ρ", "The correlation between the noise in one row and the noise in the row before it.")
        .real(0.9, -1.0, 1.0).slider(0.0, 0.99, 0.01).sweep(&[0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95]);
    DRIFT = Param::new("drift", "Drift", "How much the true curve rises between the first row and the last row.")
        .real(1.0, -100.0, 100.0).slider(0.0, 2.0, 0.05).sweep(&[0.0, 0.25, 0.5, 1.0, 1.5, 2.0]);
    NOISE = Param::new("noise", "Noise", "The standard deviation of the noise that is added to y.")
        .group(Group::Main).real(0.3, 0.0, 100.0).slider(0.0, 1.0, 0.01)
        .sweep(&[0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0]);
    F = Param::new("f", "True curve", "The function f(x) that the learner tries to find, for x from −1 to 1.").optional();
    SD = Param::new("sd", "Noise multiplier (a formula in x)", "A formula in x that multiplies the noise. With 1 + x, the noise grows from left to right.")
        .optional();
    TAILS = Param::new("tails", "Noise distribution", "All three have the same variance. Heavy tails make very large noise more common.")
        .optional();
    OUTLIERS = Param::new("outliers", "Share of outliers", "The probability that an example’s noise is 10 times as large. New examples have outliers too.")
        .real(0.0, 0.0, 0.5).slider(0.0, 0.2, 0.01).sweep(&[0.0, 0.01, 0.02, 0.05, 0.1, 0.2]).optional();
    SHIFT = Param::new("shift", "Crowd x to one side (covariate shift)", "Above 0, more of the examples have a low x. The true error is still measured evenly over all x.")
        .real(0.0, -50.0, 50.0).slider(-4.0, 4.0, 0.25).sweep(&[0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0]).optional();
    ACTIVE = Param::new("active", "Inputs that matter", "Only this many of the inputs affect y. The others have a true weight of 0.")
        .whole(100.0, 1.0, 100.0).slider(1.0, 100.0, 1.0).sweep(&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0]).optional();
    RHO = Param::new("rho", "Input correlation, ρ", "The correlation between any two inputs.")
        .real(0.0, -1.0, 0.9999).slider(0.0, 0.95, 0.05).sweep(&[0.0, 0.2, 0.4, 0.6, 0.8, 0.9]).optional();
    DIM = Param::new("dim", "Number of inputs", "How many inputs each example has.")
        .whole(5.0, 1.0, 100.0).slider(1.0, 100.0, 1.0)
        .sweep(&[1.0, 2.0, 3.0, 5.0, 8.0, 12.0, 16.0, 20.0, 25.0, 32.0, 50.0]);
    WORDS = Param::new("words", "Sentences", "How many sentences the language has.")
        .whole(20.0, 1.0, 10_000.0).slider(2.0, 200.0, 1.0)
        .sweep(&[2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0]);
    LEAK = Param::new("leak", "Preprocessing step", "What is done to the data before the learner sees them.").group(Group::Main);
    KEEP = Param::new("keep", "Inputs kept", "How many of the inputs most correlated with the label are kept.")
        .group(Group::Main).whole(20.0, 1.0, 10_000.0).stops(&[1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0])
        .sweep(&[1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0]);
    RARE = Param::new("rare", "Share of the rare class", "The share of the examples that are in the rare class.")
        .group(Group::Main).real(0.2, 0.0, 1.0).slider(0.05, 0.5, 0.01).sweep(&[0.05, 0.1, 0.2, 0.3, 0.5]);
    COPIES = Param::new("copies", "Times that each rare row appears", "How many times each row of the rare class appears. With 1 there is no oversampling.")
        .group(Group::Main).whole(4.0, 1.0, 100.0).slider(1.0, 10.0, 1.0).sweep(&[1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0]);

    KERNEL = Param::new("kernel", "Kernel", "Whether the learner uses the problem’s own features or a Gaussian kernel.");
    DEGREE = Param::new("degree", "Degree", "The degree of the fitted polynomial.").term("degree")
        .whole(5.0, 0.0, 100.0).slider(0.0, 30.0, 1.0)
        .sweep(&[0.0, 1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0])
        .candidates(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0]);
    BANDWIDTH = Param::new("bandwidth", "Bandwidth", "The width b of the Gaussian kernel, exp(−distance²/2b²). A smaller width gives a more flexible fit.")
        .real(0.5, 0.01, 100.0).stops(&[0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0])
        .sweep(&[0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0])
        .flexibility(Flexibility::Falls);
    LAMBDA = Param::new("lambda", "Regularisation, λ", "Larger values make the learner more stable and less flexible.").term("lambda")
        .real(0.1, 0.0, 1e6)
        .stops(&[0.0, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 3.0, 10.0])
        .sweep(&[0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0])
        .flexibility(Flexibility::Falls);
    EPSILON = Param::new("epsilon", "Tolerance, ε", "In support vector regression, a residual smaller than ε is not penalised.")
        .real(0.1, 0.0, 100.0).slider(0.0, 1.0, 0.01).sweep(&[0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75])
        .flexibility(Flexibility::Falls);
    T = Param::new("t", "Number of neighbours, t", "How many of the nearest training examples make each prediction.")
        .whole(3.0, 1.0, MAX_EXAMPLES as f64).slider(1.0, 25.0, 1.0)
        .sweep(&[1.0, 3.0, 5.0, 7.0, 11.0, 15.0, 25.0, 51.0])
        .flexibility(Flexibility::Falls);
    INPUTS = Param::new("inputs", "Inputs", "Whether the learner uses all the inputs, the first half or the second half. With 5 inputs, the first half has 2.");
    GRID = Param::new("grid", "Threshold grid steps (0: no grid)", "With 10 steps, the threshold must be a multiple of 1/10. With 0, any threshold is allowed.")
        .whole(0.0, 0.0, 10_000.0).slider(0.0, 64.0, 1.0).sweep(&[2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0])
        .flexibility(Flexibility::RisesWithZeroLast);
    DEPTH = Param::new("depth", "Depth", "The largest number of splits between the root of a tree and a leaf.")
        .whole(3.0, 0.0, 100.0).slider(1.0, 12.0, 1.0).sweep(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0]);

    TREES = Param::new("trees", "Trees", "How many trees are averaged. More are steadier, and slower.")
        .whole(100.0, 1.0, 1000.0).stops(&[1.0, 3.0, 10.0, 30.0, 100.0, 300.0]).sweep(&[1.0, 3.0, 10.0, 30.0, 100.0]);
    LEAVES = Param::new("leaves", "Leaves per tree", "Each of boosting’s trees makes its best split next, until it has this many leaves. With 0, it is grown to a depth.")
        .whole(0.0, 0.0, 256.0).stops(&[0.0, 2.0, 4.0, 8.0, 16.0, 31.0, 64.0, 128.0]).sweep(&[2.0, 4.0, 8.0, 16.0, 31.0, 64.0]);
    RATE = Param::new("rate", "Learning rate", "Boosting multiplies each new tree by this number. A smaller rate needs more trees.")
        .real(0.1, 0.001, 1.0).stops(&[0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0]).sweep(&[0.01, 0.03, 0.1, 0.3, 1.0]);

    A = Param::new("a", "Estimator A", "Type mean, a percentile such as p70, or an average of percentiles such as p40,p60.");
    B = Param::new("b", "Estimator B", "The estimator that competes with A. p50 is the median, and p100 is the maximum.")
        .group(Group::Main);
    DIST = Param::new("dist", "Data", "The distribution that the points come from. Its centre, which is being estimated, is always 0.").group(Group::Main);
    DF = Param::new("df", "Degrees of freedom", "Fewer degrees of freedom give more outliers. 1 gives Cauchy data, and a large number gives nearly Gaussian data.")
        .group(Group::Main).real(4.0, 1.0, 1e6).stops(&[1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 32.0, 100.0])
        .sweep(&[1.0, 2.0, 4.0, 8.0, 16.0, 32.0]);
    BELIEF = Param::new("belief", "Prior’s tails (0: light, 1: heavy)", "The Bayesian estimator’s prior. At 0 it is sure that the data are nearly Gaussian, and at 1 that they are Cauchy.")
        .group(Group::Main).real(0.5, 0.0, 1.0).slider(0.0, 1.0, 0.05).sweep(&[0.0, 0.2, 0.4, 0.6, 0.8, 1.0]);
    PRIOR = Param::new("prior", "Chance of Cauchy", "The probability that a data set comes from the Cauchy distribution instead of the Gaussian.").term("cauchy")
        .group(Group::Main).real(0.5, 0.0, 1.0).slider(0.0, 1.0, 0.01)
        .sweep(&[0.0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0]);
    TILT = Param::new("tilt", "Prior: labels keep their rule", "At 0, every target function is equally likely. Above 0, the prior favours targets whose unseen values continue the pattern of the training data. Below 0, it favours targets that break it.")
        .group(Group::Figure).real(0.0, -1.0, 1.0).slider(-1.0, 1.0, 0.05).optional().outside_run();
    SCORE = Param::new("score", "Score", "Cross-validation (C) chooses between the estimators A and B. This is how it measures an estimate’s distance from a validation point.");
    SELECT = Param::new("select", "C chooses by", "Cross-validation (C) can choose between the estimators A and B with extra validation points, as Zhu and Rohwer do, or by leave-one-out on the sample itself.");
}
