//! Opens the playground in a window.

use eframe::egui::ViewportBuilder;
use forerun_playground::Playground;

fn main() -> eframe::Result {
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            .with_inner_size([1280.0, 800.0])
            .with_min_inner_size([900.0, 560.0]),
        depth_buffer: 24,
        multisampling: 4,
        ..Default::default()
    };
    eframe::run_native(
        "forerun playground",
        options,
        Box::new(|_| Ok(Box::<Playground>::default())),
    )
}
