//! Playthroughs from playing inputs, looking at the whole world after each tick.

use std::collections::BTreeMap;

use forerun::generic::BodyId;
use forerun::internal::{Watch, recorded_inputs};
use forerun::{AnyWorld, ChecksumError, Physical, Replay, ReplayError, checksum, first_difference};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::animation::{Animation, Cast, Flag, are_same, motions};
use super::fields::{Fields, shortened};
use super::input_text::InputText;
use super::keys::BodyKey;
use crate::error::ViewError;
use crate::world::Drawable;

const PARTIAL_FIELDS: &str =
    "The game has more fields than a page shows: the ends of long lists are left out.";

type ReadFields<S> = fn(&S) -> Result<Fields, ChecksumError>;

/// The recorded state at the first keyframe after playback has left the recording.
struct Rejoining<'a, S> {
    after: u64,
    /// The played world's tick count at the keyframe.
    world_tick: u64,
    seek: Box<dyn Fn(u64) -> Option<S> + 'a>,
}

pub(super) struct Player<'a, S: Physical> {
    game: S,
    inputs: &'a [S::Input],
    playthrough: usize,
    tick: u32,
    cast: Cast,
    motions: BTreeMap<BodyId, Vec<f32>>,
    rejoining: Option<Rejoining<'a, S>>,
    read_fields: Option<ReadFields<S>>,
}

impl<'a, S: Physical<World: Drawable>> Player<'a, S> {
    pub fn new(
        game: S,
        inputs: &'a [S::Input],
        animation: &mut Animation,
    ) -> Result<Self, ViewError> {
        let mut player = Self {
            game,
            inputs,
            playthrough: animation.add_take(inputs.len() as u64, Vec::new())?,
            tick: 0,
            cast: animation.starting_cast.clone(),
            motions: animation
                .start
                .iter()
                .map(|(body, values)| (body.0, values.clone()))
                .collect(),
            rejoining: None,
            read_fields: None,
        };
        player.record(animation)?;
        Ok(player)
    }

    /// Also records the game's own fields, and the text of each input.
    pub fn with_fields(
        mut self,
        inputs: impl Iterator<Item = String>,
        animation: &mut Animation,
    ) -> Result<Self, ViewError>
    where
        S: Serialize,
    {
        let changes = &mut animation.playthroughs[self.playthrough].inputs;
        for (tick, text) in (1..).zip(inputs.map(shortened)) {
            if changes.last().is_none_or(|(_, last)| *last != text) {
                changes.push((tick, text));
            }
        }
        self.read_fields = Some(Fields::of);
        self.record_fields(animation)?;
        Ok(self)
    }

    pub fn play_to_end(mut self, animation: &mut Animation) -> Result<(), ViewError> {
        while self.play_tick(animation)? {}
        Ok(())
    }

    /// Returns whether there was an input left to play.
    fn play_tick(&mut self, animation: &mut Animation) -> Result<bool, ViewError> {
        let Some(input) = self.inputs.get(self.tick as usize) else {
            return Ok(false);
        };
        let watch = Watch::start(self.game.world());
        self.game.advance(input);
        self.tick += 1;
        let (world, tick) = (self.game.world(), u64::from(self.tick));
        watch.finish(world, |event| {
            animation.add_event(self.playthrough, self.tick, S::World::summary(&event));
        });
        let is_due =
            |next: &&Rejoining<'_, S>| tick >= next.after && world.tick() == next.world_tick;
        if let Some(recorded) = self
            .rejoining
            .as_ref()
            .filter(is_due)
            .and_then(|next| (next.seek)(tick))
        {
            (self.game, self.rejoining) = (recorded, None);
        }
        self.record(animation)?;
        self.record_fields(animation)?;
        Ok(true)
    }

    fn record_fields(&self, animation: &mut Animation) -> Result<(), ViewError> {
        if let Some(read) = self.read_fields {
            let Fields { texts, is_partial } = read(&self.game)?;
            let log = &mut animation.playthroughs[self.playthrough].fields;
            log.get_or_insert_default().record(self.tick, texts);
            if is_partial {
                animation.note(PARTIAL_FIELDS);
            }
        }
        Ok(())
    }

