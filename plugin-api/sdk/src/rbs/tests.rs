//! The rule language as people write it, and the order of a pass.

use agon_abi::record::{self, RuleBook, RulePass, kind};
use agon_games::Seed;

use super::*;
use crate::Context;

const KNOWN: Vocabulary = Vocabulary { facts: &["FOUND", "NEAR"], actions: &["SCAN", "SHOT"] };
const CLEAN: &str =
    "R1: IF FACT FOUND AND NOFACT NEAR THEN CALL SHOT\nR2: IF FACT NEAR THEN UNSET FOUND";

fn system(text: &str) -> System {
    System::new(parse(text, &KNOWN).unwrap().rules)
}

fn fired(system: &mut System) -> Vec<String> {
    system.pass(|_, _| {});
    system.fired().map(|rule| rule.name.clone()).collect()
}

#[test]
fn pasted_text_reads_like_clean_text() {
    let each_line = |before: &str, after: &str| {
        CLEAN.lines().map(|line| format!("{before}{line}{after}\n")).collect::<String>()
    };
    for text in [
        format!("\u{feff}{}\r\n\r\n\u{1a}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.to_lowercase(),
        CLEAN.replace(' ', " \u{a0}\t").replace(':', " :"),
        CLEAN.replace(' ', "\n"),
        CLEAN.replace(": ", ":").replace("FOUND", "FO\u{ad}UN\u{200b}D"),
        each_line("• ", " # why"),
        each_line("  -", ";// why"),
        each_line("\u{f0b7}\t", "."),
        each_line("o\t", ""),
        each_line("12) ", "\n\u{c}"),
    ] {
        assert_eq!(parse(&text, &KNOWN), parse(CLEAN, &KNOWN), "{text:?}");
    }
    assert_eq!(parse(CLEAN, &KNOWN).unwrap().rules.len(), 2);
}

#[test]
fn errors_give_the_place_and_the_nearest_word() {
    for (text, place, ending) in [
        ("\r\n• a: if fact near\r\n  then call shoot", (3, 13), "did you mean `SHOT`?"),
        ("A: IF FCAT NEAR THEN CALL SHOT", (1, 7), "did you mean `FACT`?"),
        ("A: IF FACT NEAR THNE CALL SHOT", (1, 17), "did you mean `THEN`?"),
        ("A: IF NEAR THEN CALL SHOT", (1, 7), "did you mean `FACT NEAR`?"),
        ("A: IF FACT NEAR CALL SHOT", (1, 17), "did you mean `THEN CALL`?"),
        ("A: IF FACT THEN CALL SHOT", (1, 12), "expected a fact, not `THEN`"),
        ("A: IF FACT NEAR THEN CALL\nB: IF", (1, 26), "expected an action"),
        ("A IF FACT NEAR THEN CALL SHOT", (1, 2), "after the rule's name `A`"),
        ("A: IF FACT NEAR THEN CALL SHOT AND CALL SCAN", (1, 32), "a rule of its own"),
        ("A: IF FACT NEAR THEN CALL SHOT\na: IF", (2, 1), "already named `A`; try `AA`"),
        ("A: IF FACT \u{1b}[2J", (1, 12), "not the character U+001B"),
        ("# nothing yet", (1, 1), "THEN CALL ACTION`"),
    ] {
        let problem = parse(text, &KNOWN).unwrap_err();
        assert_eq!((problem.line, problem.column), place, "{problem}");
        assert!(problem.message.ends_with(ending), "{problem}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let rules: String = (0..501).map(|n| format!("R{n}: IF FACT NEAR THEN CALL SHOT\n")).collect();
    let conditions = format!("A: IF FACT NEAR {}", "AND FACT NEAR ".repeat(32));
    for text in [rules, conditions, "A".repeat(65), "#".repeat(1 << 20)] {
        assert!(parse(&text, &KNOWN).unwrap_err().message.contains("at most"));
    }
}

#[test]
fn any_jumble_of_words_is_read_or_refused_at_a_place_in_it() {
    let mut pieces: Vec<&str> = CLEAN.split(' ').collect();
    pieces.extend(["\n", ":", "ß", "-", "1.", "#"]);
    let mut random = Seed(3).for_rules();
    for _ in 0..3000 {
        let mut words: Vec<&str> = CLEAN.split(' ').collect();
        let at = random.below(words.len());
        words[at] = random.pick(&pieces).unwrap();
        let text = words[..=at + random.below(words.len() - at)].join(" ");
        if let Err(problem) = parse(&text, &KNOWN) {
            let line = text.split('\n').nth(problem.line - 1).unwrap();
            assert!(problem.column <= line.chars().count() + 1, "{text:?}: {problem}");
        }
    }
}

#[test]
fn a_fact_that_nothing_sets_earns_one_warning() {
    let text = "A: IF FACT FUOND AND FACT MINE THEN UNSET FUOND\nB: IF FACT NEAR THEN SET MINE";
    let warnings = parse(text, &KNOWN).unwrap().warnings;
    let expected = "line 1, column 12: nothing ever sets the fact `FUOND`; did you mean `FOUND`?";
    assert_eq!(warnings.iter().map(Problem::to_string).collect::<Vec<_>>(), [expected]);
}

#[test]
fn a_pass_goes_by_character_code() {
    let names = ["RHIT", "R2", "r1a", "R10", "R1"];
    let text = names.map(|name| format!("{name}: IF NOFACT NEAR THEN CALL SCAN\n")).concat();
    assert_eq!(fired(&mut system(&text)), ["R1", "R10", "R1A", "R2", "RHIT"]);
}

#[test]
fn a_rule_sees_what_earlier_rules_of_its_pass_changed() {
    let mut system = system(
        "A: IF FACT X THEN CALL SCAN  B: IF NOFACT X THEN SET X  C: IF FACT X THEN CALL SHOT",
    );
    assert_eq!(fired(&mut system), ["B", "C"]);
    assert_eq!(fired(&mut system), ["A", "C"]);
}

#[test]
fn facts_and_rules_can_be_listed_added_removed_and_reset() {
    let mut system = system(CLEAN);
    system.facts.set("found", true);
    assert_eq!(system.facts.list().collect::<Vec<_>>(), ["FOUND"]);
    let first = system.remove_rule("r1").unwrap();
    assert!(fired(&mut system).is_empty());
    assert_eq!(system.add_rule(first.clone()), None);
    assert_eq!(system.add_rule(first.clone()), Some(first));
    assert_eq!(fired(&mut system), ["R1"]);
    system.reset();
    assert_eq!((system.rules().len(), system.facts.list().count()), (0, 0));
}

#[test]
fn the_inspector_gets_the_rules_once_and_the_unmet_conditions_in_every_pass() {
    let (mut system, mut context) = (system(CLEAN), Context::new([0; 32], true));
    for _ in 0..2 {
        ["FOUND", "NEAR"].iter().for_each(|fact| system.facts.set(fact, true));
        system.pass(|_, _| {});
        system.show(&mut context);
    }
    let kinds: Vec<u32> = context.shown.iter().map(|(kind, _)| *kind).collect();
    assert_eq!(kinds, [kind::RULE_BOOK, kind::RULE_PASS, kind::RULE_PASS]);
    let book: RuleBook = record::decode(&context.shown[0].1).unwrap();
    assert_eq!(book.facts, ["FOUND", "NEAR"]);
    let expected = RulePass { before: vec![0, 1], after: vec![1], unmet: vec![Some(1), None] };
    assert_eq!(record::decode(&context.shown[2].1), Some(expected));
}
