//! What a column's name suggests that it is for.

use super::column::Column;
use super::text::among;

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
