//! Reads a rule file. Line breaks mean nothing: a rule ends after its action.

use std::collections::BTreeSet;

use super::words::{self, Word};
use super::{Action, Condition, Problem, Rule};

const MOST_BYTES: usize = 256 << 10;
const MOST_RULES: usize = 500;
const MOST_CONDITIONS: usize = 32;
const MOST_WARNINGS: usize = 20;
const MOST_COMPARED: usize = 32;
const KEYWORDS: [&str; 8] = ["IF", "FACT", "NOFACT", "AND", "THEN", "CALL", "SET", "UNSET"];

/// The names that an agent knows, in capitals.
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary<'a> {
    /// The facts that the agent sets. Rules may set others of their own.
    pub facts: &'a [&'a str],
    /// What rules may `CALL`.
    pub actions: &'a [&'a str],
}

/// A file with no error in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed {
    /// In the order written.
    pub rules: Vec<Rule>,
    /// One for each fact that nothing ever sets.
    pub warnings: Vec<Problem>,
}

/// Reads rules, or says where the first error is.
pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Parsed, Problem> {
    let whole_file = |message: String| Problem { line: 1, column: 1, message };
    if text.len() > MOST_BYTES {
        return Err(whole_file(format!("a rule file may have at most {} KiB", MOST_BYTES >> 10)));
    }
    let words = words::split(text)?;
    if words.is_empty() {
        let example = "`NAME: IF FACT A THEN CALL ACTION`";
        return Err(whole_file(format!("there are no rules; write one as {example}")));
    }
    let mut parser = Parser { words: &words, at: 0, vocabulary, names: vec![], facts_used: vec![] };
    let mut rules = Vec::new();
    while parser.at < words.len() {
        rules.push(parser.rule()?);
    }
    Ok(Parsed { warnings: parser.warnings(&rules), rules })
}

struct Parser<'a> {
    words: &'a [Word],
    at: usize,
    vocabulary: &'a Vocabulary<'a>,
    names: Vec<&'a Word>,
    facts_used: Vec<&'a Word>,
}

impl<'a> Parser<'a> {
    fn rule(&mut self) -> Result<Rule, Problem> {
        let name = self.rule_name()?;
        self.keyword(&["IF"])?;
        let mut conditions = vec![self.condition()?];
        while self.keyword(&["AND", "THEN"])? == "AND" {
            if conditions.len() == MOST_CONDITIONS {
                let message = format!("a rule may have at most {MOST_CONDITIONS} conditions");
                return Err(self.words[self.at - 1].problem(message));
            }
            conditions.push(self.condition()?);
        }
        let action = self.action()?;
        if matches!(self.text_at(self.at), "." | ";" | ",") {
            self.at += 1;
        }
        Ok(Rule { name, conditions, action })
    }

    fn rule_name(&mut self) -> Result<String, Problem> {
        let word = &self.words[self.at];
        if !self.is_rule_start() {
            return Err(self.no_rule_start(word));
        }
        if let Some(first) = self.names.iter().find(|first| first.text == word.text) {
            let message =
                format!("the rule on line {} is already named `{}`", first.line, word.text);
            return Err(word.problem(format!("{message}; try `{}`", self.free_name(&word.text))));
        }
        if self.names.len() == MOST_RULES {
            return Err(word.problem(format!("a file may have at most {MOST_RULES} rules")));
        }
        self.names.push(word);
        self.at += 2;
        Ok(word.text.clone())
    }

    /// A name that is not in the file, and sorts just after a taken one.
    fn free_name(&self, taken: &str) -> String {
        let mut names = ('A'..='Z').map(|letter| format!("{taken}{letter}"));
        let free = names.find(|name| self.words.iter().all(|word| word.text != *name));
        free.unwrap_or_else(|| format!("{taken}_"))
    }

    fn no_rule_start(&self, word: &Word) -> Problem {
        match &*word.text {
            "IF" => {
                word.problem("a rule begins with a name and a colon, as in `R1: IF`".to_owned())
            }
            "AND" | "CALL" | "SET" | "UNSET" if self.at > 0 => word
                .problem("a rule has exactly one action; give the next a rule of its own".into()),
            name if word.is_name() && self.text_at(self.at + 1) == "IF" => Problem {
                column: word.end,
                ..word.problem(format!("expected `:` after the rule's name `{name}`"))
            },
            _ => word.problem(format!("expected a rule's name and a colon, not {}", quoted(word))),
        }
    }

    fn condition(&mut self) -> Result<Condition, Problem> {
        let holds = self.keyword(&["FACT", "NOFACT"])? == "FACT";
        Ok(Condition { fact: self.fact()?, holds })
    }

