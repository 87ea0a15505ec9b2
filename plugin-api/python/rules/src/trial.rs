//! Whole matches for `agon.testing`, in the referee's order of a turn. The seats are all Python's.

use agon_abi::record::{self, AgentInfo, ParamKind, Start};
use agon_games::comprpg::CompRpg;
use agon_games::dilemma::Dilemma;
use agon_games::dungeon::Dungeon;
use agon_games::pyramid::Pyramid;
use agon_games::tanks::Tanks;
use agon_games::turns::{Players, Reply, Turns};
use agon_games::{Event, Events, Field, Game, GameInfo, Kind, Move, Random, Seed, Table, Values};
use agon_games::{Occupant, wire};
use serde::Deserialize;

/// What a match tells Python. `testing.py` has the same numbers.
#[derive(Clone, Copy)]
pub enum Told {
    /// Why the match cannot be played, as text.
    Refusal,
    /// A seat's [`Start`].
    Start,
    /// An observation, to be answered with an action.
    Question,
    Notice,
    /// An invalid action, as text.
    Warning,
    /// The number of turns, and each seat's score.
    End,
}

/// Python has raised an exception.
pub struct Stopped;

/// Takes a seat and some bytes, and then room for an answer. Returns the answer's length.
type Tell<'a> = &'a dyn Fn(Told, usize, &[u8], &mut [u8]) -> Result<usize, Stopped>;

type Pairs = Vec<(String, String)>;
type StartGame = fn(&Table, Random) -> Result<Box<dyn Game>, String>;

#[derive(Deserialize)]
pub struct Request {
    seed: Seed,
    settings: Pairs,
    /// Each agent, with the parameters that are changed.
    seats: Vec<(AgentInfo, Pairs)>,
    /// By seat, the first seat of its team.
    teams: Vec<Option<usize>>,
}

/// The start of the first seat alone, for an agent that is shown observations by hand.
pub fn lone_start(request: Request) -> Result<Start, String> {
    let (game, ..) = request.game()?;
    let settings = checked("setting", &game.settings, &request.settings)?;
    Ok(Start { recording: true, ..request.start(0, &game, &settings)? })
}

pub fn play(request: &[u8], tell: Tell) {
    let request = wire::decode(request).ok_or("the rules cannot read the match".to_owned());
    let told = match request.and_then(|request: Request| request.sit_down()) {
        Ok((turns, starts, room)) => play_out(turns, &starts, room, tell),
        Err(why) => tell(Told::Refusal, 0, why.as_bytes(), &mut []),
    };
    // Python knows why it stopped.
    let (Ok(_) | Err(Stopped)) = told;
}

fn play_out(mut turns: Turns, starts: &[Start], room: usize, tell: Tell) -> Result<usize, Stopped> {
    for (seat, start) in starts.iter().enumerate() {
        tell(Told::Start, seat, &record::encode(start), &mut [])?;
    }
    let posted = vec![(Told::Notice, Vec::new()); starts.len()];
    let mut seats = PythonSeats { tell, room, posted, turns: 0, warnings: Vec::new() };
    while !turns.game().is_over() {
        turns.play_next(&mut seats)?;
        for (seat, message) in seats.warnings.drain(..) {
            tell(Told::Warning, seat, message.as_bytes(), &mut [])?;
        }
    }
    let scores: Vec<f64> = (0..starts.len()).map(|seat| turns.game().score(seat)).collect();
    tell(Told::End, 0, &wire::encode(&(seats.turns, scores)), &mut [])
}

impl Request {
    /// The number is the size of its largest team.
    fn game(&self) -> Result<(GameInfo, StartGame, usize), String> {
        fn listed<G: Game>() -> (GameInfo, StartGame, usize) {
            (G::info(), |table, dice| Ok(Box::new(G::start(table, dice)?)), G::largest_team())
        }
        let (first, _) = self.seats.first().ok_or("a match needs agents")?;
        match first.game.as_str() {
            "comprpg" => Ok(listed::<CompRpg>()),
            "dilemma" => Ok(listed::<Dilemma>()),
            "dungeon" => Ok(listed::<Dungeon>()),
            "pyramid" => Ok(listed::<Pyramid>()),
            "tanks" => Ok(listed::<Tanks>()),
            other => Err(format!("there is no game `{other}`")),
        }
    }

