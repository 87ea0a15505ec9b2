//! The facts that the rule-driven tank senses, and the actions that it performs.

use agon_sdk::rbs::{Facts, Vocabulary};
use agon_sdk::tanks::{
    self, Aim, Commands, Enemies, Enemy, Event, MAX_POWER, MIN_POWER, Observation, Point, Settings,
    Status, relative,
};
use agon_sdk::{Color, Context};

pub const VOCABULARY: Vocabulary = Vocabulary {
    facts: &[
        "TARGET_FOUND",
        "TARGET_UPDATED",
        "TARGET_DEAD",
        "TARGET_LOST",
        "TARGET_NEAR",
        "TARGET_FAR",
        "TARGET_WEAK",
        "TARGET_FIRED",
        "TANK_FOCUS",
        "GUN_FOCUS",
        "GUN_READY",
        "HIT_SOMETHING",
        "HIT_WALL",
        "HIT_TANK",
        "HIT_BY_BULLET",
        "LOW_ENERGY",
        "IN_BORDER",
        "NEAR_WALL",
        "ONE_ENEMY_LEFT",
    ],
    actions: &[
        "SCAN",
        "LOCK_TARGET",
        "TARGET_NEAREST",
        "TARGET_WEAKEST",
        "TURN_TO_TARGET",
        "FACE_TARGET",
        "TURNGUN_TO_TARGET",
        "AIM_AHEAD",
        "SHOT",
        "SHOT_LIGHT",
        "SHOT_HEAVY",
        "MOVE_TO_TARGET",
        "CHANGE_DIRECTION",
        "RAM",
        "RETREAT",
        "MOVE_TO_CENTER",
        "STOP",
    ],
};

const NEAR: f64 = 150.0;
const FAR: f64 = 400.0;
const WALL_NEAR: f64 = 50.0;
const LOW_ENERGY: f64 = 25.0;
/// Two full sweeps of the radar.
const LOST_AFTER: u32 = 16;
const CIRCLE_RADIUS: f64 = 200.0;
/// The body counts as lined up within this many degrees.
const BODY_TOLERANCE: f64 = 15.0;
const STRIDE: f64 = 100.0;

pub struct Body {
    enemies: Enemies,
    me: Status,
    commands: Commands,
    target: Option<u8>,
    /// How the gun and the body were last asked to line up, which is what focus is measured by.
    aim: Aim,
    faces_target: bool,
    direction: f64,
}

impl Body {
    pub fn new(field: Settings) -> Self {
        Self {
            enemies: Enemies::new(field),
            me: Status::default(),
            commands: Commands::default(),
            target: None,
            aim: Aim::HeadOn,
            faces_target: false,
            direction: 1.0,
        }
    }

    pub fn field(&self) -> &Settings {
        self.enemies.settings()
    }

    pub fn target(&self) -> Option<Enemy> {
        self.enemies.get(self.target?).copied()
    }

    /// Brings every fact of the vocabulary up to date.
    pub fn sense(&mut self, seen: &Observation, facts: &mut Facts) {
        self.enemies.update(seen);
        (self.me, self.commands) = (seen.me, tanks::independent_parts());
        let has_died = self.target.is_some() && self.target().is_none();
        if has_died {
            self.target = None;
        } else if self.target.is_none() {
            self.target = seen.scans().find(|scan| !scan.sentry).map(|scan| scan.other);
        }
        facts.set("TARGET_DEAD", has_died);
        self.sense_target(facts);

        let any = |test: fn(&Event) -> bool| seen.events.iter().any(test);
        let hit_wall = any(|event| matches!(event, Event::HitWall { .. }));
        let rammed = any(|event| matches!(event, Event::HitRobot { my_fault: true, .. }));
        facts.set("HIT_SOMETHING", hit_wall || rammed);
        facts.set("HIT_WALL", hit_wall);
        facts.set("HIT_TANK", any(|event| matches!(event, Event::HitRobot { .. })));
        facts.set("HIT_BY_BULLET", any(|event| matches!(event, Event::HitByBullet { .. })));
        facts.set("GUN_READY", self.me.gun_heat == 0.0);
        facts.set("LOW_ENERGY", self.me.energy < LOW_ENERGY);
        facts.set("IN_BORDER", !self.field().is_safe(self.me.at));
        facts.set("NEAR_WALL", !self.field().is_inside(self.me.at, WALL_NEAR));
        facts.set("ONE_ENEMY_LEFT", seen.others == 1);
    }

    fn sense_target(&self, facts: &mut Facts) {
        let target = self.target();
        let mut set = |fact, test: &dyn Fn(&Enemy) -> bool| {
            facts.set(fact, target.as_ref().is_some_and(test));
        };
        set("TARGET_FOUND", &|_| true);
        set("TARGET_UPDATED", &|it| it.age == 0);
        set("TARGET_LOST", &|it| it.age > LOST_AFTER);
        set("TARGET_NEAR", &|it| self.me.at.distance_to(it.at) < NEAR);
        set("TARGET_FAR", &|it| self.me.at.distance_to(it.at) > FAR);
        set("TARGET_WEAK", &|it| it.energy < LOW_ENERGY);
        set("TARGET_FIRED", &|it| it.fired.is_some());
        set("TANK_FOCUS", &|it| self.body_turn(it).abs() < BODY_TOLERANCE);
        set("GUN_FOCUS", &|it| it.age <= LOST_AFTER && tanks::is_aimed(&self.me, self.spot(it)));
    }

