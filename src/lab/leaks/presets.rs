//! Scenarios that each show one kind of leak, or none.

use crate::figure::Preset;
use crate::scenario::link_to;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Pure noise scores 1% error",
        text: "The example of The Elements of Statistical Learning, section 7.10.2: the best 100 of 5,000 useless inputs, \
               chosen on all 50 examples.",
        scenario: "lab=leaks&leak=select&m=50&dim=5000&keep=100&k=5&trials=2000",
    },
    Preset {
        title: "A copy in both halves",
        text: concat!(
            "⟦Oversampling⟧ first puts a ⟦held-out⟧ row’s twin in the training set. So do repeat visits: see ",
            link_to!("one patient in both halves", "lab=splits&problem=groups"),
            " and ",
            link_to!("tomorrow in the training set", "lab=splits&problem=series"),
            "."
        ),
        scenario: "lab=leaks&leak=oversample&k=5",
    },
    Preset {
        title: "Scaling leaks next to nothing",
        text: "The control. This step also sees the ⟦held-out⟧ rows, but not their labels.",
        scenario: "lab=leaks&leak=scale",
    },
];
