//! The road, the cars and their futures, from behind the player.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::Color32;
use forerun::d3::prelude::*;
use forerun_scenes::car::{Car, Outcome, TIME_LIMIT_TICKS, WHEEL_RADIUS, WHEEL_WIDTH, road};

use super::CarTab;
use crate::draw::Hud;
use crate::draw::d3::{Camera, Look, Scene, colliders};
use crate::shell::{View, seconds};
use crate::tabs::steering;
use crate::theme;

const ASPHALT: Color32 = Color32::from_rgb(48, 55, 72);
const GLASS: Color32 = Color32::from_rgb(44, 58, 84);
const TYRE: Color32 = Color32::from_rgb(24, 26, 32);
const TRAFFIC: [Color32; 4] = [
    Color32::from_rgb(214, 222, 236),
    Color32::from_rgb(112, 150, 226),
    Color32::from_rgb(150, 132, 214),
    Color32::from_rgb(104, 184, 176),
];
const DASH_PERIOD_METRES: f32 = 9.0;
const VISIBLE_DASHES: i16 = 32;
const KMH_PER_METRE_PER_SECOND: f32 = 3.6;

fn paint_of_traffic(body: RigidBodyHandle) -> Color32 {
    TRAFFIC[body.into_raw_parts().0 as usize % TRAFFIC.len()]
}

impl CarTab {
    pub(super) fn paint(&self, view: &View<'_>, blend: f32) {
        let (race, world) = (&self.race, self.race.world());
        let pose_of = |car: &Car| self.past.pose(world, car.body(), blend).unwrap_or_default();
        let player = pose_of(race.player()).translation;
        let camera = Camera {
            target: Vector::new(player.x + 11.0, 0.0, player.z * 0.7),
            yaw: -FRAC_PI_2,
            pitch: 0.31,
            distance: 27.0,
        };
        let mut scene = Scene::new(view, camera);
        scene.world(world, &self.past, blend, |_, collider| {
            let body = collider.parent()?;
            let colour = if body == race.surface() {
                ASPHALT
            } else {
                theme::NEUTRAL
            };
            world[body].is_fixed().then_some(Look::Solid(colour))
        });
        paint_scenery(&mut scene, player.x);
        for car in race.traffic() {
            paint_car(
                &mut scene,
                world,
                car,
                pose_of(car),
                paint_of_traffic(car.body()),
            );
        }
        paint_car(
            &mut scene,
            world,
            race.player(),
            pose_of(race.player()),
            theme::PLAYER,
        );
        self.paint_future(&mut scene);
        scene.show(view);
        steering::gauge(view, self.controls.steering);
        self.paint_figures(view);
    }

    fn paint_future(&self, scene: &mut Scene) {
        let Some(future) = self.preview.latest() else {
            return;
        };
        let (end, crash) = (future.end(), future.end().crash());
        let mut ghost = |body: RigidBodyHandle, colour| {
            let pose = *end.world()[body].position();
            scene.body(end.world(), body, pose, Look::Ghost(colour));
        };
        let (player, outlook) = (end.player().body(), theme::outlook(crash.is_some()));
        ghost(player, outlook);
        if let Some(crash) = crash.filter(|crash| end.world()[crash.with].is_dynamic()) {
            ghost(crash.with, theme::TEXT);
        }
        for body in self.previewed_cars() {
            let samples = self.preview.samples_ahead(body).iter();
            let path = samples.map(|sample| sample.pose.translation.with_y(0.25));
            if body == player {
                scene.path(path, 6.0, outlook);
            } else {
                scene.path(path, 3.0, paint_of_traffic(body));
            }
        }
    }

