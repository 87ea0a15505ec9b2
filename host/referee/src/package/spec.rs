//! What a match's or a tournament's spec holds of a packaged game. None of it is trusted.

use agon_base::text;
use agon_games::package::{
    Description, MOST_SEATS, PROTOCOL, PackagedGame, Setting, SettingKind, interned,
};
use agon_games::{Field, Game, GameInfo, Kind};
use serde::{Deserialize, Serialize};

use crate::{Limits, RuntimeSpec};

const MOST_SETTINGS: usize = 64;
const LONGEST_NAME: usize = 64;

/// With this, a record of the game can be read without the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSpec {
    /// The hash of its package.
    pub hash: String,
    /// What runs the package. `None` is a native library.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runtime: Option<RuntimeSpec>,
    pub description: Description,
}

impl GameSpec {
    /// The author's words on what the game is.
    pub fn summary(&self) -> String {
        text::one_line(&self.description.summary, 600)
    }

    /// The error says what is wrong with the description.
    pub(crate) fn checked_info(&self) -> Result<GameInfo, String> {
        let Description { protocol, name, title, seats: [least, most], .. } = &self.description;
        if *protocol != PROTOCOL {
            return Err(format!(
                "it speaks version {protocol} of a game's messages, and this Agon has {PROTOCOL}"
            ));
        }
        let own_name = name.split_once(':').filter(|(source, _)| is_name(source));
        if !is_name(own_name.map_or(name, |(_, own)| own)) {
            return Err(format!(
                "the game `{}` needs a lower-case name like `connect-four`, of at most \
                 {LONGEST_NAME} characters",
                text::one_line(name, LONGEST_NAME)
            ));
        }
        if *least == 0 || least > most || *most > MOST_SEATS {
            return Err(format!("a game has from 1 to {MOST_SEATS} seats, not {least} to {most}"));
        }
        let title = text::one_line(title.trim(), LONGEST_NAME);
        let mut info = GameInfo {
            name: interned(name),
            title: interned(&if title.is_empty() { title_from(name) } else { title }),
            seats: *least..=if self.description.is_solitaire() { MOST_SEATS } else { *most },
            ..PackagedGame::info()
        };
        if self.description.settings.len() > MOST_SETTINGS {
            return Err(format!("it has more than {MOST_SETTINGS} settings"));
        }
        let limits = Limits::fields(&info);
        for setting in &self.description.settings {
            let field = checked_field(setting)?;
            if limits.iter().chain(&info.settings).any(|other| other.key == field.key) {
                return Err(format!("there is a setting or a limit `{}` already", field.key));
            }
            info.settings.push(field);
        }
        Ok(info)
    }
}

fn is_name(name: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    name.len() <= LONGEST_NAME && name.split(['-', '_']).all(is_word)
}

fn title_from(name: &str) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    name.split(['-', '_', ':']).map(capitalised).collect::<Vec<_>>().join(" ")
}

fn checked_field(Setting { key, help, default, kind }: &Setting) -> Result<Field, String> {
    if !is_name(key) {
        let key = text::one_line(key, LONGEST_NAME);
        return Err(format!("the setting `{key}` needs a lower-case name, like `board-size`"));
    }
    let kind = match kind {
        SettingKind::Text => Kind::Text,
        SettingKind::Flag => Kind::Flag,
        SettingKind::Integer(least, most) => Kind::Integer(*least..=*most),
        SettingKind::Number(least, most) => Kind::Number(*least..=*most),
        SettingKind::Choice(words) => {
            Kind::Choice(words.iter().map(|word| text::one_line(word, LONGEST_NAME)).collect())
        }
    };
    let mut field = Field::new(key, "", kind, &text::one_line(help, 300));
    let default = field.normalize(default);
    field.default =
        default.map_err(|why| format!("the default of {}", text::one_line(&why, 300)))?;
    Ok(field)
}
