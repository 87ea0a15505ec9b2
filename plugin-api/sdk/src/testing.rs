//! Test an agent with no host: feed it observations, or play whole matches under the real rules.
//!
//! There is no sandbox and no limit here, and a panic in the agent fails the test. A seed gives the
//! same match as it does in Agon.

use std::any::Any;
use std::convert::Infallible;
use std::fmt::Display;

use agon_abi::export::Instance;
use agon_abi::record::{self, Start, Watch, kind};
use agon_games::turns::{Players, Reply, Turns};
use agon_games::{Event, Events, Field, Game, GameInfo, Move, Occupant, Role, Seed, Table, Values};

use crate::export::{Entry, Seated, game_of};
use crate::{Action, Agent, Context, Observation};

/// A seed and settings, from which to build one agent or play a match.
#[derive(Clone, Default)]
pub struct Trial {
    seed: Seed,
    settings: Values,
    seats: Vec<Entrant>,
}

#[derive(Clone)]
struct Entrant {
    entry: Entry,
    params: Values,
    game: fn() -> GameInfo,
    start: StartGame,
    largest_team: usize,
    /// The first seat of its team.
    team: Option<usize>,
}

type StartGame = fn(&Table, Seed) -> Result<Box<dyn Game>, String>;

/// The end of a match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// One for each seat.
    pub scores: Vec<f64>,
    /// How many turns it took.
    pub turns: u32,
    /// Invalid actions, with the seat that made each.
    pub warnings: Vec<(usize, String)>,
}

impl Trial {
    /// Seed 0 and the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the match's seed.
    pub fn seed(mut self, seed: u128) -> Self {
        self.seed = Seed(seed);
        self
    }

    /// Changes a setting of the game, as `--set` does.
    pub fn set(mut self, key: &str, value: impl Display) -> Self {
        self.settings.set(key, value);
        self
    }

    /// Fills the next seat. House seats, such as sentries, are filled last and like any other.
    pub fn seat<A: Agent>(self) -> Self {
        self.seat_with::<A>(&[])
    }

    /// Fills the next seat, with parameters.
    #[track_caller]
    pub fn seat_with<A: Agent>(mut self, params: &[(&str, &str)]) -> Self {
        self.seats.push(Entrant {
            entry: Entry::of::<A>(),
            params: checked(&A::about().params, params.iter().copied()),
            game: game_of::<A>,
            start: |table, seed| {
                Ok(Box::new(<A::Role as Role>::Game::start(table, seed.for_rules())?))
            },
            largest_team: <A::Role as Role>::Game::largest_team(),
            team: None,
        });
        self
    }

    /// Fills the next seat with a teammate of the last. The first seat of a team is its leader's.
    #[track_caller]
    pub fn teammate<A: Agent>(self) -> Self {
        self.teammate_with::<A>(&[])
    }

    /// Fills the next seat with a teammate of the last, with parameters.
    #[track_caller]
    pub fn teammate_with<A: Agent>(mut self, params: &[(&str, &str)]) -> Self {
        let last = self.seats.len().checked_sub(1).expect("a team starts with `seat`");
        let (leader, most) =
            (*self.seats[last].team.get_or_insert(last), self.seats[last].largest_team);
        assert!(last + 1 - leader < most, "a team of this game has at most {most} seats");
        self = self.seat_with::<A>(params);
        self.seats[last + 1].team = Some(leader);
        self
    }

    /// Builds one agent, to be shown observations of your own making.
    #[track_caller]
    pub fn agent<A: Agent>(&self) -> Tested<A> {
        self.agent_with(&[])
    }

    /// Builds one agent, with parameters.
    #[track_caller]
    pub fn agent_with<A: Agent>(&self, params: &[(&str, &str)]) -> Tested<A> {
        let params = checked(&A::about().params, params.iter().copied());
        let start = self.start_for(0, &game_of::<A>(), &params);
        let mut context = Context::new(start.seed, true);
        context.kept_log = Some(Vec::new());
        Tested(Seated::new(start, context).expect("the agent refused its setup"))
    }

