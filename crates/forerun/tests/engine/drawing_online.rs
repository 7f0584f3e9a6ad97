//! What is drawn while corrections keep coming: faded jumps, and a preview's line.

use forerun::job::Budget;
use forerun::{Interpolator, Preview, Rollback, RollbackError};

use crate::support::d2::*;

/// A ball in space, and the push and twist that it gets on each tick.
#[derive(Clone)]
struct Drifter(World, RigidBodyHandle);

impl Simulation for Drifter {
    type Input = f32;

    fn advance(&mut self, &push: &f32) {
        let ball = &mut self.0[self.1];
        ball.set_linvel(ball.linvel() + Vector::X * push, true);
        ball.set_angvel(ball.angvel() + push, true);
        self.0.step();
    }
}

impl Physical for Drifter {
    type World = World;

    fn world(&self) -> &World {
        &self.0
    }
}

/// Ten ticks into a steady flight.
struct Screen {
    game: Rollback<Drifter>,
    poses: Interpolator<World>,
}

impl Screen {
    fn new() -> Self {
        let mut world = World::new();
        let body = dynamic_at(0.0, 0.0).gravity_scale(0.0).linvel(at(0.0, 3.0));
        let (ball, _) = world.insert(body, ColliderBuilder::ball(0.5)).unwrap();
        let game = Rollback::new(Drifter(world, ball), 12).unwrap();
        let mut screen = Self {
            game,
            poses: Interpolator::default(),
        };
        (0..10).for_each(|_| screen.tick());
        screen
    }

    fn tick(&mut self) {
        self.poses.remember(self.game.live().world());
        self.game.advance(&0.0);
    }

    fn correct(&mut self, late: u64, push: f32) {
        let changes = self.game.correct(self.game.tick() - late, push).unwrap();
        self.poses.fade(&changes);
    }

    fn drawn(&self, fraction: f32) -> Pose {
        let Drifter(world, ball) = self.game.live();
        self.poses.pose(world, *ball, fraction).unwrap()
    }

    fn truth(&self) -> Pose {
        let Drifter(world, ball) = self.game.live();
        *world[*ball].position()
    }
}

/// In metres and in radians.
fn gap(one: Pose, other: Pose) -> [f32; 2] {
    let difference = one.inv_mul(&other);
    [
        difference.translation.length(),
        difference.rotation.angle().abs(),
    ]
}

fn is_close(one: Pose, other: Pose) -> bool {
    gap(one, other).iter().all(|&gap| gap < 1e-4)
}

#[test]
fn a_jump_in_position_and_rotation_fades_evenly_and_ends_on_the_true_pose() {
    let mut screen = Screen::new();
    let (before, true_before) = (screen.drawn(0.0), screen.truth());
    screen.correct(6, 4.0);
    assert!(
        gap(true_before, screen.truth())
            .iter()
            .all(|&gap| (gap - 0.4).abs() < 0.01)
    );
    assert!(is_close(screen.drawn(0.0), before));
    for ticks in 1..=8_u8 {
        let (end, left) = (screen.drawn(1.0), 0.4 * (1.0 - f32::from(ticks) / 8.0));
        assert!(
            gap(end, screen.truth())
                .iter()
                .all(|gap| (gap - left).abs() < 0.01),
            "{ticks}"
        );
        assert_eq!(screen.poses.fading_bodies().count(), 1);
        screen.tick();
        assert!(is_close(screen.drawn(0.0), end), "{ticks}");
    }
    assert_eq!(
        (screen.drawn(1.0), screen.poses.fading_bodies().count()),
        (screen.truth(), 0)
    );
}

#[test]
fn corrections_on_every_frame_never_make_the_drawn_pose_jump() {
    let mut screen = Screen::new();
    for frame in 0..40 {
        let last_drawn = screen.drawn(1.0);
        // As with GGRS, the correction comes between `remember` and the tick.
        screen.poses.remember(screen.game.live().world());
        screen.correct(7, if frame % 6 < 3 { 2.0 } else { -2.0 });
        screen.game.advance(&0.0);
        assert!(is_close(screen.drawn(0.0), last_drawn), "{frame}");
    }
    assert!(!is_close(screen.drawn(1.0), screen.truth()));
}

#[test]
fn a_jump_past_the_limit_snaps() {
    let snaps = |push, fading: Option<(u32, f32)>| {
        let mut screen = Screen::new();
        if let Some((ticks, distance)) = fading {
            screen.poses.set_fading(ticks, distance).unwrap();
        }
        screen.correct(6, push);
        screen.drawn(1.0) == screen.truth()
    };
    assert_eq!([snaps(19.0, None), snaps(21.0, None)], [false, true]);
    let settings = [(8, 0.5), (8, 0.3), (0, 9.0)];
    assert_eq!(
        settings.map(|fading| snaps(4.0, Some(fading))),
        [false, true, true]
    );
    let refusal = Screen::new().poses.set_fading(8, f32::NAN);
    assert_eq!(refusal, Err(RollbackError::InvalidDistance));
}

#[test]
fn a_previews_path_keeps_to_a_body_that_is_corrected_on_every_frame() {
    const NEAR: usize = 10;
    let mut game = Screen::new().game;
    let (ball, mut preview) = (game.live().1, Preview::new(120).unwrap());
    preview.hold(0.0);
    preview.update(game.live(), Budget::UNLIMITED).unwrap();
    let exact_path = |game: &Drifter| {
        let prediction = game.fork().hold(0.0).run(120).unwrap();
        Vec::from_iter(prediction.trajectory(ball).unwrap().path())
    };
    assert_eq!(
        preview.path_ahead(game.live(), ball),
        exact_path(game.live())
    );

    let (mut path_error, mut samples_error) = (0.0, 0.0);
    for frame in 1..=100_u8 {
        game.correct(game.tick() - 7, (f32::from(frame) / 15.0).sin() * 0.2)
            .unwrap();
        game.advance(&0.0);
        preview.played(&0.0);
        preview
            .update(game.live(), Budget::ticks(10).unwrap())
            .unwrap();
        let (path, exact) = (
            preview.path_ahead(game.live(), ball),
            exact_path(game.live()),
        );
        assert!(path[0] == exact[0] && path.len() > 90 && !preview.is_up_to_date());
        assert!((1..=25).contains(&preview.age().unwrap()));
        path_error += path[NEAR].distance(exact[NEAR]);
        samples_error += preview.samples_ahead(ball)[NEAR]
            .pose
            .translation
            .distance(exact[NEAR]);
    }
    assert!(
        path_error < samples_error / 4.0,
        "{path_error}, {samples_error}"
    );
}
