use super::*;
use crate::pyramid::protocol::{Cell, HERO_SPEED, HeroView, MUMMY_SPEED};
use crate::{Event, Seed};

const RIGHT: Point = Point::new(1.0, 0.0);

fn try_start(seed: u128, changes: &[(&str, &str)]) -> Result<Pyramid, String> {
    let mut settings = Values::defaults(&Pyramid::info().settings);
    for (key, value) in changes {
        settings.set(key, value);
    }
    Pyramid::start(&Table::new(&settings, 2, 0), Seed(seed).for_rules())
}

/// A game in one straight passage.
fn passage(row: &str, changes: &[(&str, &str)]) -> Pyramid {
    let map = format!("{0}\n#{row}#\n{0}", "#".repeat(row.len() + 2));
    try_start(0, &[changes, &[("layout", &map)]].concat()).unwrap()
}

fn tick(game: &mut Pyramid, hero: Point, mummies: Point) -> Vec<Event> {
    let order = Order { steer: mummies, state: "Test".to_owned(), color: [9; 4] };
    let answers = [wire::encode(&hero), wire::encode(&vec![order; game.raid.mummies.len()])];
    let mut events = Events::default();
    game.step(&[Move::Answer(&answers[0]), Move::Answer(&answers[1])], &mut events);
    events.drain().collect()
}

fn walk_until(game: &mut Pyramid, steer: Point, is_done: impl Fn(&Raid) -> bool) {
    while !is_done(game.shown()) {
        assert!(!game.is_over());
        tick(game, steer, Point::ZERO);
    }
}

fn has_ended(raid: &Raid) -> bool {
    raid.progress.ending.is_some()
}

fn hero_view(game: &Pyramid) -> HeroView {
    let mut seen = Vec::new();
    game.observe(HERO, &mut seen);
    wire::decode(&seen).unwrap()
}

#[test]
fn every_generated_map_can_be_won_and_starts_with_no_mummy_in_range() {
    for seed in 0..120 {
        let layout = ["halls", "maze"][seed as usize % 2];
        let sense = [12.0, LONGEST_SENSE, 0.0][seed as usize % 3];
        let settings = [("layout", layout), ("sense", &sense.to_string()), ("treasure", "true")];
        let mut game =
            try_start(seed, &[&settings[..], &[("damage", "0"), ("seconds", "600")]].concat())
                .unwrap();
        let start = game.raid.clone();
        assert_eq!((start.mummies.len(), start.ankhs.len()), (5, 3));
        assert!(start.mummies.iter().all(|it| it.position.distance_to(start.hero) > sense));
        assert_eq!(
            start.exit,
            if layout == "maze" { Cell::new(23, 12) } else { Cell::new(46, 25) }
        );

        for &goal in start.ankhs.iter().chain([&start.treasure.unwrap(), &start.exit]) {
            let routes = start.map.routes_to(goal);
            while game.raid.hero.cell() != goal && !game.is_over() {
                let steer = routes.steer(game.raid.hero);
                tick(&mut game, steer, Point::ZERO);
            }
        }
        assert_eq!((game.score(HERO), &game.raid.ankhs[..]), (1.0, &[][..]), "seed {seed}");
    }
}

#[test]
fn the_maps_of_a_match_differ_and_do_not_depend_on_the_play() {
    let second_map = |steer| {
        let mut game = try_start(3, &[("games", "2"), ("seconds", "1")]).unwrap();
        let first = game.raid.map.clone();
        walk_until(&mut game, steer, has_ended);
        assert_ne!(game.raid.map, first);
        game.raid.map
    };
    assert_eq!(second_map(RIGHT), second_map(Point::ZERO));
}

#[test]
fn no_steering_beats_full_speed_and_the_hero_is_the_faster() {
    for length in [1.0, 7.0, f64::MAX] {
        let mut game = passage("HM.....E", &[]);
        tick(&mut game, RIGHT * length, RIGHT * length);
        let steps = [game.raid.hero.x - 1.5, game.raid.mummies[0].position.x - 2.5];
        assert!((steps[0] - HERO_SPEED).abs() < 1e-9 && (steps[1] - MUMMY_SPEED).abs() < 1e-9);
        assert!(steps[0] > steps[1]);
    }
}

#[test]
fn steering_that_is_no_number_stands_still_and_warns() {
    let mut game = passage("H.M.E", &[]);
    let events = tick(&mut game, RIGHT * f64::NAN, Point::new(0.0, f64::INFINITY));
    assert!(matches!(events[..], [Event::Warning { seat: 0, .. }, Event::Warning { seat: 1, .. }]));
    assert_eq!([game.raid.hero.x, game.raid.mummies[0].position.x], [1.5, 3.5]);
}

#[test]
fn each_touching_mummy_hurts_in_each_tick_until_the_hero_dies() {
    let mut game = passage("H.MM.E", &[("health", "13")]);
    for mummy in &mut game.raid.mummies {
        mummy.position = game.raid.hero + RIGHT * 0.79;
    }
    for health in [7, 1, 0] {
        tick(&mut game, Point::ZERO, Point::ZERO);
        assert_eq!(game.raid.health, health);
    }
    assert_eq!(game.raid.progress.ending, Some(Ending::Died));
    assert_eq!([game.score(HERO), game.score(GUARDIANS)], [0.0, 1.0]);
}

