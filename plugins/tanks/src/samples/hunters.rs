//! Samples that go after another tank.

use std::cell::Cell;

use agon_sdk::About;
use agon_sdk::tanks::script::{Script, Tank};
use agon_sdk::tanks::{Event, Scan, relative};

use super::angles::{ordered, told};
use super::sample;

#[derive(Default)]
pub struct Tracker {
    target: Cell<Option<u8>>,
    search_step: Cell<f64>,
    steps_unseen: Cell<u32>,
}

impl Tracker {
    async fn aim(&self, tank: &Tank, other: u8, bearing: f64) {
        let me = tank.me();
        let body_from_radar = told(me.heading) - told(me.radar_heading);
        self.target.set(Some(other));
        self.search_step.set(ordered(relative(bearing + body_from_radar)));
        tank.turn_gun_right(self.search_step.get()).await;
    }

    async fn follow(&self, tank: &Tank, scan: Scan) {
        let bearing = told(scan.bearing);
        self.steps_unseen.set(0);
        self.aim(tank, scan.other, bearing).await;
        if scan.distance > 150.0 {
            tank.turn_right(ordered(bearing)).await;
            return tank.ahead(scan.distance - 140.0).await;
        }
        tank.fire(3.0).await;
        if scan.distance < 100.0 {
            tank.back(if -90.0 < bearing && bearing <= 90.0 { 40.0 } else { -40.0 }).await;
        }
        tank.scan().await;
    }
}

impl Script for Tracker {
    const BASIC: bool = true;

    fn about() -> About {
        sample("tracker", "Follows the first tank it sees, and fires from close by")
    }

    async fn run(&self, tank: &Tank) {
        self.target.set(None);
        self.search_step.set(10.0);
        self.steps_unseen.set(0);
        tank.set(|it| it.adjust_gun_for_body = Some(true));
        loop {
            tank.turn_gun_right(self.search_step.get()).await;
            self.steps_unseen.update(|steps| steps + 1);
            match self.steps_unseen.get() {
                ..=2 => {}
                3..=5 => self.search_step.set(-10.0),
                6.. => self.search_step.set(10.0),
            }
            if self.steps_unseen.get() > 11 {
                self.target.set(None);
            }
        }
    }

    async fn on_event(&self, tank: &Tank, event: Event) {
        match event {
            Event::Scanned(scan) if self.target.get().is_none_or(|it| it == scan.other) => {
                self.follow(tank, scan).await;
            }
            Event::HitRobot { other, bearing, .. } => {
                self.aim(tank, other, told(bearing)).await;
                tank.fire(3.0).await;
                tank.back(50.0).await;
            }
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct RamFire {
    searches_left: Cell<bool>,
}

impl RamFire {
    /// The other's energy, and the power to fire above it. It leaves the last blow to a ram.
    const POWERS: [(f64, f64); 5] = [(16.0, 3.0), (10.0, 2.0), (4.0, 1.0), (2.0, 0.5), (0.4, 0.1)];

    async fn face(&self, tank: &Tank, bearing: f64) {
        self.searches_left.set(bearing < 0.0);
        tank.turn_right(ordered(told(bearing))).await;
    }
}

impl Script for RamFire {
    const BASIC: bool = true;

    fn about() -> About {
        sample("ram-fire", "Rams, and fires only on contact")
    }

    async fn run(&self, tank: &Tank) {
        self.searches_left.set(false);
        loop {
            tank.turn_right(if self.searches_left.get() { -5.0 } else { 5.0 }).await;
        }
    }

    async fn on_event(&self, tank: &Tank, event: Event) {
        match event {
            Event::Scanned(scan) => {
                self.face(tank, scan.bearing).await;
                tank.ahead(scan.distance + 5.0).await;
                tank.scan().await;
            }
            Event::HitRobot { bearing, energy, .. } => {
                self.face(tank, bearing).await;
                if let Some(&(_, power)) = Self::POWERS.iter().find(|(above, _)| energy > *above) {
                    tank.fire(power).await;
                }
                tank.ahead(40.0).await;
            }
            _ => {}
        }
    }
}
