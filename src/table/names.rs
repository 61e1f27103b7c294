//! What a column's name suggests that it is for.

use super::column::MOST_CLASSES;
use super::{Column, Kind, Table, Usage, loose, quoted};

/// The likeliest first. A passenger's `class` is no target beside `survived`.
const TARGETS: &str =
    "target label outcome survived species class y response diagnosis churn price saleprice";
const IDENTIFIERS: &str = "id uuid guid identifier index idx rowid serial";
const GROUPS: &str = "patient subject participant individual person user customer client speaker writer author student pupil \
                      household family session device animal mouse donor player driver cluster batch site school hospital";
const TIMES: &str = "date time timestamp datetime year yr month week day quarter period t";

impl Column {
    /// In lower case: PatientID gives patient and id.
    pub fn words(&self) -> Vec<String> {
        let (mut spaced, mut last) = (String::new(), ' ');
        for letter in self.name.chars() {
            if last.is_lowercase() && letter.is_uppercase() {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase());
            last = letter;
        }
        spaced
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    }

    pub(super) fn is_named_as_identifier(&self) -> bool {
        let words = self.words();
        let joined =
            words.last().and_then(|word| word.strip_suffix("id")).is_some_and(|start| among(GROUPS, start));
        // A body mass index is a measurement.
        joined || words.iter().any(|word| among(IDENTIFIERS, word) && (word != "index" || words.len() == 1))
    }

    /// `patient` or `patient_no`, but not `patient_age`.
    pub(super) fn is_named_as_group(&self) -> bool {
        let words = self.words();
        let names_one = |word: &String| among(GROUPS, word) || among("no nr num number code name", word);
        self.is_named_as_identifier()
            || (words.iter().all(names_one) && words.iter().any(|word| among(GROUPS, word)))
    }

    pub(super) fn is_named_as_time(&self) -> bool {
        self.words().iter().any(|word| among(TIMES, word))
    }
}

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The one of `candidates` with the most customary name, else the last that is no identifier.
fn likeliest(columns: &[Column], candidates: &[usize]) -> Option<usize> {
    let names: Vec<String> = columns.iter().map(|column| loose(&column.name)).collect();
    let has = |name: &str| names.iter().any(|other| other == name);
    // Beside x and z, y is a coordinate, unless the three are all there is.
    let is_coordinate =
        has("x") && has("z") && columns.len() > 3 && names.last().is_some_and(|last| last != "y");
    let mut customary = TARGETS.split(' ').filter(|&name| name != "y" || !is_coordinate);
    let named = customary.find_map(|name| candidates.iter().find(|&&at| names[at] == name));
    let is_plain = |&&at: &&usize| !columns[at].identifier && !among("fold folds split year", &names[at]);
    named.or(candidates.iter().rfind(is_plain)).or(candidates.last()).copied()
}

impl Table {
    /// Which of the columns that could be the target is most likely meant.
    pub fn usual_target(&self, candidates: &[usize]) -> Option<usize> {
        likeliest(&self.columns, candidates)
    }

    /// The column that is most likely meant as the target, whether or not it can be predicted. Dates, row numbers
    /// and empty columns count only under a customary name.
    pub fn intended_target(&self, usage: &Usage) -> Option<usize> {
        let could_be = |&at: &usize| {
            let column = &self.columns[at];
            let has_values = !matches!(column.kind, Kind::Dates | Kind::RowNumbers | Kind::Empty);
            let is_free = usage.duty(at).is_none() && !usage.omitted.contains(&at);
            is_free && (has_values || among(TARGETS, &loose(&column.name)))
        };
        likeliest(&self.columns, &(0..self.columns.len()).filter(could_be).collect::<Vec<_>>())
    }
}

/// Says so if the column that would be the target has too many classes.
pub fn target_past_limit(columns: &[Column]) -> Option<String> {
    let could_be = |&at: &usize| matches!(columns[at].kind, Kind::Numbers | Kind::Labels | Kind::FreeText);
    let column = &columns[likeliest(columns, &(0..columns.len()).filter(could_be).collect::<Vec<_>>())?];
    (column.kind == Kind::FreeText).then(|| {
        let (name, classes) = (quoted(&column.name), column.distinct);
        format!(
            "Column {name} cannot be the target: it has {classes} classes, and the limit is {MOST_CLASSES}."
        )
    })
}
