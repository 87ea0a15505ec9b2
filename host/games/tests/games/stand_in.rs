//! Seats that need no process.

use std::cell::RefCell;
use std::rc::Rc;

use agon_games::{Events, Random, Seed};
use agon_referee::{
    Briefing, Cursor, FaultKind, MatchSpec, Recording, Replay, Report, Rules, Seat, SeatSpec, Stop,
    resolve_fields,
};

#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Random valid actions.
    Valid,
    /// Valid actions with a byte changed, cut short or late, now and then.
    Garbled,
    /// Valid, then a crash on this call. Loading is call 0.
    FailsAt(u32),
}

struct StandIn {
    index: usize,
    style: Style,
    /// A second copy of the game, which follows the replay and proposes valid actions.
    shadow: Rc<RefCell<Cursor>>,
    random: Random,
    asked: bool,
    calls: u32,
}

impl StandIn {
    fn count_call(&mut self) -> Result<(), Stop> {
        self.calls += 1;
        match self.style {
            Style::FailsAt(call) if call + 1 == self.calls => {
                Err(Stop::Fault(FaultKind::Crash, "it was told to".to_owned()))
            }
            _ => Ok(()),
        }
    }
}

impl Seat for StandIn {
    fn begin(&mut self, briefing: Briefing, _: &mut Report) -> Result<(), Stop> {
        self.random = Random::from_key(briefing.seed);
        self.count_call()
    }

    fn post(&mut self, _: &[u8], asked: bool) {
        self.asked = asked;
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        self.count_call()?;
        if !self.asked {
            return Ok(());
        }
        let (action, random) = (&mut report.action, &mut self.random);
        self.shadow.borrow().game().random_action(self.index, random, action);
        if matches!(self.style, Style::Garbled) && !action.is_empty() {
            let at = random.below(action.len());
            match random.below(6) {
                0 => action[at] = random.bits() as u8,
                1 => action[at..].fill(0xff),
                2 => action.truncate(at),
                3 => report.late = true,
                _ => {}
            }
        }
        Ok(())
    }
}

/// Plays one seat for each style, and valid ones for the house.
pub fn play(rules: &Rules, seed: u128, settings: &[(&str, &str)], styles: &[Style]) -> Replay {
    play_with(rules, seed, settings, styles, |_| {})
}

/// Like [`play`], with the spec changed first.
pub fn play_with(
    rules: &Rules,
    seed: u128,
    settings: &[(&str, &str)],
    styles: &[Style],
    change: impl Fn(&mut MatchSpec),
) -> Replay {
    let settings = resolve_fields("setting", &rules.fields, settings.iter().copied());
    let settings = settings.expect("the test's settings are valid");
    let house = vec![Style::Valid; (rules.info.house_agents)(&settings).len()];
    let styles = [styles, &house].concat();
    let mut spec = MatchSpec {
        game: rules.info.name.to_owned(),
        rules_version: rules.info.rules_version,
        package: None,
        seed: Seed(seed),
        settings,
        seats: vec![SeatSpec { label: "stand-in".to_owned(), agent: None }; styles.len()],
        teams: Vec::new(),
    };
    change(&mut spec);
    let shadow = Cursor::start(rules, &Replay::new(spec.clone())).expect("the game starts");
    let shadow = Rc::new(RefCell::new(shadow));
    let seats = styles.iter().enumerate().map(|(index, &style)| {
        let (shadow, random) = (shadow.clone(), Seed(0).for_rules());
        Box::new(StandIn { index, style, shadow, random, asked: false, calls: 0 }) as Box<dyn Seat>
    });
    let mut follow = |replay: &Replay| {
        assert!(replay.outcome.turns < 1_000_000, "the match does not end");
        let mut shadow = shadow.borrow_mut();
        while shadow.advance(replay, &mut Events::default()).expect("the tape is sound") {}
    };
    agon_referee::play(rules, spec, seats.collect(), Recording::Actions, &mut follow)
        .expect("no stand-in halts")
}
