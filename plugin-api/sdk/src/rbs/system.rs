//! Working memory, and the pass over the rules.

use std::borrow::Cow;
use std::collections::BTreeMap;

use agon_abi::record::{self, BookRule, RuleBook, RulePass, kind};

use super::{Action, Rule};
use crate::Context;

fn capitals(name: &str) -> Cow<'_, str> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_lowercase());
    if is_plain { name.into() } else { name.to_uppercase().into() }
}

/// Working memory: the facts that hold.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// Every fact ever named, and its place in `held`.
    ids: BTreeMap<String, usize>,
    held: Vec<bool>,
}

impl Facts {
    /// Adds a fact, or removes it.
    pub fn set(&mut self, fact: &str, holds: bool) {
        let id = self.id(fact);
        self.held[id] = holds;
    }

    /// Whether a fact holds.
    pub fn holds(&self, fact: &str) -> bool {
        self.ids.get(&*capitals(fact)).is_some_and(|&id| self.held[id])
    }

    /// The facts that hold, in order of name.
    pub fn list(&self) -> impl Iterator<Item = &str> {
        self.ids.iter().filter(|(_, id)| self.held[**id]).map(|(name, _)| name.as_str())
    }

    /// Removes every fact.
    pub fn clear(&mut self) {
        self.held.fill(false);
    }

    fn id(&mut self, fact: &str) -> usize {
        let name = capitals(fact);
        self.ids.get(&*name).copied().unwrap_or_else(|| {
            self.ids.insert(name.into_owned(), self.held.len());
            self.held.push(false);
            self.held.len() - 1
        })
    }
}

/// Rules and their working memory.
#[derive(Clone, Debug, Default)]
pub struct System {
    /// Working memory.
    pub facts: Facts,
    /// In order of name.
    rules: Vec<Rule>,
    /// What held before the last pass, and each rule's first unmet condition in it.
    before: Vec<bool>,
    unmet: Vec<Option<u32>>,
    /// How many facts the inspector knows of, if it has the present rules.
    facts_shown: Option<usize>,
}

impl System {
    /// A system with these rules and no facts.
    pub fn new(rules: impl IntoIterator<Item = Rule>) -> Self {
        let mut system = Self::default();
        for rule in rules {
            system.add_rule(rule);
        }
        system
    }

    /// The rules, in the order of a pass.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Adds a rule, and returns the one of the same name that it replaces.
    pub fn add_rule(&mut self, mut rule: Rule) -> Option<Rule> {
        rule.name = rule.name.to_uppercase();
        let replaced = self.remove_rule(&rule.name);
        self.rules.insert(self.rules.partition_point(|other| other.name < rule.name), rule);
        replaced
    }

    /// Removes the rule of this name, if there is one.
    pub fn remove_rule(&mut self, name: &str) -> Option<Rule> {
        self.facts_shown = None;
        self.unmet.clear();
        let name = capitals(name);
        let index = self.rules.iter().position(|rule| rule.name == name)?;
        Some(self.rules.remove(index))
    }

    /// Removes every rule and every fact.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// Goes once over the rules. `call` performs an action, and may change facts for later rules.
    pub fn pass(&mut self, mut call: impl FnMut(&str, &mut Facts)) {
        self.before.clone_from(&self.facts.held);
        self.unmet.clear();
        for rule in &self.rules {
            let unmet =
                rule.conditions.iter().position(|it| self.facts.holds(&it.fact) != it.holds);
            self.unmet.push(unmet.map(|index| index as u32));
            match &rule.action {
                _ if unmet.is_some() => {}
                Action::Call(action) => call(action, &mut self.facts),
                Action::Set(fact) => self.facts.set(fact, true),
                Action::Unset(fact) => self.facts.set(fact, false),
            }
        }
    }

    /// The rules that fired in the last pass.
    pub fn fired(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().zip(&self.unmet).filter(|(_, unmet)| unmet.is_none()).map(|it| it.0)
    }

    /// Reports the last pass to the inspector.
    pub fn show(&mut self, context: &mut Context) {
        if context.is_recording() && self.facts_shown != Some(self.facts.held.len()) {
            let book = self.book();
            self.facts_shown = Some(book.facts.len());
            context.show(kind::RULE_BOOK, || record::encode(&book));
        }
        let ids = |held: &[bool]| (0..).zip(held).filter(|it| *it.1).map(|it| it.0).collect();
        context.show(kind::RULE_PASS, || {
            let (before, after) = (ids(&self.before), ids(&self.facts.held));
            record::encode(&RulePass { before, after, unmet: self.unmet.clone() })
        });
    }

    fn book(&mut self) -> RuleBook {
        let rules = self.rules.iter().map(|rule| {
            let conditions = rule.conditions.iter();
            BookRule {
                name: rule.name.clone(),
                conditions: conditions
                    .map(|it| (self.facts.id(&it.fact) as u32, it.holds))
                    .collect(),
                action: rule.action.to_string(),
            }
        });
        let rules = rules.collect();
        let mut facts = vec![String::new(); self.facts.held.len()];
        for (name, &id) in &self.facts.ids {
            facts[id].clone_from(name);
        }
        RuleBook { facts, rules }
    }
}
