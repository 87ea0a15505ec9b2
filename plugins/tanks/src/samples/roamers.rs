//! Samples that follow a path of their own, and shoot at whatever they happen to see.

use std::cell::Cell;

use agon_sdk::About;
use agon_sdk::tanks::Event;
use agon_sdk::tanks::script::{Script, Tank};

use super::angles::{ordered, told};
use super::sample;

#[derive(Default)]
pub struct Walls {
    /// Whether it keeps shooting at a tank before it drives on.
    lingers: Cell<bool>,
}

impl Script for Walls {
    const BASIC: bool = true;

    fn about() -> About {
        sample("walls", "Drives round the walls with its gun facing in")
    }

    async fn run(&self, tank: &Tank) {
        let across = tank.settings().width.max(tank.settings().height);
        self.lingers.set(false);
        tank.turn_left(ordered(told(tank.me().heading) % 90.0)).await;
        tank.ahead(across).await;
        self.lingers.set(true);
        tank.turn_gun_right(90.0).await;
        loop {
            tank.turn_right(90.0).await;
            self.lingers.set(true);
            tank.ahead(across).await;
            self.lingers.set(false);
        }
    }

    async fn on_event(&self, tank: &Tank, event: Event) {
        match event {
            Event::Scanned(_) => {
                tank.fire(2.0).await;
                if self.lingers.get() {
                    tank.scan().await;
                }
            }
            Event::HitRobot { bearing, .. } if told(bearing).abs() < 90.0 => tank.back(100.0).await,
            Event::HitRobot { .. } => tank.ahead(100.0).await,
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct SpinBot;

impl Script for SpinBot {
    fn about() -> About {
        sample("spin-bot", "Drives in a circle, and fires hard at what it sees")
    }

    async fn run(&self, tank: &Tank) {
        loop {
            tank.set(|it| (it.turn_right, it.max_velocity) = (Some(10_000.0), Some(5.0)));
            tank.ahead(10_000.0).await;
        }
    }

    async fn on_event(&self, tank: &Tank, event: Event) {
        match event {
            Event::Scanned(_) => tank.fire(3.0).await,
            Event::HitRobot { bearing, my_fault, .. } => {
                if told(bearing).abs() < 10.0 {
                    tank.fire(3.0).await;
                }
                if my_fault {
                    tank.turn_right(10.0).await;
                }
            }
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct Crazy {
    last_order: Cell<f64>,
    is_awaiting_turn: Cell<bool>,
}

impl Crazy {
    fn drive(&self, tank: &Tank, distance: f64) {
        self.last_order.set(distance);
        tank.set(|it| it.ahead = Some(distance));
    }

    /// In Robocode's `waitFor`, the first turn that begins with the wait already over also scans.
    fn scan_if_wait_is_over(&self, tank: &Tank, is_over: bool) {
        if is_over && self.is_awaiting_turn.take() {
            tank.set(|it| it.scan = true);
        }
    }
}

impl Script for Crazy {
    fn about() -> About {
        sample("crazy", "Swerves from side to side, and reverses when it hits something")
    }

    async fn run(&self, tank: &Tank) {
        loop {
            self.drive(tank, 40_000.0);
            for swerve in [90.0, -180.0, 180.0] {
                self.is_awaiting_turn.set(true);
                self.scan_if_wait_is_over(tank, tank.me().energy == 0.0);
                tank.turn_right(swerve).await;
            }
        }
    }

    async fn on_event(&self, tank: &Tank, event: Event) {
        match event {
            Event::Scanned(_) => {
                self.scan_if_wait_is_over(tank, tank.me().turn_remaining == 0.0);
                tank.fire(1.0).await;
            }
            Event::HitWall { .. } | Event::HitRobot { my_fault: true, .. } => {
                self.drive(tank, -self.last_order.get());
            }
            _ => {}
        }
    }
}
