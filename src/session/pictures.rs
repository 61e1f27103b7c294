//! A session's figures: laid out, pointed at, described and exported.

use super::{Readable, Session};
use crate::draw::{self, Rect, Sheet};
use crate::figure::chart::{Figure, Table, Xy};
use crate::figure::{Context, FigureKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    pub width: f64,
    pub height: f64,
    /// Everything is drawn this much larger, for a projector.
    pub text_scale: f64,
    pub phase: f64,
}

#[derive(Serialize)]
pub struct Probe<'a> {
    x: f64,
    y: f64,
    pub text: &'a str,
}

#[derive(Serialize)]
pub struct Description {
    pub summary: String,
    pub table: Readable,
}

impl Session {
    fn kind(&self, name: &str) -> Option<&FigureKind> {
        self.figures.iter().find(|figure| figure.name == name)
    }

    fn at_rest(&mut self, name: &str) -> Option<Figure> {
        self.look(name, |session, context| session.kind(name)?.figure(&context))
    }

    /// The figure, and the one that it replaces. None until there is something to draw.
    pub fn lay_out(&mut self, name: &str, look: Look) -> Option<(&Sheet, Sheet)> {
        let room = Rect::sized(look.width / look.text_scale, look.height / look.text_scale);
        let figure = self.look(name, |session, context| {
            let kind = session.kind(name)?;
            // While an example is dragged, the last answer stands in for the next.
            let late = context.scene.is_some_and(|scene| scene.0 != session.replay.trial);
            let context =
                Context { phase: look.phase, width: room.width(), height: room.height(), ..context };
            kind.figure(&context).filter(|_| !(late && kind.needs_scene()))
        })?;
        let (steadiness, sheet, scale) = self.drawn.entry(name.to_owned()).or_default();
        let last = std::mem::replace(sheet, Sheet::new(room));
        *scale = look.text_scale;
        draw::lay_out(&figure, room, steadiness, sheet);
        Some((sheet, last))
    }

    pub fn probe(&self, name: &str, pixel: Xy) -> Option<Probe<'_>> {
        let (_, sheet, scale) = self.drawn.get(name)?;
        let (at, text) = sheet.probe(pixel.map(|length| length / scale))?;
        Some(Probe { x: at[0] * scale, y: at[1] * scale, text })
    }

    pub fn drag(&mut self, name: &str, pixel: Xy) {
        let Some((_, sheet, scale)) = self.drawn.get(name) else { return };
        self.replay.moved = sheet.frames.first().map(|frame| frame.data(pixel.map(|length| length / scale)));
        self.request_scene();
    }

    pub fn describe(&mut self, name: &str) -> Description {
        let (summary, table) = match self.at_rest(name) {
            Some(figure) => (figure.summary.clone(), figure.table()),
            None => ("No results yet.".to_owned(), Table::default()),
        };
        Description { summary, table: (&table).into() }
    }

    pub fn csv(&mut self, name: &str) -> Result<String, String> {
        Ok(self.at_rest(name).ok_or(draw::NOT_READY)?.table().csv())
    }

    pub fn svg(&mut self, name: &str, dark: bool) -> Result<String, String> {
        self.look(name, |session, context| {
            draw::svg(&FigureKind::named(&session.experiment, name)?, &context, dark)
        })
    }
}
