//! A game and a language that the engine has never heard of, plugged in from outside.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use agon_abi::record::{self, AgentInfo, kind};
use agon_base::{Cancel, Error, LoadError, text_file};
use agon_engine::roster::Roster;
use agon_engine::runtime::{Launcher, Player, Runtime};
use agon_engine::{Catalog, Engine, Options, Package, Settings, hash_of, replay_file};
use agon_games::{Events, Game, GameInfo, Move, Random, Seed, Table};
use agon_league::{Config, Format, ResultsTable};
use agon_referee::{OlderProtocol, Recording, Rules};
use agon_sandbox::{Allowance, Failure, Jail, Policy, Reply, Request, Unavailable, Worker};
use agon_tournament::store::Store;
use agon_tournament::{Progress, Tournament};

use crate::support::{BINARY, Home};

/// Each seat bids once. In version 1 the higher bid wins, and is sent as one byte. In version 2
/// the lower one wins, and is sent in decimal.
#[derive(Clone)]
struct Auction<const VERSION: u32> {
    bids: Option<[u8; 2]>,
}

impl<const VERSION: u32> Game for Auction<VERSION> {
    fn info() -> GameInfo {
        GameInfo {
            name: "auction",
            title: "Auction",
            turn_name: "bid",
            rules_version: VERSION,
            protocol: VERSION,
            seats: 2..=2,
            roles: &["bidder"],
            settings: Vec::new(),
            decision_seconds: 1.0,
            match_seconds: 1.0,
            late_limit: 1,
            longest_action: 3,
            house_agents: |_| Vec::new(),
            data_agent: None,
        }
    }

    fn start(_: &Table, _: Random) -> Result<Self, String> {
        Ok(Self { bids: None })
    }

    fn is_over(&self) -> bool {
        self.bids.is_some()
    }

    fn must_act(&self, _: usize) -> bool {
        true
    }

    fn observe(&self, _: usize, out: &mut Vec<u8>) {
        out.push(VERSION as u8);
    }

    fn step(&mut self, moves: &[Move], _: &mut Events) {
        self.bids = Some([0, 1].map(|seat| match moves[seat] {
            Move::Answer([byte]) if VERSION == 1 => *byte,
            Move::Answer(digits) => String::from_utf8_lossy(digits).parse().unwrap_or(u8::MAX),
            Move::Absent | Move::Late => 0,
        }));
    }

    fn retire(&mut self, _: usize) {}

    fn score(&self, seat: usize) -> f64 {
        let [own, other] = [seat, 1 - seat].map(|seat| self.bids.unwrap_or_default()[seat]);
        f64::from(if VERSION == 1 { own > other } else { own < other })
    }

    fn score_bounds(&self) -> RangeInclusive<f64> {
        0.0..=1.0
    }

    fn random_action(&self, _: usize, random: &mut Random, out: &mut Vec<u8>) {
        out.push(b'0' + random.below(10) as u8);
    }

    fn narrate(&self) -> String {
        format!("{:?}", self.bids)
    }
}

fn version_1() -> Rules {
    Rules::of::<Auction<1>>()
}

fn version_2() -> Rules {
    Rules::of::<Auction<2>>().also_serving(OlderProtocol {
        role: "bidder",
        version: 1,
        observation: |_, out| out.push(1),
        action: |bid, out| out.extend(bid.first().unwrap_or(&0).to_string().bytes()),
    })
}

/// A language whose programs, in `.bid` files, are `NAME PROTOCOL BID`.
struct BidFiles {
    version: &'static str,
}

impl Runtime for BidFiles {
    fn name(&self) -> &'static str {
        "bid"
    }

    fn version(&self) -> String {
        self.version.to_owned()
    }

    fn claim(&self, path: &Path) -> Option<OsString> {
        (path.extension()? == "bid").then_some(path.file_name()?.into())
    }

    fn pack(&self, path: &Path, most_bytes: u64) -> Result<Package, LoadError> {
        let program = text_file::read_bytes(path, most_bytes)?;
        Package::new(self.name(), hash_of(&program), &program)
    }

    fn player(&self) -> Player {
        Player::Worker(Arc::new(Interpreter))
    }
}

struct Interpreter;

impl Launcher for Interpreter {
    fn start(
        &self,
        _: &dyn Jail,
        package: &Package,
        _: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        let program = String::from_utf8_lossy(&package.image.to_vec()?).into_owned();
        let [name, protocol, bid] = program.split(' ').collect::<Vec<_>>()[..] else {
            return Err(std::io::Error::other("the interpreter is out of order").into());
        };
        let info = AgentInfo {
            name: name.to_owned(),
            game: "auction".to_owned(),
            role: "bidder".to_owned(),
            protocol: protocol.parse().expect("a protocol"),
            author: String::new(),
            description: String::new(),
            params: Vec::new(),
        };
        let bid = bid.parse().expect("a bid");
        Ok(Box::new(Bidder { info, bid, action: Vec::new(), shown: Vec::new() }))
    }
}

struct Bidder {
    info: AgentInfo,
    bid: u8,
    action: Vec<u8>,
    shown: Vec<u8>,
}

impl Worker for Bidder {
    fn post(&mut self, request: Request) {
        match request {
            Request::Describe => {
                record::append(&mut self.shown, kind::AGENT, &record::encode(&self.info));
            }
            Request::Decide { observation, .. } => {
                assert_eq!(observation, [self.info.protocol as u8], "it hears its own protocol");
                let is_binary = self.info.protocol == 1;
                self.action = if is_binary { vec![self.bid] } else { self.bid.to_string().into() };
            }
            _ => {}
        }
    }

