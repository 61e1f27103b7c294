//! Text as tables need it: telling a table from other files, and comparing names as people do.

/// UTF-8, or UTF-16 where a byte-order mark says so. The page gets the same from `FileReader`.
#[cfg(not(target_arch = "wasm32"))]
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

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
    if line.is_ascii() { line } else { composed(&line) }
}

/// What is left of a name when letter case, spaces and underscores do not count.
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

pub fn quoted(text: &str) -> String {
    format!("“{}”", shortened(text, 40))
}

/// Names the kind of file, if it is one that people mistake for a CSV.
pub fn refuse_other_formats(text: &str) -> Result<(), String> {
    let start = text.trim_start();
    let second = start.chars().skip(1).find(|c| !c.is_whitespace());
    let controls = text.chars().take(2000).filter(|c| c.is_control() && !c.is_whitespace()).count();
    let kind = if start.is_empty() {
        return Err("The file is empty.".into());
    } else if text.starts_with("PK\u{3}\u{4}") {
        "an Excel workbook (.xlsx) or another zip archive"
    } else if start.starts_with("%PDF") {
        "a PDF"
    } else if start.starts_with('{') || (start.starts_with('[') && matches!(second, Some('{' | '['))) {
        "JSON"
    } else if start.starts_with('<') && start.trim_end().ends_with('>') {
        "a web page or XML"
    } else if controls * 8 > text.chars().take(2000).count() || start.starts_with('\u{1f}') {
        "a binary file (an old .xls, say, or UTF-16 with no byte-order mark)"
    } else {
        return Ok(());
    };
    Err(format!(
        "This is {kind}, not a table of text. Save it as “CSV UTF-8”, or copy the cells and paste them."
    ))
}
