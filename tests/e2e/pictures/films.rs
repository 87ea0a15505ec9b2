//! The films in a report and in a student's feedback.

use base64::Engine;

use super::*;

/// The page without its one film, and the film's last frame.
fn film_in(home: &Home, page: &str) -> (String, Picture) {
    let page = std::fs::read_to_string(home.path(page)).expect("it was exported");
    let (before, rest) = page.split_once("src=\"data:image/gif;base64,").expect("it has a film");
    let (data, after) = rest.split_once('"').expect("the attribute ends");
    let gif = base64::engine::general_purpose::STANDARD.decode(data).expect("it is base64");
    let words = format!("{before}{after}");
    assert!(!words.contains("src=") && !words.contains("<script"), "{words}");
    (words, play_gif(&gif).0)
}

#[track_caller]
fn assert_ends_like(film: &Picture, home: &Home, replay: &str) {
    let replay = replay_file::open(catalog(), &home.path(replay)).expect("it was exported");
    let end = picture_at(&replay, replay.outcome.turns, "570x380", true);
    let apart = pixels_apart(film, &end, 60);
    assert!(apart < 40, "{apart} pixels differ");
}

#[test]
fn the_report_shows_the_final_and_each_student_their_own_match_by_alias() {
    let home = Home::new();
    let rules =
        std::fs::read(crate::support::repository("plugins/tanks/rules/circler.rules")).unwrap();
    let names = ["Ada Aardvark", "Bob Bobcat", "Cy Cheetah"];
    for (id, name) in (7001..).zip(names) {
        home.write(&format!("class/{name}_{id}_assignsubmission_file/rules.txt"), &rules);
    }
    home.json(
        "tournament tanks --class class --yes --format single-elimination --best-of 1 --seed 1 \
         --name <script> --set rounds=1 --set turn-limit=5",
    );
    home.json("export 1 --to out --feedback --anonymous --replays");
    assert!(!std::fs::read_to_string(home.path("out/report.html")).unwrap().contains("<img"));

    let export = "export 1 --to out --feedback --anonymous --replays";
    let exported = home.start_with_films(export.split(' ')).finish();
    assert!(exported.status == Some(0) && !exported.stderr.contains("film"), "{exported:?}");
    let (report, film) = film_in(&home, "out/report.html");
    assert!(report.contains("<h2>The final</h2>"), "{report}");
    assert!(names.iter().all(|name| !report.contains(name)));
    let matches: serde_json::Value =
        serde_json::from_slice(&std::fs::read(home.path("out/matches.json")).unwrap()).unwrap();
    let last = matches.as_array().unwrap().last().unwrap();
    assert_ends_like(&film, &home, &format!("out/replays/{}.agon", last["match"]));

    let folder = "out/feedback/Ada Aardvark_7001_assignsubmission_file";
    let (page, film) = film_in(&home, &format!("{folder}/feedback.html"));
    assert!(page.contains("Your best match") && page.contains("Feedback for Ada Aardvark"));
    assert!(!page.contains("Bobcat") && !page.contains("Cheetah"), "{page}");
    assert_ends_like(&film, &home, &format!("{folder}/best-match.agon"));
}