    fn wait(&mut self, _: &Allowance, _: &Cancel, reply: Reply) -> Result<(), Failure> {
        reply.action.append(&mut self.action);
        reply.shown.append(&mut self.shown);
        Ok(())
    }

    fn measured_time(&self) -> Duration {
        Duration::ZERO
    }

    fn claimed_time(&self) -> Duration {
        Duration::ZERO
    }

    fn reset_budget(&mut self) {}
}

/// Agon as a release with these rules and this version of the language would be.
fn release(home: &Home, rules: impl IntoIterator<Item = Rules>, version: &'static str) -> Engine {
    let mut options = Options::new(home.path(""), &Catalog::new(rules), &[]);
    options.program = BINARY.into();
    options.runtimes.add(BidFiles { version });
    Engine::new(options)
}

fn home_with_four_bidders() -> Home {
    let home = Home::new();
    for (name, bid) in [("one", 1), ("two", 2), ("ten", 10), ("fifty", 50)] {
        home.write(&format!("plugins/{name}.bid"), format!("{name} 1 {bid}"));
    }
    home
}

fn create_knockout(engine: &Engine) -> agon_base::Result<i64> {
    let config =
        Config { format: Format::SingleElimination, seed: Some(Seed(1)), ..Config::new("auction") };
    let tournament = Tournament::new(engine.catalog(), &Roster::scan(engine)?, &config)?;
    Store::of(engine)?.create(&tournament)
}

fn resume(engine: &Engine, id: i64) -> agon_base::Result<Arc<ResultsTable>> {
    let mut store = Store::of(engine)?;
    let tournament = store.tournament(engine, id)?;
    agon_tournament::run(
        engine,
        &mut store,
        id,
        &tournament,
        &Cancel::never(),
        &mut |_: Progress| {},
    )
}

#[test]
fn a_tournament_resumes_under_the_rules_that_it_began_with() {
    let home = home_with_four_bidders();
    let first = release(&home, [version_1()], "1.0");
    let id = create_knockout(&first).unwrap();
    let unbroken = resume(&first, id).unwrap();
    assert_eq!(unbroken.summary().leaders, ["fifty"]);
    // As if it had been stopped before the final.
    let database = rusqlite::Connection::open(home.path("agon.db")).unwrap();
    for table in ["matches", "match_checksums"] {
        assert_eq!(database.execute(&format!("DELETE FROM {table} WHERE number = 3"), []), Ok(1));
    }

    let second = release(&home, [version_2(), version_1()], "1.0");
    assert_eq!(
        resume(&second, create_knockout(&second).unwrap()).unwrap().summary().leaders,
        ["one"]
    );
    std::fs::remove_dir_all(home.path("plugins")).unwrap();
    let store = Store::of(&second).unwrap();
    assert!(!store.table(id).unwrap().is_complete());
    let resumed = resume(&second, id).unwrap();
    assert_eq!((resumed.digest(), &resumed.standings), (unbroken.digest(), &unbroken.standings));
    let last = store.replay(id, 3).unwrap();
    assert_eq!(last.spec.rules_version, 1);
    agon_referee::verify(&second.catalog().rules_of(&last.spec).unwrap(), &last).unwrap();
}

#[test]
fn a_tournament_is_never_resumed_under_other_rules_or_another_runtime() {
    let home = home_with_four_bidders();
    let id = create_knockout(&release(&home, [version_1()], "1.0")).unwrap();
    let refusal = |engine: Engine| resume(&engine, id).unwrap_err().to_string();
    let other_rules = refusal(release(&home, [version_2()], "1.0"));
    assert!(other_rules.contains("version 1 of the auction rules"), "{other_rules}");
    let other_runtime = refusal(release(&home, [version_1()], "2.0"));
    assert!(other_runtime.contains("began under bid 1.0, and this is bid 2.0"), "{other_runtime}");
}

#[test]
fn agents_of_both_protocols_meet_and_their_replay_holds_only_the_new_one() {
    let home = home_with_four_bidders();
    home.write("plugins/nine.bid", "nine 2 9");
    let engine = release(&home, [version_1(), version_2()], "1.0");
    let (roster, rules) =
        (Roster::scan(&engine).unwrap(), &engine.catalog().latest("auction").unwrap());
    for (old, old_score) in [("two", 1.0), ("ten", 0.0)] {
        let seats = [old, "nine"].map(|name| roster.entrant("auction", name).unwrap());
        let prepared = roster.prepare(&Settings::new(rules, []).unwrap(), Seed(1), seats.into());
        let replay = prepared.unwrap().play(&engine, Recording::Actions, &Cancel::never()).unwrap();
        assert_eq!((replay.spec.rules_version, replay.outcome.seats[0].score), (2, old_score));
        agon_referee::verify(rules, &replay).unwrap();

        let file = replay_file::encode(&replay).unwrap();
        assert_eq!(replay_file::decode(engine.catalog(), &file).unwrap(), replay);
        let in_first_release = replay_file::decode(&Catalog::new([version_1()]), &file);
        assert!(in_first_release.unwrap_err().contains("newer Agon"));
    }

    let files = Roster::scan(&release(&home, [version_1()], "1.0")).unwrap().files;
    let refused: Vec<_> = files.iter().filter_map(|file| file.problem.as_deref()).collect();
    assert!(
        matches!(refused[..], [why] if why.contains("version 2 of the auction")),
        "{refused:?}"
    );
}

#[test]
fn a_runtime_that_fails_to_start_stops_the_scan_and_rejects_no_file() {
    let home = home_with_four_bidders();
    home.write("plugins/unlucky.bid", "unlucky");
    let failure = Roster::scan(&release(&home, [version_1()], "1.0")).unwrap_err();
    assert!(matches!(&failure, Error::Host(why) if why.contains("out of order")), "{failure}");
}
