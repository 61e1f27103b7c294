//! Links inside sentences: a preset's note, a headline, a caption or an "about" text may lead to another scenario.
//!
//! They are marked with control characters, which no one's own text keeps, so a column's name cannot forge one.

/// `link_to!("the Splits lab", "lab=splits")` is text that `concat!` and `format!` can take in. A bare `lab=NAME` opens
/// that lab as the navigation does, with the reader's table. For a scenario that is only known later, leave a `{}`
/// in it: `format!(link_to!("these folds", "{}"), scenario)`.
macro_rules! link_to {
    ($words:literal, $scenario:expr) => {
        concat!("\u{2}", $words, "\u{3}", $scenario, "\u{4}")
    };
}

pub(crate) use link_to;

/// The text with just the words of its links and terms, for a terminal or a picture.
pub fn unlinked(text: &str) -> String {
    super::unmarked(text).split(['\u{3}', '\u{4}']).step_by(2).collect::<String>().replace('\u{2}', "")
}
