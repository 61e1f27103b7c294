//! A sheet onto a canvas, crisp at any pixel ratio.

use super::data::Screen;
use super::failure;
use crate::draw::changes::{Inked, changed, reach};
use crate::draw::paint::{FINE, Surface, dashes, fine, paint};
use crate::draw::{Item, Rect, Sheet};
use crate::figure::chart::Dash;
use crate::session::pictures::Look;
use js_sys::Array;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

pub fn show(
    sheet: &Sheet,
    last: &Sheet,
    canvas: HtmlCanvasElement,
    look: Look,
    screen: Screen,
) -> Result<(), JsValue> {
    let [width, height] = [look.width, look.height].map(|length| (length * screen.ratio).round() as u32);
    let resized = (canvas.width(), canvas.height()) != (width, height);
    if resized {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let missing = || failure("This browser cannot draw the plots. Try another browser.");
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or_else(missing)?.unchecked_into();
    let mut backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(missing)?;
    let (pixels, whole) = (screen.ratio * look.text_scale, sheet.bounds.grown(2.0));
    let patch = screen.patch && !resized && last.bounds == sheet.bounds;
    let Some(part) = (if patch { changed(&last.items, &sheet.items) } else { Some(whole) }) else {
        return Ok(());
    };
    let part = Rect::between(whole.nearest([part.left, part.top]), whole.nearest([part.right, part.bottom]));

    context.save();
    let [left, top] = [part.left, part.top].map(|edge| (edge * pixels).floor());
    let [across, down] = [(part.right * pixels).ceil() - left, (part.bottom * pixels).ceil() - top];
    if patch {
        context.begin_path();
        context.rect(left, top, across, down);
        context.clip();
    }
    context.clear_rect(left, top, across, down);
    context.scale(pixels / FINE, pixels / FINE)?;
    context.set_line_join("round");
    let surface = Surface { dark: screen.dark, type_scale: 1.0, pixel: Some(1.0 / pixels) };
    let cleared = part.grown(1.0 / pixels);
    let items = sheet.visible().filter(|item| !patch || reach(item).meets(&cleared));
    let painted = paint_items(items, &context, &mut backend, &surface);
    context.restore();
    painted
}

/// plotters spells out the colour afresh for every dot and every dash, which takes longer than drawing them.
fn paint_items<'a>(
    items: impl Iterator<Item = &'a Inked>,
    context: &CanvasRenderingContext2d,
    backend: &mut CanvasBackend,
    surface: &Surface,
) -> Result<(), JsValue> {
    let mut last_dot = None;
    for (item, pen) in items {
        match item {
            &Item::Circle { centre, radius, filled: true } if last_dot == Some(pen) => {
                let (x, y) = fine(centre);
                context.begin_path();
                context.arc(x.into(), y.into(), (radius * FINE).floor(), 0.0, std::f64::consts::TAU)?;
                context.fill();
            }
            Item::Stroke(_) if pen.dash != Dash::Solid => {
                let [on, off] = dashes(pen).map(JsValue::from);
                context.set_line_dash(&Array::of2(&on, &off))?;
                paint(item, &pen.solid(), backend, surface).map_err(failure)?;
                context.set_line_dash(&Array::new())?;
            }
            _ => paint(item, pen, backend, surface).map_err(failure)?,
        }
        last_dot = matches!(item, Item::Circle { filled: true, .. }).then_some(pen);
    }
    Ok(())
}
