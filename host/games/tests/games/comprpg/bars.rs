//! Measures the bars in the picture's pixels.

use agon_builtin::comprpg::bars::{ELECTRICITY, HEALTH, LONGEST_BAR, TRACK, png};
use agon_games::comprpg::Battle;

use super::example;

/// For one player from the top: each bar's pixels within its starting value, beyond it, and empty.
fn measure(battle: &Battle, player: usize) -> Vec<[usize; 3]> {
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(png(battle))).read_info().expect("a PNG");
    let mut bytes = vec![0; reader.output_buffer_size().expect("it is small")];
    let width = reader.next_frame(&mut bytes).expect("it has pixels").width as usize;
    let rows = bytes.as_chunks::<3>().0.chunks(width).map(|row| {
        let half = row.chunks(width / 2).nth(player).expect("there are two halves");
        let count = |colors: &[[u8; 3]]| half.iter().filter(|it| colors.contains(it)).count();
        [count(&[HEALTH[0], ELECTRICITY[0]]), count(&[HEALTH[1], ELECTRICITY[1]]), count(&[TRACK])]
    });
    // A stray pixel of a letter's edge may have a bar's colour.
    let mut rows: Vec<_> =
        rows.map(|it| if it.iter().sum::<usize>() < 20 { [0; 3] } else { it }).collect();
    rows.dedup();
    rows.retain(|row| *row != [0; 3]);
    rows
}

#[test]
fn lengths_follow_the_stats() {
    // 25 health and 47 electricity are the largest values, at 16 and 8.51 pixels a point.
    assert_eq!(LONGEST_BAR, 400);
    let first = [[192, 0, 48], [320, 0, 0], [320, 0, 0], [352, 0, 0], [240, 0, 0], [349, 0, 26]];
    assert_eq!(measure(&example(), 0), first);
    let second = [[336, 0, 64], [256, 0, 64], [400, 0, 0], [288, 0, 0], [352, 0, 0], [400, 0, 0]];
    assert_eq!(measure(&example(), 1), second);
}

#[test]
fn zero_is_an_empty_track_and_a_surplus_runs_past_it() {
    let mut battle = example();
    for (fighter, health) in battle.sides[0].team.iter_mut().zip([40, 21, 0, 1, 15]) {
        fighter.health = health;
    }
    (battle.sides[0].electricity, battle.sides[1].electricity) = (0, 100);
    let first = [[150, 250, 0], [200, 10, 0], [0, 0, 200], [10, 0, 210], [150, 0, 0], [0, 0, 176]];
    assert_eq!(measure(&battle, 0), first);
    assert_eq!(measure(&battle, 1)[5], [188, 212, 0]);
}
