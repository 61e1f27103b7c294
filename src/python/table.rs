//! The part of a script that reads a table, and names what is learnt from it.

use super::{filled, list, literal};
use crate::problem::table::{Rows, Source};
use crate::scenario::{params, plain};
use crate::table::{Column, Kind, Table};

const NUMBERS: &str = include_str!("scripts/numbers.py.in");
const PREPARATION: &str = include_str!("scripts/preparation.py.in");

/// A built-in table is in no file of hers, so the script carries it.
fn inline(table: &Table, used: &[usize]) -> String {
    let cell = |column: &Column, row: usize| match column.values[row] {
        value if value.is_nan() => String::new(),
        value if column.is_text() => column.classes[value as usize].clone(),
        value => plain(value),
    };
    let line = |cell: &dyn Fn(&Column) -> String| {
        used.iter().map(|&at| cell(&table.columns[at])).collect::<Vec<_>>().join(",") + "\n"
    };
    let text: String = [line(&|column| column.name.clone())]
        .into_iter()
        .chain((0..table.rows).map(|row| line(&|column| cell(column, row))))
        .collect();
    format!("CSV = {}\ntable = pd.read_csv(StringIO(CSV))\n", literal(&text))
}

fn from_file(table: &Table, used: &[usize], file: &str) -> String {
    let (layout, name) = (&table.layout, |at: usize| literal(&table.columns[at].name));
    let spelling = |at: usize| &layout.spellings[at];
    let mut arguments = vec![literal(file)];
    arguments.extend(match layout.separator {
        ',' => None,
        ' ' => Some(r#"sep=r"\s+""#.to_owned()),
        separator => Some(format!("sep={}", literal(&separator.to_string()))),
    });
    if !layout.is_headed {
        let places: Vec<usize> = used.iter().map(|&at| spelling(at).place).collect();
        let names = list(used.iter().map(|&at| &*table.columns[at].name));
        arguments.extend([
            format!("skiprows={}", layout.lines[0] - 1),
            format!("usecols={places:?}"),
            format!("names={names}"),
        ]);
        arguments.push(r#"encoding_errors="replace""#.into());
    }
    if layout.has_footer {
        arguments.push(format!("nrows={}, skip_blank_lines=False", layout.lines[1] + 1 - layout.lines[0]));
    }
    let entries = |entry: &dyn Fn(usize) -> Option<String>| {
        used.iter()
            .filter_map(|&at| Some(format!("{}: {}", name(at), entry(at)?)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let as_text =
        entries(&|at| (!table.columns[at].holds_numbers() || !spelling(at).is_plain).then(|| "str".into()));
    let gaps = entries(&|at| {
        Some(list(
            [""].into_iter()
                .chain(spelling(at).gaps.iter().map(String::as_str).filter(|gap| !gap.is_empty())),
        ))
    });
    arguments.extend((!as_text.is_empty()).then(|| format!("dtype={{{as_text}}}")));
    let has_marks = used.iter().any(|&at| spelling(at).gaps.iter().any(|gap| !gap.is_empty()));
    arguments.push(if has_marks { format!("na_values={{{gaps}}}") } else { r#"na_values="""#.into() });
    arguments.extend(["keep_default_na=False", "skipinitialspace=True"].map(String::from));

    let mut text = format!("table = pd.read_csv(\n    {},\n)\n", arguments.join(",\n    "));
    let mut unusual =
        used.iter().map(|&at| (at, &table.columns[at])).filter(|&(at, _)| !spelling(at).is_plain);
    if unusual.clone().any(|(_, column)| column.kind == Kind::Numbers) {
        text += NUMBERS;
    }
    text.extend(unusual.by_ref().map(|(at, column)| {
        let (cells, decimal) = (format!("table[{}]", name(at)), spelling(at).decimal);
        match column.kind {
            Kind::Numbers => {
                format!("{cells} = numbers({cells}, \"{decimal}\", deviation={:e})\n", column.deviation)
            }
            _ => format!("{cells} = {cells}.str.split().str.join(\" \").str.lower()\n"),
        }
    }));
    text
}

/// A column's value as the script's table holds it.
pub fn value(table: &Table, column: usize, name: &str) -> String {
    match (table.columns[column].is_text(), table.layout.spellings[column].is_plain) {
        (false, _) => name.to_owned(),
        (true, true) => literal(name),
        (true, false) => literal(&name.to_lowercase()),
    }
}

pub fn class(rows: &Rows, name: &str) -> String {
    value(&rows.table, rows.selection.target, name)
}

/// Defines `table`, `y`, `groups` and, if there are features, `prepare`. It reads `more` columns too.
pub fn reading(rows: &Rows, more: &[usize], file: Option<&str>) -> String {
    let (table, selection, usage) = (&*rows.table, &rows.selection, &rows.selection.usage);
    let roles = [Some(selection.target), usage.group, usage.order];
    let is_used =
        |at: &usize| selection.features.contains(at) || more.contains(at) || roles.contains(&Some(*at));
    let (used, name): (Vec<usize>, _) =
        ((0..table.columns.len()).filter(is_used).collect(), |at: usize| literal(&table.columns[at].name));
    let mut text = match rows.source {
        Source::BuiltIn(_) => inline(table, &used),
        _ => from_file(table, &used, file.unwrap_or(&table.name)),
    };
    let needed = selection.features.iter().filter(|_| !usage.fills_gaps).chain([&selection.target]);
    text += &format!("table = table.dropna(subset={})\n", list(needed.map(|&at| &*table.columns[at].name)));
    text +=
        &format!("assert len(table) == {}, \"This is not the table that kfold-lab read.\"\n", selection.rows);
    if let Some(at) = usage.order {
        let day_first = if table.reading.get(params::DATES).starts_with('d') { "True" } else { "False" };
        let key = format!(", key=lambda dates: pd.to_datetime(dates, dayfirst={day_first})");
        let key = if table.columns[at].kind == Kind::Dates { &key } else { "" };
        text += &format!("table = table.sort_values({}, kind=\"stable\"{key})\n", name(at));
    }
    text += &format!("y = table[{}].to_numpy()\n", name(selection.target));
    text += &usage.group.map_or("groups = None\n".into(), |at| {
        let own = "groups = np.where(groups < 0, -1 - np.arange(len(y)), groups)  # a row with no group is its own\n";
        format!("groups = pd.factorize(table[{}])[0]\n{}", name(at), if table.columns[at].missing() > 0 { own } else { "" })
    });
    let features = |key: &str| {
        let columns = selection.features.iter().map(|&at| &table.columns[at]);
        list(columns.filter(|column| column.is_text() == (key == "text")).map(|column| &*column.name))
    };
    text + &filled(PREPARATION, &features)
}
