use agon_sdk::dungeon::{Action, Observation, State, Stats};
use agon_sdk::testing::Trial;
use agon_sdk::{Agent, Random};

use super::*;

const GAMES: u32 = 1000;

/// The share of games won outright against three of the four styles, drawn at random.
fn win_rate<A: Agent>() -> f64 {
    let mut random = Random::from_key([7; 32]);
    let mut styles = [
        Trial::seat::<Styled<Erratic>>,
        Trial::seat::<Styled<Brawler>>,
        Trial::seat::<Styled<Turtle>>,
        Trial::seat::<Styled<Scholar>>,
    ];
    let wins = (0..GAMES).filter(|_| {
        random.shuffle(&mut styles);
        let trial = Trial::new().seed(random.bits().into()).seat::<A>();
        let played = styles[..3].iter().fold(trial, |trial, seat| seat(trial)).play();
        assert_eq!(played.warnings, []);
        played.scores[0] == 1.0
    });
    wins.count() as f64 / f64::from(GAMES)
}

#[test]
fn the_oracle_wins_half_its_games_and_ten_points_more_than_the_turtle() {
    let (oracle, turtle) = (win_rate::<TunableSearch<Oracle>>(), win_rate::<Styled<Turtle>>());
    println!("oracle {oracle}, turtle {turtle}");
    assert!(oracle >= 0.5 && oracle >= turtle + 0.1, "oracle {oracle}, turtle {turtle}");
}

#[test]
fn the_oracle_outscores_the_turtle_at_one_table_with_the_brawler_and_the_scholar() {
    let table = Trial::new().seed(5).set("games", 500).seat::<TunableSearch<Oracle>>();
    let table = table.seat::<Styled<Turtle>>().seat::<Styled<Brawler>>().seat::<Styled<Scholar>>();
    let scores = table.play().scores;
    assert!(scores[0] > scores[1] + 0.05, "{scores:?}");
}

fn choice<A: Agent<Role = agon_sdk::dungeon::Player>>(round: u32, players: &[Stats]) -> Action {
    let state = State { round, me: 0, players: players.to_vec() };
    Trial::new().agent::<A>().act(&Observation { game: 1, state, recent: Vec::new() })
}

#[test]
fn each_style_plays_to_its_name() {
    let with_health = |health| Stats { health, ..Stats::START };
    let table = [Stats::START, with_health(0), with_health(9), with_health(4)];
    assert_eq!(choice::<Styled<Brawler>>(1, &table), Action::Attack(3));
    assert_eq!(choice::<Styled<Turtle>>(1, &table), Action::Build);
    assert_eq!(choice::<Styled<Scholar>>(1, &table), Action::Attack(0));
    assert_eq!(choice::<Styled<Scholar>>(11, &table), Action::Train);
}

#[test]
fn the_oracle_stakes_no_last_point_of_health_on_an_even_battle() {
    let table = [Stats { health: 1, ..Stats::START }, Stats::START];
    assert!(!matches!(choice::<TunableSearch<Oracle>>(5, &table), Action::Attack(_)));
}
