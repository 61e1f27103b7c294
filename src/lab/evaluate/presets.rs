//! Built-in tables that each show one thing about a ranking.

use crate::figure::Preset;
use crate::scenario::link_to;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Too close to call",
        text: "Several ⟦learners⟧ predict nearly every penguin’s species correctly. With so few mistakes, their order could be luck.",
        scenario: "lab=evaluate&data=penguins",
    },
    Preset {
        title: "A line is no better than guessing",
        text: "One ring lies inside the other, so logistic regression does no better than the ⟦baseline⟧. The others do.",
        scenario: "lab=evaluate&data=circles",
    },
    Preset {
        title: "Predicting a number",
        text: "A few rich households make up much of the squared error, so its interval cannot be relied on.",
        scenario: "lab=evaluate&data=engel&metric=rmse",
    },
    Preset {
        title: "Tuned, and scored honestly",
        text: concat!(
            "The number of neighbours is chosen afresh inside each training set, so the choice cannot make the score optimistic. See ",
            link_to!("what it would otherwise cost", "lab=tuning"),
            "."
        ),
        scenario: "lab=evaluate&data=moons&learner=knn&tune=t",
    },
];
