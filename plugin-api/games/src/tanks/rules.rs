//! A match of several rounds, as the referee sees it.

use std::ops::RangeInclusive;

use super::protocol::{Commands, Driver, Event, Settings};
use super::{Battle, BlastKind, ChosenStarts, STARTS_SETTING, placement, starts};
use crate::card::{RoundLog, SeatFigures};
use crate::{DataAgent, Events, Field, Game, GameInfo, Move, Random, Role, Table, wire};

/// More than a tank can score by damage in an average turn.
const MOST_POINTS_IN_A_TURN: f64 = 25.0;
/// A hit this hard gets a mark on the timeline.
const HEAVY_DAMAGE: f64 = 10.0;

#[derive(Clone, Debug)]
pub struct Tanks {
    battle: Battle,
    /// The round that the last turn ended. `battle` is then already at the start of the next.
    ended: Option<Box<Battle>>,
    /// Who won the round before the one that is shown.
    last_winner: Option<usize>,
    dice: Random,
    failed: Vec<bool>,
    /// Whether each seat has kept to the limits of a basic tank.
    basic: Vec<bool>,
    chosen_starts: ChosenStarts,
    log: RoundLog,
}

impl Tanks {
    /// The field after the last turn.
    pub fn shown(&self) -> &Battle {
        self.ended.as_deref().unwrap_or(&self.battle)
    }

    pub fn last_winner(&self) -> Option<usize> {
        self.last_winner
    }

    /// What a living seat's answer comes to. Whatever is wrong with it is dropped, with a warning.
    fn commands_of(&mut self, seat: usize, answer: Move, events: &mut Events) -> Commands {
        let Some(mut commands) = answer.action::<Commands>() else {
            if matches!(answer, Move::Answer(_)) {
                events.warn(seat, "answered with something other than commands, so gave none");
            }
            return Commands { basic: self.basic[seat], ..Commands::default() };
        };
        for (name, number) in [
            ("ahead", &mut commands.ahead),
            ("turn_right", &mut commands.turn_right),
            ("turn_gun_right", &mut commands.turn_gun_right),
            ("turn_radar_right", &mut commands.turn_radar_right),
            ("fire", &mut commands.fire),
            ("max_velocity", &mut commands.max_velocity),
            ("max_turn_rate", &mut commands.max_turn_rate),
        ] {
            if number.take_if(|number| number.is_nan()).is_some() {
                events.warn(seat, format!("gave `{name}` a NaN, so that command was ignored"));
            }
        }
        if commands.basic && self.basic[seat] && !is_one_call(&commands) {
            events.warn(seat, "gave commands that a basic tank cannot, so it is now advanced");
        }
        self.basic[seat] &= commands.basic && is_one_call(&commands);
        Commands { basic: self.basic[seat], ..commands }
    }

    fn mark(&self, events: &mut Events) {
        for blast in self.battle.blasts.iter().filter(|blast| blast.age == 0) {
            match blast.kind {
                BlastKind::Death => events.mark(Some(blast.seat), "destroyed"),
                BlastKind::Hit { damage } if damage >= HEAVY_DAMAGE => {
                    events.mark(Some(blast.seat), "hit hard");
                }
                BlastKind::Hit { .. } | BlastKind::Spark => {}
            }
        }
        if self.battle.is_round_over {
            events.mark(None, "end of a round");
        }
    }
}

/// Whether one blocking call could have given these commands. Stop and resume set four remainders.
fn is_one_call(commands: &Commands) -> bool {
    let Commands { ahead, turn_right, turn_gun_right, turn_radar_right, .. } = commands;
    let set = [ahead, turn_right, turn_gun_right, turn_radar_right].into_iter().flatten().count();
    let calls = if set == 4 { 1 } else { set };
    calls + usize::from(commands.fire.is_some()) + usize::from(commands.scan) <= 1
        && commands.max_velocity.or(commands.max_turn_rate).is_none()
}

