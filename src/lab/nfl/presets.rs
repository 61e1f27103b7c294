//! The paper's eleven items in order, its theorem, and the way back to the other paper.

use crate::figure::Preset;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Choosing can hurt",
        text: "Cross-validation (C) uses 17 points and the mean (A) uses only 16, yet C has a much larger error. \
               Raise k to see how many validation points C needs. (Item 1 of the paper.)",
        scenario: "lab=nfl&show=validation",
    },
    Preset {
        title: "Mean or median",
        text: "The median is a sensible estimator, but choosing between the mean and the median helps only when k \
            is 4 or more. Move B’s ⟦percentile⟧ to 70, and about 20 points are needed. (Item 2 of the paper.)",
        scenario: "lab=nfl&b=p50&k=3&show=validation",
    },
    Preset {
        title: "Many validation points",
        text: "With more than about 100 validation points, choosing helps a little even when B is the maximum. The \
               paper expects several hundred to be needed. (Item 3 of the paper.)",
        scenario: "lab=nfl&k=128&show=map",
    },
    Preset {
        title: "B is chosen only by chance",
        text: "When cross-validation chooses the maximum, the cause is nearly always an unusually large validation \
               point. The maximum is rarely the better estimate. (Item 4 of the paper.)",
        scenario: "lab=nfl&show=table",
    },
    Preset {
        title: "Two good estimators",
        text: "A and B are averages of ⟦percentiles⟧. The buttons + and − add or remove a percentile. The paper expects the \
            error of C to lie between their errors, but C beats both when k is 2 or more. (Item 5 of the paper.)",
        scenario: "lab=nfl&a=p40,p60&b=p10,p50,p90&show=validation&controls=a",
    },
    Preset {
        title: "The mean beats every percentile",
        text: "The mean of 101 points is the average of their 101 ⟦percentiles⟧. It has a lower error than even \
               the best single percentile. (Item 6 of the paper.)",
        scenario: "lab=nfl&n=101&b=p50&show=percentiles&trials=200000",
    },
    Preset {
        title: "Data with outliers",
        text: "The mean is better on Gaussian data, and the median is better on ⟦Cauchy⟧ data. Move “Chance of \
               Cauchy” to see when choosing beats both. (Item 7 of the paper.)",
        scenario: "lab=nfl&b=p50&k=2&dist=mix&prior=0.05&show=prior",
    },
    Preset {
        title: "Tuning a hyperparameter",
        text: "Cross-validation tunes the degrees of freedom of ⟦Student’s t⟧. A ⟦Bayesian⟧ estimator with a good \
               ⟦prior⟧ gets a lower error from the same points. (Item 8 of the paper.)",
        scenario: "lab=nfl&b=p50&k=4&dist=t&df=4&belief=0.5&show=student",
    },
    Preset {
        title: "Leave-one-out",
        text: "⟦Leave-one-out⟧ almost never chooses the maximum. Move B’s ⟦percentile⟧ to 50, and leave-one-out \
            then does worse than always using the mean. (Item 9 of the paper.)",
        scenario: "lab=nfl&select=loo&show=choosers&controls=select",
    },
    Preset {
        title: "Choosing the worse score",
        text: "Choosing the estimator with the worse validation score has an even larger error than \
               cross-validation. Always using the mean beats both ways of choosing. (Item 10 of the paper.)",
        scenario: "lab=nfl&show=choosers",
    },
    Preset {
        title: "A wrong prior",
        text: "This ⟦Bayesian⟧ estimator is sure that there are no outliers, but with 1 degree of freedom the data \
               have many, so cross-validation wins. Raise “Prior’s tails (0: light, 1: heavy)” by one step, and the Bayesian \
               estimator wins. (Item 11 of the paper.)",
        scenario: "lab=nfl&b=p50&k=4&dist=t&df=1&belief=0&show=student",
    },
    Preset {
        title: "The No Free Lunch theorem",
        text: "If all target functions are equally likely, the training labels say nothing about the other labels. \
               Raise “Prior: labels keep their rule” to favour targets whose test labels go on repeating or \
               alternating as the training labels do.",
        scenario: "lab=nfl&show=theorem",
    },
    Preset {
        title: "Good estimates, bad choices",
        text: "The two papers answer different questions. One shows that cross-validation estimates an error well. \
               The other shows that choosing the model with the best score can still hurt.",
        scenario: "lab=nfl&show=bridge",
    },
];
