//! The playground in a browser.

use eframe::egui::Ui;
use eframe::web_sys::HtmlCanvasElement;
use wasm_bindgen::prelude::*;

use crate::shell::Playground;

#[wasm_bindgen(module = "/web/page.js")]
extern "C" {
    fn canvas() -> HtmlCanvasElement;
    #[wasm_bindgen(js_name = reportEveryButton)]
    fn report_every_button();
    #[wasm_bindgen(js_name = showStatus)]
    fn show_status(status: &str);
    #[wasm_bindgen(js_name = showFailure)]
    fn show_failure(error: JsValue);
    pub(crate) fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = pickFile)]
    pub(crate) fn pick_file(max_bytes: usize);
    #[wasm_bindgen(js_name = takePickedFile)]
    pub(crate) fn take_picked_file() -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = pickedName)]
    pub(crate) fn picked_name() -> String;
}

/// Also writes the game's state into the page, as a canvas has no text.
#[derive(Default)]
struct InPage(Playground);

impl eframe::App for InPage {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
        show_status(&self.0.status());
    }
}

/// Starts the app in the page's canvas.
pub async fn run() {
    report_every_button();
    let runner = eframe::WebRunner::new();
    let options = eframe::WebOptions::default();
    let started = runner.start(
        canvas(),
        options,
        Box::new(|_| Ok(Box::<InPage>::default())),
    );
    if let Err(error) = started.await {
        show_failure(error);
    }
}
