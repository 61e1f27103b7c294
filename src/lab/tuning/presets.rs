//! Scenarios that each show one thing about tuning.

use crate::figure::Preset;
use crate::scenario::link_to;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Tuning on pure noise",
        text: "The labels are coin flips, so every candidate’s ⟦true error⟧ is one half. The best score still looks better.",
        scenario: "lab=tuning&learner=knn&problem=threshold&noise=0.5&tune=t&values=1..15",
    },
    Preset {
        title: "More data lifts the curse",
        text: "With 200 examples the scores are steady, and picking the lowest flatters it very little.",
        scenario: "lab=tuning&m=200",
    },
    Preset {
        title: "A good guess beats choosing",
        text: concat!(
            "⟦Cross-validation⟧ sometimes takes a wild fit, and always taking ⟦degree⟧ 3 does better. ",
            link_to!("No free lunch", "lab=nfl"),
            " makes the same point."
        ),
        scenario: "lab=tuning&values=3,6,9,12&m=25",
    },
    Preset {
        title: "A penalty tames it",
        text: "The ⟦degree⟧ stays at 12, and the penalty ⟦λ⟧ decides how wild the fit may be.",
        scenario: "lab=tuning&tune=lambda",
    },
    Preset {
        title: "A tree on penguins",
        text: "Real data. Past the first few levels, depth hardly matters, and so neither does the choice.",
        scenario: "lab=tuning&data=penguins&learner=tree&tune=depth&values=1..6",
    },
];