#[test]
fn an_escape_scores_from_a_half_to_one_by_health() {
    let mut game = passage("H..E", &[]);
    game.raid.health = 50;
    walk_until(&mut game, RIGHT, has_ended);
    assert_eq!([game.score(HERO), game.score(GUARDIANS)], [0.75, 0.25]);
}

#[test]
fn time_runs_out_and_both_seats_are_told() {
    let mut game = passage("H..E", &[("seconds", "2")]);
    walk_until(&mut game, Point::ZERO, has_ended);
    let mut notice = Vec::new();
    game.notice(HERO, &mut notice);
    let progress = wire::decode::<HeroView>(&notice).unwrap().progress;
    assert_eq!((progress.tick, progress.ending), (60, Some(Ending::OutOfTime)));
    assert_eq!(game.score(HERO), 0.0);
    game.notice(GUARDIANS, &mut notice);
    assert!(notice.len() > wire::encode(&game.raid.hero_view()).len());
}

#[test]
fn an_ankh_sets_the_timer_and_holds_the_mummies_still_and_harmless() {
    let mut game = passage("HA.AM....E", &[("ankh-seconds", "2")]);
    walk_until(&mut game, RIGHT, |raid| raid.ankhs.is_empty());
    assert_eq!(game.raid.progress.ankh_ticks, 60, "the second ankh does not add");
    game.raid.hero = game.raid.mummies[0].position;
    for _ in 0..60 {
        tick(&mut game, Point::ZERO, RIGHT);
        assert_eq!((game.raid.mummies[0].position, game.raid.health), (game.raid.hero, 100));
    }
    tick(&mut game, Point::ZERO, RIGHT);
    assert!(game.raid.mummies[0].position != game.raid.hero && game.raid.health == 97);
}

#[test]
fn the_exit_appears_only_once_the_treasure_is_taken() {
    let mut game = passage("H.E..T", &[]);
    assert_eq!(hero_view(&game).exit, None);
    walk_until(&mut game, RIGHT, |raid| raid.treasure.is_none());
    assert_eq!(hero_view(&game).exit, Some(Cell::new(3, 1)));
    walk_until(&mut game, RIGHT * -1.0, has_ended);
    assert_eq!(game.score(HERO), 1.0);
}

#[test]
fn a_mummy_learns_of_the_hero_only_within_range() {
    let game = passage("M#HE..MM", &[("sense", "4")]);
    let senses = game.raid.guardians_view().mummies;
    let hero = Some(game.raid.hero);
    let told: Vec<_> = senses.iter().map(|it| (it.hero, it.sees)).collect();
    assert_eq!(told, [(hero, false), (hero, true), (None, false)]);
}

#[test]
fn in_darkness_nothing_out_of_range_or_behind_a_wall_changes_what_the_hero_is_told() {
    let view = |rows: [&str; 3], darkness| {
        let map = format!("{0}\n{1}\n{0}", "#".repeat(14), rows.join("\n"));
        hero_view(&try_start(0, &[("layout", &map), ("darkness", darkness)]).unwrap())
    };
    let one = ["#H.AM....A.ME#", "#######.######", "#MA.....T....#"];
    let other = ["#H.AM..E.#####", "########.#####", "#.#T.A......M#"];
    assert_ne!(view(one, "0"), view(other, "0"));
    let seen = view(one, "4");
    assert_eq!(seen, view(other, "4"));
    assert_eq!((seen.ankhs, seen.mummies), (vec![Cell::new(3, 1)], vec![Point::new(4.5, 1.5)]));
    assert_eq!((seen.exit, seen.treasure), (None, None));
    assert!(seen.map.is_wall(Cell::new(4, 2)) && !seen.map.is_hidden(Cell::new(5, 1)));
    assert!(seen.map.is_hidden(Cell::new(6, 1)) && seen.map.is_hidden(Cell::new(1, 3)));
}

#[test]
fn a_states_name_is_kept_short_and_printable() {
    let mut game = passage("H.M.E", &[]);
    let order = Order { steer: Point::ZERO, state: "a\n\u{1b}é".repeat(20), color: [9; 4] };
    game.raid.tick(Point::ZERO, &[order], &mut Events::default());
    assert_eq!(game.raid.mummies[0].state, "aé".repeat(8));
}

#[test]
fn a_seat_that_fails_scores_nothing() {
    let mut game = passage("H..E", &[("seconds", "1")]);
    game.retire(GUARDIANS);
    walk_until(&mut game, Point::ZERO, has_ended);
    assert_eq!([game.score(HERO), game.score(GUARDIANS)], [0.0, 0.0]);

    let mut game = passage("H..E", &[]);
    game.retire(HERO);
    assert!(game.is_over());
    assert_eq!([game.score(HERO), game.score(GUARDIANS)], [0.0, 1.0]);
}

#[test]
fn settings_that_do_not_fit_together_are_refused() {
    let error = |changes| try_start(0, changes).unwrap_err();
    assert!(error(&[("games", "10000"), ("seconds", "3600")]).contains("the limit is"));
    assert!(error(&[("layout", "####\n#HE#\n####"), ("treasure", "true")]).contains("no treasure"));
}
