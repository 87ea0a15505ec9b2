//! A match of several rounds, as the referee sees it.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::lineup::Lineup;
use super::mail::Mail;
use super::protocol::team::{Colors, DROID, Message, SENTRY, TANK_PARAMETER, TeamCommands};
use super::protocol::{Commands, Driver, Event, Settings};
use super::views::View;
use super::{Battle, BlastKind, ChosenStarts, STARTS_SETTING, Score, answers, placement, starts};
use crate::card::{RoundLog, SeatFigures};
use crate::{
    DataAgent, Events, Field, Game, GameInfo, Move, Occupant, Random, Rewrite, Role, Table, wire,
};

/// More than a tank can score by damage in an average turn.
const MOST_POINTS_IN_A_TURN: f64 = 25.0;
/// A hit this hard gets a mark on the timeline.
const HEAVY_DAMAGE: f64 = 10.0;
const LARGEST_TEAM: usize = 10;
/// How much of a replay all the seats' messages may take, in equal shares.
const RECORDED_MESSAGE_BYTES: usize = 32 << 20;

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
    lineup: Arc<Lineup>,
    mail: Mail,
    /// By seat, the length of all its answers that held messages.
    message_bytes: Vec<usize>,
    colors: Vec<Colors>,
    has_heard_version_2: bool,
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

    /// How a seat has painted its tank.
    pub fn colors(&self, seat: usize) -> Colors {
        self.colors[seat]
    }

    fn view_of<'a>(&'a self, battle: &'a Battle) -> View<'a> {
        View { battle, lineup: &self.lineup, mail: &self.mail }
    }

    /// What a living seat's answer comes to. Whatever is wrong with it is dropped, with a warning.
    fn commands_of(&mut self, seat: usize, answer: Move, events: &mut Events) -> Commands {
        let no_commands = Commands { basic: self.basic[seat], ..Commands::default() };
        let Move::Answer(bytes) = answer else { return no_commands };
        let Some((all, version_1_bytes)) = answers::read(bytes) else {
            events.warn(seat, "answered with something other than commands, so gave none");
            if bytes.len() > answers::LONGEST_IN_VERSION_1 {
                events.abridge(seat, Vec::new());
            }
            return no_commands;
        };
        let mut commands = all.tank;
        answers::drop_nans(&mut commands, seat, events);
        let is_version_2 = version_1_bytes < bytes.len();
        // After a skipped turn, it may repeat the commands that were dropped.
        let is_one_call = answers::is_one_call(&commands, all.curve)
            || is_version_2 && self.battle.tanks[seat].events.contains(&Event::SkippedTurn);
        if commands.basic && self.basic[seat] && !is_one_call {
            events.warn(seat, "gave commands that a basic tank cannot, so it is now advanced");
        }
        self.basic[seat] &= commands.basic && is_one_call;
        if is_version_2 {
            self.obey_version_2(seat, all, bytes.len(), events);
        }
        Commands { basic: self.basic[seat], ..commands }
    }

    /// `length` is that of the whole answer.
    fn obey_version_2(
        &mut self,
        seat: usize,
        all: TeamCommands,
        length: usize,
        events: &mut Events,
    ) {
        self.has_heard_version_2 = true;
        self.colors[seat] = all.colors.unwrap_or(self.colors[seat]);
        if all.disable {
            self.battle.disable(seat);
        }
        if all.messages.is_empty() {
            return;
        }
        self.mail.post(&self.lineup, seat, &all.messages, events);
        // A message changes a result only through its readers' answers, so a replay can do without.
        let share = RECORDED_MESSAGE_BYTES / self.message_bytes.len();
        let had_room = self.message_bytes[seat] <= share;
        self.message_bytes[seat] = self.message_bytes[seat].saturating_add(length);
        if self.message_bytes[seat] > share {
            events.abridge(seat, wire::encode(&TeamCommands { messages: Vec::new(), ..all }));
            if had_room {
                events.warn(seat, "sent more messages than a replay keeps; the rest still arrived");
            }
        }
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
        Field::flag(Occupant::HIDE_NAMES_SETTING, false, "Tanks are not told their enemies' names")
            .secret()
            .outside_digest(),
    ]
}

impl Game for Tanks {
    fn info() -> GameInfo {
        GameInfo {
            name: "tanks",
            title: "Tanks",
            turn_name: "turn",
            rules_version: 1,
            protocol: 2,
            seats: 2..=16,
            roles: &[Driver::NAME],
            settings: fields(),
            decision_seconds: 0.05,
            match_seconds: 120.0,
            late_limit: 30,
            longest_action: answers::LONGEST,
            house_agents: |values| vec!["border-guard"; values.get("sentries")],
            data_agent: Some(DataAgent {
                extension: "rules",
                file_name: "rule.txt",
                agent: "circler",
                parameter: "rules",
            }),
        }
    }

