//! The mummy under the real referee, on small maps, against a hero that walks a script.

use agon_games::pyramid::Pyramid;
use agon_sdk::Param;
use agon_sdk::pyramid::{Hero, HeroView, MUMMY_SPEED};
use agon_sdk::testing::Trial;

use super::*;

/// Follows each letter of its script (left, right, or anything else to wait) for a second.
struct Walker(Vec<char>);

impl Agent for Walker {
    type Role = Hero;

    fn about() -> About {
        About::new("walker").param(Param::text("script", "", ""))
    }

    fn new(setup: &Setup<Hero>, _: &mut Context) -> Self {
        Self(setup.param::<String>("script").chars().collect())
    }

    fn act(&mut self, seen: &HeroView, _: &mut Context) -> Point {
        match self.0.get(seen.progress.tick as usize / 30) {
            Some('l') => Point::new(-1.0, 0.0),
            Some('r') => Point::new(1.0, 0.0),
            _ => Point::ZERO,
        }
    }
}

/// A mummy after one tick.
#[derive(Clone)]
struct Frame {
    state: String,
    color: Color,
    position: Point,
}

/// Each tick's mummies.
fn film(map: &str, script: &str, settings: &[(&str, u32)]) -> Vec<Vec<Frame>> {
    let trial = Trial::new().set("layout", map).set("damage", 0).set("seconds", script.len() + 1);
    let trial = settings.iter().fold(trial, |trial, (key, value)| trial.set(key, value));
    let mut frames = Vec::new();
    trial.seat_with::<Walker>(&[("script", script)]).seat::<Mummies>().play_watching(|game| {
        let mummies = game.downcast_ref::<Pyramid>().unwrap().shown().mummies.iter();
        let frame = mummies.map(|it| Frame {
            state: it.state.clone(),
            color: Color(it.color),
            position: it.position,
        });
        frames.push(frame.collect());
    });
    frames
}

/// The states that one mummy goes through.
fn story(film: &[Vec<Frame>], mummy: usize) -> String {
    let mut states: Vec<&str> = film.iter().map(|frames| &*frames[mummy].state).collect();
    states.dedup();
    states.join(" ")
}

#[test]
fn it_senses_through_a_wall_and_forgets_out_of_range() {
    let map = "
        ##############
        #EH..........#
        ##############
        ############M#
        ##############";
    assert_eq!(story(&film(map, "rrll", &[("sense", 5)]), 0), "Wander Seek Wander");
}

#[test]
fn it_attacks_on_sight_and_seeks_when_it_loses_sight() {
    // The hero crosses the mouth of the mummy's passage.
    let map = "
        ##########
        #H......E#
        ###.######
        ###.######
        ###.######
        ###.######
        ###M######
        ##########";
    assert_eq!(story(&film(map, "r", &[])[..32], 0), "Seek Attack Seek");
}

#[test]
fn it_attacks_straight_from_wandering_and_gives_up_when_outrun() {
    let map = format!("{0}\n#E{1}H.......M#\n{0}", "#".repeat(112), ".".repeat(100));
    let script = format!("r{}", "l".repeat(25));
    assert_eq!(story(&film(&map, &script, &[("sense", 6)]), 0), "Wander Attack Wander");
}

#[test]
fn each_mummy_cowers_still_and_cyan_and_then_resumes_its_own_state() {
    let map = "
        ########################
        #EH.A........M.#M#####M#
        #..............#.#####.#
        ########################";
    let film = film(map, "r...", &[("ankh-seconds", 2), ("sense", 15)]);
    assert_eq!(story(&film, 0), "Attack Cower Attack");
    assert_eq!(story(&film, 1), "Seek Cower Seek");
    assert_eq!(story(&film, 2), "Wander Cower Wander");

    let cowering: Vec<&Frame> =
        film.iter().map(|it| &it[0]).filter(|it| it.state == "Cower").collect();
    assert_eq!(cowering.len(), 60);
    assert!(
        cowering.iter().all(|it| it.position == cowering[0].position && it.color == Color::CYAN)
    );
    let colors: Vec<Color> = film[0].iter().map(|it| it.color).collect();
    assert_eq!(colors, [Color::RED, Color::YELLOW, Color::WHITE]);
}

#[test]
fn it_resumes_its_earlier_state_even_if_the_hero_has_left_meanwhile() {
    let map = "
        ##################
        #E..........AH..M#
        ##################";
    let film = film(map, "ll.", &[("ankh-seconds", 2), ("sense", 5)]);
    assert_eq!(story(&film, 0), "Attack Cower Attack Wander");
}

/// The mean speed as a share of full speed, and the share of ticks spent standing.
fn pace(film: &[Vec<Frame>], state: &str) -> (f64, f64) {
    assert_eq!(story(film, 0), state);
    let steps: Vec<f64> =
        film.windows(2).map(|it| it[0][0].position.distance_to(it[1][0].position)).collect();
    let stops = steps.iter().filter(|&&step| step == 0.0).count() as f64;
    let ticks = steps.len() as f64;
    (steps.iter().sum::<f64>() / ticks / MUMMY_SPEED, stops / ticks)
}

#[test]
fn seek_is_faster_than_wander_and_stops_less_and_attack_is_fastest() {
    let hall = format!("#{}#\n", ".".repeat(18)).repeat(9);
    let wall = "#".repeat(20);
    let map = format!("{wall}\n#H................E#\n{wall}\n#........M.........#\n{hall}{wall}");
    let wander = pace(&film(&map, "", &[("seconds", 200), ("sense", 1)]), "Wander");
    let seek = pace(&film(&map, "", &[("seconds", 200), ("sense", 40)]), "Seek");
    let passage = format!("{0}\n#EH{1}M#\n{0}", "#".repeat(41), ".".repeat(36));
    let attack = pace(&film(&passage, "", &[("seconds", 10), ("sense", 40)]), "Attack");

    assert!(seek.0 > 2.0 * wander.0 && attack.0 > 1.3 * seek.0, "{wander:?} {seek:?} {attack:?}");
    assert!(wander.1 > 0.3 && seek.1 < wander.1 / 2.0, "{wander:?} {seek:?}");
    assert!(attack.0 > 0.999 && attack.1 == 0.0, "{attack:?}");
}
