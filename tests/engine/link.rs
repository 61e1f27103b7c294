//! A scenario's text, with whatever it names that a link cannot carry.

use crate::scenario::Query;
use crate::session::Session;
use crate::study::Experiment;
use crate::supplied::Supplied;
use crate::table::{Ambiguity, Table};

#[derive(Clone, Default)]
pub struct Link {
    pub text: String,
    pub supplied: Supplied,
}

impl<T: AsRef<str> + ?Sized> From<&T> for Link {
    fn from(text: &T) -> Self {
        Self::default().at(text.as_ref())
    }
}

impl From<&Link> for Link {
    fn from(link: &Link) -> Self {
        link.clone()
    }
}

impl std::fmt::Display for Link {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.text.fmt(formatter)
    }
}

impl Link {
    /// Names the table and nothing else.
    pub fn to(table: Table) -> Self {
        let mut supplied = Supplied::default();
        let key = supplied.add_table(table);
        Self { text: Query::from_pairs([("data", key.as_str())]).to_string(), supplied }
    }

    /// The value of `data` that names the table.
    pub fn key(&self) -> String {
        self.supplied.tables()[0].key()
    }

    pub fn and(&self, keys: &str) -> Self {
        self.at(&format!("{self}&{keys}"))
    }

    /// Another scenario, which may name the same table.
    pub fn at(&self, text: &str) -> Self {
        Self { text: text.to_owned(), supplied: self.supplied.clone() }
    }

    pub fn read(&self) -> Experiment {
        Experiment::read(&Query::parse(&self.text).unwrap(), &self.supplied)
    }

    pub fn checked(&self) -> Result<Experiment, String> {
        Experiment::parse(&self.text, &self.supplied)
    }

    /// The scenario and the notices after the table has been opened on this link.
    pub fn opening_table(&self, target: Option<&str>) -> Result<(String, Vec<String>), Ambiguity> {
        let mut session = self.session();
        session.open_table(&self.key(), false, target).map(|setup| (setup.scenario, setup.notices.to_vec()))
    }

    pub fn session(&self) -> Session {
        let mut session = Session::new(&self.supplied);
        session.load(&self.text);
        session
    }
}
