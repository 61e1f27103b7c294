//! Whether a file is text, and might be a table.

/// UTF-8, or UTF-16 where a byte-order mark says so. The page gets the same from `FileReader`.
#[cfg(not(target_arch = "wasm32"))]
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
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
