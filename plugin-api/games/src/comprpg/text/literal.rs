//! A Python or JSON value that remembers its line.

use super::{Flaw, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Literal {
    pub line: usize,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A string, or a bare word or number. The reader knows which it needs.
    Text(String),
    /// A list or a tuple.
    List(Vec<Literal>),
    Record(Vec<(String, Literal)>),
}

impl Literal {
    pub fn flaw(&self, cause: impl Into<String>) -> Flaw {
        Flaw::new(self.line, cause)
    }

    /// The flaw that `what` should have been `wanted`.
    pub fn mismatch(&self, what: &str, wanted: &str) -> Flaw {
        let found = match &self.value {
            Value::Text(text) => quoted(text),
            Value::List(_) => "a list".to_owned(),
            Value::Record(_) => "a record".to_owned(),
        };
        self.flaw(format!("{what} must be {wanted}, not {found}"))
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    /// A record's value for a key, in any case.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Record(fields) = &self.value else { return None };
        fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    pub fn text(&self, what: &str) -> Result<&str, Flaw> {
        self.as_text().ok_or_else(|| self.mismatch(what, "a name"))
    }

    pub fn list(&self, what: &str) -> Result<&[Self], Flaw> {
        self.as_list().ok_or_else(|| self.mismatch(what, "a list"))
    }

    /// A whole number. `4.0` is one, but `4.000` is not, since it may mean four thousand.
    pub fn whole(&self, what: &str) -> Result<i64, Flaw> {
        let text = self.as_text().unwrap_or_default().replace('\u{2212}', "-");
        let digits = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(&text);
        digits.parse().map_err(|_| self.mismatch(what, "a whole number"))
    }

    pub fn flag(&self, what: &str) -> Result<bool, Flaw> {
        match self.as_text().unwrap_or_default().to_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(self.mismatch(what, "True or False")),
        }
    }
}
