//! Reads a history as people keep it: Python, a paste from its prompt, JSON, or one turn to a line.

use agon_games::comprpg::text::{Flaw, Literal, Scanner, Written, holds_turns, quoted, turn_of};

/// The turns in order, player 0's first.
pub type History = Vec<Vec<Written>>;

const PROMPT: &str = ">>>";

pub fn read(text: &str) -> Result<History, Flaw> {
    let values = pasted_values(text)?;
    let turns = match &values[..] {
        [only] => match only.get("history").unwrap_or(only).list("a history")? {
            list if holds_turns(list) => list,
            _ => &values,
        },
        _ => &values,
    };
    turns.iter().map(turn_of).collect()
}

/// Whether a text opens with a list, and either reads as a history or has a history's words.
pub(crate) fn is_meant(text: &str) -> bool {
    let has_list = |mut scanner| skip_lead_in(&mut scanner).is_ok() && scanner.at_bracket();
    let has_words = ["history", "attack", "defend"].iter().any(|word| text.contains(word));
    Scanner::new(text).is_ok_and(has_list) && (has_words || read(text).is_ok())
}

/// The bracketed values of a text, less any prompt or `name =` before them and prompts after.
pub(crate) fn pasted_values(text: &str) -> Result<Vec<Literal>, Flaw> {
    let mut scanner = Scanner::new(text)?;
    skip_lead_in(&mut scanner)?;
    let mut values = Vec::new();
    while scanner.at_bracket() {
        values.push(scanner.literal()?);
        scanner.skip_filler();
        if scanner.eat(",") || scanner.eat(";") {
            scanner.skip_filler();
        }
    }
    if scanner.rest().is_empty() || scanner.eat(PROMPT) {
        return Ok(values);
    }
    Err(no_list(&scanner))
}

fn skip_lead_in(scanner: &mut Scanner) -> Result<(), Flaw> {
    let mut first_command = None;
    loop {
        scanner.skip_filler();
        let is_prompted = scanner.eat(PROMPT);
        scanner.skip_filler();
        let rest = scanner.rest();
        let after_name = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        if after_name.len() < rest.len()
            && let Some(value) = after_name.trim_start().strip_prefix('=')
        {
            scanner.eat(&rest[..rest.len() - value.len()]);
            scanner.skip_filler();
            if scanner.rest().is_empty() {
                return Err(scanner.flaw("the text ends after `=`"));
            }
        }
        if scanner.rest().is_empty() {
            return first_command.map_or(Ok(()), Err);
        } else if scanner.at_bracket() {
            return Ok(());
        } else if !is_prompted {
            return Err(no_list(scanner));
        }
        // An earlier command at the prompt, such as an import.
        first_command.get_or_insert_with(|| no_list(scanner));
        scanner.take_line();
    }
}

fn no_list(scanner: &Scanner) -> Flaw {
    scanner.flaw(format!("expected a list in `[ ]`, not {}", quoted(scanner.rest_of_line())))
}
