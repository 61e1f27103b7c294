//! Which trial a picture shows.

use crate::scenario::plain;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub trial: u64,
    /// Search from `trial` for the kind of trial that the lab singles out, and stop before this one.
    pub seek: Option<u64>,
    /// Where the viewer has dragged the example that can be moved.
    pub moved: Option<[f64; 2]>,
}

impl Replay {
    /// The value of `replay` in a link: the trial's number from 1, then where its example was dragged to, if it was.
    pub fn to_link(&self) -> String {
        let moved = self.moved.iter().flatten();
        moved.fold((self.trial + 1).to_string(), |link, &at| format!("{link},{}", plain(at)))
    }

    pub fn from_link(text: &str) -> Option<Self> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let number = |part: &str| part.parse().ok().filter(|at: &f64| at.abs() < 1e150);
        let moved = match parts[1..] {
            [] => None,
            [x, y] => Some([number(x)?, number(y)?]),
            _ => return None,
        };
        Some(Self { trial: parts[0].parse::<u64>().ok()?.checked_sub(1)?, seek: None, moved })
    }
}
