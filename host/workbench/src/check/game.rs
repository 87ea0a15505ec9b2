//! Plays a game at random, to find a crash, an endless game, or play that does not repeat.

use std::sync::Arc;
use std::time::{Duration, Instant};

use agon_base::{Cancel, Error, Result, text};
use agon_engine::{Entrant, Match, Settings};
use agon_games::package::{Prompt, question};
use agon_games::{Random, Seed, wire};
use agon_referee::{
    Briefing, GameLink, Halt, LookAhead, MatchSpec, Recording, Replay, Report, Rules, Seat, Stop,
    play_through,
};

/// For each number of seats, it stops at whichever of these comes first.
const MOST_MATCHES: u128 = 300;
const MOST_TIME: Duration = Duration::from_secs(2);
/// These are also drawn for every seat, and played forward.
const THOROUGH_MATCHES: usize = 3;
const LONGEST_MATCH: Duration = Duration::from_secs(30);
const TURNS_PLAYED_FORWARD: u32 = 12;

#[derive(Clone, Debug)]
pub struct GameTrial {
    pub rules: Arc<Rules>,
    pub matches: u32,
    /// The fewest and the most turns of a match.
    pub turns: Option<[u32; 2]>,
    /// It may have several lines, as a traceback does.
    pub problem: Option<String>,
}

impl GameTrial {
    pub fn run(rules: &Arc<Rules>, cancel: &Cancel) -> Result<Self> {
        let mut trial = Self { rules: rules.clone(), matches: 0, turns: None, problem: None };
        let mut seat_counts = rules.declared_seats().to_vec();
        seat_counts.dedup();
        match seat_counts.into_iter().try_for_each(|seats| trial.with_seats(seats, cancel)) {
            Ok(()) => {}
            Err(Error::Invalid(problem)) => trial.problem = Some(problem),
            Err(failure) => return Err(failure),
        }
        Ok(trial)
    }

    /// "connect-four (a game): 300 random matches of 7 to 42 turns ended, and repeated exactly".
    pub fn summary(&self) -> String {
        let name = self.rules.info.name;
        match (&self.problem, self.turns) {
            (None, Some([fewest, most])) => format!(
                "{name} (a game): {} of {fewest} to {most} turns ended, and repeated exactly",
                text::count(self.matches.into(), "random match")
            ),
            _ => format!("{name} (a game) is not fit to play"),
        }
    }

    fn with_seats(&mut self, seats: usize, cancel: &Cancel) -> Result<()> {
        let rules = self.rules.clone();
        // With two workers and two orders, whatever one match leaves behind shows in another.
        let (mut one, mut other) = (rules.code()?.link(None), rules.code()?.link(None));
        let (started, mut played) = (Instant::now(), Vec::new());
        for seed in (1..=MOST_MATCHES).take_while(|&seed| seed < 3 || started.elapsed() < MOST_TIME)
        {
            let people = vec![Entrant::person(); seats];
            let settings = Settings::new(&rules, [])?.values;
            let spec = Match::unchecked(&rules, settings, Seed(seed), people).spec;
            let replay = play_at_random(&rules, &mut *one, &spec, Care::Plain, cancel)?;
            let turns = replay.outcome.turns;
            let [fewest, most] = self.turns.unwrap_or([turns; 2]);
            (self.turns, self.matches) =
                (Some([fewest.min(turns), most.max(turns)]), self.matches + 1);
            played.push(replay);
        }
        for first in played.iter().rev() {
            let again = play_at_random(&rules, &mut *other, &first.spec, Care::Plain, cancel)?;
            require_same(first, &again, USUAL_CAUSES)?;
        }
        played.sort_by_key(|replay| replay.outcome.turns);
        for first in played.iter().take(THOROUGH_MATCHES) {
            let drawn = play_at_random(&rules, &mut *one, &first.spec, Care::Drawn, cancel)?;
            if drawn.outcome.digest != first.outcome.digest {
                let cause = "It plays otherwise when it is watched. Does `draw` or `describe` change the state?";
                return Err(not_repeated(first, "", cause));
            }
            let again =
                play_at_random(&rules, &mut *other, &first.spec, Care::AlsoPlayedForward, cancel)?;
            require_same(&drawn, &again, USUAL_CAUSES)?;
        }
        Ok(())
    }
}