fn fields() -> Vec<Field> {
    let usual = Settings::default();
    let size = |key, value: f64, help| Field::integer(key, value as i64, 400..=5000, help);
    vec![
        Field::integer("rounds", usual.rounds.into(), 1..=1000, "Rounds in a match"),
        Field::integer("sentries", usual.sentries.into(), 0..=8, "Border guards that join"),
        size("width", usual.width, "Width of the field"),
        size("height", usual.height, "Height of the field"),
        Field::number("cooling", usual.cooling, 0.01..=3.0, "Heat that a gun loses in a turn"),
        Field::integer(
            "inactivity",
            usual.inactivity.into(),
            0..=1_000_000,
            "Quiet turns before every tank loses energy",
        ),
        Field::integer("border", usual.border as i64, 50..=2000, "Depth of the sentries' border"),
        Field::integer(
            "turn-limit",
            usual.turn_limit.into(),
            1..=1_000_000,
            "A round this long ends with no winner",
        ),
        Field::text(
            STARTS_SETTING,
            starts::RANDOM,
            "X,Y,HEADING or random for each seat, with / between",
        )
        .secret()
        .added_later(),
    ]
}

impl Game for Tanks {
    fn info() -> GameInfo {
        GameInfo {
            name: "tanks",
            title: "Tanks",
            turn_name: "turn",
            rules_version: 1,
            protocol: 1,
            seats: 2..=16,
            roles: &[Driver::NAME],
            settings: fields(),
            decision_seconds: 0.05,
            match_seconds: 120.0,
            late_limit: 30,
            longest_action: 80,
            house_agents: |values| vec!["border-guard"; values.get("sentries")],
            data_agent: Some(DataAgent {
                extension: "rules",
                file_name: "rule.txt",
                agent: "circler",
                parameter: "rules",
            }),
        }
    }

    fn start(table: &Table, mut dice: Random) -> Result<Self, String> {
        let settings = Driver::settings(table.settings);
        let Settings { width, height, border, .. } = settings;
        if 2.0 * placement::margin(&settings) >= width.min(height) {
            return Err(format!(
                "a `border` of {border} leaves no room to start in a field of {width} by {height}"
            ));
        }
        let chosen_starts = ChosenStarts::parse(&table.settings.get::<String>(STARTS_SETTING))?;
        chosen_starts.check(&settings)?;
        let starts = placement::draw(&settings, &chosen_starts, table.seats, &mut dice);
        Ok(Self {
            battle: Battle::new(settings, &starts),
            ended: None,
            last_winner: None,
            dice,
            failed: vec![false; table.seats],
            basic: vec![true; table.seats],
            chosen_starts,
            log: RoundLog::new("round"),
        })
    }

    fn is_over(&self) -> bool {
        self.battle.is_round_over
    }

    fn must_act(&self, seat: usize) -> bool {
        self.battle.tanks[seat].alive && !self.failed[seat]
    }

    fn observe(&self, seat: usize, out: &mut Vec<u8>) {
        wire::write(&self.battle.observation(seat), out);
    }

    fn notice(&self, seat: usize, out: &mut Vec<u8>) {
        let battle = self.shown();
        if battle.deaths.contains(&seat) || battle.is_round_over && battle.tanks[seat].alive {
            wire::write(&battle.observation(seat), out);
        }
    }

    fn step(&mut self, moves: &[Move], events: &mut Events) {
        self.log.begin_turn();
        if let Some(ended) = self.ended.take() {
            self.last_winner = ended.winner();
        }
        let commands = moves.iter().enumerate().map(|(seat, &answer)| {
            self.must_act(seat).then(|| self.commands_of(seat, answer, events))
        });
        let commands: Vec<_> = commands.collect();
        self.battle.step(&commands, &mut self.dice);
        for seat in (0..moves.len()).filter(|&seat| moves[seat] == Move::Late) {
            self.battle.scores[seat].record.skipped_turns += 1;
            let tank = &mut self.battle.tanks[seat];
            let priority = Event::SkippedTurn.priority();
            let place = tank.events.partition_point(|event| event.priority() >= priority);
            tank.events.insert(place, Event::SkippedTurn);
        }
        self.mark(events);

        let Battle { settings, round, is_round_over, .. } = self.battle;
        if is_round_over {
            self.log.end_round(self.battle.placings());
        }
        if is_round_over && round < settings.rounds {
            let starts =
                placement::draw(&settings, &self.chosen_starts, moves.len(), &mut self.dice);
            let next = self.battle.next_round(&starts);
            self.ended = Some(Box::new(std::mem::replace(&mut self.battle, next)));
        }
    }

