//! Data that only JavaScript needs. It is apart from the exports so that native tests can write its types.

use crate::claims::ClaimResult;
use crate::marking::MarkedFile;
use crate::study::Section;
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tab {
    pub name: &'static str,
    pub title: &'static str,
    pub question: &'static str,
    pub section: Section,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screen {
    /// Device pixels for each CSS pixel.
    pub ratio: f64,
    pub dark: bool,
    /// The canvas still shows the last sheet, so only what differs need be painted.
    pub patch: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    pub findings: Vec<ClaimResult>,
    pub method: &'static str,
    pub progress: f64,
    pub done: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableFile {
    pub name: String,
    pub text: String,
    /// A scenario whose keys say how to read it.
    pub reading: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassMarks {
    pub files: Vec<MarkedFile>,
    pub summary: String,
    pub csv: String,
    /// Why the assignment was not used.
    pub mistake: Option<String>,
}