    fn oldest_protocol() -> u32 {
        Driver::protocol()
    }

    fn largest_team() -> usize {
        LARGEST_TEAM
    }

    fn decisive_parameters() -> &'static [(&'static str, &'static str)] {
        &[(TANK_PARAMETER, DROID), (TANK_PARAMETER, SENTRY)]
    }

    fn start(table: &Table, mut dice: Random) -> Result<Self, String> {
        let settings = Driver::settings(table.settings);
        let Settings { width, height, border, .. } = settings;
        let lineup = Lineup::of(table);
        let sentries = lineup.sentries();
        if 2.0 * placement::margin(&settings, &sentries) >= width.min(height) {
            return Err(format!(
                "a `border` of {border} leaves no room to start in a field of {width} by {height}"
            ));
        }
        let chosen_starts = ChosenStarts::parse(&table.settings.get::<String>(STARTS_SETTING))?;
        chosen_starts.check(&settings)?;
        let starts = placement::draw(&settings, &chosen_starts, &sentries, &mut dice);
        let mut battle = Battle::new(settings, &starts);
        for (seat, member) in lineup.members.iter().enumerate() {
            battle.enlist(seat, member.team, member.droid);
        }
        Ok(Self {
            battle,
            ended: None,
            last_winner: None,
            dice,
            failed: vec![false; table.seats],
            basic: vec![true; table.seats],
            chosen_starts,
            lineup: Arc::new(lineup),
            mail: Mail::default(),
            message_bytes: vec![0; table.seats],
            colors: vec![Colors::default(); table.seats],
            has_heard_version_2: false,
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
        self.view_of(&self.battle).write(seat, out);
    }

    fn notice(&self, seat: usize, out: &mut Vec<u8>) {
        let view = self.view_of(self.shown());
        if view.has_notice_for(seat) {
            view.write(seat, out);
        }
    }

    fn step(&mut self, moves: &[Move], events: &mut Events) {
        self.log.begin_turn();
        self.mail.clear();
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
            self.mail.clear();
        }
        if is_round_over && round < settings.rounds {
            let sentries = self.lineup.sentries();
            let starts = placement::draw(&settings, &self.chosen_starts, &sentries, &mut self.dice);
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
        SeatFigures { parts: self.battle.parts(seat), rates: self.battle.scores[seat].rates() }
    }

    fn team_figures(&self, seats: Range<usize>) -> SeatFigures {
        let score: Score = self.battle.scores[seats].iter().sum();
        SeatFigures { parts: score.parts(), rates: score.rates() }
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

    fn random_action(&self, seat: usize, random: &mut Random, out: &mut Vec<u8>) {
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
        if !self.lineup.members[seat].knows_teams {
            return wire::write(&commands, out);
        }
        let mut all = TeamCommands::from(commands);
        if random.chance(0.1) {
            all.messages.push(Message::to_all([random.below(256) as u8]));
        }
        all.disable = random.chance(0.0005);
        all.colors = random.chance(0.01).then(Colors::default);
        wire::write(&all, out);
    }

    fn describe_action(&self, _: usize, action: Move) -> Option<String> {
        let Move::Answer(bytes) = action else { return None };
        Some(answers::describe(&answers::read(bytes)?.0))
    }

    fn answers_in_digest(&self) -> Option<Rewrite> {
        self.has_heard_version_2.then_some(answers::write_undecorated)
    }

    fn narrate(&self) -> String {
        let battle = self.shown();
        let living = battle.tanks.iter().enumerate().filter(|(_, tank)| tank.alive);
        let living = living.map(|(seat, tank)| {
            let (x, y) = tank.at.into();
            format!("seat {} has {:.1} energy at ({x:.0}, {y:.0})", seat + 1, tank.energy)
        });
        let dead = battle.deaths.iter().map(|seat| format!("seat {} is destroyed", seat + 1));
        let winner = battle.winner().map(|seat| {
            let team = if battle.tanks[seat].leader { "the team of " } else { "" };
            format!("{team}seat {} wins the round", seat + 1)
        });
        let parts: Vec<_> = living.chain(dead).chain(winner).collect();
        format!("Round {}, turn {}: {}.", battle.round, battle.turn, parts.join("; "))
    }
}
