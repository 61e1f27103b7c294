//! False alarms, power, and a winner that depends on the size of the sample.

use crate::figure::Preset;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "A winner where there is none",
        text: "Two ⟦ridge⟧ regressions each see half of the inputs, so they are exactly as good. A ⟦t-test⟧ over all 100 ⟦folds⟧ \
               takes them for 100 experiments, and finds a winner more often than not.",
        scenario: "lab=compare",
    },
    Preset {
        title: "More repeats, more false alarms",
        text: "⟦Repeats⟧ reshuffle the same examples and add no evidence. The repeated ⟦t-test⟧ grows ever surer, while the \
               corrected one stays near its claim: see the sweep below.",
        scenario: "lab=compare&repeats=20&sweep=repeats&trials=4000",
    },
    Preset {
        title: "A real gap, often missed",
        text: "⟦Ridge⟧ regression really beats ⟦nearest neighbours⟧ here, but with 100 examples the ⟦corrected test⟧ misses it more \
               often than not. The last figure says how many it takes.",
        scenario: "lab=compare&problem=curve&noise=0.3&a.learner=ridge&a.degree=5&a.lambda=0.01&b.learner=knn&b.t=3&m=100&k=5&repeats=3",
    },
    Preset {
        title: "The winner depends on m",
        text: "With few examples, ignoring half of the inputs beats using them all. With more it loses, as the last figure \
               shows. A test speaks only of the size at hand.",
        scenario: "lab=compare&problem=linear&dim=20&a.learner=ridge&a.inputs=first&a.lambda=0.01&b.learner=ridge&b.lambda=0.01&m=25&k=5&repeats=3",
    },
    Preset {
        title: "Penguins",
        text: "⟦Nearest neighbours⟧ against a tree on real data. Both err so seldom that a few penguins decide.",
        scenario: "lab=compare&data=penguins&a.learner=knn&b.learner=tree&m=100&k=5&repeats=3&trials=2000",
    },
];
