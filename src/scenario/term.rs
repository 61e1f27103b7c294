//! Glossary terms inside sentences. A term is marked where it is written, and only where it has the glossary's sense:
//! `⟦folds⟧`, or `⟦these words|fold⟧` where the words are not one of the term's names in www/glossary/terms.js.
//!
//! The page explains the marks in a headline, a caption, a preset's note, an "about" text, and a figure's summary and
//! labels. Text that goes into a Result takes none. A user's own text never keeps these brackets, so it cannot forge one.

use std::borrow::Cow;

const OPEN: char = '⟦';
const CLOSE: char = '⟧';

/// Each mark's words, its term's name, and the plain text that follows it.
fn marks(text: &str) -> impl Iterator<Item = [&str; 3]> {
    text.split(OPEN).skip(1).map(|piece| {
        let (mark, rest) = piece.split_once(CLOSE).unwrap_or((piece, ""));
        let (words, name) = mark.split_once('|').unwrap_or((mark, mark));
        [words, name, rest]
    })
}

/// The words and the name of each marked term.
pub fn marked_terms(text: &str) -> impl Iterator<Item = (&str, &str)> {
    marks(text).map(|[words, name, _]| (words, name))
}

/// The text with just the words of its terms.
pub fn unmarked(text: &str) -> Cow<'_, str> {
    let Some((start, _)) = text.split_once(OPEN) else { return text.into() };
    marks(text).fold(start.to_owned(), |plain, [words, _, rest]| plain + words + rest).into()
}

/// The text as the start of a sentence, which may open with a mark. A Greek symbol stays as it is.
pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    let start = if text.starts_with(OPEN) { OPEN.len_utf8() } else { 0 };
    text.get_mut(start..=start).into_iter().for_each(str::make_ascii_uppercase);
    text
}

/// A user's text, with brackets that look the same in place of those that mark a term.
pub fn without_term_brackets(text: &str) -> String {
    text.replace(OPEN, "〚").replace(CLOSE, "〛")
}