    fn retire(&mut self, seat: usize) {
        self.failed[seat] = true;
    }

    fn score(&self, seat: usize) -> f64 {
        self.battle.total(seat)
    }

    fn figures(&self, seat: usize) -> SeatFigures {
        SeatFigures { parts: self.battle.parts(seat), rates: self.battle.rates(seat) }
    }

    fn round_log(&self) -> Option<&RoundLog> {
        Some(&self.log)
    }

    fn clock_as_seen(&self, asked: bool) -> Option<String> {
        let battle = if asked { &self.battle } else { self.shown() };
        Some(format!("turn {} of round {}", battle.turn, battle.round))
    }

    fn score_bounds(&self) -> RangeInclusive<f64> {
        let Settings { rounds, turn_limit, .. } = self.battle.settings;
        let for_surviving = 60.0 * self.failed.len() as f64;
        0.0..=f64::from(rounds) * (for_surviving + MOST_POINTS_IN_A_TURN * f64::from(turn_limit))
    }

    fn random_action(&self, _seat: usize, random: &mut Random, out: &mut Vec<u8>) {
        let mut sometimes = |low, high| random.chance(0.15).then(|| random.between(low, high));
        let commands = Commands {
            ahead: sometimes(-300.0, 300.0),
            turn_right: sometimes(-180.0, 180.0),
            turn_gun_right: sometimes(-180.0, 180.0),
            turn_radar_right: sometimes(-360.0, 360.0),
            fire: sometimes(0.0, 4.0),
            max_velocity: sometimes(2.0, 12.0),
            ..Commands::default()
        };
        wire::write(&commands, out);
    }

    fn describe_action(&self, _: usize, action: Move) -> Option<String> {
        let it: Commands = action.action()?;
        let amounts = [
            ("ahead", it.ahead),
            ("turn_right", it.turn_right),
            ("turn_gun_right", it.turn_gun_right),
            ("turn_radar_right", it.turn_radar_right),
            ("fire", it.fire),
            ("max_velocity", it.max_velocity),
            ("max_turn_rate", it.max_turn_rate),
        ];
        let switches = [
            ("scan", it.scan.then_some(true)),
            ("adjust_gun_for_body", it.adjust_gun_for_body),
            ("adjust_radar_for_body", it.adjust_radar_for_body),
            ("adjust_radar_for_gun", it.adjust_radar_for_gun),
            ("basic", it.basic.then_some(true)),
        ];
        let amounts = amounts.map(|(name, amount)| Some(format!("{name} {:.3}", amount?)));
        let switches = switches.map(|(name, on)| Some(format!("{name} {}", on?)));
        let parts: Vec<_> = amounts.into_iter().chain(switches).flatten().collect();
        Some(if parts.is_empty() { "no command".to_owned() } else { parts.join(", ") })
    }

    fn narrate(&self) -> String {
        let battle = self.shown();
        let living = battle.tanks.iter().enumerate().filter(|(_, tank)| tank.alive);
        let living = living.map(|(seat, tank)| {
            let (x, y) = tank.at.into();
            format!("seat {} has {:.1} energy at ({x:.0}, {y:.0})", seat + 1, tank.energy)
        });
        let dead = battle.deaths.iter().map(|seat| format!("seat {} is destroyed", seat + 1));
        let winner = battle.winner().map(|seat| format!("seat {} wins the round", seat + 1));
        let parts: Vec<_> = living.chain(dead).chain(winner).collect();
        format!("Round {}, turn {}: {}.", battle.round, battle.turn, parts.join("; "))
    }
}
