//! Dilemma agents in safe Rust that fail, or do ordinary things that must not count as failing.

use std::collections::HashMap;
use std::hint::black_box;

use agon_sdk::dilemma::{Observation, Play, Player};
use agon_sdk::{About, Agent, Color, Context, Param, Setup};

const DEEDS: &[&str] = &[
    "nothing",
    "panic",
    "panic-in-new",
    "refuse",
    "recurse",
    "hog",
    "spawn",
    "thread",
    "ordinary",
    "hash-map",
    "over-draw",
];

struct Rascal {
    deed: String,
}

impl Agent for Rascal {
    type Role = Player;

    fn about() -> About {
        About::new("rascal")
            .param(Param::choice("deed", DEEDS, "What it does in round 3"))
            .param(Param::text("motto", "", "Logged at the start"))
    }

    fn validate(setup: &Setup<Player>) -> Result<(), String> {
        if setup.param::<String>("deed") == "refuse" { Err("not today".to_owned()) } else { Ok(()) }
    }

    fn new(setup: &Setup<Player>, context: &mut Context) -> Self {
        let deed: String = setup.param("deed");
        assert!(deed != "panic-in-new", "born unlucky");
        context.log(format_args!(
            "{} {:?}",
            setup.param::<String>("motto"),
            setup.settings.payoffs
        ));
        Self { deed }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Play {
        match &*self.deed {
            "hash-map" => return first_of_a_hash_map(),
            _ if seen.round != 3 => {}
            "panic" => _ = black_box(Vec::<u8>::new())[7],
            "recurse" => _ = depth(0),
            "hog" => drop(black_box(vec![1u8; 1 << 30])),
            "spawn" => drop(std::process::Command::new("/bin/true").status()),
            "thread" => drop(std::thread::Builder::new().spawn(|| {})),
            "ordinary" => ordinary_things(),
            "over-draw" => {
                (0..50_000).for_each(|_| context.draw(Color::RED).circle((0.5, 0.5), 0.1))
            }
            _ => {}
        }
        Play::Give
    }
}

fn depth(so_far: u64) -> u64 {
    if black_box(true) { black_box(depth(so_far + 1)) + 1 } else { so_far }
}

fn first_of_a_hash_map() -> Play {
    let plays = HashMap::from([(0, Play::Give), (1, Play::Take)]);
    plays.into_values().next().unwrap_or(Play::Give)
}

fn ordinary_things() {
    let started = std::time::Instant::now();
    std::thread::sleep(std::time::Duration::from_millis(1));
    let big = black_box(vec![1u8; 96 << 20]);
    let caught = std::panic::catch_unwind(|| panic!("caught")).is_err();
    eprintln!("to stderr");
    print!(
        "{} {caught} {:.3} {}",
        big.len(),
        black_box(1.0f64).sin(),
        started.elapsed().as_nanos() > 0
    );
}

agon_sdk::export!(Rascal);
