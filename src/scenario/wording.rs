//! Pieces of the messages about settings.

/// A complaint, to follow a key or its label.
pub fn must_be(allowed: &str, typed: &str) -> String {
    format!("must be {allowed}, not {}", if typed.is_empty() { "empty".to_owned() } else { quoted(typed) })
}

/// The user's text, short and without control characters, to stand in a message.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().filter(|c| !c.is_control()).take(40).collect();
    format!("“{shown}{}”", if text.chars().count() > 40 { "…" } else { "" })
}

/// "a, b or c".
pub fn either(names: &[&str]) -> String {
    match names {
        [head @ .., last] if !head.is_empty() => format!("{} or {last}", head.join(", ")),
        _ => names.concat(),
    }
}

/// "Error rate" loses its capital, but AUC, F1 and KNeighbors keep theirs.
pub fn in_sentence(title: &str) -> String {
    let mut text = title.to_owned();
    if title.chars().nth(1).is_some_and(char::is_lowercase) {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    }
    text
}

/// The sentences that there are, as one text.
#[inline(never)]
pub fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    parts.into_iter().flatten().reduce(|first, next| format!("{first} {next}"))
}
