//! The paper's three lemmas, and the way to break its result.

use crate::figure::Preset;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Larger folds",
        text: "⟦Ridge⟧ regression is ⟦stable⟧. As the fold size n grows, the ⟦variance ratio⟧ falls to 1, so the \
               ⟦folds⟧ become as good as ⟦independent holdouts⟧. This is Lemma 3 of the paper.",
        scenario: "learner=ridge&k=10&n=20&noise=0.3&sweep=n&show=ratio",
    },
    Preset {
        title: "Nearest neighbours",
        text: "⟦Nearest neighbours⟧ are less ⟦stable⟧ than ridge regression. Lemma 4 of the paper says that their \
            ⟦variance ratio⟧ grows no faster than √k. The measured ratio grows much more slowly.",
        scenario: "learner=knn&t=3&k=10&n=20&noise=0.1&sweep=k&show=ratio",
    },
    Preset {
        title: "Folds that stay correlated",
        text: "This ⟦learner⟧ picks the threshold with the fewest training errors, on data without noise. Lemma 5 \
               of the paper predicts that the ⟦variance ratio⟧ falls to 1 as n grows, but in our simulation it \
               does not.",
        scenario: "learner=erm&grid=0&noise=0&k=10&n=20&sweep=n&show=ratio&controls=grid",
    },
    Preset {
        title: "Only nine possible models",
        text: "This ⟦learner⟧ picks one of the nine thresholds 0, 1/8, …, 1, on data without noise. It soon finds \
               the right one, so every ⟦variance⟧ falls exponentially as n grows. This agrees with Lemma 5 of the \
               paper.",
        scenario: "learner=erm&grid=8&noise=0&k=2&n=10&sweep=n&controls=grid",
    },
    Preset {
        title: "Ten folds worth one",
        text: concat!(
            "The ⟦parity⟧ ⟦learner⟧ predicts 1 if its training set has an odd number of 1s, so one changed label \
             flips every prediction. With one example in each ⟦fold⟧, every fold gets the same score, so k folds \
             are worth one holdout. ",
            crate::scenario::link_to!(
                "See how ⟦unstable⟧ this learner is.",
                "lab=stability&learner=parity&k=5&n=6"
            )
        ),
        scenario: "learner=parity&k=10&n=1&sweep=k&show=ratio",
    },
    Preset {
        title: "Up to leave-one-out",
        text: "The same 60 examples are split into more and more ⟦folds⟧. With 60 folds, each fold has one \
               example, which is ⟦leave-one-out⟧.",
        scenario: "learner=ridge&k=10&n=6&sweep=k&hold=m",
    },
    Preset {
        title: "Unstable least squares",
        text: "Without ⟦regularisation⟧, least squares is very ⟦unstable⟧ when the number of inputs is close to \
               the 20 training examples. The ⟦variance⟧ peaks there, and falls again with more inputs.",
        scenario: "learner=ridge&problem=linear&lambda=0&dim=12&k=5&n=5&sweep=dim&trials=20000&controls=dim,lambda",
    },
];
