//! Measuring, wrapping and typesetting text, with no font at hand.

use super::sheet::Pen;

pub const FAMILY: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
/// The usual height of type, and the distance between its lines.
pub const TYPE: f64 = 13.0;
pub const LEADING: f64 = 1.22;
pub const LINE: f64 = LEADING * TYPE;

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

impl Pen {
    /// The width of the longest line.
    pub fn width_of(&self, text: &str) -> f64 {
        text.lines().map(|line| typeset(line, self.bold).1 * self.size).fold(0.0, f64::max)
    }

    /// Breaks lines at spaces and after ampersands, or anywhere if it must, so that no part of a link is lost.
    pub fn wrap(&self, text: &str, room: f64) -> Vec<String> {
        let (fits, mut lines) = (|line: &str| self.width_of(line.trim_end()) <= room, Vec::new());
        for paragraph in text.lines() {
            let mut line = String::new();
            // "t = 15" stays on one line.
            for word in paragraph.replace(" = ", "\0").split_inclusive([' ', '&']) {
                let word = &word.replace('\0', " = ");
                let is_too_long = !fits(word);
                for piece in word.split_inclusive(|_| is_too_long) {
                    if !line.is_empty() && !fits(&(line.clone() + piece)) {
                        lines.push(std::mem::take(&mut line).trim_end().to_owned());
                    }
                    line += piece;
                }
            }
            lines.push(line.trim_end().to_owned());
        }
        lines
    }

    /// Cuts a line short, with an ellipsis, if it does not fit.
    pub fn shorten(&self, line: &str, room: f64) -> String {
        if self.width_of(line) <= room + 0.01 {
            return line.to_owned();
        }
        let mut used = self.size;
        let fits = |character: &char| {
            used += self.size * advance(*character, self.bold);
            used <= room
        };
        line.chars().take_while(fits).chain(['…']).collect()
    }
}
