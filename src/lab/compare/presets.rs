//! False alarms, power, and a winner that depends on the size of the sample.

use crate::figure::Preset;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "A winner where there is none",
        text: "Two ⟦ridge⟧ regressions each use half of the inputs, so they are exactly equally good. A ⟦t-test⟧ treats \
               the 100 ⟦folds⟧ as 100 independent experiments, and finds a significant difference in most trials.",
        scenario: "lab=compare",
    },
    Preset {
        title: "More repeats, more false alarms",
        text: "⟦Repeats⟧ reuse the same examples, so they add no new evidence. With more repeats, the repeated ⟦t-test⟧ \
               raises more ⟦false alarms⟧. The ⟦corrected test⟧ stays below or near 5%.",
        scenario: "lab=compare&repeats=20&sweep=repeats&trials=4000&figure=power",
    },
    Preset {
        title: "A real difference, often missed",
        text: "⟦Ridge⟧ regression really is better than ⟦nearest neighbours⟧ here. With 100 examples, however, the \
               ⟦corrected test⟧ misses the difference in most trials.",
        scenario: "lab=compare&problem=curve&noise=0.3&a.learner=ridge&a.degree=5&a.lambda=0.01&b.learner=knn&b.t=3&m=100&k=5&repeats=3",
    },
    Preset {
        title: "The winner depends on the sample size",
        text: "With few examples, A is better because it uses only half of the inputs. With more examples, B is better \
               because it uses them all. A test’s result holds only for the number of examples that you have.",
        scenario: "lab=compare&problem=linear&dim=20&a.learner=ridge&a.inputs=first&a.lambda=0.01&b.learner=ridge&b.lambda=0.01&m=25&k=5&repeats=3&figure=examples",
    },
    Preset {
        title: "Penguins",
        text: "This example compares ⟦nearest neighbours⟧ with a decision tree on real data. Both make so few mistakes \
               that the result depends on a few penguins.",
        scenario: "lab=compare&data=penguins&a.learner=knn&b.learner=tree&m=100&k=5&repeats=3&trials=2000",
    },
];
