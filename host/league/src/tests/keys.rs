//! A key that cannot mean anything is refused by name.

use super::*;

#[test]
fn each_key_is_taken_by_the_formats_that_have_a_use_for_it() {
    // The letters are those of the formats, in the order of `Format::ALL`.
    for (game, line, formats) in [
        ("dilemma", "self-play = true", "R-----"),
        ("pyramid", "self-play = true", "------"),
        ("dilemma", "best-of = 3", "--SEDG"),
        ("dilemma", "repeat = 3", "RGSEDG"),
        ("dilemma", "both-seats = true", "RGSEDG"),
        ("pyramid", "both-seats = true", "------"),
        ("dilemma", "shuffle = true", "RG----"),
        ("dilemma", "seeding = 'listed'", "--SEDG"),
        ("dilemma", "rounds = 2", "--S---"),
        ("dilemma", "group-size = 3", "-----G"),
        ("dilemma", "advance = 1", "-----G"),
        ("dilemma", "finish = 'knockout'", "-----G"),
        ("dilemma", "role = 'player'", "------"),
        ("pyramid", "role = 'hero'", "--SEDG"),
        ("dilemma", "panel = ['joss']", "-G----"),
        ("pyramid", "panel = ['mummy']", "-GSEDG"),
        ("tanks", "seats = 3", "RG---G"),
        ("dilemma", "tie-breaks = ['stage']", "------"),
        ("dilemma", "tie-breaks = ['points']", "------"),
        ("dilemma", "tie-breaks = ['opponents']", "--S---"),
        ("dilemma", "tie-breaks = ['score']", "--SEDG"),
        ("dilemma", "tie-breaks = ['head-to-head']", "R-S-DG"),
        ("pyramid", "tie-breaks = ['head-to-head']", "------"),
        ("dilemma", "tie-breaks = ['wins', 'wins']", "------"),
    ] {
        let key = line.split(' ').next().unwrap();
        for (format, letter) in Format::ALL.into_iter().zip(formats.chars()) {
            let config = Config { format, ..file(&format!("game = '{game}'; {line}")) };
            match spec_of(config, 8) {
                Ok(_) => assert_ne!(letter, '-', "{format:?} of {game} took {line}"),
                Err(why) => assert!(
                    letter == '-' && why.contains(&format!("`{key}`")),
                    "{format:?}, {line}: {why}"
                ),
            }
        }
    }
}

#[test]
fn keys_that_undo_each_other_and_rules_that_never_apply_are_refused() {
    for (lines, words) in [
        ("format = 'swiss'; best-of = 3; repeat = 2", "`repeat`"),
        ("format = 'swiss'; best-of = 3; both-seats = true", "`both-seats`"),
        ("seats = 4; both-seats = true", "`both-seats`"),
        ("seats = 4; shuffle = true", "`shuffle`"),
        ("marks = [{ points = 0 }]", "`points`"),
        ("marks = [{ points = 1, top = 0 }]", "`top`"),
        ("marks = [{ points = 1, top-share = 0.0 }]", "`top-share`"),
        ("marks = [{ points = 1, top-share = nan }]", "`top-share`"),
        ("marks = [{ points = 1, min-score = inf }]", "`min-score`"),
        ("rank-by = 'share'; marks = [{ points = 1, min-score = 50 }]", "`min-score`"),
        (
            "marks = [{ points = 2, top = 5 }, { points = 1, top = 3 }]",
            "rule 2 of `marks` can never",
        ),
        ("marks = [{ points = 1, min-score = 2 }, { points = 1 }]", "rule 1 of `marks` can never"),
        ("late = 'penalise'; marks = [{ points = 1 }]", "`late-penalty`"),
        ("late = 'penalise'; late-penalty = 1", "needs `marks`"),
        ("late-penalty = 1; marks = [{ points = 1 }]", "`late-penalty`"),
    ] {
        let refusal = spec_of(file(&format!("game = 'tanks'; {lines}")), 8).unwrap_err();
        assert!(refusal.contains(words), "{lines}: {refusal}");
    }
}

#[test]
fn a_preset_fitted_to_any_format_is_accepted() {
    for name in ["dilemma-class", "comprpg-knockout", "pyramid-league"] {
        for format in Format::ALL {
            let mut config = Config { format, best_of: Some(3), ..preset(name) };
            let info = &rules_of(if config.game == "pyramid" { "pyramid" } else { "dilemma" }).info;
            config.fit_to_format(info);
            assert_eq!(validate::check_config(info, &config), Ok(()), "{name} as {format:?}");
        }
    }
}
