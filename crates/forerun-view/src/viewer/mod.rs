//! A page that plays predictions and replays.

mod animation;
mod field_log;
mod fields;
mod input_text;
mod keys;
mod page;
mod played;
mod playthrough;
mod predicted;
mod recast;

use std::borrow::Borrow;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use animation::Animation;
use forerun::{Physical, Prediction, Replay};
use keys::BodyKey;
use page::Style;
use played::{Player, compare};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::colour::Colour;
use crate::error::{ViewError, write};
use crate::limits::MAX_PREDICTIONS;
use crate::world::Drawable;

/// One HTML page, which needs no other file, to play, scrub and step through what a game does.
///
/// Events are on the time bar, and a click on a body shows its values. The [front page](crate) has
/// an example. What is past the [`limits`](crate::limits) is thinned out, and the page says so.
#[must_use = "a viewer does nothing until it is saved"]
pub struct Viewer<W> {
    animation: Animation,
    style: Style,
    world: PhantomData<fn() -> W>,
}

impl<W: Drawable> Viewer<W> {
    /// Plays a prediction from `game`.
    ///
    /// # Errors
    /// If it does not start on the game's current tick, or past the [`limits`](crate::limits).
    pub fn prediction<S: Physical<World = W>>(
        game: &S,
        prediction: &Prediction<S>,
    ) -> Result<Self, ViewError> {
        let mut animation = Animation::new(game.world(), game.world().tick())?;
        animation.add_prediction(game.world(), prediction, Vec::new())?;
        Ok(Self::of(animation, "Prediction"))
    }

    /// Shows many predictions from `game` at once, each with its action: a value for each of
    /// `names`, which may include a score. Dragging a box in the page keeps those in which a body
    /// passes through it, and lists their actions.
    ///
    /// The predictions are taken one at a time, so an iterator that makes them holds only one.
    ///
    /// # Errors
    /// As for [`prediction`](Self::prediction), or if there is no prediction, or an action has the
    /// wrong length.
    pub fn many_predictions<S: Physical<World = W>>(
        game: &S,
        names: &[&str],
        predictions: impl IntoIterator<Item = (impl AsRef<[f32]>, impl Borrow<Prediction<S>>)>,
    ) -> Result<Self, ViewError> {
        let predictions = predictions.into_iter();
        if predictions.size_hint().0 > MAX_PREDICTIONS {
            return Err(ViewError::InvalidPredictionCount);
        }
        let mut animation = Animation::new(game.world(), game.world().tick())?;
        animation.action_names = Some(names.iter().map(|&name| name.to_owned()).collect());
        for (action, prediction) in predictions.take(MAX_PREDICTIONS + 1) {
            let (expected, found) = (names.len(), action.as_ref().len());
            if found != expected {
                return Err(ViewError::WrongActionLength { expected, found });
            }
            animation.add_prediction(
                game.world(),
                prediction.borrow(),
                action.as_ref().to_vec(),
            )?;
        }
        if !(1..=MAX_PREDICTIONS).contains(&animation.playthroughs.len()) {
            return Err(ViewError::InvalidPredictionCount);
        }
        Ok(Self::of(animation, "Predictions"))
    }

    /// Plays `inputs` on a copy of `game`, one a tick. Ticks count from there.
    ///
    /// # Errors
    /// Past the [`limits`](crate::limits).
    pub fn inputs<S: Physical<World = W>>(
        game: &S,
        inputs: &[S::Input],
    ) -> Result<Self, ViewError> {
        let mut animation = Animation::new(game.world(), 0)?;
        Player::new(game.clone(), inputs, &mut animation)?.play_to_end(&mut animation)?;
        Ok(Self::of(animation, "Replay"))
    }

    /// As [`inputs`](Self::inputs), and shows the game's own fields and the input of each tick.
    ///
    /// # Errors
    /// Past the [`limits`](crate::limits), or if one of the game's `Serialize` implementations fails.
    pub fn inputs_and_fields<S: Physical<World = W, Input: fmt::Debug> + Serialize>(
        game: &S,
        inputs: &[S::Input],
    ) -> Result<Self, ViewError> {
        let mut animation = Animation::new(game.world(), 0)?;
        let texts = inputs.iter().map(|input| format!("{input:?}"));
        Player::new(game.clone(), inputs, &mut animation)?
            .with_fields(texts, &mut animation)?
            .play_to_end(&mut animation)?;
        Ok(Self::of(animation, "Replay"))
    }

    /// Plays a replay, with the game's own fields and the input of each tick. If playback diverges
    /// from the recording, the page marks where.
    ///
    /// # Errors
    /// If a keyframe cannot be loaded, or past the [`limits`](crate::limits).
    pub fn replay<S>(replay: &Replay<S>) -> Result<Self, ViewError>
    where
        S: Physical<World = W, Input: DeserializeOwned> + Serialize + DeserializeOwned,
    {
        let start = replay.seek(0)?;
        let mut animation = Animation::new(start.world(), 0)?;
        Player::of_replay(replay, start, "The replay", &mut animation)?
            .play_to_end(&mut animation)?;
        Ok(Self::of(animation, "Replay"))
    }

    /// Plays two peers' replays together, and marks the first tick on which their states differ,
    /// with the first value that differs. If playback diverges from either recording, that is
    /// marked too.
    ///
    /// # Errors
    /// As for [`replay`](Self::replay).
    pub fn compare<S>(first: &Replay<S>, second: &Replay<S>) -> Result<Self, ViewError>
    where
        S: Physical<World = W, Input: DeserializeOwned> + Serialize + DeserializeOwned,
    {
        Ok(Self::of(compare(first, second)?, "Two replays"))
    }

    /// The page's heading.
    pub fn title(mut self, title: &str) -> Self {
        self.style.title = title.to_owned();
        self
    }

    /// What the page calls a body, instead of its handle.
    pub fn name(mut self, name: &str, body: W::Body) -> Self {
        self.style
            .names
            .insert(BodyKey(W::id(body)), name.to_owned());
        self
    }

    /// As [`Scene::colour`](crate::Scene::colour).
    pub fn colour(mut self, colour: Colour, bodies: impl IntoIterator<Item = W::Body>) -> Self {
        let keys = bodies.into_iter().map(|body| BodyKey(W::id(body)));
        self.style
            .colours
            .extend(keys.map(|key| (key, colour.rgb())));
        self
    }

    /// As [`Scene::seen_from`](crate::Scene::seen_from). In the page, dragging turns the scene.
    pub fn seen_from(mut self, direction: W::Vector) -> Self {
        self.style.direction = Some(W::vec3(direction));
        self
    }

    /// The page.
    ///
    /// # Errors
    /// If the direction to look from is zero or not finite.
    pub fn to_html(&self) -> Result<String, ViewError> {
        page::render(&self.animation, &self.style)
    }

    /// Writes the page, and makes its folder if there is none.
    ///
    /// # Errors
    /// As for [`to_html`](Self::to_html), or if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ViewError> {
        write(path.as_ref(), self.to_html()?)
    }

    fn of(mut animation: Animation, title: &str) -> Self {
        animation.finish();
        let style = Style {
            title: title.to_owned(),
            ..Style::default()
        };
        Self {
            animation,
            style,
            world: PhantomData,
        }
    }
}

impl<W> fmt::Debug for Viewer<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Viewer")
            .field("title", &self.style.title)
            .field("notes", &self.animation.notes)
            .finish_non_exhaustive()
    }
}
