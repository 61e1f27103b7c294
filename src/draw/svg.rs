//! A figure as a file that stands alone: with its title, its caption, and the scenario that makes it again.

use super::paint::{FINE, Surface, paint};
use super::sheet::Pen;
use super::text::LEADING;
use super::{Rect, Sheet, Steadiness, lay_out};
use crate::figure::chart::{Align, Ink};
use crate::figure::{Context, FigureKind};
use crate::scenario::{grouped, unlinked};
use plotters::backend::SVGBackend;

pub const NOT_READY: &str = "This figure has no results to show yet.";
const MARGIN: f64 = 20.0;

/// plotters divides the size of SVG type by this.
const TYPE_SCALE: f64 = 1.24;

pub fn svg(kind: &FigureKind, context: &Context, dark: bool) -> Result<String, String> {
    let figure = kind.figure(context).ok_or(NOT_READY)?;
    let trials = grouped(context.main().map_or(0, |run| run.trials()));
    let count =
        if context.experiment.study.fits().is_some() { String::new() } else { format!(", {trials} trials") };
    let source = format!("kfold-lab {}{count}: {}", env!("CARGO_PKG_VERSION"), context.address(kind));
    let width = context.width + 2.0 * MARGIN;
    let mut sheet = Sheet::new(Rect::sized(width, f64::INFINITY));

    let write = |sheet: &mut Sheet, text: &str, top: f64, pen: Pen| {
        let lines = pen.wrap(text, context.width);
        let height = LEADING * pen.size * lines.len() as f64;
        sheet.text(&lines.join("\n"), [MARGIN, top + height / 2.0], Align::Left, pen);
        top + height + 8.0
    };
    let top = write(&mut sheet, &kind.title, MARGIN - 4.0, Pen::line(Ink::Text, 17.0).bold());
    let room = Rect { left: MARGIN, top, right: width - MARGIN, bottom: top + context.height };
    let page = std::mem::replace(&mut sheet.bounds, room);
    lay_out(&figure, room, &mut Steadiness::default(), &mut sheet);
    sheet.bounds = page;
    let caption =
        figure.caution.iter().fold(unlinked(&kind.caption), |caption, more| format!("{caption} {more}"));
    let top = write(&mut sheet, &caption, room.bottom + 10.0, Pen::text(Ink::Text));
    let height = (write(&mut sheet, &source, top, Pen::line(Ink::Muted, 11.0)) + MARGIN / 2.0).ceil();
    sheet.fill(Rect::sized(width, height).corners(), Pen::text(Ink::Paper));
    sheet.items.rotate_right(1);

    let mut text = String::new();
    let [fine_width, fine_height] = [width, height].map(|length| (length * FINE) as u32);
    let mut backend = SVGBackend::with_string(&mut text, (fine_width, fine_height));
    let surface = Surface { dark, type_scale: TYPE_SCALE, pixel: None };
    sheet.visible().try_for_each(|(item, pen)| paint(item, pen, &mut backend, &surface))?;
    drop(backend);
    let fine_size = format!(r#"width="{fine_width}" height="{fine_height}""#);
    Ok(text.replacen(&fine_size, &format!(r#"width="{width}" height="{height}" stroke-linejoin="round""#), 1))
}
