//! The marking scheme: its rules, how they read, and how a tournament's is changed.

use agon_base::text;

use crate::config::read_toml;
use crate::{Config, Late, MarkRule};

/// The keys of a tournament file that can change once the matches are played.
const KEYS: [&str; 5] = ["marks", "prizes", "first-loser", "late", "late-penalty"];

impl MarkRule {
    /// `field` counts the house, and not the disqualified.
    pub(crate) fn covers_rank(&self, rank: usize, field: usize) -> bool {
        self.top.is_none_or(|top| rank <= top)
            && self.top_share.is_none_or(|share| rank as f64 <= share * field as f64 + 1e-9)
    }

    pub(crate) fn covers_score(&self, score: f64) -> bool {
        self.min_score.is_none_or(|least| score >= least - 1e-9)
    }

    /// "2 marks for a rank in the top 25%".
    pub(crate) fn describe(&self) -> String {
        let mut limits = Vec::new();
        limits.extend(self.top.map(|top| match top {
            1 => "first place".to_owned(),
            _ => format!("a rank in the top {top}"),
        }));
        let percent = |share: f64| (share * 1e4).round() / 100.0;
        limits.extend(self.top_share.map(|share| format!("a rank in the top {}%", percent(share))));
        limits.extend(self.min_score.map(|least| format!("a score of at least {least}")));
        let limits = if limits.is_empty() { "entering".to_owned() } else { limits.join(" and ") };
        format!("{} for {limits}", marks(self.points))
    }

    fn to_toml(self) -> String {
        let mut keys = vec![format!("points = {}", self.points)];
        keys.extend(self.top.map(|top| format!("top = {top}")));
        keys.extend(self.top_share.map(|share| format!("top-share = {share:?}")));
        keys.extend(self.min_score.map(|least| format!("min-score = {least:?}")));
        format!("{{ {} }}", keys.join(", "))
    }
}

/// "1 mark", "3 marks".
pub(crate) fn marks(count: u32) -> String {
    text::count(count.into(), "mark")
}

impl Config {
    /// A sentence for each part of the scheme.
    pub fn scheme_in_words(&self) -> Vec<String> {
        let rules: Vec<_> = self.marks.iter().map(MarkRule::describe).collect();
        let mut sentences = match &rules[..] {
            [] => Vec::new(),
            [only] => vec![format!("{only}.")],
            _ => vec![format!("The best that applies of: {}.", rules.join("; "))],
        };
        if self.first_loser > 0 {
            sentences.push(format!("{} more for the first loser.", marks(self.first_loser)));
        }
        match self.prizes {
            0 => {}
            1 => sentences.push("A prize for the best entrant.".to_owned()),
            prizes => sentences.push(format!("Prizes for the best {prizes} entrants.")),
        }
        match self.late {
            Late::Enter => {}
            Late::Exclude => sentences.push("Late work does not enter.".to_owned()),
            Late::Penalise => {
                sentences.push(format!("Late work loses {}.", marks(self.late_penalty)))
            }
        }
        sentences
    }

    /// The scheme as lines of a tournament file, to be edited.
    pub fn scheme_as_toml(&self) -> String {
        let rules = self.marks.iter().map(|rule| format!("    {},\n", rule.to_toml()));
        let mut lines =
            format!("marks = [\n{}]\nprizes = {}\n", rules.collect::<String>(), self.prizes);
        if self.first_loser > 0 {
            lines += &format!("first-loser = {}\n", self.first_loser);
        }
        if self.late == Late::Penalise {
            lines += &format!("late = \"penalise\"\nlate-penalty = {}\n", self.late_penalty);
        }
        lines
    }

    /// Takes those of the scheme's keys that the text of a tournament file has. It may be a whole
    /// course file, so its other keys are passed over, unless they ask for other ranks.
    pub fn change_scheme(&mut self, contents: &str) -> Result<(), String> {
        let (new, given) = (Self::from_toml(contents)?, read_toml::<toml::Table>(contents)?);
        let has = |key: &str| given.contains_key(key);
        if !KEYS.into_iter().any(has) {
            return Err(format!("it has none of a scheme's keys: {}", KEYS.join(", ")));
        }
        let fixed = [
            ("game", new.game != self.game),
            ("rank-by", new.rank_by != self.rank_by),
            ("tie-breaks", new.tie_breaks != self.tie_breaks),
            ("attempts", new.attempts != self.attempts),
        ];
        if let Some((key, _)) = fixed.into_iter().find(|&(key, differs)| differs && has(key)) {
            return Err(format!("`{key}` is no part of the scheme, and cannot change afterwards"));
        }
        if has("first-loser") && (new.first_loser == 0) != (self.first_loser == 0) {
            return Err("`first-loser` decides which matches are played, so only its amount can \
                        change afterwards"
                .to_owned());
        }
        if has("late") && (new.late == Late::Exclude) != (self.late == Late::Exclude) {
            return Err("`late = \"exclude\"` decides who plays, so it cannot come or go \
                        afterwards; enter or disqualify those students instead"
                .to_owned());
        }
        if has("marks") {
            self.marks = new.marks;
        }
        if has("prizes") {
            self.prizes = new.prizes;
        }
        if has("first-loser") {
            self.first_loser = new.first_loser;
        }
        if has("late") {
            self.late = new.late;
        }
        if has("late-penalty") || self.late != Late::Penalise {
            self.late_penalty = new.late_penalty;
        }
        Ok(())
    }
}
