//! Measuring, wrapping and typesetting text, with no font at hand.

pub const FAMILY: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
/// The usual height of type, and the distance between its lines.
pub const TYPE: f64 = 13.0;
pub const LEADING: f64 = 1.22;

/// Helvetica's advances for the printable ASCII characters, in thousandths of the type's height.
/// Arial and Liberation Sans share them.
#[rustfmt::skip]
const ADVANCES: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
    556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
    1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
    667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
    333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
    556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const LOWERED: &str = "0123456789−";
const SCRIPT: f64 = 0.76;

fn advance(character: char, bold: bool) -> f64 {
    let regular = match character {
        ' '..='~' => ADVANCES[character as usize - 32],
        '·' | '’' | '′' => 278,
        '…' | '→' | '—' | '⇒' | '\u{2e80}'.. => 1000,
        _ => 570,
    };
    let widening = match character {
        _ if !bold => 0,
        'a' | 'e' | 'C' | 'D' | 'E' | 'F' | 'H' | 'M' | 'N' | 'O' | 'P' | 'R' | 'S' | 'T' => 0,
        letter if letter.is_ascii_alphabetic() || letter == ':' => 56,
        _ => 0,
    };
    f64::from(regular + widening) / 1000.0
}

/// A stretch of text at one size. Its lengths are in heights of the line's type.
pub struct TextRun {
    pub text: String,
    pub start: f64,
    pub width: f64,
    pub scale: f64,
    pub drop: f64,
}

/// The length of the subscript at the start of `rest`, which follows "gen_".
fn subscript(rest: &str) -> usize {
    let length = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
    let known =
        ["cv", "i", "j"].contains(&&rest[..length]) || rest[..length].bytes().all(|c| c.is_ascii_digit());
    if known { length } else { 0 }
}

/// XML forbids most control characters, U+FFFE and U+FFFF, even as entities.
fn printable(character: char) -> char {
    match character {
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => ' ',
        _ => character,
    }
}

/// One line as runs, and its whole width.
pub fn typeset(line: &str, bold: bool) -> (Vec<TextRun>, f64) {
    let (mut runs, mut pen, mut lowered) = (Vec::<TextRun>::new(), 0.0, 0);
    for (index, character) in line.char_indices() {
        if character == '_' && line[..index].ends_with("gen") {
            lowered = subscript(&line[index + 1..]);
            if lowered > 0 {
                continue;
            }
        }
        let raised = RAISED.chars().zip(LOWERED.chars()).find(|pair| pair.0 == character);
        let (character, scale, drop) = match raised {
            Some((_, plain)) => (plain, SCRIPT, -0.34),
            None if lowered > 0 => (character, SCRIPT, 0.24),
            None => (printable(character), 1.0, 0.0),
        };
        lowered = lowered.saturating_sub(1);
        let width = scale * advance(character, bold);
        match runs.last_mut().filter(|run| run.drop == drop) {
            Some(run) => {
                run.text.push(character);
                run.width = pen + width - run.start;
            }
            // SVG drops a leading space.
            None if character == ' ' => {}
            None => runs.push(TextRun { text: character.to_string(), start: pen, width, scale, drop }),
        }
        pen += width;
    }
    (runs, pen)
}

/// The width of the longest line.
pub fn width(text: &str, size: f64, bold: bool) -> f64 {
    text.lines().map(|line| typeset(line, bold).1 * size).fold(0.0, f64::max)
}

/// Breaks lines at spaces and after ampersands. A word that is longer than a line is cut short.
pub fn wrapped(text: &str, size: f64, bold: bool, room: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_inclusive([' ', '&']) {
            if !line.is_empty() && width(&(line.clone() + word.trim_end()), size, bold) > room {
                lines.push(shortened(line.trim_end(), size, bold, room));
                line.clear();
            }
            line += word;
        }
        lines.push(shortened(line.trim_end(), size, bold, room));
    }
    lines
}

/// Breaks a link after its ampersands, or anywhere if it must, so that no part of it is lost.
pub fn wrapped_link(link: &str, size: f64, room: f64) -> Vec<String> {
    let fits = |line: &str| width(line, size, false) <= room;
    let mut lines = vec![String::new()];
    for part in link.split_inclusive('&') {
        let pieces: Vec<&str> =
            if fits(part) { vec![part] } else { part.split_inclusive(|_| true).collect() };
        for piece in pieces {
            match lines.last_mut().filter(|line| fits(&format!("{line}{piece}"))) {
                Some(line) => *line += piece,
                None => lines.push(piece.to_owned()),
            }
        }
    }
    lines
}

/// Cuts a line short, with an ellipsis, if it does not fit.
pub fn shortened(line: &str, size: f64, bold: bool, room: f64) -> String {
    if width(line, size, bold) <= room + 0.01 {
        return line.to_owned();
    }
    let mut used = size;
    let fits = |character: &char| {
        used += size * advance(*character, bold);
        used <= room
    };
    line.chars().take_while(fits).chain(['…']).collect()
}