    /// The match, each seat's start, and the room for an action: enough to show that one is too long.
    fn sit_down(&self) -> Result<(Turns, Vec<Start>, usize), String> {
        let (game, start_game, largest_team) = self.game()?;
        let settings = checked("setting", &game.settings, &self.settings)?;
        let (seats, house_seats) = (self.seats.len(), (game.house_agents)(&settings).len());
        let teams = self.teams.iter().enumerate();
        let places_in_teams: Vec<usize> =
            teams.filter_map(|(seat, leader)| seat.checked_sub((*leader)?)).collect();
        if places_in_teams.iter().any(|&place| place >= largest_team) {
            return Err(format!("a team in {} has at most {largest_team} agents", game.name));
        }
        let sides = seats - places_in_teams.iter().filter(|&&place| place > 0).count();
        if !game.seats.contains(&sides.saturating_sub(house_seats)) {
            let [least, most] = [game.seats.start(), game.seats.end()].map(|end| end + house_seats);
            let range =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            return Err(format!("this match of {} takes {range} agents, not {sides}", game.name));
        }
        let mut starts = Vec::new();
        for (seat, (AgentInfo { name, game: played, role, .. }, _)) in self.seats.iter().enumerate()
        {
            let wanted = game.role_of(seat);
            if (played.as_str(), role.as_str()) != (game.name, wanted) {
                let place = format!("seat {seat} is for the {wanted} in {}", game.name);
                return Err(format!("{place}, and {name} is the {role} in {played}"));
            }
            starts.push(self.start(seat, &game, &settings)?);
        }
        let params: Vec<Values> =
            starts.iter().map(|start| Values(start.params.iter().cloned().collect())).collect();
        let occupants = self.seats.iter().zip(&params).zip(&self.teams);
        let occupants = occupants.map(|(((agent, _), params), &team)| Occupant {
            name: &agent.name,
            protocol: Some(agent.protocol),
            params: Some(params),
            team,
        });
        let occupants = &occupants.collect::<Vec<_>>();
        let table = Table { settings: &settings, seats, house_seats, occupants };
        let rules = start_game(&table, self.seed.for_rules())?;
        Ok((Turns::new(rules, seats, game.longest_action), starts, game.longest_action + 1))
    }

    fn start(&self, seat: usize, game: &GameInfo, settings: &Values) -> Result<Start, String> {
        let (agent, changes) = &self.seats[seat];
        let mut fields = Vec::new();
        for param in &agent.params {
            let kind = match &param.kind {
                ParamKind::Text => Kind::Text,
                ParamKind::Flag => Kind::Flag,
                ParamKind::Integer { min, max } => Kind::Integer(*min..=*max),
                ParamKind::Number { min, max } => Kind::Number(*min..=*max),
                ParamKind::Choice(words) => Kind::Choice(words.clone()),
            };
            fields.push(Field::new(&param.name, &param.default, kind, ""));
        }
        Ok(Start {
            seed: self.seed.for_seat(seat),
            recording: false,
            params: checked("parameter", &fields, changes)?.0.into_iter().collect(),
            settings: game.told_to_agents(settings),
        })
    }
}

fn checked(noun: &str, fields: &[Field], changes: &Pairs) -> Result<Values, String> {
    let mut values = Values::defaults(fields);
    for (key, text) in changes {
        let Some(field) = fields.iter().find(|field| field.key == *key) else {
            let keys: Vec<&str> = fields.iter().map(|field| field.key.as_str()).collect();
            let known = if keys.is_empty() { "none".to_owned() } else { keys.join(", ") };
            return Err(format!("there is no {noun} `{key}`. There are: {known}"));
        };
        values.set(key, field.normalize(text)?);
    }
    Ok(values)
}

/// Each seat decides when its reply is collected, and none is late.
struct PythonSeats<'a> {
    tell: Tell<'a>,
    room: usize,
    posted: Vec<(Told, Vec<u8>)>,
    turns: u32,
    warnings: Vec<(usize, String)>,
}

impl Players for PythonSeats<'_> {
    type Halt = Stopped;

    fn post(&mut self, seat: usize, observation: &[u8], asked: bool) {
        self.posted[seat] = (if asked { Told::Question } else { Told::Notice }, observation.into());
    }

    fn collect(&mut self, seat: usize, _: u32, action: &mut Vec<u8>) -> Result<Reply, Stopped> {
        let (told, observation) = &self.posted[seat];
        action.resize(self.room, 0);
        let length = (self.tell)(*told, seat, observation, action)?;
        action.truncate(length);
        Ok(Reply::InTime)
    }

    fn record(&mut self, turn: u32, _: &[Move], events: &mut Events) {
        self.turns = turn;
        self.warnings.extend(events.drain().filter_map(|event| match event {
            Event::Warning { seat, message } => Some((seat, message)),
            Event::Mark { .. } => None,
        }));
    }
}
