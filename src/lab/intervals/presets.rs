//! Scenarios in which an interval holds, and others in which it does not.

use crate::figure::Preset;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "A stable learner’s ± holds",
        text: "⟦Ridge⟧ regression barely notices one ⟦fold⟧, so its folds act as independent and the intervals hold.",
        scenario: "lab=intervals&learner=ridge&n=50",
    },
    Preset {
        title: "An unstable one’s is too narrow",
        text: "A few examples tip the majority, so the ⟦folds⟧ err together and every ⟦k-fold⟧ interval is too narrow.",
        scenario: "lab=intervals&learner=majority&n=21",
    },
    Preset {
        title: "A tree on penguins",
        text: "A decision tree on real data. Its ⟦folds⟧ err together, and a sample with few errors looks more certain than it is.",
        scenario: "lab=intervals&data=penguins&learner=tree&n=10",
    },
    Preset {
        title: "Rare large losses",
        text: "A few rich households cause most of the error. A sample without them has a low score and a narrow interval.",
        scenario: "lab=intervals&data=engel&learner=ridge&n=5",
    },
    Preset {
        title: "The model you ship",
        text: "The score describes fits to half the data. The model ⟦refitted⟧ on all of it is better, and the interval misses that.",
        scenario: "lab=intervals&learner=ridge&problem=linear&dim=30&k=2&n=50&method=all_pairs&truth=refit&hold=m",
    },
    Preset {
        title: "A nested ± holds",
        text: "Bates, Hastie and Tibshirani’s case: least squares on 20 inputs and 100 examples. The all-pairs interval falls \
               short of its 90%. ⟦Nested cross-validation⟧ repairs that, at a price in width and in fits.",
        scenario: "lab=intervals&learner=ridge&problem=linear&noise=1&dim=20&lambda=0&k=10&n=10&level=0.9&nested=10&method=nested&truth=refit&hold=m&trials=3000",
    },
];
