//! A session, as JavaScript sees it.

use super::{canvas, failure, from_js, optional_to_js, supplied, to_js};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
pub struct Session(crate::session::Session);

impl Session {
    /// The session, once it knows of the tables that the page now has.
    fn with_tables(&mut self) -> &mut crate::session::Session {
        self.0.supply(&supplied());
        &mut self.0
    }
}

job_source!(Session, 0);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(crate::session::Session::new(&supplied()))
    }

    pub fn load(&mut self, text: &str) -> Result<JsValue, JsValue> {
        to_js(&self.with_tables().load(text))
    }

    pub fn follow(&mut self, text: &str) -> Result<JsValue, JsValue> {
        to_js(&self.with_tables().follow(text))
    }

    #[wasm_bindgen(js_name = screenKeys)]
    pub fn screen_keys(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.screen_keys())
    }

    pub fn edit(&mut self, key: &str, value: &str) -> Result<JsValue, JsValue> {
        to_js(&self.with_tables().edit(key, value))
    }

    #[wasm_bindgen(js_name = openTable)]
    pub fn open_table(&mut self, key: &str, rank: bool, target: Option<String>) -> Result<JsValue, JsValue> {
        to_js(&self.with_tables().open_table(key, rank, target.as_deref()))
    }

    pub fn reread(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.with_tables().reread())
    }

    #[wasm_bindgen(js_name = keepsFigure)]
    pub fn keeps_figure(&self, figure: &str, key: &str, value: &str) -> bool {
        self.0.keeps_figure(figure, key, value)
    }

    pub fn show(&mut self, figures: Vec<String>, in_sight: usize) {
        self.0.show(figures, in_sight);
    }

    pub fn quote(&mut self, readings: JsValue) -> Result<(), JsValue> {
        from_js(readings).map(|readings| self.0.quote(readings))
    }

    pub fn readings(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.readings())
    }

    pub fn feature(&mut self, figure: String) {
        self.0.featured = figure;
    }

    #[wasm_bindgen(js_name = controlsFor)]
    pub fn controls_for(&self, figure: &str) -> Vec<String> {
        crate::figure::controls_for(&self.0.experiment, figure).into_iter().map(String::from).collect()
    }

    #[wasm_bindgen(js_name = headStart)]
    pub fn head_start(&mut self) -> bool {
        self.0.head_start()
    }

    #[wasm_bindgen(js_name = setLimit)]
    pub fn set_limit(&mut self, trials: f64) {
        self.0.schedule.set_limit(trials as u64);
    }

    pub fn restart(&mut self) {
        self.0.schedule.restart();
    }

    pub fn status(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.status())
    }

    pub fn result(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.result())
    }

    pub fn headline(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.marked_headline())
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(|warning| warning.linked(&self.0.experiment)).collect()
    }

    #[wasm_bindgen(js_name = heldOutCsv)]
    pub fn held_out_csv(&self) -> Option<String> {
        self.0.held_out_csv()
    }

    pub fn numbers(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.numbers())
    }

    pub fn draw(
        &mut self,
        figure: &str,
        canvas: HtmlCanvasElement,
        options: JsValue,
    ) -> Result<bool, JsValue> {
        let look = from_js(options.clone())?;
        let Some((sheet, last)) = self.0.lay_out(figure, look) else { return Ok(false) };
        canvas::show(sheet, &last, canvas, look, from_js(options)?).map(|()| true)
    }

    pub fn probe(&self, figure: &str, x: f64, y: f64) -> Result<JsValue, JsValue> {
        optional_to_js(self.0.probe(figure, [x, y]))
    }

    #[wasm_bindgen(js_name = termAt)]
    pub fn term_at(&mut self, figure: &str, x: f64, y: f64) -> Option<String> {
        self.0.term_at(figure, [x, y])
    }

    pub fn grip(&self, figure: &str) -> Result<JsValue, JsValue> {
        optional_to_js(self.0.grip(figure))
    }

    pub fn drag(&mut self, figure: &str, x: f64, y: f64) {
        self.0.drag(figure, [x, y]);
    }

    pub fn act(&mut self, action: &str) {
        self.0.act(action);
    }

    #[wasm_bindgen(js_name = showTrial)]
    pub fn show_trial(&mut self, trial: f64) {
        self.0.show_trial(trial as u64);
    }

    pub fn pin(&mut self) {
        self.0.pin();
    }

    #[wasm_bindgen(js_name = pinSentence)]
    pub fn pin_sentence(&self) -> Option<String> {
        self.0.pin_sentence()
    }

    pub fn unpin(&mut self) {
        self.0.unpin();
    }

    pub fn describe(&mut self, figure: &str) -> Result<JsValue, JsValue> {
        to_js(&self.0.describe(figure))
    }

    #[wasm_bindgen(js_name = setPage)]
    pub fn set_page(&mut self, address: String) {
        self.0.page = address;
    }

    #[wasm_bindgen(js_name = fewestTrials)]
    pub fn fewest_trials(&mut self, figure: &str) -> Option<f64> {
        self.0.source(figure)?.trials.map(|[fewest, _]| fewest as f64)
    }

    pub fn csv(&mut self, figure: &str) -> Result<String, JsValue> {
        self.0.csv(figure).map_err(failure)
    }

    pub fn svg(&mut self, figure: &str, dark: bool) -> Result<String, JsValue> {
        self.0.svg(figure, dark).map_err(failure)
    }
}

#[wasm_bindgen]
pub fn sketch(formula: &str) -> Result<JsValue, JsValue> {
    to_js(&crate::session::Sketch::of(formula).map_err(failure)?)
}
