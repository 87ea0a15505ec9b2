//! A match of CompRPG: several games, each draw played twice with the seats swapped.

use std::ops::RangeInclusive;

use super::card::Tally;
use super::protocol::{Action, INVALID_LISTS_TO_FORFEIT, Observation, Player, Side};
use super::{Battle, Ending, describe_turn, save};
use crate::card::{Placing, RoundLog, SeatFigures};
use crate::{Events, Field, Game, GameInfo, Kind, Move, Random, Role, Table, wire};

/// The setting that holds the text of a saved game.
pub const LOAD_SETTING: &str = "load";

#[derive(Clone, Debug)]
pub struct CompRpg {
    games: u32,
    /// The game that `battle` is, from 1.
    game: u32,
    /// A game that has ended stays here for one turn, so that its end can be seen.
    battle: Battle,
    /// The game after one that has just ended.
    next: Option<Battle>,
    /// The teams as they were drawn, for the return game.
    drawn: Battle,
    /// Draws have dice of their own, so that one seed gives every pair the same teams.
    draws: Random,
    backfires: Random,
    last: Option<Step>,
    tallies: [Tally; 2],
    log: RoundLog,
    games_ended: u32,
    failed: [bool; 2],
}

/// The last turn of the match, as a spectator sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Setup,
    /// The last list of the history. `before` is both sides as it found them.
    List {
        before: Box<[Side; 2]>,
        was_valid: bool,
    },
}

impl CompRpg {
    /// The game of the last turn.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The number of that game, and how many there are.
    pub fn game_of_games(&self) -> (u32, u32) {
        (self.game, self.games)
    }

    pub fn last_step(&self) -> Option<&Step> {
        self.last.as_ref()
    }

    /// Which player a seat is in [`battle`](Self::battle). It also turns a player into a seat.
    pub fn player_of(&self, seat: usize) -> usize {
        player_in(self.game, seat)
    }

    pub fn has_failed(&self, seat: usize) -> bool {
        self.failed[seat]
    }

    /// What a seat is shown for the coming turn.
    pub fn seen_by(&self, seat: usize) -> Observation {
        let (battle, game) = self.coming();
        battle.seen_by(player_in(game, seat), game)
    }

    /// The game of the coming turn, and its number.
    pub fn coming(&self) -> (&Battle, u32) {
        self.next.as_ref().map_or((&self.battle, self.game), |next| (next, self.game + 1))
    }

    fn set_up(&mut self, moves: &[Move], events: &mut Events) {
        for (seat, answer) in moves.iter().enumerate() {
            let player = self.player_of(seat);
            let loadout = match answer.action() {
                Some(Action::Setup(it)) => unless(it.objections(&self.battle.sides[player]), it),
                _ => Err("the answer is not a setup".to_owned()),
            };
            if let Err(why) = &loadout {
                self.battle.sides[player].invalid_lists += 1;
                self.tallies[seat].invalid_lists += 1;
                events.warn(seat, format!("gave an invalid setup, so its first two start: {why}"));
            }
            self.battle.equip(player, loadout.ok());
        }
        self.last = Some(Step::Setup);
    }

    fn take_turn(&mut self, moves: &[Move], events: &mut Events) {
        let player = self.battle.mover();
        let seat = self.player_of(player);
        let orders = match moves[seat].action() {
            Some(Action::Turn(it)) => unless(self.battle.draft(player).problems(&it), it),
            _ => Err("the answer is not a list of orders".to_owned()),
        };
        let before = Box::new(self.battle.sides.clone());
        if let Err(why) = &orders {
            let count = &mut self.battle.sides[player].invalid_lists;
            *count += 1;
            let is_last = *count >= INVALID_LISTS_TO_FORFEIT;
            let result = if is_last { "forfeits the game" } else { "counts as a pass" };
            events.warn(seat, format!("gave an invalid list, which {result}: {why}"));
            events.mark(Some(seat), "invalid list");
            self.tallies[seat].invalid_lists += 1;
        }
        self.battle.play(orders.as_deref().unwrap_or_default(), &mut self.backfires);
        self.tallies[seat].add_list(self.battle.history.last().map_or(&[], Vec::as_slice));
        for (owner, (old, new)) in before.iter().zip(&self.battle.sides).enumerate() {
            if new.active.len() < old.active.len() {
                let owner = player_in(self.game, owner);
                self.tallies[owner].characters_lost += (old.active.len() - new.active.len()) as u32;
                events.mark(Some(owner), "defeat");
            }
        }
        if self.battle.history.last().is_some_and(|deeds| deeds.iter().any(|it| it.backfired)) {
            events.mark(Some(seat), "backfire");
        }
        self.last = Some(Step::List { before, was_valid: orders.is_ok() });
    }

    /// The games that the other's fault has handed to a seat.
    fn walkovers(&self, seat: usize) -> u32 {
        if self.failed[1 - seat] && !self.failed[seat] { self.games - self.games_ended } else { 0 }
    }

    fn end_game(&mut self, ending: Ending) {
        let game = self.game;
        let points = [0, 1].map(|seat| self.tallies[seat].add_game(ending, player_in(game, seat)));
        self.log.end_round(Placing::of_duel(points));
        self.games_ended += 1;
        if self.game < self.games {
            if self.game.is_multiple_of(2) {
                self.drawn = Battle::draw(&mut self.draws);
            }
            self.next = Some(self.drawn.clone());
        }
    }
}

fn player_in(game: u32, seat: usize) -> usize {
    seat ^ usize::from(game.is_multiple_of(2))
}

fn unless<T>(problems: Vec<impl ToString>, value: T) -> Result<T, String> {
    let problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
    if problems.is_empty() { Ok(value) } else { Err(problems.join("; ")) }
}

