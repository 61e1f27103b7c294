//! Names and cells, shown and compared as people expect.

#[cfg(not(target_arch = "wasm32"))]
fn composed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

/// The browser has Unicode's tables already, so the page need not download them.
#[cfg(target_arch = "wasm32")]
fn composed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

/// A cell as it is shown: on one line, with each accent joined to its letter.
pub fn tidy(text: &str) -> String {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    let line = words.join(" ");
    if line.is_ascii() { line } else { crate::scenario::without_term_brackets(&composed(&line)) }
}

/// What is left of a name when letter case, spaces, underscores and commas do not count. `omit` lists names without their commas.
pub fn loose(name: &str) -> String {
    tidy(name).chars().filter(|c| !matches!(c, ' ' | '_' | ',')).flat_map(char::to_lowercase).collect()
}

/// What is left of a class label when letter case, letter width and a final full stop do not count.
pub fn label_key(label: &str) -> String {
    let narrow =
        |c: char| if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c };
    label.trim_end_matches('.').chars().map(narrow).flat_map(char::to_lowercase).collect()
}

/// The start of a text, short enough for a label or a message.
pub fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", tidy(&text[..end])),
        None => tidy(text),
    }
}

#[inline(never)]
pub fn quoted(text: &str) -> String {
    format!("“{}”", shortened(text, 40))
}

/// Whether a list with spaces between its words has this one, in any letter case.
#[inline(never)]
pub fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// "a, b and c", with only the first few of a long list.
pub fn listing(mut names: Vec<String>) -> String {
    const MOST_LISTED: usize = 12;
    if names.len() > MOST_LISTED {
        let rest = names.split_off(MOST_LISTED - 1).len();
        names.push(format!("{} more", crate::scenario::grouped(rest as u64)));
    }
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
