//! Samples that mostly stand still.

use std::cell::Cell;

use agon_sdk::About;
use agon_sdk::tanks::script::{Script, Tank};
use agon_sdk::tanks::{Event, relative};

use super::angles::{ordered, told};
use super::sample;

/// The turn that brings the gun to an event's bearing.
fn gun_error(tank: &Tank, bearing: f64) -> f64 {
    let me = tank.me();
    relative(told(me.heading) + told(bearing) - told(me.gun_heading))
}

#[derive(Default)]
pub struct SittingDuck;

impl Script for SittingDuck {
    fn about() -> About {
        sample("sitting-duck", "Does nothing")
    }

    async fn run(&self, _: &Tank) {}
}

#[derive(Default)]
pub struct Corners {
    /// The heading that leads to its corner's wall. This lasts from round to round.
    wall: Cell<f64>,
    opponents: Cell<u8>,
    stops_to_shoot: Cell<bool>,
}

impl Corners {
    async fn shoot(&self, tank: &Tank, distance: f64) {
        let power = match distance {
            _ if distance > 200.0 || tank.me().energy < 15.0 => 1.0,
            _ if distance > 50.0 => 2.0,
            _ => 3.0,
        };
        tank.fire(power).await;
    }

    async fn stop_and_shoot(&self, tank: &Tank, distance: f64) {
        tank.stop().await;
        self.shoot(tank, distance).await;
        tank.scan().await;
        tank.resume().await;
    }
}

impl Script for Corners {
    const BASIC: bool = true;

    fn about() -> About {
        sample("corners", "Sweeps the field from a corner, and tries another if it dies early")
    }

    async fn run(&self, tank: &Tank) {
        self.opponents.set(tank.others());
        self.stops_to_shoot.set(false);
        tank.turn_right(ordered(relative(self.wall.get() - told(tank.me().heading)))).await;
        self.stops_to_shoot.set(true);
        tank.ahead(5000.0).await;
        tank.turn_left(90.0).await;
        tank.ahead(5000.0).await;
        tank.turn_gun_left(90.0).await;
        for step in [3.0, -3.0].into_iter().cycle() {
            for _ in 0..30 {
                tank.turn_gun_left(step).await;
            }
        }
    }

    async fn on_event(&self, tank: &Tank, event: Event) {
        let opponents = f64::from(self.opponents.get());
        match event {
            Event::Scanned(scan) if self.stops_to_shoot.get() => {
                self.stop_and_shoot(tank, scan.distance).await;
            }
            Event::Scanned(scan) => self.shoot(tank, scan.distance).await,
            Event::Death if opponents - f64::from(tank.others()) < 0.75 * opponents => {
                self.wall.update(|heading| if heading == 180.0 { -90.0 } else { heading + 90.0 });
            }
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct Fire {
    dodge: Cell<f64>,
}

impl Script for Fire {
    const BASIC: bool = true;

    fn about() -> About {
        sample("fire", "Spins its gun, and moves only when it is shot")
    }

    async fn run(&self, tank: &Tank) {
        self.dodge.set(50.0);
        loop {
            tank.turn_gun_right(5.0).await;
        }
    }

    async fn on_event(&self, tank: &Tank, event: Event) {
        match event {
            Event::Scanned(scan) => {
                let is_sure = scan.distance < 50.0 && tank.me().energy > 50.0;
                tank.fire(if is_sure { 3.0 } else { 1.0 }).await;
                tank.scan().await;
            }
            Event::HitByBullet { bullet, .. } => {
                let off_course = told(tank.me().heading) - bullet.heading;
                tank.turn_right(ordered(relative(90.0 - off_course))).await;
                tank.ahead(self.dodge.get()).await;
                self.dodge.update(|distance| -distance);
                tank.scan().await;
            }
            Event::HitRobot { bearing, .. } => {
                tank.turn_gun_right(ordered(gun_error(tank, bearing))).await;
                tank.fire(3.0).await;
            }
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct TrackFire;

impl Script for TrackFire {
    const BASIC: bool = true;

    fn about() -> About {
        sample("track-fire", "Stands still, and keeps its gun on what it sees")
    }

    async fn run(&self, tank: &Tank) {
        loop {
            tank.turn_gun_right(10.0).await;
        }
    }

    async fn on_event(&self, tank: &Tank, event: Event) {
        let Event::Scanned(scan) = event else { return };
        let error = gun_error(tank, scan.bearing);
        tank.turn_gun_right(ordered(error)).await;
        let me = tank.me();
        if error.abs() <= 3.0 && me.gun_heat == 0.0 {
            tank.fire((3.0 - error.abs()).min(me.energy - 0.1)).await;
        }
        if error == 0.0 {
            tank.scan().await;
        }
    }
}
