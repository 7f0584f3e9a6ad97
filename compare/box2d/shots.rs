//! The same 256 shots on forerun and on Box2D, which restores a snapshot before each.

#[path = "../../benches/support/mod.rs"]
mod support;

use std::cell::RefCell;

use boxdd::{
    BodyBuilder, BodyId, BodyType, Foundation, Position, Result, ShapeDef, Snapshot, Vec2,
    WorldBuilder, shapes,
};
use support::towers;

/// Box2D's advised count, and the same as rapier's solver iterations.
const SUBSTEPS: i32 = 4;

struct Box2d {
    world: boxdd::World,
    start: Snapshot,
    ball: BodyId,
}

impl Box2d {
    fn build(foundation: &'static Foundation, far_boxes: usize) -> Result<Self> {
        let settings = WorldBuilder::from(foundation.world_def()).gravity(Vec2::new(0.0, -9.81));
        let mut world = foundation.create_world(settings.build()?)?;
        let body = |kind, [x, y]: [f32; 2]| {
            BodyBuilder::from(foundation.body_def())
                .body_type(kind)
                .position(Position::new(x, y))
                .build()
        };
        let shape = |density| ShapeDef::builder().density(density).build();

        let ground = [(
            BodyType::Static,
            towers::GROUND_CENTRE,
            towers::GROUND_HALF_EXTENTS,
        )];
        let shelves = towers::shelves(far_boxes)
            .map(|centre| (BodyType::Static, centre, towers::SHELF_HALF_EXTENTS));
        let boxes = towers::boxes(far_boxes)
            .map(|centre| (BodyType::Dynamic, centre, [towers::BOX_HALF_EXTENT; 2]));
        for (kind, centre, [x, y]) in ground.into_iter().chain(shelves).chain(boxes) {
            let id = world.create_body(body(kind, centre)?)?;
            world
                .body(id)?
                .create_polygon(&shape(1.0)?, &shapes::box_polygon(x, y)?)?;
        }
        while world.awake_body_count()? > 0 {
            _ = world.step(1.0 / 60.0, SUBSTEPS)?;
        }
        let ball = world.create_body(body(BodyType::Dynamic, towers::BALL_START)?)?;
        let circle = shapes::circle([0.0_f32, 0.0], towers::BALL_RADIUS)?;
        world
            .body(ball)?
            .create_circle(&shape(towers::BALL_DENSITY)?, &circle)?;
        Ok(Self {
            start: world.snapshot()?,
            world,
            ball,
        })
    }

    fn play(&mut self, shots: &[[f32; 2]], ticks: u32) -> Result<()> {
        for &shot in shots {
            let restored = self.world.restore(&self.start)?;
            let ball = restored
                .body_id(self.ball)
                .expect("the ball is in the snapshot");
            self.world.body(ball)?.set_linear_velocity(shot)?;
            for _ in 0..ticks {
                _ = self.world.step(1.0 / 60.0, SUBSTEPS)?;
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let foundation = Foundation::initialize_default()?;
    let shots = towers::shots(16);
    for far_boxes in [0, 10_000] {
        let box2d = RefCell::new(Box2d::build(foundation, far_boxes)?);
        let (world, ball) = towers::build(far_boxes);
        let forerun = || match far_boxes {
            0 => towers::play(&world, ball, &shots),
            _ => towers::play(&towers::pruned(&world), ball, &shots),
        };
        support::compare(
            &format!("256 shots beside {far_boxes} sleeping bodies"),
            5,
            &[
                ("Box2D", &|| {
                    box2d.borrow_mut().play(&shots, towers::TICKS).unwrap()
                }),
                ("Box2D's restores alone", &|| {
                    box2d.borrow_mut().play(&shots, 0).unwrap()
                }),
                ("forerun", &forerun),
            ],
        );
    }
    Ok(())
}
