//! Small changes to text, JSON and postcard that mostly keep its shape, so that they get past a
//! reader's first checks.

use agon_games::{Random, Seed, wire};
use serde_json::Value;

const NUMBERS: &str = "0 1 2 3 -1 -0 0.5 255 256 9999 10000 65536 1000000 2147483647 2147483648 \
    4294967295 4294967296 9223372036854775807 -9223372036854775808 18446744073709551615 \
    340282366920938463463374607431768211456 1e308 -1e308 5e-324";
const ODDITIES: [&str; 32] = [
    "", " ", "\t", "\n", "\r", "\0", "\x1b[2J", "\u{a0}", "\u{feff}", "\u{202e}", "\u{2028}", "ß",
    "ΐ", "İ", "😀", "’", "“", "'", "\"", "\\", "\\u", "[", "]", "(", "{", ",", ":", "#", "=", "@",
    "NaN", "inf",
];
const FLOATS: [f64; 12] = [
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    f64::MIN,
    f64::MIN_POSITIVE,
    5e-324,
    0.0,
    -0.0,
    1e15,
    90.0,
    -1e-9,
];
const COUNTS: [u64; 8] = [0, 1, 127, 128, 255, 1 << 20, u32::MAX as u64, u64::MAX];

pub struct Mutator {
    pub random: Random,
}

impl Mutator {
    pub fn new(seed: Seed) -> Self {
        Self { random: seed.for_rules() }
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        self.random.pick(items).expect("there is something to pick")
    }

    /// A number at the edge of some type's range.
    pub fn number(&mut self) -> &'static str {
        let numbers: Vec<_> = NUMBERS.split(' ').collect();
        numbers[self.random.below(numbers.len())]
    }

    /// Mostly one change, and now and then several.
    fn changes(&mut self) -> std::ops::Range<usize> {
        0..*self.pick(&[1, 1, 1, 2, 2, 5])
    }

    /// Drops, repeats or moves an item.
    pub fn rearrange<T: Clone>(&mut self, items: &mut Vec<T>) {
        let [one, other] = [(); 2].map(|()| self.random.below(items.len()));
        let Some(item) = items.get(one).cloned() else { return };
        match self.random.below(10) {
            0..3 => drop(items.remove(one)),
            3..5 => items.insert(other, item),
            5..8 => items.swap(one, other),
            8 => items.truncate(one),
            _ => drop(items.splice(one..one, vec![item; *self.pick(&[2, 17, 130])])),
        }
    }

    pub fn text(&mut self, sound: &str) -> String {
        self.changes().fold(sound.to_owned(), |text, _| self.change_text(&text))
    }

    fn change_text(&mut self, text: &str) -> String {
        let mut tokens = tokens_of(text);
        let at = self.random.below(tokens.len());
        match self.random.below(10) {
            0..2 => {
                tokens = text.split_inclusive('\n').collect();
                self.rearrange(&mut tokens);
            }
            2 => self.rearrange(&mut tokens),
            3 => tokens.insert(at, *self.pick(&ODDITIES)),
            _ if tokens.is_empty() => {}
            choice => {
                let class = *self.pick(&[Class::Number, Class::Word, Class::Name, Class::Mark]);
                let mut places: Vec<_> =
                    (0..tokens.len()).filter(|&it| Class::of(tokens[it]) == class).collect();
                places.extend(places.is_empty().then_some(at));
                let [one, other] = [(); 2].map(|()| *self.pick(&places));
                tokens[one] = match class {
                    Class::Number if choice < 8 => self.number(),
                    _ if choice == 4 => *self.pick(&ODDITIES),
                    _ => tokens[other],
                };
            }
        }
        tokens.concat()
    }

    pub fn json(&mut self, root: &mut Value) {
        for _ in self.changes() {
            self.change_json(root);
        }
    }

    fn change_json(&mut self, value: &mut Value) {
        let stops_here = self.random.chance(0.06);
        match value {
            Value::Array(items) if stops_here || items.is_empty() => self.rearrange(items),
            Value::Array(items) => {
                let at = self.random.below(items.len());
                self.change_json(&mut items[at]);
            }
            Value::Object(fields) if !fields.is_empty() => {
                let key = self.pick(&fields.keys().collect::<Vec<_>>()).to_string();
                match stops_here {
                    true => drop(fields.remove(&key)),
                    false => self.change_json(&mut fields[&key]),
                }
            }
            Value::String(text) if !stops_here => *text = self.text(text),
            Value::Bool(flag) => *flag ^= true,
            _ => *value = serde_json::from_str(self.number()).expect("it is a JSON number"),
        }
    }

    /// Changes a message in postcard, whose counts are varints and whose floats lie bare.
    pub fn postcard(&mut self, bytes: &mut Vec<u8>) {
        for _ in self.changes() {
            let at = self.random.below(bytes.len());
            match self.random.below(8) {
                _ if bytes.is_empty() => bytes.push(self.random.bits() as u8),
                0..4 if self.change_float(bytes) => {}
                0..4 => bytes[at] = self.random.below(10) as u8,
                4 => bytes[at] = self.random.bits() as u8,
                5 => drop(bytes.splice(at..=at, wire::encode(self.pick(&COUNTS)))),
                _ => self.rearrange(bytes),
            }
        }
    }

    /// Replaces what looks like an `f64` or an `f32` of everyday size, if anything does.
    fn change_float(&mut self, bytes: &mut [u8]) -> bool {
        let float = *self.pick(&FLOATS);
        let (wide, narrow) = (float.to_le_bytes(), (float as f32).to_le_bytes());
        let new: &[u8] = if self.random.chance(0.7) { &wide } else { &narrow };
        let ends = new.len()..=bytes.len();
        let ends: Vec<_> =
            ends.filter(|end| (0x3f..=0x44).contains(&(bytes[end - 1] & 0x7f))).collect();
        let end = self.random.pick(&ends);
        end.map(|&end| bytes[end - new.len()..end].copy_from_slice(new)).is_some()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Number,
    Word,
    /// In quotes.
    Name,
    Mark,
}

impl Class {
    fn of(token: &str) -> Self {
        match token.as_bytes() {
            [b'0'..=b'9', ..] => Self::Number,
            [b'\'' | b'"', _, ..] => Self::Name,
            [first, ..] if first.is_ascii_alphabetic() => Self::Word,
            _ => Self::Mark,
        }
    }
}

fn tokens_of(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let is_part = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
        let len = match first {
            '\'' | '"' => text[1..].find(first).map_or(1, |at| at + 2),
            _ if first.is_ascii_alphanumeric() => text.find(|c| !is_part(c)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        let token;
        (token, text) = text.split_at(len);
        tokens.push(token);
    }
    tokens
}
