//! The paper's three lemmas, and the way to break its result.

use crate::figure::Preset;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Folds grow independent (Lemma 3)",
        text: "A ⟦regularised⟧ ⟦learner⟧ on noisy data: as n grows the ratio falls to 1, and the ⟦folds⟧ act as ⟦independent holdouts⟧.",
        scenario: "learner=ridge&k=10&n=20&noise=0.3&sweep=n&show=ratio",
    },
    Preset {
        title: "Nearest neighbours hold up (Lemma 4)",
        text: "⟦Nearest neighbours⟧ are only weakly ⟦stable⟧. The lemma allows a ratio that grows as √k; it grows far more slowly.",
        scenario: "learner=knn&t=3&k=10&n=20&noise=0.1&sweep=k&show=ratio",
    },
    Preset {
        title: "Thresholds stay tied (Lemma 5)",
        text: "With any threshold allowed and no noise, the ratio does not fall to 1 as n grows. The lemma as printed seems to \
               need more than a finite ⟦VC dimension⟧.",
        scenario: "learner=erm&grid=0&noise=0&k=10&n=20&sweep=n&show=ratio",
    },
    Preset {
        title: "A finite class settles (Lemma 5)",
        text: "With nine thresholds and no noise, the ⟦learner⟧ is soon exactly right, and every ⟦variance⟧ falls exponentially, \
               as the lemma says; the ratio nears 1 only once errors have all but vanished.",
        scenario: "learner=erm&grid=8&noise=0&k=2&n=10&sweep=n",
    },
    Preset {
        title: "Ten folds worth one",
        text: concat!(
            "One label can flip the ⟦parity⟧ ⟦learner⟧'s every answer. ⟦Folds⟧ of one example then all miss together: k of them are worth just one. ",
            crate::scenario::link_to!("See how ⟦unstable⟧ it is.", "lab=stability&learner=parity&k=5&n=6")
        ),
        scenario: "learner=parity&k=10&n=1&sweep=k&show=ratio",
    },
    Preset {
        title: "Up to leave-one-out",
        text: "The same 60 examples in ever more ⟦folds⟧, up to one example each.",
        scenario: "learner=ridge&k=10&n=6&sweep=k&hold=m",
    },
    Preset {
        title: "Least squares goes wild",
        text: "Without ⟦regularisation⟧, least squares is wildly ⟦unstable⟧ where the dimension nears N = 20, and calms down beyond it.",
        scenario: "learner=ridge&problem=linear&lambda=0&dim=12&k=5&n=5&sweep=dim&trials=20000",
    },
];
