//! Built-in tables that each show one thing about a ranking.

use crate::figure::Preset;
use crate::scenario::link_to;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Several models are equally good",
        text: "Several models predict nearly every penguin’s species correctly. With so few mistakes, their order \
               could be due to chance.",
        scenario: "lab=evaluate&data=penguins",
    },
    Preset {
        title: "A straight line cannot separate rings",
        text: "One class is a ring inside the other, so the linear models do no better than the ⟦baseline⟧. The \
               other models do much better.",
        scenario: "lab=evaluate&data=circles",
    },
    Preset {
        title: "A rare class (95:5)",
        text: "Only 5% of the rows are in class B. The ⟦baseline⟧ always predicts A, so its error rate is only 5%, \
               and no model does much better. Set “Rank by” to AUC to see that the models have learnt a lot about \
               B.",
        scenario: "lab=evaluate&data=moons&noise=0.5&rare=0.05&metric=error&controls=rare,metric",
    },
    Preset {
        title: "Predicting a number",
        text: "A few rich households cause much of the squared error, so the intervals for this metric are not reliable.",
        scenario: "lab=evaluate&data=engel&metric=rmse",
    },
    Preset {
        title: "Tuning without optimism",
        text: concat!(
            "The number of neighbours is chosen again inside each training set, so the choice cannot make the \
             score optimistic. See ",
            link_to!("how optimistic the score would otherwise be", "lab=tuning"),
            "."
        ),
        scenario: "lab=evaluate&data=moons&learner=knn&tune=t",
    },
    Preset {
        title: "A validation curve",
        text: "With one neighbour the model overfits, so its error is higher than with more neighbours. Each thin \
               line uses different random folds.",
        scenario: "lab=evaluate&data=moons&learner=knn&learners=&repeats=5&sweep=t",
    },
];