    pub fn perform(&mut self, action: &str, facts: &mut Facts) {
        // A rule forgets the target by removing the fact.
        if self.target.take_if(|_| !facts.holds("TARGET_FOUND")).is_some() {
            self.sense_target(facts);
        }
        let (me, target) = (self.me, self.target());
        match (action, target) {
            ("SCAN", _) => self.commands.turn_radar_right = Some(tanks::radar_lock(&me, None)),
            ("LOCK_TARGET", _) => {
                self.commands.turn_radar_right = Some(tanks::radar_lock(&me, target.as_ref()));
            }
            ("TARGET_NEAREST", _) => self.choose(|it| me.at.distance_to(it.at), facts),
            ("TARGET_WEAKEST", _) => self.choose(|it| it.energy, facts),
            ("TURN_TO_TARGET", Some(target)) => self.line_up(&target, false),
            ("FACE_TARGET", Some(target)) => self.line_up(&target, true),
            ("TURNGUN_TO_TARGET", Some(target)) => self.turn_gun(&target, Aim::HeadOn),
            ("AIM_AHEAD", Some(target)) => self.turn_gun(&target, Aim::Circular),
            ("SHOT", _) => self.shoot(self.usual_power()),
            ("SHOT_LIGHT", _) => self.shoot(1.0),
            ("SHOT_HEAVY", _) => self.shoot(MAX_POWER),
            ("MOVE_TO_TARGET", _) => self.drive(),
            ("CHANGE_DIRECTION", _) => {
                self.direction = -self.direction;
                self.drive();
                facts.set("HIT_SOMETHING", false);
            }
            ("RAM", Some(target)) => {
                self.faces_target = true;
                let ahead = Aim::Linear.spot(me.at, &target, MAX_POWER, self.field());
                tanks::drive_along(&mut self.commands, &me, me.at.heading_to(ahead), STRIDE);
            }
            ("RETREAT", Some(target)) => {
                let away = me.at.step(target.at.heading_to(me.at), 2.0 * STRIDE);
                self.drive_to(self.field().clamp(away, WALL_NEAR));
            }
            ("MOVE_TO_CENTER", _) => self.drive_to(self.field().center()),
            ("STOP", _) => (self.commands.ahead, self.commands.turn_right) = (Some(0.0), Some(0.0)),
            // The rest need a target.
            _ => {}
        }
    }

    /// The commands that the pass has given.
    pub fn finish(&mut self, facts: &Facts, context: &mut Context) -> Commands {
        self.target = self.target.filter(|_| facts.holds("TARGET_FOUND"));
        if let Some(target) = self.target().filter(|_| context.is_recording()) {
            context.watch("target", format_args!("seat {}", target.seat + 1));
            context.watch("distance", format_args!("{:.0}", self.me.at.distance_to(target.at)));
            context.draw(Color::RED).circle(self.spot(&target).into(), 10.0);
        }
        self.commands
    }

    fn choose(&mut self, cost: impl Fn(&Enemy) -> f64, facts: &mut Facts) {
        self.target = self.enemies.best(cost).map(|enemy| enemy.seat);
        self.sense_target(facts);
    }

    /// Side-on leans in or out, so that driving settles on a circle round the target.
    fn body_turn(&self, target: &Enemy) -> f64 {
        let bearing = self.me.at.heading_to(target.at) - self.me.heading;
        if self.faces_target {
            return relative(bearing);
        }
        let lean = ((self.me.at.distance_to(target.at) - CIRCLE_RADIUS) / 5.0).clamp(-25.0, 25.0);
        relative(bearing + 90.0 - lean * self.direction)
    }

    fn line_up(&mut self, target: &Enemy, faces_target: bool) {
        if faces_target && !self.faces_target {
            self.direction = 1.0;
        }
        self.faces_target = faces_target;
        self.commands.turn_right = Some(self.body_turn(target));
    }

    fn drive(&mut self) {
        self.commands.ahead = Some(STRIDE * self.direction);
        self.commands.max_velocity = Some(tanks::MAX_VELOCITY);
    }

    fn drive_to(&mut self, place: Point) {
        tanks::drive_to(&mut self.commands, &self.me, place);
    }

    fn spot(&self, target: &Enemy) -> Point {
        self.aim.spot(self.me.at, target, self.usual_power(), self.field())
    }

    fn turn_gun(&mut self, target: &Enemy, aim: Aim) {
        self.aim = aim;
        self.commands.turn_gun_right = Some(tanks::gun_turn(&self.me, self.spot(target)));
    }

    fn usual_power(&self) -> f64 {
        let distance = self.target().map_or(FAR, |target| self.me.at.distance_to(target.at));
        (MAX_POWER * NEAR / distance).clamp(1.0, MAX_POWER)
    }

    /// It keeps a little energy back, so that it is never disabled by its own shot.
    fn shoot(&mut self, power: f64) {
        let spare = self.me.energy - MIN_POWER;
        self.commands.fire = (spare >= MIN_POWER).then_some(power.min(spare));
    }
}
