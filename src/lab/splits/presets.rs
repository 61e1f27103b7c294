//! Scenarios that each show one thing about splitting.

use crate::figure::Preset;
use crate::scenario::link_to;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Training error is optimistic",
        text: "A deep tree has almost memorised its training examples, so its ⟦training error⟧ is nearly zero. Its \
               error on test examples is much larger. Lower the depth to shrink the gap.",
        scenario: "lab=splits&problem=curve&learner=tree&depth=6&noise=0.5&schemes=training,holdout,kfold&show=training&controls=depth",
    },
    Preset {
        title: "Repeats help only a little",
        text: "Repeating k-fold with new ⟦folds⟧ averages out the randomness of the split. The randomness of the data \
               set remains, however many repeats you run.",
        scenario: "lab=splits&problem=curve&learner=tree&m=40&k=5&schemes=kfold,repeated&sweep=repeats&show=repeated&trials=5000&controls=repeats",
    },
    Preset {
        title: "The .632 bootstrap can fail",
        text: "The labels are coin flips, so the ⟦true error⟧ is 50%. With only one neighbour, this learner has a \
               ⟦training error⟧ of zero, which pulls the ⟦.632⟧ estimate down to 32%. The .632+ rule detects the \
               ⟦overfitting⟧ and corrects most of that.",
        scenario: "lab=splits&problem=threshold&noise=0.5&learner=knn&t=1&m=40&draws=30&schemes=training,b632,b632plus&show=b632",
    },
    Preset {
        title: "Leave-one-out can give 100% error",
        text: "This learner predicts the most common class. When the two classes are the same size, leaving one \
               example out makes the other class more common, so every prediction is wrong. The ⟦true error⟧ is \
               50%. The data set in the diagram has 10 examples of each class.",
        scenario: "lab=splits&problem=threshold&noise=0.1&learner=majority&m=20&k=5&schemes=kfold,stratified,loo&show=loo",
    },
    Preset {
        title: "The same patient in training and test",
        text: concat!(
            "Random ⟦folds⟧ put some of a patient’s visits in the training set and others in the test set, so the \
             model is tested on people that it has already seen. ⟦Grouped⟧ folds prevent this. See also ",
            link_to!("other kinds of leakage", "lab=leaks"),
            "."
        ),
        scenario: "lab=splits&problem=groups&noise=0.2&size=5&width=0.02&spread=0.5&learner=knn&t=3&m=100&k=5&schemes=kfold,loo,grouped",
    },
    Preset {
        title: "Training on the future",
        text: "With random ⟦folds⟧, the model trains on the days just before and after each test day. Testing on \
               blocks of days helps, and training only on the past helps more. On average, all three methods are \
               still optimistic here.",
        scenario: "lab=splits&problem=series&noise=0.5&width=0.3&memory=0.9&drift=1&learner=knn&t=3&m=120&k=5&gap=3&schemes=kfold,blocked,forward",
    },
    Preset {
        title: "When new data have other x values",
        text: "Most of the examples have a low x, but the model will be used on all x. This is called covariate \
               shift. The test ⟦folds⟧ also have mostly low x, so every method is too ⟦optimistic⟧. Set the \
               covariate shift to 0, and the optimism disappears.",
        scenario: "lab=splits&problem=curve&shift=2.5&learner=knn&t=5&m=60&k=10&schemes=holdout,kfold,loo&show=kfold&controls=shift",
    },
    Preset {
        title: "A small k overestimates the error",
        text: "With two ⟦folds⟧, each model trains on only half of the examples. These models are worse than the \
               final model, so the estimated error is too high.",
        scenario: "lab=splits&problem=linear&dim=15&learner=ridge&m=50&k=2&schemes=kfold,loo&sweep=k&trials=5000",
    },
];