    /// Plays the seated agents against each other.
    #[track_caller]
    pub fn play(&self) -> Played {
        self.play_watching(|_| {})
    }

    /// Shows the rules' own state after each turn. That state is not a public interface.
    #[doc(hidden)]
    #[track_caller]
    pub fn play_watching(&self, mut after_turn: impl FnMut(&dyn Any)) -> Played {
        let (mut turns, agents) = self.sit_down();
        let mut players = LocalPlayers {
            actions: vec![Vec::new(); agents.len()],
            agents,
            played: Played { scores: Vec::new(), turns: 0, warnings: Vec::new() },
        };
        while !turns.game().is_over() {
            let Ok(()) = turns.play_next(&mut players);
            after_turn(turns.game());
        }
        let scores = (0..self.seats.len()).map(|seat| turns.game().score(seat)).collect();
        Played { scores, ..players.played }
    }

    #[track_caller]
    fn sit_down(&self) -> (Turns, Vec<Box<dyn Instance>>) {
        let first = self.seats.first().expect("a match needs seats");
        let info = (first.game)();
        let settings = checked(&info.settings, self.settings.iter());
        let (seats, house_seats) = (self.seats.len(), (info.house_agents)(&settings).len());
        let is_led =
            |(seat, entrant): &(usize, &Entrant)| entrant.team.is_some_and(|leader| leader < *seat);
        let followers = self.seats.iter().enumerate().filter(is_led).count();
        let filled = seats.saturating_sub(house_seats + followers);
        assert!(info.seats.contains(&filled), "{} takes {:?} seats", info.name, info.seats);

        let declared: Vec<_> = self.seats.iter().map(|entrant| (entrant.entry.info)()).collect();
        let occupants = self.seats.iter().zip(&declared).map(|(entrant, agent)| Occupant {
            name: &agent.name,
            protocol: Some(agent.protocol),
            params: Some(&entrant.params),
            team: entrant.team,
        });
        let occupants = &occupants.collect::<Vec<_>>();
        let agents = self.seats.iter().enumerate().map(|(seat, entrant)| {
            let agent = &declared[seat];
            let wanted = (info.name, info.role_of(seat));
            assert_eq!((&*agent.game, &*agent.role), wanted, "{} is in the wrong seat", agent.name);
            let start = self.start_for(seat, &info, &entrant.params);
            (entrant.entry.create)(start).expect("an agent refused its setup")
        });
        let game =
            (first.start)(&Table { settings: &settings, seats, house_seats, occupants }, self.seed);
        let game = game.expect("the settings do not fit together");
        (Turns::new(game, seats, info.longest_action), agents.collect())
    }

    #[track_caller]
    fn start_for(&self, seat: usize, game: &GameInfo, params: &Values) -> Start {
        Start {
            seed: self.seed.for_seat(seat),
            recording: false,
            params: params.0.clone().into_iter().collect(),
            settings: game.told_to_agents(&checked(&game.settings, self.settings.iter())),
        }
    }
}

/// Agents in this process. Each decides as soon as it is posted to, and none is late or fails.
struct LocalPlayers {
    agents: Vec<Box<dyn Instance>>,
    actions: Vec<Vec<u8>>,
    played: Played,
}

impl Players for LocalPlayers {
    type Halt = Infallible;

    fn post(&mut self, seat: usize, observation: &[u8], asked: bool) {
        let action = &mut self.actions[seat];
        action.clear();
        // With recording off, the action is the only record.
        self.agents[seat].decide(asked, observation, &mut |_, data| data.clone_into(action));
    }

    fn collect(&mut self, seat: usize, _: u32, action: &mut Vec<u8>) -> Result<Reply, Infallible> {
        std::mem::swap(action, &mut self.actions[seat]);
        Ok(Reply::InTime)
    }

    fn record(&mut self, turn: u32, _: &[Move], events: &mut Events) {
        self.played.turns = turn;
        for event in events.drain() {
            if let Event::Warning { seat, message } = event {
                self.played.warnings.push((seat, message));
            }
        }
    }
}

