//! The paper's eleven items, its theorem, and the way back to the other paper.

use crate::figure::Preset;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "More is worse (1)",
        text: "Item 1. C sees 17 points and A only 16, yet C does not even keep what those 16 knew. Raise k to see what it takes.",
        scenario: "lab=nfl&show=validation",
    },
    Preset {
        title: "Even the median (2)",
        text: "Item 2. Even against the median, choosing loses to the mean until k = 4. Slide B’s ⟦percentile⟧ to 70, and it takes about 20.",
        scenario: "lab=nfl&b=p50&k=3&show=validation",
    },
    Preset {
        title: "Huge k helps (3)",
        text: "Item 3. With enough validation points, choosing helps a little even against the maximum. It takes about 100, where the paper says several hundred.",
        scenario: "lab=nfl&k=128&show=map",
    },
    Preset {
        title: "Wrong reasons (4)",
        text: "Item 4. When C takes the maximum, it is nearly always because the validation point strayed, not because the maximum was good.",
        scenario: "lab=nfl&show=table",
    },
    Preset {
        title: "Two blends (5)",
        text: "Item 5. Two blends of ⟦percentiles⟧; build your own with + and −. The paper expects C between them, but from k = 2 it beats both.",
        scenario: "lab=nfl&a=p40,p60&b=p10,p50,p90&show=validation",
    },
    Preset {
        title: "Averaging wins (6)",
        text: "Item 6. Combining estimators can work: the plain average of 101 ⟦percentiles⟧ beats the best of them.",
        scenario: "lab=nfl&n=101&b=p50&show=percentiles&trials=200000",
    },
    Preset {
        title: "Wild tails (7)",
        text: "Item 7. The mean suits Gaussian data and the median ⟦Cauchy⟧ data. Whether choosing beats both depends on how often each occurs.",
        scenario: "lab=nfl&b=p50&k=2&dist=mix&prior=0.05&show=prior",
    },
    Preset {
        title: "Tuning tails (8)",
        text: "Item 8. CV tunes a hyperparameter, the weight of the tails. Someone who knows the prior has a better use for the same points.",
        scenario: "lab=nfl&b=p50&k=4&dist=t&df=4&belief=0.5&show=student",
    },
    Preset {
        title: "Leave-one-out (9)",
        text: "Item 9. Unlike one extra point, real ⟦leave-one-out⟧ all but never takes the maximum. Slide B’s ⟦percentile⟧ to 50, and it too loses.",
        scenario: "lab=nfl&select=loo&show=choosers",
    },
    Preset {
        title: "Pick the loser (10)",
        text: "Item 10. Taking whichever scores worse is worse still. That is no praise for CV: they are two methods among endlessly many.",
        scenario: "lab=nfl&show=choosers",
    },
    Preset {
        title: "A wrong prior (11)",
        text: "Item 11. This ⟦Bayesian⟧ rules out heavy tails, but the data are ⟦Cauchy⟧, so CV wins. Raise the belief a little, and the data correct the prior.",
        scenario: "lab=nfl&b=p50&k=4&dist=t&df=1&belief=0&show=student",
    },
    Preset {
        title: "All targets tie (theorem)",
        text: "If every target is equally likely, what was seen says nothing of the rest. Tilt the prior to give CV something to find.",
        scenario: "lab=nfl&show=theorem",
    },
    Preset {
        title: "Estimating vs choosing",
        text: "The papers do not disagree. One is about how precise CV’s estimate is; the other, about acting on whichever estimate looks best.",
        scenario: "lab=nfl&show=bridge",
    },
];
