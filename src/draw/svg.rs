//! A figure as a file that stands alone: with its title, its caption, and the link that makes it again.

use super::paint::{FINE, Surface, paint};
use super::sheet::Pen;
use super::text::LEADING;
use super::{Rect, Sheet, Steadiness, lay_out};
use crate::figure::chart::{Align, Ink};
use crate::figure::{Context, FigureKind, Provenance};
use crate::scenario::unlinked;
use plotters::backend::SVGBackend;

pub const NOT_READY: &str = "This figure has no results to show yet.";
const MARGIN: f64 = 20.0;

/// plotters divides the size of SVG type by this.
const TYPE_SCALE: f64 = 1.24;

/// `page` is the address that its link starts with, if one is known.
pub fn svg(kind: &FigureKind, context: &Context, dark: bool, page: &str) -> Result<String, String> {
    let figure = kind.figure(context).ok_or(NOT_READY)?;
    let source = Provenance::of(kind, context, page);
    let credit = format!(
        "kfold-lab {}{}. {}",
        env!("CARGO_PKG_VERSION"),
        source.trials_in_words().map_or(String::new(), |trials| format!(", {trials}")),
        match source.has_address {
            _ if context.experiment.has_supplied_learner() => "It was made in Python, with these settings:",
            true => "This link opens the figure:",
            false => "To open the figure, add # and these settings to the address of a kfold-lab page:",
        }
    );
    let width = context.width + 2.0 * MARGIN;
    let mut sheet = Sheet::new(Rect::sized(width, f64::INFINITY));

    let write = |sheet: &mut Sheet, text: &str, top: f64, pen: Pen| {
        let lines = pen.wrap(text, context.width);
        let height = LEADING * pen.size * lines.len() as f64;
        sheet.text(&lines.join("\n"), [MARGIN, top + height / 2.0], Align::Left, pen);
        top + height + 8.0
    };
    let top = write(&mut sheet, &unlinked(&kind.title), MARGIN - 4.0, Pen::line(Ink::Text, 17.0).bold());
    let room = Rect { left: MARGIN, top, right: width - MARGIN, bottom: top + context.height };
    let whole = std::mem::replace(&mut sheet.bounds, room);
    lay_out(&figure, room, &mut Steadiness::default(), &mut sheet);
    sheet.bounds = whole;
    let caption = figure
        .caution
        .iter()
        .fold(unlinked(&kind.caption_of(&figure)), |caption, more| format!("{caption} {more}"));
    let top = write(&mut sheet, &caption, room.bottom + 10.0, Pen::text(Ink::Text));
    let small = Pen::line(Ink::Muted, 11.0);
    let link_top = write(&mut sheet, &credit, top, small) - 8.0;
    let height = (write(&mut sheet, &source.link, link_top, small) + MARGIN / 2.0).ceil();
    sheet.fill(Rect::sized(width, height).corners(), Pen::text(Ink::Paper));
    sheet.items.rotate_right(1);

    let mut text = String::new();
    let [fine_width, fine_height] = [width, height].map(|length| (length * FINE) as u32);
    let mut backend = SVGBackend::with_string(&mut text, (fine_width, fine_height));
    let surface = Surface { dark, type_scale: TYPE_SCALE, pixel: None };
    sheet.visible().try_for_each(|(item, pen)| paint(item, pen, &mut backend, &surface))?;
    drop(backend);
    if source.has_address {
        // The link is set in several lines, which are awkward to copy, so a click on them opens it.
        let (href, top) = (source.link.replace('&', "&amp;"), (link_top * FINE).round());
        let area = format!(r#"<rect y="{top}" width="100%" height="100%" opacity="0"/>"#);
        text = text.replacen("</svg>", &format!("<a href=\"{href}\">{area}</a>\n</svg>"), 1);
    }
    let fine_size = format!(r#"width="{fine_width}" height="{fine_height}""#);
    Ok(text.replacen(&fine_size, &format!(r#"width="{width}" height="{height}" stroke-linejoin="round""#), 1))
}
