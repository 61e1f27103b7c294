//! Scenarios that each show one kind of leak, or none.

use crate::figure::Preset;
use crate::scenario::link_to;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Almost no error on pure noise",
        text: "The best 100 of 5,000 useless inputs are chosen with all 50 examples, including the test rows. This is \
               the example in section 7.10.2 of The Elements of Statistical Learning.",
        scenario: "lab=leaks&leak=select&m=50&dim=5000&keep=100&k=5&trials=2000",
    },
    Preset {
        title: "Copies in training and test",
        text: concat!(
            "⟦Oversampling⟧ before splitting puts copies of a test row in the training set. The same happens with ",
            link_to!("several visits by one patient", "lab=splits&problem=groups"),
            "."
        ),
        scenario: "lab=leaks&leak=oversample&k=5",
    },
    Preset {
        title: "Standardising barely leaks",
        text: "Standardising before splitting also uses the test rows, but it does not use their labels. The CV error \
               hardly changes.",
        scenario: "lab=leaks&leak=scale",
    },
];
