//! Scenarios that each show one thing about splitting.

use crate::figure::Preset;
use crate::scenario::link_to;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Training error flatters",
        text: "A deep tree has all but memorised its examples. Scored on them it looks nearly perfect; scored on \
               ⟦held-out⟧ ones it does not.",
        scenario: "lab=splits&problem=curve&learner=tree&depth=6&noise=0.5&schemes=training,holdout,kfold&show=training",
    },
    Preset {
        title: "Repeats help, up to a point",
        text: "Fresh ⟦folds⟧ average out the luck of the split. The luck of the examples remains, however many you pay for.",
        scenario: "lab=splits&problem=curve&learner=tree&m=40&k=5&schemes=kfold,repeated&sweep=repeats&show=repeated&trials=5000",
    },
    Preset {
        title: ".632 fails for one neighbour",
        text: "The labels are coin flips, so ⟦the truth⟧ is 50%. One neighbour has no ⟦training error⟧, which drags ⟦.632⟧ \
               down to 32%. The .632+ rule notices the ⟦overfitting⟧ and repairs most of that.",
        scenario: "lab=splits&problem=threshold&noise=0.5&learner=knn&t=1&m=40&draws=30&schemes=training,b632,b632plus&show=b632",
    },
    Preset {
        title: "Leave-one-out can say 100%",
        text: "Whenever the classes come out level, leaving one example out hands the majority to the other class, so \
               every answer is wrong. ⟦The truth⟧ is 50%. This first ⟦trial⟧ is one such.",
        scenario: "lab=splits&problem=threshold&noise=0.1&learner=majority&m=20&k=5&schemes=kfold,stratified,loo&show=loo",
    },
    Preset {
        title: "One patient in both halves",
        text: concat!(
            "Random ⟦folds⟧ put some of a patient’s visits in training and others in the test, so the model is tested on \
             people it knows. ⟦Grouped⟧ folds keep them apart. It is one of many ",
            link_to!("leaks", "lab=leaks"),
            "."
        ),
        scenario: "lab=splits&problem=groups&noise=0.2&size=5&width=0.02&spread=0.5&learner=knn&t=3&m=100&k=5&schemes=kfold,loo,grouped",
    },
    Preset {
        title: "Tomorrow in the training set",
        text: "Random ⟦folds⟧ train on the days just before and after each test day. Blocks help, and training on the \
               past alone helps more, though all three still flatter.",
        scenario: "lab=splits&problem=series&noise=0.5&width=0.3&memory=0.9&drift=1&learner=knn&t=3&m=120&k=5&gap=3&schemes=kfold,blocked,forward",
    },
    Preset {
        title: "Few folds are pessimistic",
        text: "Two ⟦folds⟧ train on half of the examples, so they score a worse model than the one that you ship.",
        scenario: "lab=splits&problem=linear&dim=15&learner=ridge&m=50&schemes=kfold,loo&sweep=k&trials=5000",
    },
];
