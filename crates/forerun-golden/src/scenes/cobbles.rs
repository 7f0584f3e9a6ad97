//! A character under rollback. It has no golden hash.

use forerun::{Rollback, first_difference};

use super::character::Character;
use super::*;

/// A capsule on a row of loose boxes, whose seams it can snag on.
#[derive(Clone, Serialize)]
struct Cobbles {
    world: World,
    walker: Character,
}

impl Simulation for Cobbles {
    type Input = ();

    fn advance(&mut self, (): &()) {
        self.walker.walk(&mut self.world, false);
        self.world.step();
    }
}

impl Physical for Cobbles {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

#[test]
fn a_walk_along_two_hundred_loose_boxes_is_equal_when_every_tick_rewinds_seven() {
    const BOXES: u8 = 200;
    const PITCH_METRES: f32 = 0.21;
    const REWIND_TICKS: u32 = 7;
    let mut world = World::new();
    add_floor(&mut world).unwrap();
    for place in 0..BOXES {
        let half_height = world.rng_mut().range(0.095..0.105);
        let body = dynamic_at(f32::from(place) * PITCH_METRES, half_height);
        world
            .insert(body, slab(0.1, half_height).density(500.0))
            .unwrap();
    }
    let walker = Character::new(&mut world, Vector::Y * 0.22, 12.0).unwrap();
    let mut straight = Cobbles { world, walker };
    let mut rewound = Rollback::new(straight.clone(), REWIND_TICKS).unwrap();
    let mut grounded_ticks = 0;
    while straight.world[straight.walker.body].translation().x < f32::from(BOXES) * PITCH_METRES {
        assert!(straight.world.tick() < 600, "the walker is stuck");
        straight.advance(&());
        rewound.advance(&());
        let ticks = rewound.oldest_tick()..rewound.tick();
        rewound.rewind(ticks.start).unwrap();
        ticks.for_each(|_| _ = rewound.advance(&()));
        if checksum(&straight).unwrap() != checksum(rewound.live()).unwrap() {
            panic!("{:?}", first_difference(&straight, rewound.live()));
        }
        grounded_ticks += u32::from(straight.walker.grounded);
    }
    assert!(grounded_ticks > 100, "{grounded_ticks}");
}
