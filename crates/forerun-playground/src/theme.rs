//! The colours and the look of widgets.

use eframe::egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};

/// Behind the controls.
pub const PANEL: Color32 = Color32::from_rgb(19, 23, 33);
/// Behind plots, tracks and text fields.
pub const WELL: Color32 = Color32::from_rgb(11, 14, 21);
/// Buttons and separators.
pub const RAISED: Color32 = Color32::from_rgb(39, 47, 64);
/// The top of the sky.
pub const ZENITH: Color32 = Color32::from_rgb(14, 20, 38);
/// The sky at the horizon, and the fog.
pub const HAZE: Color32 = Color32::from_rgb(47, 64, 96);
/// Floors and walls.
pub const GROUND: Color32 = Color32::from_rgb(72, 86, 112);
/// Headings and figures.
pub const TEXT: Color32 = Color32::from_rgb(232, 237, 246);
/// Captions and hints.
pub const MUTED: Color32 = Color32::from_rgb(156, 168, 190);
/// What the player controls.
pub const PLAYER: Color32 = Color32::from_rgb(255, 184, 76);
/// Bodies of no special meaning.
pub const NEUTRAL: Color32 = Color32::from_rgb(168, 178, 196);
/// A future in which all is well.
pub const FUTURE: Color32 = Color32::from_rgb(84, 214, 255);
/// A future or a present that ends badly.
pub const DANGER: Color32 = Color32::from_rgb(255, 84, 96);
/// Goals and success.
pub const GOOD: Color32 = Color32::from_rgb(84, 220, 140);

/// The colour of a future that does or does not end badly.
#[must_use]
pub fn outlook(ends_badly: bool) -> Color32 {
    if ends_badly { DANGER } else { FUTURE }
}

/// `colour` at `brightness` times its own, and as opaque as before.
#[must_use]
pub fn shade(colour: Color32, brightness: f32) -> Color32 {
    let [red, green, blue, alpha] = colour.to_array();
    let [red, green, blue] = [red, green, blue].map(|part| (f32::from(part) * brightness) as u8);
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

pub(crate) fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Heading, FontId::proportional(20.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]);
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.slider_rail_height = 5.0;
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = WELL;
        visuals.slider_trailing_fill = true;
        visuals.selection.bg_fill = Color32::from_rgb(28, 98, 134);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = MUTED;
        widgets.noninteractive.bg_stroke.color = RAISED;
        for (widget, brightness) in [
            (&mut widgets.inactive, 1.0),
            (&mut widgets.hovered, 1.4),
            (&mut widgets.active, 1.7),
            (&mut widgets.open, 1.2),
        ] {
            widget.bg_fill = shade(RAISED, brightness);
            widget.weak_bg_fill = widget.bg_fill;
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(5);
        }
    });
}
