//! A formula's characters, cut into numbers, names and signs.

use super::{Function, Operator};
use crate::scenario::quoted;
use std::f64::consts::{E, PI};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Number(f64),
    Constant(f64),
    X,
    Function(Function),
    /// `min` or `max`.
    Extreme(Operator),
    Through,
    Sign(Operator),
    /// A raised digit, as in x².
    Exponent(f64),
    Open,
    Close,
    Comma,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// Counted in characters.
    pub place: Range<usize>,
}

/// What is wrong, and at which character.
pub struct SyntaxError(pub usize, pub String);

impl SyntaxError {
    pub fn complaint(&self, characters: &[char]) -> String {
        const SHOWN: usize = 20;
        let Self(at, what) = self;
        let before: String = characters[at.saturating_sub(SHOWN)..*at].iter().collect();
        let before = quoted(&format!("{}{}", if *at > SHOWN { "…" } else { "" }, before.trim()));
        match at {
            0 => format!("has a mistake at character 1: {what}"),
            _ => format!("has a mistake at character {}, after {before}: {what}", at + 1),
        }
    }
}

/// A spelling stands before any other that it starts with.
pub const SPELLINGS: &[(&str, TokenKind)] = &[
    ("sin", TokenKind::Function(Function::Sin)),
    ("cos", TokenKind::Function(Function::Cos)),
    ("tanh", TokenKind::Function(Function::Tanh)),
    ("tan", TokenKind::Function(Function::Tan)),
    ("exp", TokenKind::Function(Function::Exp)),
    ("log", TokenKind::Function(Function::Log)),
    ("ln", TokenKind::Function(Function::Log)),
    ("sqrt", TokenKind::Function(Function::Sqrt)),
    ("abs", TokenKind::Function(Function::Abs)),
    ("sign", TokenKind::Function(Function::Sign)),
    ("min", TokenKind::Extreme(Operator::Min)),
    ("max", TokenKind::Extreme(Operator::Max)),
    ("through", TokenKind::Through),
    ("pi", TokenKind::Constant(PI)),
    ("π", TokenKind::Constant(PI)),
    ("e", TokenKind::Constant(E)),
    ("x", TokenKind::X),
    ("+", TokenKind::Sign(Operator::Add)),
    ("-", TokenKind::Sign(Operator::Subtract)),
    ("−", TokenKind::Sign(Operator::Subtract)),
    ("–", TokenKind::Sign(Operator::Subtract)),
    ("**", TokenKind::Sign(Operator::Power)),
    ("^", TokenKind::Sign(Operator::Power)),
    ("*", TokenKind::Sign(Operator::Multiply)),
    ("×", TokenKind::Sign(Operator::Multiply)),
    ("·", TokenKind::Sign(Operator::Multiply)),
    ("/", TokenKind::Sign(Operator::Divide)),
    ("²", TokenKind::Exponent(2.0)),
    ("³", TokenKind::Exponent(3.0)),
    ("(", TokenKind::Open),
    ("[", TokenKind::Open),
    (")", TokenKind::Close),
    ("]", TokenKind::Close),
    (",", TokenKind::Comma),
];

const KNOWN: &str = "You can use x, pi, e, sin, cos, tan, exp, log, sqrt, abs, sign, tanh, min and max, or \
               through(0, 1, 0) for a curve through some values";

/// The last token is [`TokenKind::End`].
pub fn of(characters: &[char]) -> Result<Vec<Token>, SyntaxError> {
    let (mut tokens, mut at) = (Vec::new(), after_left_side(characters));
    while let Some(&first) = characters.get(at) {
        let rest = &characters[at..];
        if first.is_whitespace() {
            at += 1;
            continue;
        }
        let starts = |spelling: &str| {
            let typed = rest.iter().map(char::to_ascii_lowercase);
            spelling.chars().eq(typed.take(spelling.chars().count()))
        };
        let (kind, length) = match SPELLINGS.iter().find(|it| starts(it.0)) {
            Some(&(spelling, kind)) => (kind, spelling.chars().count()),
            None if first.is_ascii_digit() || first == '.' => {
                number(rest).map_err(|it| SyntaxError(at, it))?
            }
            None => return Err(unknown(characters, at)),
        };
        tokens.push(Token { kind, place: at..at + length });
        at += length;
    }
    tokens.push(Token { kind: TokenKind::End, place: at..at });
    Ok(tokens)
}

/// Where the formula starts, if it was written as an equation.
fn after_left_side(characters: &[char]) -> usize {
    let Some(equals) = characters.iter().position(|&it| it == '=') else { return 0 };
    let left: String = characters[..equals].iter().filter(|it| !it.is_whitespace()).collect();
    if ["y", "f", "f(x)"].iter().any(|name| name.eq_ignore_ascii_case(&left)) { equals + 1 } else { 0 }
}

fn number(rest: &[char]) -> Result<(TokenKind, usize), String> {
    let digits =
        |from: usize| rest[from..].iter().take_while(|it| it.is_ascii_digit() || **it == '.').count();
    let mut length = digits(0);
    match rest[length..] {
        ['e' | 'E', '0'..='9', ..] => length += 1 + digits(length + 1),
        ['e' | 'E', '+' | '-' | '−', '0'..='9', ..] => length += 2 + digits(length + 2),
        _ => {}
    }
    let text: String = rest[..length].iter().collect();
    match text.replace('−', "-").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok((TokenKind::Number(number), length)),
        Ok(_) => Err(format!("the number {} is too large", quoted(&text))),
        Err(_) => Err(format!("{} is not a number", quoted(&text))),
    }
}

fn unknown(characters: &[char], at: usize) -> SyntaxError {
    if !characters[at].is_alphabetic() {
        let advice = if characters[at] == '|' { ". Write abs(x) for the absolute value of x" } else { "" };
        return SyntaxError(
            at,
            format!("the sign {} cannot be used{advice}", quoted(&characters[at].to_string())),
        );
    }
    let start = at - characters[..at].iter().rev().take_while(|it| it.is_alphabetic()).count();
    let word: String = characters[start..].iter().take_while(|it| it.is_alphabetic()).collect();
    SyntaxError(start, format!("the name {} is unknown. {KNOWN}", quoted(&word)))
}

/// The tokens without spaces. A `*` takes the place of a space that is needed, so the text never grows.
pub fn tidy(tokens: &[Token], characters: &[char]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if let Some(last) = index.checked_sub(1).map(|index| &tokens[index]) {
            let is_value = matches!(last.kind, TokenKind::Number(_) | TokenKind::Constant(_) | TokenKind::X);
            let is_name = characters.get(token.place.start).is_some_and(|it| it.is_alphabetic());
            // Without its space, 2e + 1 would be the number 2e+1.
            let would_be_exponent = match (last.kind, token.kind, &tokens[index + 1..]) {
                (TokenKind::Number(_), TokenKind::Constant(E), [sign, number, ..]) => {
                    matches!(sign.kind, TokenKind::Sign(Operator::Add | Operator::Subtract))
                        && matches!(number.kind, TokenKind::Number(_))
                        && number.place.start > token.place.end + 1
                }
                _ => false,
            };
            if is_value && is_name && last.place.end < token.place.start || would_be_exponent {
                text.push('*');
            }
        }
        text.extend(characters[token.place.clone()].iter().map(char::to_ascii_lowercase));
    }
    text
}
