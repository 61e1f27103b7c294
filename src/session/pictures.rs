//! A session's figures: laid out, pointed at, described and exported.

use super::{Readable, Session};
use crate::draw::{self, Item, Rect, Sheet};
use crate::figure::chart::{Figure, Table, Xy};
use crate::figure::{Context, FigureKind, Provenance};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Look {
    pub width: f64,
    pub height: f64,
    /// Everything is drawn this much larger, for a projector.
    pub text_scale: f64,
    pub phase: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Probe<'a> {
    x: f64,
    y: f64,
    pub text: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grip {
    pub x: f64,
    pub y: f64,
    /// Below this there is only another panel.
    floor: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Description {
    pub summary: String,
    /// The end of the caption, which depends on the results.
    pub finding: String,
    /// The summary and the finding with their terms marked.
    pub marked: [String; 2],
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

    /// The example that can be dragged, and the plot that it moves in.
    pub fn grip(&self, name: &str) -> Option<Grip> {
        let (_, sheet, scale) = self.drawn.get(name)?;
        let frame = sheet.frames.first()?;
        let [x, y] = frame.pixel(self.schedule.scene.as_ref()?.1.movable?).map(|length| length * scale);
        Some(Grip { x, y, floor: frame.plot.bottom * scale })
    }

    pub fn drag(&mut self, name: &str, pixel: Xy) {
        let Some((_, sheet, scale)) = self.drawn.get(name) else { return };
        let at = sheet.frames.first().map(|frame| frame.data(pixel.map(|length| length / scale)));
        // Few digits keep a link short.
        self.replay.moved = at.map(|at| at.map(|value| format!("{value:.4e}").parse().unwrap_or(value)));
        self.replay_chosen = true;
        self.request_scene();
    }

    /// The line of text that is drawn at this pixel.
    pub fn words_at(&self, name: &str, pixel: Xy) -> Option<&str> {
        let (_, sheet, scale) = self.drawn.get(name)?;
        sheet.visible().find_map(|(item, _)| match item {
            Item::Text { line, extent, .. } if extent.holds(pixel.map(|length| length / scale)) => {
                Some(line.as_str())
            }
            _ => None,
        })
    }

    pub fn describe(&mut self, name: &str) -> Description {
        let figure = self.at_rest(name);
        let table = (&figure.as_ref().map_or_else(Table::default, Figure::table)).into();
        let Figure { summary, finding, terms, .. } = figure.unwrap_or_else(|| {
            let mut empty = Figure::stacked(Vec::new(), "No results yet.".to_owned());
            empty.set_terms_aside();
            empty
        });
        Description { summary, finding, marked: [terms.summary, terms.finding], table }
    }

    pub fn source(&mut self, name: &str) -> Option<Provenance> {
        self.look(name, |session, context| Some(Provenance::of(session.kind(name)?, &context, &session.page)))
    }

    /// Every row says where it came from, so that files can be stacked and filtered.
    pub fn csv(&mut self, name: &str) -> Result<String, String> {
        let figure = self.at_rest(name).ok_or(draw::NOT_READY)?;
        let mut table = figure.table();
        let Provenance { trials, link, has_address } = self.source(name).ok_or(draw::NOT_READY)?;
        let (count_name, count) = match (self.experiment.study.evaluation(), trials) {
            (Some(_), _) => ("Number of fits per model", self.status().trials.to_string()),
            (_, Some([fewest, most])) if fewest < most => ("Trials per run", format!("{fewest} to {most}")),
            _ => ("Trials per run", trials.map_or(String::new(), |[count, _]| count.to_string())),
        };
        let source = [count.as_str().into(), link.as_str().into()];
        for row in &mut table.rows {
            row.resize(table.columns.len(), "".into());
            row.extend(source.clone());
        }
        // It has the numbers that the figure gives in words.
        table
            .rows
            .iter_mut()
            .enumerate()
            .for_each(|(at, row)| row.push(if at == 0 { figure.summary.as_str() } else { "" }.into()));
        let link_name = if has_address { "Link" } else { "Scenario" };
        table.columns.extend([count_name, link_name, "Summary"].map(String::from));
        Ok(table.csv())
    }

    pub fn svg(&mut self, name: &str, dark: bool) -> Result<String, String> {
        self.look(name, |session, context| {
            draw::svg(&FigureKind::named(&session.experiment, name)?, &context, dark, &session.page)
        })
    }
}
