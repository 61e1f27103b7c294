//! Lists of numbers as people type them: `1, 3, 5`, `[0.1 1]`, `0,1; 0,5` and `0..12`.

/// A range is cut off at this length, which is past any limit on a list.
const LONGEST_RANGE: usize = 1000;

/// Each number's text, still unchecked. None where a comma could be part of a number or stand between two.
pub fn listed_numbers(text: &str, whole: bool) -> Option<Vec<String>> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "[](){},;".contains(c));
    let joins_digits = |at: &[u8]| at[0].is_ascii_digit() && at[1] == b',' && at[2].is_ascii_digit();
    let may_be_decimal = !whole && !text.contains('.') && text.as_bytes().windows(3).any(joins_digits);
    let has_decimal_commas = may_be_decimal && text.contains(';');
    let is_gap = |c: char| c.is_whitespace() || c == ';' || c == ',' && !has_decimal_commas;
    // In a link, the + of 1e+2 turns into a space.
    let joined = text.to_lowercase().replace("e ", "e");
    let words = || joined.split(is_gap).filter(|word| !word.is_empty());
    let is_fragment = |word: &str| matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let is_mixed = may_be_decimal && !has_decimal_commas && joined.contains(' ');
    (!is_mixed && !words().any(is_fragment)).then(|| words().flat_map(spelt_out).collect())
}

fn spelt_out(word: &str) -> Vec<String> {
    let ends = ["...", "..", "…", "–", "-", ":"].iter().find_map(|mark| word.split_once(mark));
    match ends.and_then(|(from, to)| Some((from.parse::<u32>().ok()?, to.parse::<u32>().ok()?))) {
        Some((from, to)) => {
            (from.min(to)..=from.max(to)).take(LONGEST_RANGE).map(|it| it.to_string()).collect()
        }
        None => vec![word.to_owned()],
    }
}
