//! A bad network, in memory.

use std::cell::RefCell;
use std::rc::Rc;

use forerun::Rng;
use ggrs::Message;

/// Delays and loses the packets between two players.
pub struct Link(Rc<RefCell<Traffic>>);

struct Traffic {
    now: u32,
    delay: u32,
    loss: f32,
    rng: Rng,
    /// Each with its time of arrival and its addressee.
    packets: Vec<(u32, usize, Message)>,
}

impl Link {
    /// `delay` is in ticks, and `loss` is the chance that a packet never arrives.
    pub fn new(delay: u32, loss: f32) -> Self {
        Self(Rc::new(RefCell::new(Traffic {
            now: 0,
            delay,
            loss,
            rng: Rng::new(1),
            packets: Vec::new(),
        })))
    }

    pub fn socket(&self, player: usize) -> Socket {
        Socket {
            player,
            traffic: Rc::clone(&self.0),
        }
    }

    pub fn tick(&self) {
        self.0.borrow_mut().now += 1;
    }
}

/// One player's end of the link.
pub struct Socket {
    player: usize,
    traffic: Rc<RefCell<Traffic>>,
}

impl ggrs::NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &addressee: &usize) {
        let traffic = &mut *self.traffic.borrow_mut();
        if !traffic.rng.chance(traffic.loss) {
            let arrival = traffic.now + traffic.delay + traffic.rng.below(3) as u32;
            traffic.packets.push((arrival, addressee, message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Traffic { now, packets, .. } = &mut *self.traffic.borrow_mut();
        let arrived = packets.extract_if(.., |(at, to, _)| *at <= *now && *to == self.player);
        arrived
            .map(|(_, _, message)| (1 - self.player, message))
            .collect()
    }
}
