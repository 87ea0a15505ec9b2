//! `agon render`.

use agon_referee::Tape;

use super::*;

#[test]
fn a_picture_is_of_the_turn_and_the_size_that_were_asked_for() {
    let home = Home::new();
    let replay = played(&home, SHORT_DILEMMA);
    let said = home.json("render match.agon -o deep/two.PNG --turn 2 --size 450x370 --theme light");
    assert!(said["format"] == "png" && said["last_turn"] == 2 && said["width"] == 450, "{said}");
    let picture = read_png(&std::fs::read(home.path("deep/two.PNG")).unwrap());
    assert!(picture == picture_at(&replay, 2, "450x370", true));
    assert!(pixels_apart(&picture, &picture_at(&replay, 1, "450x370", true), 24) > 500);
    assert_eq!(home.json("render match.agon -o end.png --size 200x200")["last_turn"], 4);
}

#[test]
fn a_long_match_becomes_a_short_film_that_ends_on_its_last_turn() {
    let home = Home::new();
    let replay = played(&home, "dilemma tit-for-tat joss --set games=200");
    let said = home.json("render match.agon -o film.gif --length 1 --size 220x200");
    assert!(said["speed"].as_f64().unwrap() > 1000.0 && said["seconds"] == 1.0, "{said}");
    let (last_frame, length) = play_gif(&std::fs::read(home.path("film.gif")).unwrap());
    assert_eq!(length, 100);
    // The caption of a film gives its speed too.
    let end = picture_at(&replay, replay.outcome.turns, "220x200", false);
    assert!(pixels_apart(&last_frame, &end, 40) < 500);
    assert!(pixels_apart(&last_frame, &picture_at(&replay, 1, "220x200", false), 40) > 2000);
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_the_old_file() {
    let home = Home::new();
    let mut replay = played(&home, SHORT_DILEMMA);
    let old = home.write("old.gif", "old");
    home.write("folder.png/file", "");
    replay.tape = Tape::from_bytes(replay.tape.as_bytes()[..4].to_vec());
    replay_file::save(&home.path("cut.agon"), &replay).unwrap();
    for (line, status, words) in [
        ("match.agon -o old.gif --turn 5", 1, "there is no round 5: the match runs from 0 to 4"),
        ("match.agon -o old.gif --turn 3 --until 2", 1, "before it starts"),
        ("match.agon -o old.gif --length 0", 1, "from 1 to 600 seconds"),
        ("match.agon -o old.gif --seat 3", 1, "there is no seat 3"),
        ("match.agon -o old.gif --size 99999x300", 2, "from 200 to 4096"),
        ("match.agon -o a.png --until 2", 1, "needs a .gif"),
        ("match.agon -o a.jpg", 1, "a.jpg: its name must end in .png"),
        ("match.agon -o folder.png", 1, "it is a folder"),
        ("cut.agon -o old.gif", 1, "cut.agon: its result has 4 turns"),
        ("none.agon -o old.gif", 1, "none.agon: there is no such file"),
    ] {
        home.run(&format!("render {line}")).assert_fails(status, &[words]);
    }
    assert_eq!(std::fs::read(old).unwrap(), b"old");
}

#[cfg(target_os = "linux")]
#[test]
fn an_mp4_is_what_ffmpeg_makes_of_the_frames() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    played(&home, SHORT_DILEMMA);
    let path = format!("PATH={}", home.path("bin").display());
    let render = || {
        let line = "render match.agon -o film.mp4 --turn 4 --length 3 --size 200x200";
        home.start_under(&["env", &path], line.split(' ')).finish()
    };
    let install = |script: &str| {
        let file = home.write("bin/ffmpeg", format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n"));
        std::fs::set_permissions(file, std::fs::Permissions::from_mode(0o755)).unwrap();
    };
    render().assert_fails(1, &["needs ffmpeg", "or make a .gif"]);
    install("echo 'Unknown encoder' >&2; exit 1");
    render().assert_fails(1, &["ffmpeg failed", "Unknown encoder"]);
    assert!(!home.path("film.mp4").exists());
    install("for last; do :; done; wc -c > \"$last\"");
    render().assert_fails(0, &[]);
    let one_second = 30 * 200 * 200 * 3;
    assert_eq!(std::fs::read_to_string(home.path("film.mp4")).unwrap(), format!("{one_second}\n"));
}

#[test]
fn no_scene_tells_how_or_when_the_match_ends() {
    let home = Home::new();
    for line in [
        "dilemma tit-for-tat joss --set games=1",
        "dungeon brawler random",
        "tanks fire walls --set rounds=1 --set turn-limit=60",
        "pyramid explorer mummy --set seconds=2",
        "comprpg tactician guardian --set games=1",
    ] {
        let whole = played(&home, line);
        let turn = whole.outcome.turns - 1;
        let mut under_way = Replay { tape: whole.tape.clone(), ..Replay::new(whole.spec.clone()) };
        under_way.outcome.turns = turn;
        let [known, unknown] =
            [&whole, &under_way].map(|replay| picture_at(replay, turn, "680x380", false));
        assert!(known == unknown, "{line}");
    }
}