const USUAL_CAUSES: &str = "Does it read a clock, make a random source of its own, go through a \
    hash set, or keep anything outside its state, such as in a global or a class's own list?";

fn require_same(first: &Replay, again: &Replay, cause: &str) -> Result<()> {
    match first.transcript.first_difference(&again.transcript) {
        Some(turn) => Err(not_repeated(first, &format!(" after turn {turn}"), cause)),
        None => Ok(()),
    }
}

fn not_repeated(first: &Replay, when: &str, cause: &str) -> Error {
    let seed = first.spec.seed;
    Error::Invalid(format!(
        "its play does not repeat: two runs of the seed {seed} differ{when}. {cause}"
    ))
}

/// How much of the game a random match tries.
#[derive(Clone, Copy, PartialEq)]
enum Care {
    Plain,
    Drawn,
    AlsoPlayedForward,
}

fn play_at_random(
    rules: &Rules,
    link: &mut dyn GameLink,
    spec: &MatchSpec,
    care: Care,
    cancel: &Cancel,
) -> Result<Replay> {
    let (code, started) = (rules.code()?, Instant::now());
    let seat = |index: usize| {
        let (seed, settings) =
            (spec.seed.for_seat(index), rules.info.told_to_agents(&spec.settings));
        let plays_forward = index == 0 && care == Care::AlsoPlayedForward;
        let look_ahead = plays_forward.then(|| LookAhead::new(code, spec, None, settings, seed));
        let random = Random::from_key(seed);
        Box::new(RandomSeat { random, look_ahead, prompt: None, started, cancel }) as Box<dyn Seat>
    };
    let recording = if care == Care::Plain { Recording::Actions } else { Recording::Debug };
    let seats = (0..spec.seats.len()).map(seat).collect();
    Ok(play_through(Some(link), rules, spec.clone(), seats, recording, &mut |_| {})?)
}

struct RandomSeat<'a> {
    random: Random,
    look_ahead: Option<LookAhead<'a>>,
    prompt: Option<Prompt>,
    started: Instant,
    cancel: &'a Cancel,
}

impl Seat for RandomSeat<'_> {
    fn begin(&mut self, _: Briefing, _: &mut Report) -> Result<(), Stop> {
        Ok(())
    }

    fn post(&mut self, prompt: &[u8], _: bool) {
        self.prompt = wire::decode(prompt);
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        let Some(Prompt { since, state }) = self.prompt.take() else { return Ok(()) };
        if self.cancel.is_cancelled() {
            return Err(Stop::Halt(Halt::Cancelled));
        }
        if self.started.elapsed() > LONGEST_MATCH {
            return Err(Stop::Halt(Halt::Game(format!(
                "it may be endless: a random match had not ended after {} and {LONGEST_MATCH:?}",
                text::count(state.turn.into(), "turn")
            ))));
        }
        let own = state.movers.iter().find(|mover| mover.seat == state.seat);
        let count = own.map_or(0, |mover| mover.count as usize);
        wire::write(&self.random.below(count), &mut report.action);
        let look_ahead = self.look_ahead.as_mut().filter(|_| state.turn <= TURNS_PLAYED_FORWARD);
        let Some(look_ahead) = look_ahead else { return Ok(()) };
        let first_moves = wire::encode(&(state.id, vec![0_u32; state.movers.len()]));
        let play_out = wire::encode(&state.id);
        look_ahead.begin_turn(since, state);
        look_ahead.catch_up().map_err(Stop::Halt)?;
        for (name, given) in [(question::AFTER, first_moves), (question::PLAY_OUT, play_out)] {
            // It is only the game's failure that is of interest, and not the answer.
            drop(look_ahead.answer(name, &given).map_err(Stop::Halt)?);
        }
        Ok(())
    }
}
