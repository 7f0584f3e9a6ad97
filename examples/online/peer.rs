//! One player's machine.

use std::time::Duration;

use anyhow::{Result, bail};
use cpu_time::ThreadTime;
use forerun::d3::prelude::*;
use forerun::online::ggrs::{self, GgrsEvent, P2PSession};
use forerun::{Interpolator, Rollback, checksum};

use crate::game::{Game, Pad};

/// The most ticks that a peer plays on guesses. Past that it waits.
pub const WINDOW: u32 = 12;
/// How old the picture is that the made-up players aim at, in ticks.
const LAG: u8 = 6;

pub struct Peer<C: ggrs::Config> {
    player: usize,
    pub session: P2PSession<C>,
    game: Rollback<Game>,
    poses: Interpolator<World>,
    /// How many more ticks must become final before there is a `result`.
    ticks_to_go: u32,
    pub result: Option<Outcome>,
    /// How many frames to leave out, so that the others catch up.
    frames_to_wait: u32,
    /// The CPU time of each frame that played a tick.
    pub frame_times: Vec<Duration>,
    pub corrected_frames: usize,
}

/// What every peer must agree on at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub checksum: u64,
    pub hits: u32,
}

impl<C: ggrs::Config<Input = Pad, State = ()>> Peer<C> {
    pub fn new(player: usize, session: P2PSession<C>, game: Game, ticks: u32) -> Result<Self> {
        Ok(Self {
            player,
            session,
            game: Rollback::new(game, WINDOW)?,
            poses: Interpolator::default(),
            ticks_to_go: ticks,
            result: None,
            frames_to_wait: 0,
            frame_times: Vec::new(),
            corrected_frames: 0,
        })
    }

    /// All that a game does on a frame, but for drawing each body at `poses.pose(..)`.
    pub fn play_frame(&mut self) -> Result<()> {
        if let Some(frames) = self.frames_to_wait.checked_sub(1) {
            self.frames_to_wait = frames;
            return Ok(());
        }
        let (start, tick) = (ThreadTime::now(), self.game.tick());
        self.session
            .add_local_input(self.player, self.made_up_pad())?;
        self.poses.remember(self.game.live().world());
        let mut last_state = None;
        let note_final = |game: &Game, _: &_| match self.ticks_to_go.checked_sub(1) {
            Some(ticks) => self.ticks_to_go = ticks,
            None if self.result.is_none() => _ = last_state.get_or_insert_with(|| game.clone()),
            None => {}
        };
        let changes =
            self.game
                .play_ggrs_and_record(&mut self.session, <[_]>::to_vec, note_final)?;
        self.poses.fade(&changes);

        for event in self.session.events() {
            match event {
                GgrsEvent::DesyncDetected { frame, .. } => bail!("a desync on frame {frame}"),
                GgrsEvent::Disconnected { addr } => bail!("{addr:?} has left"),
                GgrsEvent::WaitRecommendation { skip_frames } => self.frames_to_wait = skip_frames,
                _ => {}
            }
        }
        if self.game.tick() > tick {
            self.frame_times.push(start.elapsed());
            self.corrected_frames += usize::from(!changes.moved.is_empty());
        }
        if let Some(game) = last_state {
            let (checksum, hits) = (checksum(&game)?, game.hits);
            self.result = Some(Outcome { checksum, hits });
        }
        Ok(())
    }

    /// Runs in circles, and shoots at the next player. The stick never rests, so most guesses are wrong.
    fn made_up_pad(&self) -> Pad {
        let (game, turn) = (self.game.live(), self.game.tick() + 23 * self.player as u64);
        let (sin, cos) = (turn as f32 / 20.0).sin_cos();
        let [own, target] =
            [self.player, self.player + 1].map(|index| game.players[index % game.players.len()]);
        let past = game
            .history
            .at(game.world().tick().saturating_sub(LAG.into()));
        let seen = past.ok().and_then(|past| past.pose(target));
        let aim = seen.map_or(Vector::X, |pose| {
            pose.translation - game.world()[own].translation()
        });
        Pad {
            stick: [cos, sin].map(|axis| (axis * 127.0) as i8),
            aim: aim
                .normalize_or_zero()
                .to_array()
                .map(|axis| (axis * 32_767.0) as i16),
            lag: LAG,
            shoots: turn.is_multiple_of(10),
            throws: turn.is_multiple_of(120),
        }
    }
}