    fn paint_figures(&self, view: &View<'_>) {
        let (race, now) = (&self.race, self.race.world().tick());
        let mut hud = Hud::new(view);
        let speed = race.player().speed(race.world()).abs() * KMH_PER_METRE_PER_SECOND;
        hud.figure("Speed", &format!("{speed:.0} km/h"), theme::TEXT);
        let to_go = (road::FINISH - race.distance()).max(0.0);
        hud.figure("To go", &format!("{to_go:.0} m"), theme::TEXT);
        let played = now - u64::from(self.ticks_since_outcome.saturating_sub(1));
        let left = seconds(TIME_LIMIT_TICKS.saturating_sub(played));
        hud.figure("Time left", &format!("{left:.1} s"), theme::TEXT);
        if let Some(crash) = self
            .preview
            .latest()
            .and_then(|future| future.end().crash())
        {
            let wait = seconds(crash.tick.saturating_sub(now));
            hud.figure("Crash in", &format!("{wait:.1} s"), theme::DANGER);
        }
        match race.outcome() {
            Some(Outcome::Finished { tick }) => {
                hud.banner(&format!("Finished in {:.2} s", seconds(tick)), theme::GOOD);
            }
            Some(Outcome::Crashed(_)) => hud.banner("Crashed. R restarts", theme::DANGER),
            Some(Outcome::OutOfTime) => hud.banner("Out of time. R restarts", theme::DANGER),
            None if !self.is_started => hud.banner("Hold the left button to drive", theme::TEXT),
            None => {}
        }
    }
}

/// The first collider is the body, and the others are the cabin.
fn paint_car(scene: &mut Scene, world: &World, car: &Car, pose: Pose, colour: Color32) {
    let chassis = &world[car.body()];
    for (index, (collider, place)) in colliders::of_body(world, car.body(), pose).enumerate() {
        let paint = if index == 0 { colour } else { GLASS };
        scene.shape(collider.shared_shape(), place, Look::Solid(paint));

        let half = collider.shape().compute_local_aabb().half_extents();
        let mut trim = |centre: Vector, half: Vector, colour| {
            let pose = place * Pose::from_translation(centre);
            scene.cuboid(pose, half, Look::Solid(colour));
        };
        if index > 0 {
            trim(Vector::Y * half.y, half.with_y(0.03), colour);
            continue;
        }
        for side in [-0.68, 0.68] {
            let lamp = half * Vector::new(-1.0, 0.35, side);
            trim(lamp, Vector::new(0.02, 0.07, 0.2), theme::DANGER);
        }
    }
    let to_blended = pose * chassis.position().inverse();
    for wheel in car.wheel_poses(world) {
        let axle = [-0.5, 0.5].map(|end| to_blended * wheel * (Vector::Z * end * WHEEL_WIDTH));
        scene.rod(axle, WHEEL_RADIUS, Look::Solid(TYRE));
    }
}

/// The land, the lane markings around `x` and the finish, none of which a car can touch.
fn paint_scenery(scene: &mut Scene, x: f32) {
    let mut slab = |centre: Vector, half: Vector, look| {
        scene.cuboid(Pose::from_translation(centre), half, look);
    };
    let land = Vector::new(400.0, 0.1, 400.0);
    slab(Vector::new(x, -0.6, 0.0), land, Look::Ground(theme::GROUND));

    let first_dash = (x / DASH_PERIOD_METRES).floor() - 2.0;
    for z in road::lane_lines() {
        for dash in 0..VISIBLE_DASHES {
            let x = (first_dash + f32::from(dash)) * DASH_PERIOD_METRES;
            let half = Vector::new(1.5, 0.02, 0.07);
            slab(Vector::new(x, 0.0, z), half, Look::Solid(theme::NEUTRAL));
        }
    }
    let (finish, across) = (Vector::X * road::FINISH, road::HALF_WIDTH + 0.8);
    let good = Look::Solid(theme::GOOD);
    slab(finish, Vector::new(0.6, 0.03, road::HALF_WIDTH), good);
    slab(finish.with_y(10.0), Vector::new(0.2, 0.5, across), good);
    for z in [-across, across] {
        slab(
            finish.with_y(5.0).with_z(z),
            Vector::new(0.2, 5.5, 0.2),
            good,
        );
    }
}
