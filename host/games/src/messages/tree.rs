//! A message of any type, as a tree for people to read.

use agon_base::text;
use serde::Serialize;
use serde_content::{Data, Number, Serializer, Value};

/// A tree whose parts fit in this many characters is also written on one line.
const LONGEST_SUMMARY: usize = 28;
const LONGEST_TEXT: usize = 300;

/// It serializes as the message itself does, with its fields in order.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Message(Value<'static>);

/// One field, or one item of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// A field's name or an item's index.
    pub name: String,
    /// A plain value, the name of an enum's variant, or the length of a list.
    pub value: String,
    pub parts: Vec<Tree>,
}

impl Message {
    pub(super) fn of(message: &impl Serialize) -> Option<Self> {
        Serializer::new().serialize(message).ok().map(Self)
    }

    /// Shows one of a struct's fields as something else.
    pub(super) fn with_field(mut self, name: &str, shown: &impl Serialize) -> Option<Self> {
        let Value::Struct(message) = &mut self.0 else { return None };
        let Data::Struct { fields } = &mut message.data else { return None };
        fields.iter_mut().find(|(field, _)| field == name)?.1 = Self::of(shown)?.0;
        Some(self)
    }

    pub fn tree(&self, name: &str) -> Tree {
        Tree::of(name, &self.0)
    }
}

impl Tree {
    fn of(name: &str, content: &Value) -> Self {
        let leaf = |value: String| Self { name: name.to_owned(), value, parts: Vec::new() };
        let tree = match content {
            Value::Option(Some(inner)) => return Self::of(name, inner),
            Value::Unit | Value::Option(None) => leaf("None".to_owned()),
            Value::Bool(flag) => leaf(flag.to_string()),
            Value::Number(number) => leaf(number_text(*number)),
            Value::Char(letter) => leaf(text::one_line(&letter.to_string(), 1)),
            Value::String(words) => leaf(text::one_line(words, LONGEST_TEXT)),
            Value::Bytes(bytes) => leaf(text::count(bytes.len() as u64, "byte")),
            Value::Seq(items) => {
                Self { parts: numbered(items), ..leaf(format!("[{}]", items.len())) }
            }
            Value::Tuple(items) => Self { parts: numbered(items), ..leaf(String::new()) },
            Value::Map(pairs) => {
                let entry =
                    |(key, value): &(Value, Value)| Self::of(&Self::of("", key).value, value);
                Self { parts: pairs.iter().map(entry).collect(), ..leaf(String::new()) }
            }
            Value::Struct(inner) => Self::of_data(name, &inner.data),
            Value::Enum(inner) => {
                let held = Self::of_data(name, &inner.data);
                Self {
                    value: format!("{} {}", inner.variant, held.value).trim().to_owned(),
                    ..held
                }
            }
        };
        tree.summarised()
    }

    fn of_data(name: &str, data: &Data) -> Self {
        let parts = match data {
            Data::NewType { value } => return Self::of(name, value),
            Data::Unit => Vec::new(),
            Data::Tuple { values } => numbered(values),
            Data::Struct { fields } => {
                fields.iter().map(|(field, value)| Self::of(field, value)).collect()
            }
        };
        Self { name: name.to_owned(), value: String::new(), parts }
    }

    /// A point reads better as `(x 1, y 2)` than as three lines.
    fn summarised(self) -> Self {
        let is_list = self.value.starts_with('[');
        if self.parts.is_empty() || self.parts.iter().any(|part| !part.parts.is_empty()) {
            return if self.value == "[0]" {
                Self { value: "[]".to_owned(), ..self }
            } else {
                self
            };
        }
        let words = self.parts.iter().take(LONGEST_SUMMARY).map(|part| {
            let is_index = part.name.starts_with(|letter: char| letter.is_ascii_digit());
            if is_index { part.value.clone() } else { format!("{} {}", part.name, part.value) }
        });
        let words = words.collect::<Vec<_>>().join(", ");
        let value =
            if is_list { format!("[{words}]") } else { format!("{} ({words})", self.value) };
        if value.chars().count() > LONGEST_SUMMARY {
            return self;
        }
        Self { name: self.name, value: value.trim().to_owned(), parts: Vec::new() }
    }

    /// One line for the tree and for each of its parts, indented by depth.
    pub fn to_text(&self) -> String {
        let mut text = format!("{}: {}", self.name, self.value).trim_end().to_owned() + "\n";
        for part in &self.parts {
            for line in part.to_text().lines() {
                text += &format!("  {line}\n");
            }
        }
        text
    }
}

fn numbered(items: &[Value]) -> Vec<Tree> {
    items.iter().enumerate().map(|(index, item)| Tree::of(&index.to_string(), item)).collect()
}

fn number_text(number: Number) -> String {
    match number {
        Number::F32(fraction) => fraction_text(fraction.into()),
        Number::F64(fraction) => fraction_text(fraction),
        whole => serde_json::to_string(&whole).unwrap_or_default(),
    }
}

/// To three places. A tiny number does not pass for 0, since rules tell the two apart.
fn fraction_text(number: f64) -> String {
    if number == 0.0 {
        "0".to_owned()
    } else if (0.001..1e9).contains(&number.abs()) {
        format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        format!("{number:.2e}")
    }
}

#[cfg(test)]
mod tests {
    use agon_games::tanks::protocol::{Commands, Event, Observation, Point, Scan, Status};

    use super::*;

    fn text_of(message: &impl Serialize) -> String {
        Message::of(message).expect("it is plain data").tree("it").to_text()
    }

    #[test]
    fn fields_keep_their_order_and_small_parts_share_a_line() {
        let me = Status { at: Point::new(1.5, 200.0), gun_heat: 1e-16, ..Status::default() };
        let scan = Scan { distance: 123.456_78, ..Scan::default() };
        let events = vec![Event::HitWall { bearing: -90.0 }, Event::Scanned(scan), Event::Death];
        let text = text_of(&Observation { round: 2, me, events, ..Observation::default() });
        assert!(
            text.starts_with("it:\n  round: 2\n  turn: 0\n  me:\n    at: (x 1.5, y 200)\n"),
            "{text}"
        );
        for lines in [
            "    gun_heat: 1.00e-16\n",
            "  events: [3]\n    0: HitWall (bearing -90)\n    1: Scanned\n      other: 0\n",
            "      distance: 123.457\n",
            "    2: Death\n",
        ] {
            assert!(text.contains(lines), "{lines} in {text}");
        }
    }

    #[test]
    fn an_answer_that_is_not_a_number_is_shown_as_that() {
        let text = text_of(&Commands { ahead: Some(f64::NAN), ..Commands::default() });
        assert!(text.starts_with("it:\n  ahead: NaN\n  turn_right: None\n"), "{text}");
    }
}
