//! A bad network, in memory.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use forerun::Rng;
use forerun::online::ggrs::{GgrsError, Message, NonBlockingSocket, PlayerType, SessionBuilder};
use forerun::online::{Config, Session};

/// Delays, reorders and loses the packets between players, whose addresses are their numbers.
#[derive(Clone)]
pub struct Link(Rc<RefCell<Traffic>>);

/// How bad a link is.
#[derive(Clone, Copy)]
pub struct Quality {
    /// The least ticks that a packet takes.
    pub delay: u32,
    /// The most that it takes beyond those.
    pub jitter: u32,
    /// The chance that it never arrives.
    pub loss: f32,
}

struct Traffic {
    now: u32,
    quality: Quality,
    rng: Rng,
    packets: Vec<Packet>,
}

struct Packet {
    arrival: u32,
    from: usize,
    to: usize,
    message: Message,
}

impl Link {
    pub fn new(quality: Quality) -> Self {
        Self(Rc::new(RefCell::new(Traffic {
            now: 0,
            quality,
            rng: Rng::new(1),
            packets: Vec::new(),
        })))
    }

    /// Starts the session of `player`, who is one of `players`.
    pub fn join<Pad>(
        &self,
        builder: SessionBuilder<Config<Pad, usize>>,
        player: usize,
        players: usize,
    ) -> Result<Session<Pad, usize>, GgrsError>
    where
        Config<Pad, usize>: forerun::online::ggrs::Config<Address = usize>,
    {
        // All the peers share one thread, so none can go missing.
        let mut builder = builder
            .with_num_players(players)?
            .with_disconnect_timeout(Duration::from_secs(3600))
            .add_player(PlayerType::Local, player)?;
        for other in (0..players).filter(|&other| other != player) {
            builder = builder.add_player(PlayerType::Remote(other), other)?;
        }
        builder.start_p2p_session(Socket(self.clone(), player))
    }

    pub fn tick(&self) {
        self.0.borrow_mut().now += 1;
        // GGRS sends lost packets again by the wall clock, which must get its turn.
        std::thread::sleep(Duration::from_micros(500));
    }
}

/// One player's end of the link.
struct Socket(Link, usize);

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let Self(Link(traffic), from) = self;
        let traffic = &mut *traffic.borrow_mut();
        let Quality {
            delay,
            jitter,
            loss,
        } = traffic.quality;
        if !traffic.rng.chance(loss) {
            traffic.packets.push(Packet {
                arrival: traffic.now + delay + traffic.rng.below(jitter as usize + 1) as u32,
                from: *from,
                to,
                message: message.clone(),
            });
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Self(Link(traffic), player) = self;
        let Traffic { now, packets, .. } = &mut *traffic.borrow_mut();
        let arrived =
            packets.extract_if(.., |packet| packet.arrival <= *now && packet.to == *player);
        arrived
            .map(|packet| (packet.from, packet.message))
            .collect()
    }
}