    fn action(&mut self) -> Result<Action, Problem> {
        match self.keyword(&["CALL", "SET", "UNSET"])? {
            "SET" => self.fact().map(Action::Set),
            "UNSET" => self.fact().map(Action::Unset),
            _ => {
                let word = self.name("an action")?;
                if self.vocabulary.actions.contains(&&*word.text) {
                    return Ok(Action::Call(word.text.clone()));
                }
                let hint = suggestion(&word.text, self.vocabulary.actions.iter().copied());
                Err(word.problem(format!("unknown action `{}`{hint}", word.text)))
            }
        }
    }

    fn fact(&mut self) -> Result<String, Problem> {
        let word = self.name("a fact")?;
        self.facts_used.push(word);
        Ok(word.text.clone())
    }

    fn name(&mut self, what: &str) -> Result<&'a Word, Problem> {
        let word = self.next_word(what)?;
        if !word.is_name() || KEYWORDS.contains(&&*word.text) {
            return Err(word.problem(format!("expected {what}, not {}", quoted(word))));
        }
        Ok(word)
    }

    fn keyword(&mut self, allowed: &[&'static str]) -> Result<&'static str, Problem> {
        let expected = format!("`{}`", allowed.join("` or `"));
        let word = self.next_word(&expected)?;
        allowed.iter().copied().find(|&keyword| keyword == word.text).ok_or_else(|| {
            let is_bare = |names: &[&str]| names.contains(&&*word.text);
            let hint = match allowed[0] {
                "FACT" if is_bare(self.vocabulary.facts) => meant(&format!("FACT {}", word.text)),
                "CALL" if is_bare(self.vocabulary.actions) => meant(&format!("CALL {}", word.text)),
                "AND" if word.text == "OR" => "; for `OR`, write two rules".to_owned(),
                "AND" if is_bare(&["FACT", "NOFACT"]) => meant(&format!("AND {}", word.text)),
                "AND" if is_bare(&KEYWORDS[5..]) => meant(&format!("THEN {}", word.text)),
                _ if allowed.len() == 1 || !word.is_name() => String::new(),
                _ => suggestion(&word.text, allowed.iter().copied()),
            };
            word.problem(format!("expected {expected}, not {}{hint}", quoted(word)))
        })
    }

    /// The next word of this rule. If the rule stops short, the error is where it stops.
    fn next_word(&mut self, expected: &str) -> Result<&'a Word, Problem> {
        let last = &self.words[self.at - 1];
        match self.words.get(self.at) {
            Some(word) if word.line == last.line || !self.is_rule_start() => {
                self.at += 1;
                Ok(word)
            }
            _ => Err(Problem {
                column: last.end,
                ..last.problem(format!("the rule stops here; expected {expected}"))
            }),
        }
    }

    fn is_rule_start(&self) -> bool {
        self.words[self.at].is_name() && self.text_at(self.at + 1) == ":"
    }

    fn text_at(&self, index: usize) -> &'a str {
        self.words.get(index).map_or("", |word| &word.text)
    }

    fn warnings(&self, rules: &[Rule]) -> Vec<Problem> {
        let set_by_rules = rules.iter().filter_map(|rule| match &rule.action {
            Action::Set(fact) => Some(fact.as_str()),
            Action::Call(_) | Action::Unset(_) => None,
        });
        let known: BTreeSet<&str> = set_by_rules.chain(self.vocabulary.facts.to_vec()).collect();
        let mut reported = BTreeSet::new();
        let never_set = self.facts_used.iter().filter(|word| !known.contains(&*word.text));
        let warnings = never_set.filter(|word| reported.insert(&word.text)).map(|word| {
            let hint = suggestion(&word.text, known.iter().copied());
            word.problem(format!("nothing ever sets the fact `{}`{hint}", word.text))
        });
        warnings.take(MOST_WARNINGS).collect()
    }
}

fn quoted(word: &Word) -> String {
    match word.text.chars().next() {
        Some(c) if !c.is_ascii_graphic() && !word.is_name() => {
            format!("the character U+{:04X}", u32::from(c))
        }
        _ => format!("`{}`", word.text),
    }
}

fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    // The edit distance is slow on long words, so only the likeliest are measured by it.
    let mut near: Vec<_> = known.map(|word| (strsim::jaro_winkler(typed, word), word)).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let likenesses = near.into_iter().take(MOST_COMPARED).map(|(likeness, word)| {
        (likeness + strsim::normalized_damerau_levenshtein(typed, word), word)
    });
    likenesses.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| meant(word)).unwrap_or_default()
}

fn meant(words: &str) -> String {
    format!("; did you mean `{words}`?")
}
