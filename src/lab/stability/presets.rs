//! One learner for each rate at which β falls.

use crate::figure::Preset;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "A penalty steadies the fit",
        text: "One example moves a ⟦ridge⟧ fit by about 1/N, so for large N ⟦β⟧ falls as 1/N². At these small sizes it falls somewhat faster.",
        scenario: "lab=stability&learner=ridge&k=5&n=6",
    },
    Preset {
        title: "Neighbours change only nearby",
        text: "⟦Nearest neighbours⟧ change completely, but only near the example: ⟦β⟧ falls as 1/N.",
        scenario: "lab=stability&learner=knn&t=1&k=5&n=6",
    },
    Preset {
        title: "A vote flips rarely, but everywhere",
        text: "A majority vote flips only when it is nearly tied, and then every ⟦loss⟧ flips: ⟦β⟧ falls as 1/√N.",
        scenario: "lab=stability&learner=majority&k=4&n=5",
    },
    Preset {
        title: "Parity never steadies",
        text: "Any one label can flip the ⟦parity⟧ ⟦learner⟧, so ⟦β⟧ never falls.",
        scenario: "lab=stability&learner=parity&k=5&n=6",
    },
];
