//! The one table of scenario keys.

use super::{Flexibility, Group, Param};

/// The most examples in one trial.
pub const MAX_EXAMPLES: usize = 100_000;
/// The largest whole number that JavaScript holds exactly.
pub const MAX_SEED: f64 = 9_007_199_254_740_991.0;

/// Keys that only the page reads.
pub const PAGE_KEYS: [&str; 7] = ["figure", "controls", "theme", "page", "step", "pin", "replay"];

/// Whether a key means something other than a hyperparameter.
pub fn is_reserved(key: &str) -> bool {
    let hyperparameters = [DEGREE, BANDWIDTH, LAMBDA, EPSILON, T, GRID, DEPTH, TREES];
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
    SEED = Param::new("seed", "Seed", "The same seed gives the same digits everywhere.").term("seed")
        .whole(1.0, 0.0, MAX_SEED);
    TRIALS = Param::new("trials", "Trials", "Work stops after this many. Four times as many halve each error bar.").term("trial")
        .whole(1e5, 1.0, 1e10)
        .stops(&[100.0, 1e3, 1e4, 2e4, 1e5, 1e6, 1e7, 1e8, 1e9]);
    SWEEP = Param::new("sweep", "Plot against", "Repeats the experiment along this parameter.")
        .group(Group::Figure).optional().outside_run();
    HOLD = Param::new("hold", "As k grows", "Holding the fold size n, more folds are also more data. Holding the total m = k·n, the same data are only cut finer.")
        .group(Group::Figure).optional().outside_run();
    SHOW = Param::new("show", "Show", "Draws the variances, or their ratio to that of independent folds.")
        .optional().outside_run();
    LEVEL = Param::new("level", "Confidence level", "How often an interval claims to hold the true error.").term("interval")
        .real(0.95, 0.5, 0.999).stops(&[0.5, 0.68, 0.8, 0.9, 0.95, 0.99, 0.999]).sweep(&[0.5, 0.68, 0.8, 0.9, 0.95, 0.99]);
    METHOD = Param::new("method", "Interval", "Which of the intervals is drawn. All are always measured.")
        .group(Group::Figure).optional().outside_run();
    NESTED = Param::new("nested", "Nested repeats", "Adds the nested interval, from so many repeats of nested cross-validation. 0 turns it off.").term("nested")
        .whole(0.0, 0.0, 1000.0).stops(&[0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 200.0]).optional();
    TRUTH = Param::new("truth", "Truth", "Whose true error an interval should hold. Both are always measured.")
        .group(Group::Figure).optional().outside_run();

    LEARNER = Param::new("learner", "Learner", "The algorithm that is cross-validated.").term("learner").group(Group::Main);
    PROBLEM = Param::new("problem", "Problem", "Where the examples come from.");
    DATA = Param::new("data", "Data", "The table that the examples come from.").group(Group::Main);
    TARGET = Param::new("target", "Predict", "The column to predict from the others.").group(Group::Main);
    DRAW = Param::new("draw", "Rows are drawn", "Without replacement, a trial uses at most half of the table, and the other rows give the true error. With replacement, a held-out row can also be in the training set.");
    OMIT = Param::new("omit", "Omit", "Columns that are not to be features, with commas between them.")
        .group(Group::Hidden).optional();
    MISSING = Param::new("missing", "Missing", "More marks that mean a gap, with commas between them. COLUMN:MARK is for one column.")
        .group(Group::Hidden).optional();
    LITERAL = Param::new("literal", "Literal", "Marks, such as NA, that are values and not gaps in columns of text.")
        .group(Group::Hidden).optional();
    DECIMAL = Param::new("decimal", "Decimal mark", "Whether 1.250 has a decimal point, or the file uses decimal commas.")
        .group(Group::Hidden).optional();
    DASH = Param::new("dash", "Dash", "Whether a dash among numbers is zero or missing.").group(Group::Hidden).optional();
    DATES = Param::new("dates", "Dates", "Whether 01/02/2024 starts with the day or the month.").group(Group::Hidden).optional();
    HEADER = Param::new("header", "Header", "Whether a first row that looks like data holds names.").group(Group::Hidden).optional();
    USE = Param::new("use", "Use", "Likely identifiers that are to be features all the same, with commas between them.")
        .group(Group::Hidden).optional();
    TASK = Param::new("task", "Target holds", "Whether the target’s values are classes or numbers.").optional();
    TEXT = Param::new("text", "Text columns", "As features, they get a 0/1 input for each value.");
    GAPS = Param::new("gaps", "Gaps", "Filled, a missing number takes the median, and missing text is a value of its own.");
    GROUP = Param::new("group", "Groups", "The column that says which rows belong together, as a patient’s visits do.").term("grouped").optional();
    ORDER = Param::new("order", "Time order", "The column that says which rows came first.").optional();
    FOLDS = Param::new("folds", "Your own folds", "The column that says which fold each row is in.").term("fold").optional();
    PREDICTIONS = Param::new("predictions", "Your own predictions", "Columns of held-out predictions or probabilities made elsewhere, with commas between them.")
        .optional();
    PROBABILITY_OF = Param::new("probability_of", "Your probabilities are of", "The class whose probability is in your own column of predictions.")
        .optional();
    POSITIVE = Param::new("positive", "Positive class", "The class that AUC, precision, recall and F1 are about. A macro average takes each class in turn.");
    DETAIL = Param::new("detail", "Model in detail", "The model whose predictions are drawn and whose scores are listed in full.")
        .group(Group::Main).outside_run();
    LEARNERS = Param::new("learners", "Rank these too", "The other learners, which are scored on the same folds.");
    TUNE = Param::new("tune", "Tune", "The learner’s setting whose value is picked by cross-validation.");
    VALUES = Param::new("values", "Values to try", "The candidates, with commas between them.");
    INNER = Param::new("inner", "Inner folds", "How many folds make the choice within each training set.").term("fold")
        .whole(5.0, 2.0, 100.0).slider(2.0, 10.0, 1.0);
    METRIC = Param::new("metric", "Metric", "How predictions are scored.");
    K = Param::new("k", "Folds, k", "How many parts the examples are split into.").term("fold")
        .group(Group::Main).whole(10.0, 2.0, MAX_EXAMPLES as f64).slider(2.0, 50.0, 1.0)
        .sweep(&[2.0, 3.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0, 50.0]);
    N = Param::new("n", "Fold size, n", "How many examples each fold holds.").term("fold")
        .group(Group::Main).whole(20.0, 1.0, MAX_EXAMPLES as f64).slider(1.0, 100.0, 1.0)
        .sweep(&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0]);
    M = Param::new("m", "Examples, m", "How many examples a trial draws. Moving k never changes it.")
        .group(Group::Main).whole(50.0, 2.0, MAX_EXAMPLES as f64)
        .stops(&[10.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, 80.0, 100.0, 120.0, 150.0, 200.0, 300.0, 500.0, 1000.0])
        .sweep(&[15.0, 20.0, 30.0, 50.0, 100.0, 200.0]);
    REPEATS = Param::new("repeats", "Repeats", "How many times the examples are split afresh into k folds.").term("repeated")
        .whole(5.0, 1.0, 100.0).slider(1.0, 20.0, 1.0).sweep(&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0]);
    SCHEME = Param::new("scheme", "Kind of folds", "How the examples are split. By default the folds keep groups whole, or follow time, if the examples have either.");
    SCHEMES = Param::new("schemes", "Schemes", "The ways of splitting that are compared, all on the same examples.")
        .group(Group::Main).min(1.0);
    TEST = Param::new("test", "Holdout share", "The share of the examples that one holdout tests on, rounded up.").term("holdout")
        .real(0.2, 0.001, 0.999).slider(0.05, 0.9, 0.05).sweep(&[0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
    DRAWS = Param::new("draws", "Draws", "How many bootstrap resamples, or random holdouts, are averaged.")
        .whole(50.0, 1.0, 1000.0).stops(&[1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 200.0])
        .sweep(&[1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0]);
    GAP = Param::new("gap", "Gap in time", "How many rows next to a test block are kept out of its training set.")
        .whole(0.0, 0.0, MAX_EXAMPLES as f64).slider(0.0, 20.0, 1.0).sweep(&[0.0, 1.0, 2.0, 3.0, 5.0, 10.0, 15.0]);
    SIZE = Param::new("size", "Group size", "How many rows each group has, like the visits of one patient.")
        .whole(5.0, 1.0, MAX_EXAMPLES as f64).slider(1.0, 20.0, 1.0).sweep(&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0]);
    WIDTH = Param::new("width", "Group width", "How far a row’s x may lie from its group’s centre.")
        .real(0.02, 0.0, 100.0).slider(0.0, 1.0, 0.01).sweep(&[0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0]);
    SPREAD = Param::new("spread", "Group offset", "The standard deviation of the offset in y that a group’s rows share.")
        .real(0.5, 0.0, 100.0).slider(0.0, 1.0, 0.01).sweep(&[0.0, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0]);
    MEMORY = Param::new("memory", "Memory, ρ", "The correlation of each row’s noise with that of the row before.")
        .real(0.9, -1.0, 1.0).slider(0.0, 0.99, 0.01).sweep(&[0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95]);
    DRIFT = Param::new("drift", "Drift", "How far the curve rises between the first row and the last.")
        .real(1.0, -100.0, 100.0).slider(0.0, 2.0, 0.05).sweep(&[0.0, 0.25, 0.5, 1.0, 1.5, 2.0]);
    NOISE = Param::new("noise", "Noise", "The standard deviation of the noise that is added to y.")
        .group(Group::Main).real(0.3, 0.0, 100.0).slider(0.0, 1.0, 0.01)
        .sweep(&[0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0]);
    DIM = Param::new("dim", "Dimensions", "How many inputs each example has.")
        .whole(5.0, 1.0, 100.0).slider(1.0, 100.0, 1.0)
        .sweep(&[1.0, 2.0, 3.0, 5.0, 8.0, 12.0, 16.0, 20.0, 25.0, 32.0, 50.0]);
    WORDS = Param::new("words", "Sentences", "How many sentences the language has.")
        .whole(20.0, 1.0, 10_000.0).slider(2.0, 200.0, 1.0)
        .sweep(&[2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0]);
    LEAK = Param::new("leak", "Step", "What is done to the examples before the learner sees them.").group(Group::Main);
    KEEP = Param::new("keep", "Inputs kept", "How many of the inputs most correlated with the label are kept.")
        .group(Group::Main).whole(20.0, 1.0, 10_000.0).stops(&[1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0])
        .sweep(&[1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0]);
    RARE = Param::new("rare", "Rare share", "The share of the examples that are in the rare class.")
        .group(Group::Main).real(0.2, 0.0, 1.0).slider(0.05, 0.5, 0.01).sweep(&[0.05, 0.1, 0.2, 0.3, 0.5]);
    COPIES = Param::new("copies", "Copies", "How many times each rare row appears. 1 is no oversampling.")
        .group(Group::Main).whole(4.0, 1.0, 100.0).slider(1.0, 10.0, 1.0).sweep(&[1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0]);

    KERNEL = Param::new("kernel", "Kernel", "Fits in the problem's own features, or with a Gaussian kernel.");
    DEGREE = Param::new("degree", "Degree", "The degree of the fitted polynomial.").term("degree")
        .whole(5.0, 0.0, 100.0).slider(0.0, 30.0, 1.0)
        .sweep(&[0.0, 1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0])
        .candidates(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0]);
    BANDWIDTH = Param::new("bandwidth", "Bandwidth", "The width b of the kernel exp(−distance²/2b²).")
        .real(0.5, 0.01, 100.0).stops(&[0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0])
        .sweep(&[0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0])
        .flexibility(Flexibility::Falls);
    LAMBDA = Param::new("lambda", "Regularisation, λ", "Larger values make the learner more stable and less flexible.").term("lambda")
        .real(0.1, 0.0, 1e6)
        .stops(&[0.0, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 3.0, 10.0])
        .sweep(&[0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0])
        .flexibility(Flexibility::Falls);
    EPSILON = Param::new("epsilon", "Tube, ε", "Errors smaller than this cost nothing.")
        .real(0.1, 0.0, 100.0).slider(0.0, 1.0, 0.01).sweep(&[0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75])
        .flexibility(Flexibility::Falls);
    T = Param::new("t", "Neighbours, t", "How many of the nearest examples decide.")
        .whole(3.0, 1.0, MAX_EXAMPLES as f64).slider(1.0, 25.0, 1.0)
        .sweep(&[1.0, 3.0, 5.0, 7.0, 11.0, 15.0, 25.0, 51.0])
        .flexibility(Flexibility::Falls);
    INPUTS = Param::new("inputs", "Inputs", "Which of the inputs the learner is shown. Of an odd number, the first half is the smaller.");
    GRID = Param::new("grid", "Grid", "Thresholds are multiples of 1/grid; 0 allows any threshold.")
        .whole(0.0, 0.0, 10_000.0).slider(0.0, 64.0, 1.0).sweep(&[2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0])
        .flexibility(Flexibility::RisesWithZeroLast);
    DEPTH = Param::new("depth", "Depth", "The most splits on the way to a leaf.")
        .whole(3.0, 0.0, 100.0).slider(1.0, 12.0, 1.0).sweep(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0]);

    TREES = Param::new("trees", "Trees", "How many trees are averaged. More are steadier, and slower.")
        .whole(100.0, 1.0, 1000.0).stops(&[1.0, 3.0, 10.0, 30.0, 100.0, 300.0]).sweep(&[1.0, 3.0, 10.0, 30.0, 100.0]);

    A = Param::new("a", "Estimator A", "mean, a percentile such as p70, or a mean of percentiles such as p40,p60.");
    B = Param::new("b", "Estimator B", "A’s rival, written in the same way. p50 is the median, p100 the maximum.")
        .group(Group::Main);
    DIST = Param::new("dist", "Data", "Where the points come from. The centre is always 0.").group(Group::Main);
    DF = Param::new("df", "Degrees of freedom", "1 is the Cauchy distribution; many come close to the Gaussian.")
        .group(Group::Main).real(4.0, 1.0, 1e6).stops(&[1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 32.0, 100.0])
        .sweep(&[1.0, 2.0, 4.0, 8.0, 16.0, 32.0]);
    BELIEF = Param::new("belief", "Belief in heavy tails", "The Bayesian’s prior: 0 is sure of 32 degrees of freedom, 1 of Cauchy data.")
        .group(Group::Main).real(0.5, 0.0, 1.0).slider(0.0, 1.0, 0.05).sweep(&[0.0, 0.2, 0.4, 0.6, 0.8, 1.0]);
    PRIOR = Param::new("prior", "Chance of Cauchy", "The prior probability that a whole trial is Cauchy, not Gaussian.").term("cauchy")
        .group(Group::Main).real(0.5, 0.0, 1.0).slider(0.0, 1.0, 0.01)
        .sweep(&[0.0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0]);
    TILT = Param::new("tilt", "Tilt of the prior", "0 is uniform. Above it, targets tend to go on as they began; below, to change their habit.")
        .group(Group::Figure).real(0.0, -1.0, 1.0).slider(-1.0, 1.0, 0.05).optional().outside_run();
    SCORE = Param::new("score", "Score", "How C measures an estimate’s distance from a validation point.");
    SELECT = Param::new("select", "C chooses", "On extra points, as in the paper, or by leaving out each of the n in turn.");
}
