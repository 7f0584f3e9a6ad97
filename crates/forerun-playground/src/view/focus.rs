//! Gives each key and click to the panels or to the game, and never to both.

use eframe::egui::{Context, Event, Id, Order, Plugin, Popup, RawInput, SurrenderFocusOn};

/// Left to itself, egui shows every event to every widget.
pub(crate) struct Focus;

impl Focus {
    /// Whether a widget or the menu has the keys. It still has them in the frame in which it gives
    /// them up, so that the key or the click that makes it do so has no other effect.
    pub(crate) fn is_on_panels(context: &Context) -> bool {
        is_taken(context) || context.data(|data| data.get_temp(was_taken_id())) == Some(true)
    }
}

fn is_taken(context: &Context) -> bool {
    Popup::is_any_open(context) || context.memory(|memory| memory.focused().is_some())
}

fn was_taken_id() -> Id {
    Id::unique("focus was taken")
}

impl Plugin for Focus {
    fn debug_name(&self) -> &'static str {
        "Focus"
    }

    fn setup(&mut self, context: &Context) {
        // A drag on the game is no click, and must give the keys back too.
        context.options_mut(|options| {
            options.input_options.surrender_focus_on = SurrenderFocusOn::Presses;
        });
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let was_taken = is_taken(context);
        context.data_mut(|data| data.insert_temp(was_taken_id(), was_taken));

        let is_press_beside_menu = |event: &mut Event| match *event {
            Event::PointerButton { pos, pressed, .. } if pressed => context
                .layer_id_at(pos)
                .is_none_or(|layer| layer.order != Order::Foreground),
            _ => false,
        };
        if Popup::is_any_open(context)
            && input.events.extract_if(.., is_press_beside_menu).count() > 0
        {
            Popup::close_all(context);
        }
    }
}
