//! Weka's ARFF files, rewritten as CSV with the same line numbers.

use super::MOST_BYTES;

/// The rest of a line that starts with this keyword.
fn after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then(|| rest.trim())
}

/// Takes one value off the front, up to a character in `ends` that is outside its quotes.
fn take(text: &mut &str, ends: &[char]) -> String {
    let mut letters = text.trim_start().chars();
    let quote = letters.clone().next().filter(|first| matches!(first, '\'' | '"'));
    let mut value = String::new();
    if quote.is_some() {
        letters.next();
        while let Some(letter) = letters.next().filter(|&letter| Some(letter) != quote) {
            value.extend(if letter == '\\' { letters.next() } else { Some(letter) });
        }
    }
    let rest = letters.as_str();
    let (bare, rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
    *text = rest.trim_start();
    value + bare.trim()
}

/// Calls `read` for each item of a list that ends with the line, a comment or a closing brace.
fn each_item(mut text: &str, mut read: impl FnMut(&mut &str)) {
    while !text.is_empty() && !text.starts_with(['%', '}']) {
        read(&mut text);
        text = text.strip_prefix(',').unwrap_or(text).trim_start();
    }
}

fn push_row(csv: &mut String, cells: &[String]) {
    for (at, cell) in cells.iter().enumerate() {
        csv.extend((at > 0).then_some(','));
        if cell.contains([',', '"']) {
            csv.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        } else {
            csv.push_str(cell);
        }
    }
}

/// None if the text is not ARFF.
pub fn as_csv(text: &str) -> Option<Result<String, String>> {
    let lines = || text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    after("@relation", lines().find(|line| !line.is_empty() && !line.starts_with('%'))?)?;
    // A sparse row leaves out each number that is 0, and each class that is the first of its list.
    let (mut names, mut unwritten) = (Vec::new(), Vec::new());
    let (mut csv, mut in_data) = (String::new(), false);
    for (number, line) in (1..).zip(lines()) {
        if let Some(mut rest) = after("@attribute", line).filter(|_| !in_data) {
            names.push(take(&mut rest, &[' ', '\t', '{']));
            unwritten
                .push(rest.strip_prefix('{').map_or("0".into(), |mut list| take(&mut list, &[',', '}'])));
        } else if !in_data && after("@data", line).is_some() {
            in_data = true;
            push_row(&mut csv, &names);
        } else if let Some(items) = line.strip_prefix('{').filter(|_| in_data) {
            let (mut cells, mut fits) = (unwritten.clone(), true);
            each_item(items.trim_start(), |rest| {
                let (column, value) = (take(rest, &[' ', '\t', ',', '}']), take(rest, &[',', '}']));
                let cell = column.parse().ok().and_then(|column: usize| cells.get_mut(column));
                fits &= cell.map(|cell| *cell = value).is_some();
            });
            if !fits {
                return Some(Err(format!(
                    "Row {number} has a value for a column that no @attribute line names."
                )));
            }
            push_row(&mut csv, &cells);
        } else if in_data {
            let (mut cells, spaced) = (Vec::new(), !line.contains(','));
            each_item(line, |rest| cells.push(take(rest, if spaced { &[' ', '\t'] } else { &[','] })));
            cells
                .last_mut()
                .into_iter()
                .for_each(|last| last.truncate(last.find(" %").unwrap_or(last.len())));
            push_row(&mut csv, &cells);
        }
        csv.push('\n');
        if csv.len() as u64 > MOST_BYTES {
            return Some(Err(
                "This ARFF file leaves out its zeros. With the zeros filled in, the table is larger than the limit \
                 of 20 MB.".into()
            ));
        }
    }
    Some(if in_data { Ok(csv) } else { Err("This ARFF file has no @data line, so it has no rows.".into()) })
}
