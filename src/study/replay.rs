//! Which trial a picture shows, and that trial in full.

use crate::scenario::plain;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::any::{Any, type_name};
use std::sync::{Arc, OnceLock};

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

/// One trial in full, in a type of its lab's own. It is held as bytes, so that it can come from a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    type_name: String,
    bytes: Vec<u8>,
    /// Where the example that can be dragged is.
    pub movable: Option<[f64; 2]>,
    #[serde(skip)]
    decoded: OnceLock<Arc<dyn Any + Send + Sync>>,
}

impl Scene {
    pub fn new<T: Any + Send + Sync + Serialize>(scene: T) -> Self {
        let bytes = postcard::to_allocvec(&scene).expect("a scene is plain data");
        Self {
            type_name: type_name::<T>().to_owned(),
            bytes,
            movable: None,
            decoded: OnceLock::from(Arc::new(scene) as Arc<dyn Any + Send + Sync>),
        }
    }

    pub fn with_movable(self, at: [f64; 2]) -> Self {
        Self { movable: Some(at), ..self }
    }

    /// None if it is another lab's scene.
    pub fn get<T: Any + Send + Sync + DeserializeOwned>(&self) -> Option<&T> {
        let decode =
            || Arc::new(postcard::from_bytes::<T>(&self.bytes).expect("the bytes of this type")) as _;
        let content = (self.type_name == type_name::<T>()).then(|| self.decoded.get_or_init(decode))?;
        content.downcast_ref()
    }
}