impl Game for CompRpg {
    fn info() -> GameInfo {
        let load = "A saved game to finish, as the match's only game";
        GameInfo {
            name: "comprpg",
            title: "CompRPG",
            turn_name: "move",
            rules_version: 1,
            protocol: 1,
            seats: 2..=2,
            roles: &[Player::NAME],
            settings: vec![
                Field::integer(
                    "games",
                    2,
                    1..=1000,
                    "Games in a match, two for each draw of teams",
                ),
                Field::new(LOAD_SETTING, "", Kind::File(Vec::new()), load),
            ],
            decision_seconds: 1.0,
            match_seconds: 120.0,
            late_limit: 1,
            // A saved setup may have the money for a thousand items.
            longest_action: 1024,
            house_agents: |_| Vec::new(),
            data_agent: None,
        }
    }

    fn start(table: &Table, mut dice: Random) -> Result<Self, String> {
        let (mut draws, backfires) = (dice.split(), dice.split());
        let saved: String = table.settings.get(LOAD_SETTING);
        let (battle, games) = if saved.is_empty() {
            (Battle::draw(&mut draws), Player::settings(table.settings).games)
        } else {
            (save::read(&saved).map_err(|flaw| flaw.to_string())?.battle, 1)
        };
        if let Some(ending) = battle.ending() {
            let ending = ending.describe(|player| format!("Player {player}"));
            return Err(format!("the saved game is already over. {ending}"));
        }
        Ok(Self {
            games,
            game: 1,
            drawn: battle.clone(),
            battle,
            next: None,
            draws,
            backfires,
            last: None,
            tallies: [Tally::default(); 2],
            log: RoundLog::new("game"),
            games_ended: 0,
            failed: [false; 2],
        })
    }

    fn answer(question: &str, given: &[u8]) -> crate::questions::Answer {
        super::questions::answer(question, given)
    }

    fn is_over(&self) -> bool {
        self.games_ended == self.games || self.failed.contains(&true)
    }

    fn must_act(&self, seat: usize) -> bool {
        let (battle, game) = self.coming();
        battle.is_in_setup() || battle.mover() == player_in(game, seat)
    }

    fn observe(&self, seat: usize, out: &mut Vec<u8>) {
        wire::write(&self.seen_by(seat), out);
    }

    fn notice(&self, seat: usize, out: &mut Vec<u8>) {
        if self.battle.ending().is_some() {
            wire::write(&self.battle.seen_by(self.player_of(seat), self.game), out);
        }
    }

    fn step(&mut self, moves: &[Move], events: &mut Events) {
        self.log.begin_turn();
        if let Some(next) = self.next.take() {
            (self.battle, self.game) = (next, self.game + 1);
        }
        if self.battle.is_in_setup() {
            self.set_up(moves, events);
        } else {
            self.take_turn(moves, events);
        }
        if let Some(ending) = self.battle.ending() {
            events.mark(None, "end of a game");
            self.end_game(ending);
        }
    }

    fn retire(&mut self, seat: usize) {
        self.failed[seat] = true;
    }

    fn score(&self, seat: usize) -> f64 {
        self.tallies[seat].points() + f64::from(self.walkovers(seat))
    }

    fn figures(&self, seat: usize) -> SeatFigures {
        self.tallies[seat].figures(self.walkovers(seat))
    }

    fn round_log(&self) -> Option<&RoundLog> {
        Some(&self.log)
    }

    fn score_bounds(&self) -> RangeInclusive<f64> {
        0.0..=f64::from(self.games)
    }

    fn random_action(&self, seat: usize, random: &mut Random, out: &mut Vec<u8>) {
        wire::write(&self.seen_by(seat).random_action(random), out);
    }

    /// The narration hides what is bought, and what an invalid list held.
    fn describe_action(&self, _: usize, action: Move) -> Option<String> {
        let list = |names: Vec<String>, joint, none: &str| {
            if names.is_empty() { none.to_owned() } else { names.join(joint) }
        };
        Some(match action.action()? {
            Action::Setup(loadout) => {
                let active = loadout.active.iter().map(|starter| starter.name().to_owned());
                let items = loadout.items.iter().map(|item| item.name().to_owned());
                let active = list(active.collect(), " and ", "nobody");
                format!(
                    "Starts with {active}, and buys {}.",
                    list(items.collect(), ", ", "nothing")
                )
            }
            Action::Turn(orders) => {
                list(orders.iter().map(ToString::to_string).collect(), ". ", "Passes") + "."
            }
        })
    }

    fn narrate(&self) -> String {
        let name_of = |player| format!("Seat {}", self.player_of(player) + 1);
        let (game, played) = (self.game, self.battle.history.len());
        let line = match &self.last {
            None if self.battle.is_in_setup() => return "The teams are drawn.".to_owned(),
            None => return format!("The saved game resumes in turn {}.", self.battle.turn()),
            Some(Step::Setup) => {
                let [first, second] = [0, 1].map(|player| {
                    let active = self.battle.sides[player].active.iter().map(|it| it.name());
                    active.collect::<Vec<_>>().join(" and ")
                });
                format!("Game {game}: {first} face {second}.")
            }
            Some(Step::List { was_valid, .. }) => {
                let pass = if *was_valid { "passes" } else { "gives an invalid list" };
                let deeds = describe_turn(&self.battle.history[played - 1]);
                let deeds = deeds.unwrap_or(format!("{} {pass}.", name_of((played - 1) % 2)));
                format!("Game {game}, turn {}: {deeds}", played.div_ceil(2))
            }
        };
        match self.battle.ending() {
            Some(ending) => format!("{line} {}", ending.describe(name_of)),
            None => line,
        }
    }
}
