//! Scenarios in which an interval holds, and others in which it does not.

use crate::figure::Preset;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "A stable learner",
        text: "A ⟦ridge⟧ fit changes little when one ⟦fold⟧ is left out. The fold scores are then almost \
               independent, and the intervals contain the ⟦true error⟧ about as often as they promise.",
        scenario: "lab=intervals&learner=ridge&n=50",
    },
    Preset {
        title: "An unstable learner",
        text: "A few examples can change which class is the most common, so the scores of the ⟦folds⟧ are \
               ⟦correlated|correlation⟧. The three ⟦k-fold⟧ intervals assume independent folds, so they are too \
               narrow.",
        scenario: "lab=intervals&learner=majority&n=21&figure=coverage",
    },
    Preset {
        title: "A tree on real data",
        text: "A decision tree is ⟦unstable⟧, so its ⟦folds⟧ are correlated. It also makes few mistakes on the \
               penguins, and a sample with very few mistakes gets a narrow interval that misses the ⟦true error⟧.",
        scenario: "lab=intervals&data=penguins&learner=tree&n=10",
    },
    Preset {
        title: "Rare large errors",
        text: "A few rich households cause most of the error. A sample without those households gets \
               a low CV error and a narrow interval, which then misses the ⟦true error⟧.",
        scenario: "lab=intervals&data=engel&learner=ridge&n=5",
    },
    Preset {
        title: "Heavy tails and outliers",
        text: "Two examples in 100 are outliers, with 10 times the usual noise. A sample with no outlier gets a \
               low CV error and a narrow interval, which misses the ⟦true error⟧. For a similar effect without \
               outliers, set “Noise distribution” to Student’s t.",
        scenario: "lab=intervals&learner=ridge&problem=curve&outliers=0.02&k=10&n=6&controls=outliers,tails",
    },
    Preset {
        title: "The final model trains on more data",
        text: "With two ⟦folds⟧, each model is trained on half of the data. The ⟦final model|refit⟧ is trained on \
               all of the data and has a lower error, so the interval misses it. Raise k to bring the two errors \
               closer.",
        scenario: "lab=intervals&learner=ridge&problem=linear&dim=30&k=2&n=50&method=all_pairs&truth=refit&hold=m",
    },
    Preset {
        title: "The nested interval",
        text: "Least squares (ridge with λ = 0) is fitted to 100 examples with 20 inputs. The per-example interval \
               contains the ⟦true error⟧ less often than the promised 90%. The ⟦nested interval⟧ reaches 90%, but \
               it is wider and needs many more fits.",
        scenario: "lab=intervals&learner=ridge&problem=linear&noise=1&dim=20&lambda=0&k=10&n=10&level=0.9&nested=10&method=nested&truth=refit&hold=m&trials=3000&figure=coverage&controls=nested",
    },
];
