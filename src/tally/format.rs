//! Numbers for people.

pub fn power_of_ten(power: impl Into<f64>) -> f64 {
    libm::pow(10.0, power.into())
}

pub(super) fn exponent(value: f64) -> i32 {
    libm::log10(value.abs()).floor() as i32
}

/// The power of ten to take out of a number so that it needs no long run of zeros.
fn factored_exponent(size: f64) -> i32 {
    if size == 0.0 || (1e-3..1e6).contains(&size) { 0 } else { exponent(size) }
}

/// Rounds to the digit worth 10^`place`.
fn rounded(value: f64, place: i32) -> String {
    let unit = power_of_ten(place);
    let value = (value / unit).round() * unit + 0.0;
    format!("{value:.*}", (-place).max(0) as usize).replace('-', "−")
}

pub fn superscript(power: i32) -> String {
    let raised = |c: char| c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
    power.to_string().chars().map(|c| raised(c).unwrap_or('⁻')).collect()
}

/// A number with no error of its own, to at most `digits` significant digits.
pub fn significant(value: f64, digits: i32) -> String {
    match value {
        0.0 => return "0".to_owned(),
        _ if value.is_nan() => return "undefined".to_owned(),
        _ if value.is_infinite() => return "∞".to_owned(),
        _ => {}
    }
    let power = factored_exponent(value.abs());
    let scaled = value / power_of_ten(power);
    let text = rounded(scaled, exponent(scaled) + 1 - digits);
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if power == 0 { text.to_owned() } else { format!("{text}×10{}", superscript(power)) }
}

/// Rounded to the digit worth 10^`place`, which is shown even if it is 0.
pub(super) fn to_place(value: f64, place: i32) -> String {
    // Rounding may carry into the next power of ten.
    let unit = power_of_ten(place);
    let shown = Some((value / unit).round() * unit * (1.0 + 1e-12)).filter(|shown| *shown != 0.0);
    match factored_exponent(shown.unwrap_or(value).abs()) {
        0 => rounded(value, place),
        power => {
            let digits = rounded(value / power_of_ten(power), place - power);
            format!("{digits}×10{}", superscript(power))
        }
    }
}

/// Each rounded to the digit worth 10^`place`, with the power of ten that suits the first one that is not 0.
pub(super) fn alike<const N: usize>(values: [f64; N], place: i32) -> [String; N] {
    let power = factored_exponent(
        values
            .iter()
            .find(|value| exponent(**value) >= place)
            .map_or(power_of_ten(place), |value| value.abs()),
    );
    values.map(|value| match rounded(value / power_of_ten(power), place - power) {
        digits if power == 0 => digits,
        digits if digits.trim_matches(['0', '.']).is_empty() => "0".to_owned(),
        digits => format!("{digits}×10{}", superscript(power)),
    })
}

/// "1.120 ± 0.003": the error keeps one digit, or two if the first is a 1.
pub(super) fn with_error(value: f64, se: f64) -> String {
    let power = factored_exponent(value.abs().max(se));
    let unit = power_of_ten(power);
    let place = exponent(se / unit / 1.95);
    let both = format!("{} ± {}", rounded(value / unit, place), rounded(se / unit, place));
    if power == 0 { both } else { format!("({both})×10{}", superscript(power)) }
}
