//! One learner for each rate at which β falls. Each seed gives a first trial in which the model visibly changes.

use crate::figure::Preset;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Ridge regression is stable",
        text: "Replacing one of N training examples moves a ⟦ridge⟧ fit only a little. For large N, ⟦β⟧ falls as \
               1/N², which is a slope of about −2 in the figure of β.",
        scenario: "lab=stability&learner=ridge&k=5&n=6&controls=lambda",
    },
    Preset {
        title: "Neighbours change only nearby",
        text: "With ⟦nearest neighbours⟧, the prediction can change completely, but only near the removed and added \
            examples. ⟦β⟧ falls as 1/N, so its line has a slope of −1.",
        scenario: "lab=stability&learner=knn&t=1&k=5&n=6&seed=7&controls=t",
    },
    Preset {
        title: "A majority vote can flip",
        text: "“Most common class” takes a majority vote of the training labels. One example changes the result \
               only when the vote is almost tied, but then every prediction changes. ⟦β⟧ falls slowly, as 1/√N. \
               Press “Next trial” to see how rare a flip is.",
        scenario: "lab=stability&learner=majority&k=4&n=5&seed=2",
    },
    Preset {
        title: "Parity is never stable",
        text: "Changing any one label flips every prediction of the ⟦parity⟧ ⟦learner⟧. More data does not help, \
               so its line is flat in the figure of ⟦β⟧.",
        scenario: "lab=stability&learner=parity&k=5&n=6",
    },
];