#[track_caller]
fn checked<'a>(fields: &[Field], changes: impl Iterator<Item = (&'a str, &'a str)>) -> Values {
    let mut values = Values::defaults(fields);
    for (key, text) in changes {
        let Some(field) = fields.iter().find(|field| field.key == key) else {
            panic!("there is no setting or parameter `{key}`")
        };
        values.set(key, field.normalize(text).expect("the value is not allowed"));
    }
    values
}

/// One agent under test.
pub struct Tested<A>(Seated<A>);

impl<A: Agent> Tested<A> {
    /// Asks for an action.
    pub fn act(&mut self, seen: &Observation<A>) -> Action<A> {
        self.0.context.shown.clear();
        self.0.agent.act(seen, &mut self.0.context)
    }

    /// Shows an observation that needs no answer.
    pub fn notice(&mut self, seen: &Observation<A>) {
        self.0.context.shown.clear();
        self.0.agent.notice(seen, &mut self.0.context);
    }

    /// The agent itself.
    pub fn agent(&self) -> &A {
        &self.0.agent
    }

    /// Every line logged so far.
    pub fn log(&self) -> &[String] {
        self.0.context.kept_log.as_deref().unwrap_or_default()
    }

    /// The value that the last call watched under this name.
    pub fn watched(&self, name: &str) -> Option<String> {
        let records = self.0.context.shown.iter().rev().filter(|(kind, _)| *kind == kind::WATCH);
        let mut watches = records.filter_map(|(_, data)| record::decode::<Watch>(data));
        watches.find(|watch| watch.name == name).map(|watch| watch.value)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::RangeInclusive;

    use agon_games::Random;
    use agon_games::dilemma::Dilemma;

    use super::*;
    use crate::{About, Setup};

    /// A game of one turn, in which a seat scores the length of the answer that reaches the rules.
    #[derive(Clone)]
    struct Lengths(Vec<f64>);

    impl Game for Lengths {
        fn info() -> GameInfo {
            GameInfo { name: "lengths", longest_action: 4, ..Dilemma::info() }
        }

        fn start(_: &Table, _: Random) -> Result<Self, String> {
            Ok(Self(Vec::new()))
        }

        fn is_over(&self) -> bool {
            !self.0.is_empty()
        }

        fn must_act(&self, _: usize) -> bool {
            true
        }

        fn observe(&self, _: usize, _: &mut Vec<u8>) {}

        fn step(&mut self, moves: &[Move], _: &mut Events) {
            for played in moves {
                let Move::Answer(bytes) = played else { panic!("no answer: {played:?}") };
                self.0.push(bytes.len() as f64);
            }
        }

        fn retire(&mut self, _: usize) {}

        fn score(&self, seat: usize) -> f64 {
            self.0[seat]
        }

        fn score_bounds(&self) -> RangeInclusive<f64> {
            0.0..=4.0
        }

        fn random_action(&self, _: usize, _: &mut Random, _: &mut Vec<u8>) {}

        fn narrate(&self) -> String {
            String::new()
        }
    }

    impl Role for Lengths {
        type Game = Self;
        type Settings = ();
        type Observation = ();
        type Action = Vec<u8>;

        const NAME: &'static str = "player";

        fn settings(_: &Values) {}
    }

    struct Answers<const BYTES: usize>;

    impl<const BYTES: usize> Agent for Answers<BYTES> {
        type Role = Lengths;

        fn about() -> About {
            About::new("answers")
        }

        fn new(_: &Setup<Lengths>, _: &mut Context) -> Self {
            Self
        }

        fn act(&mut self, (): &(), _: &mut Context) -> Vec<u8> {
            // The list's length takes one byte.
            vec![0; BYTES - 1]
        }
    }

    #[test]
    fn an_over_long_action_reaches_the_rules_empty_as_it_does_under_the_referee() {
        let played = Trial::new().seat::<Answers<4>>().seat::<Answers<5>>().play();
        assert_eq!(played.scores, [4.0, 0.0]);
    }
}