    fn record(&mut self, animation: &mut Animation) -> Result<(), ViewError> {
        let (world, mut count) = (self.game.world(), 0);
        for (body, values) in motions(world) {
            count += 1;
            let last = self.motions.entry(body).or_insert_with(|| {
                animation.add_body(self.playthrough, body, self.tick);
                Vec::new()
            });
            if !are_same(last, &values) {
                animation.add_sample(self.playthrough, body, self.tick, &values)?;
                *last = values;
            }
        }
        if count < self.motions.len() {
            let is_gone =
                |body: &BodyId, _: &mut _| world.motion(S::World::handle(*body)).is_none();
            for (body, _) in self.motions.extract_if(.., is_gone) {
                animation.remove_body(self.playthrough, body, self.tick);
            }
        }
        animation.recast(self.playthrough, &mut self.cast, world, |_, _| self.tick)
    }
}

impl<'a, S> Player<'a, S>
where
    S: Physical<World: Drawable, Input: DeserializeOwned> + Serialize + DeserializeOwned,
{
    /// A peer whose build went wrong has the same inputs as ours, so only its checksums and
    /// keyframes show that. Playback then goes on from the keyframe, to show what the peer had.
    pub fn of_replay(
        replay: &'a Replay<S>,
        start: S,
        name: &str,
        animation: &mut Animation,
    ) -> Result<Self, ViewError> {
        let inputs = recorded_inputs(replay).map(|InputText(text)| text);
        let mut player =
            Self::new(start, replay.inputs(), animation)?.with_fields(inputs, animation)?;
        if replay.is_cut_short() {
            animation.note(&format!("{name} was cut short."));
        }
        match replay.verify() {
            Err(ReplayError::Diverged {
                last_match,
                first_mismatch,
                difference,
                ..
            }) => {
                let found = difference
                    .as_ref()
                    .map(|found| format!(" Played against recorded: {found}."));
                animation.flags.push(Flag {
                    tick: first_mismatch as u32,
                    text: format!(
                        "{name} does not play here as it was recorded, from between ticks {last_match} and {first_mismatch}.{}",
                        found.unwrap_or_default()
                    ),
                    body: difference.as_ref().and_then(|found| found.body.map(BodyKey)),
                });
                animation.note("Where a replay does not play as it was recorded, the page shows what this build plays, and takes up the recorded state once, at the next keyframe.");
                player.rejoining =
                    difference
                        .and_then(|found| found.tick)
                        .map(|world_tick| Rejoining {
                            after: first_mismatch,
                            world_tick,
                            seek: Box::new(|tick| replay.seek(tick).ok()),
                        });
            }
            Err(ReplayError::CutShort { .. }) => {}
            Err(ReplayError::Unverifiable) => animation.note(&format!(
                "{name} is from an earlier version of the game, and its checksums cannot be compared."
            )),
            verified => verified?,
        }
        Ok(player)
    }
}

pub(super) fn compare<S>(first: &Replay<S>, second: &Replay<S>) -> Result<Animation, ViewError>
where
    S: Physical<World: Drawable, Input: DeserializeOwned> + Serialize + DeserializeOwned,
{
    let start = first.seek(0)?;
    let mut animation = Animation::new(start.world(), 0)?;
    let mut ours = Player::of_replay(first, start, "The first replay", &mut animation)?;
    let mut theirs =
        Player::of_replay(second, second.seek(0)?, "The second replay", &mut animation)?;
    loop {
        if checksum(&ours.game)? != checksum(&theirs.game)? {
            let mut difference = first_difference(&ours.game, &theirs.game)?;
            // The page counts the replay's ticks, not the world's.
            difference.iter_mut().for_each(|found| found.tick = None);
            let found = difference.as_ref().map(|found| format!(": {found}"));
            animation.flags.push(Flag {
                tick: ours.tick,
                text: format!("First difference{}.", found.unwrap_or_default()),
                body: difference.and_then(|found| found.body.map(BodyKey)),
            });
            break;
        }
        let tick = ours.tick;
        if !(ours.play_tick(&mut animation)? && theirs.play_tick(&mut animation)?) {
            animation.note(&format!(
                "As they play here, the replays are equal on all the {tick} ticks that both have."
            ));
            break;
        }
    }
    ours.play_to_end(&mut animation)?;
    theirs.play_to_end(&mut animation)?;
    Ok(animation)
}
