//! A spectator who joins late. It has the level, and gets only what has changed since the start.

use anyhow::{Context, Result, ensure};
use forerun::{BuildFingerprint, Rollback, load_against, quick_checksum, save, save_against};

use crate::{Game, Sticks};

/// How far it runs ahead of the confirmed inputs, to show the game without their delay.
const LEAD: u32 = 4;

/// What a player sends to one who joins.
pub struct Welcome {
    build: BuildFingerprint,
    tick: u64,
    pub state: Vec<u8>,
}

impl Welcome {
    /// `game` must be confirmed, and not a guess.
    pub fn to(game: &Game, tick: u64) -> Result<Self> {
        Ok(Self {
            build: BuildFingerprint::of(game)?,
            tick,
            state: save_against(&save(&Game::new()?)?, game)?,
        })
    }
}

pub struct Joiner {
    rollback: Rollback<Game>,
    /// What it has played since the last confirmed tick.
    guess: Sticks,
    pub corrections: u32,
}

impl Joiner {
    pub fn new(welcome: &Welcome) -> Result<Self> {
        let start = Game::new()?;
        BuildFingerprint::of(&start)?.check(&welcome.build)?;
        // This refuses another level, as its first save would be another base.
        let state = load_against(&save(&start)?, &welcome.state)?;
        let mut rollback = Rollback::new(start, LEAD)?;
        rollback.correct_state(welcome.tick, state)?;
        let guess = Sticks::default();
        for _ in 0..LEAD {
            rollback.advance(&guess);
        }
        Ok(Self {
            rollback,
            guess,
            corrections: 0,
        })
    }

    /// Takes the next confirmed input, and the players' checksum after it.
    pub fn confirm(&mut self, sticks: Sticks, checksum: u64) -> Result<()> {
        if sticks != self.guess {
            let tick = self.rollback.oldest_tick();
            self.rollback
                .correct_from(tick, |_, input| *input = sticks)?;
            self.guess = sticks;
            self.corrections += 1;
        }
        self.rollback.advance(&self.guess);
        let tick = self.rollback.oldest_tick();
        let (confirmed, _) = self.rollback.past(tick).context("the history is empty")?;
        let is_equal = quick_checksum(confirmed)? == checksum;
        ensure!(is_equal, "the late joiner disagrees at tick {tick}");
        Ok(())
    }
}
