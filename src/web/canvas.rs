//! A sheet onto a canvas, crisp at any pixel ratio.

use super::failure;
use crate::draw::{FINE, Sheet, Surface, paint};
use crate::session::Look;
use plotters_canvas::CanvasBackend;
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

#[derive(Deserialize)]
pub struct Screen {
    /// Device pixels for each CSS pixel.
    ratio: f64,
    dark: bool,
}

pub fn show(sheet: &Sheet, canvas: HtmlCanvasElement, look: Look, screen: Screen) -> Result<(), JsValue> {
    let [width, height] = [look.width, look.height].map(|length| (length * screen.ratio).round() as u32);
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let missing = || failure("This browser gave no 2D canvas.");
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or_else(missing)?.unchecked_into();
    context.reset_transform()?;
    context.clear_rect(0.0, 0.0, width.into(), height.into());
    let scale = screen.ratio * look.text_scale / FINE;
    context.scale(scale, scale)?;
    context.set_line_join("round");
    let mut backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(missing)?;
    paint(
        sheet,
        &mut backend,
        Surface { dark: screen.dark, type_scale: 1.0, pixel: Some(1.0 / (scale * FINE)) },
    )
    .map_err(failure)
}
