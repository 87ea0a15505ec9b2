//! Histories in the forms that people keep them, and lists of actions.

use agon_builtin::comprpg::{Document, validate};
use agon_games::comprpg::text::{MOST_BYTES, MOST_DEPTH};

use super::{CSV, HISTORY, SAVE, example};

fn csv(text: &str) -> Result<String, String> {
    Document::read(text).map(|it| it.stats().csv()).map_err(|flaw| flaw.to_string())
}

fn rows(text: &str) -> Vec<String> {
    csv(text).expect("it is a history").lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn every_form_gives_the_reference_file() {
    let bare = HISTORY.replace("history = ", "");
    let json = bare.replace('(', "[").replace(')', "]").replace('\'', "\"").replace(",\n]", "]");
    let turns: Vec<_> = HISTORY.lines().filter(|line| line.starts_with(' ')).collect();
    let curl = |open, close| {
        let parts = HISTORY.split('\'').enumerate();
        parts
            .map(|(at, it)| if at % 2 == 1 { format!("{open}{it}{close}") } else { it.into() })
            .collect()
    };
    let forms = [
        HISTORY.to_owned(),
        format!("{{\"history\": {json}}}"),
        json,
        HISTORY.replace('\n', " "),
        HISTORY.replace('\n', "\r\n"),
        HISTORY.replace('\n', "\r"),
        HISTORY.replace(' ', "\n"),
        HISTORY.replace(' ', "\u{a0}"),
        format!("\u{feff}{HISTORY}"),
        curl('‘', '’'),
        curl('“', '”'),
        curl('’', '’'),
        HISTORY.replace("')", "',)").replace(", 3,", ", 3.0,"),
        format!("# Bob's game [1]\n{}", HISTORY.replace('\n', " # it's (fine\n")),
        format!(
            ">>> import game\n>>> {}\n>>> stats(history)\n2 attacks",
            HISTORY.replace('\n', "\n... ")
        ),
        format!(">>> history\n{bare}>>>"),
        turns.join("\n"),
        turns.iter().map(|turn| turn.trim_end_matches(',')).collect::<Vec<_>>().join("\n\n"),
    ];
    for form in forms {
        assert_eq!(csv(&form).as_deref(), Ok(CSV), "{form}");
    }
}

#[test]
fn an_empty_history_gives_two_rows_of_zeros() {
    for empty in ["", "\n", "[]", "history = [\n]", ">>> history = []", "# nothing yet"] {
        assert_eq!(rows(empty), ["0,0,0,0,0,0,0,0,0", "1,0,0,0,0,0,0,0,0"], "{empty}");
    }
    assert_eq!(rows("[[]]"), ["0,0,0,0,0,0,0,0,1", "1,0,0,0,0,0,0,0,0"]);
}

#[test]
fn names_and_numbers_are_taken_as_written() {
    let turn = r#"[("Bob's Bot", 'attack', 'Don\'t', 90, 3, 7, ['a', 'b', 'c'])]"#;
    assert_eq!(rows(turn)[0], "0,1,0,0,0,90,0,7,1");
    assert_eq!(rows(SAVE), ["0,1,0,1,0,4,0,3,1", "1,1,1,0,0,3,2,0,1"]);
    assert_eq!(rows(&SAVE.replace("4, 2, 3", "6, 2, 3"))[0], "0,1,0,1,0,6,0,3,1");
}

#[test]
fn a_fault_names_its_line() {
    let faults = [
        ("7, 5", "7", "line 4: the action has 4 parts"),
        ("7, 5", "seven, 5", "line 4: the protection must be a whole number, not `seven`"),
        ("7, 5", "7.5, 5", "line 4: the protection must be a whole number, not `7.5`"),
        ("'swap'", "'jump'", "line 4: an action's kind must be attack, defend, item or swap"),
        ("    [],", "    []", "line 6: the `[` of line 1 needs `,` or `]` before"),
        ("    [],", "    7,", "line 5: a turn must be a list, not `7`"),
        (",\n]", ",", "line 6: the text ends before the `[` of line 1 is closed"),
        (",\n]", "]\nprint(x)", "line 7: expected a list in `[ ]`, not `print(x)`"),
    ];
    for (old, new, expected) in faults {
        let error = csv(&HISTORY.replace(old, new)).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    for end in 1..HISTORY.trim_end().len() {
        assert!(csv(&HISTORY[..end]).is_err(), "{}", &HISTORY[..end]);
    }
    assert!(csv(">>> print('hello')").is_err());
}

#[test]
fn nesting_and_size_past_the_limits_are_refused() {
    let deep = "[".repeat(MOST_BYTES / 2);
    let too_deep = format!("brackets nest past the limit of {MOST_DEPTH}");
    assert_eq!(csv(&deep), Err(format!("line 1: {too_deep}")));
    assert_eq!(csv(&SAVE.replacen("[]", &deep, 1)), Err(format!("line 15: {too_deep}")));
    for text in [HISTORY, SAVE] {
        let long = text.to_owned() + &" ".repeat(MOST_BYTES);
        assert_eq!(csv(&long), Err("line 1: it is over the limit of 1 MiB".to_owned()));
    }
}

#[test]
fn actions_are_a_list_or_bare_tuples() {
    let (swap, battery) =
        ("('Java Judger', 'swap', 'Python Pal')", "('C Charmer', 'item', 'Backup Battery')");
    let count =
        |player, text: &str| validate::problems(&example(), player, text).map(|it| it.len());
    for text in [
        swap,
        "[]",
        &format!("[{swap}]"),
        &format!("{swap}, {battery}"),
        &format!("a = [{swap},\n{battery}]"),
    ] {
        assert_eq!(count(0, text), Ok(0), "{text}");
    }
    assert_eq!(count(1, battery), Ok(2));
    assert!(count(0, " ").is_err());
    assert!(
        count(0, &swap.repeat(validate::MOST_BYTES / 30)).unwrap_err().cause.contains("64 KiB")
    );
}
