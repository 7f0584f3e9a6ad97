//! A prediction that comes true, with no window: as on a server, or in a test.
//!
//! `cargo run --ignore-rust-version --example headless`

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_forerun::d2::prelude::*;

fn main() -> Result {
    // A bare world is a game too. Its input is `()`.
    let mut world = SimWorld::new();
    world.insert(
        RigidBodyBuilder::fixed(),
        ColliderBuilder::cuboid(50.0, 0.1),
    )?;
    let thrown = RigidBodyBuilder::dynamic()
        .translation(Vec2::Y)
        .linvel(Vec2::new(4.0, 6.0));
    let (ball, _) = world.insert(thrown, ColliderBuilder::ball(0.2).restitution(0.8))?;

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, ForerunPlugin::<SimWorld>::default()))
        .insert_resource(Live::new(world, ()).with_preview(Preview::new(120)?, Budget::UNLIMITED))
        .insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / 144,
        ));

    app.update();
    let predicted = live(&app).path(ball).last().ok_or("the ball has no path")?;
    while live(&app).game().tick() < 120 {
        app.update();
    }
    let real = live(&app).game()[ball].translation();
    println!("predicted {predicted}, and two seconds later it is at {real}");
    assert_eq!(predicted, real);
    Ok(())
}

fn live(app: &App) -> &Live<SimWorld> {
    app.world().resource()
}
