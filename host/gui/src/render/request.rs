//! What can be asked of a picture or a film, and the limits on it.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use agon_base::{Error, Result, text};
use agon_referee::{Patience, Replay, Rules};

const SIDES: RangeInclusive<usize> = 200..=4096;
const LENGTHS: RangeInclusive<u32> = 1..=600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Gif,
    Mp4,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let mut formats = [Self::Png, Self::Gif, Self::Mp4].into_iter();
        formats.find(|format| extension.eq_ignore_ascii_case(format.extension())).ok_or_else(|| {
            Error::file(path, "its name must end in .png for a picture, or .gif or .mp4 for a film")
        })
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Mp4 => "mp4",
        }
    }

    pub(super) fn usual_size(self) -> Size {
        match self {
            Self::Gif => Size { width: 840, height: 560 },
            Self::Png | Self::Mp4 => Size { width: 1280, height: 720 },
        }
    }
}

/// In pixels, and written as `1280x720`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(super) width: usize,
    pub(super) height: usize,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let side = |typed: &str| typed.trim().parse().ok().filter(|side| SIDES.contains(side));
        let sides = typed.split_once(['x', 'X', '×']);
        let size = sides.and_then(|(width, height)| Some((side(width)?, side(height)?)));
        size.map(|(width, height)| Self { width, height }).ok_or_else(|| {
            let (least, most) = SIDES.into_inner();
            format!("a size is WIDTHxHEIGHT, each from {least} to {most} pixels, as in 1280x720")
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

#[derive(Clone, Debug)]
pub struct RenderOptions {
    /// A picture's turn, or else the last. A film's first turn, or else the start.
    pub turn: Option<u32>,
    /// A film's last turn.
    pub until: Option<u32>,
    pub size: Option<Size>,
    pub is_light: bool,
    /// A film that would take more seconds than this is sped up.
    pub length: u32,
    /// The seat, from 0, whose agent's drawings are shown.
    pub seat: Option<usize>,
    /// For how many seconds the replay's actions may keep the rules busy.
    pub patience: u64,
}

impl Default for RenderOptions {
    fn default() -> Self {
        Self {
            turn: None,
            until: None,
            size: None,
            is_light: false,
            length: Self::USUAL_LENGTH,
            seat: None,
            patience: Patience::USUAL_SECONDS,
        }
    }
}

impl RenderOptions {
    pub const USUAL_LENGTH: u32 = 60;

    /// The turns to show, or why the options do not suit this replay.
    pub(super) fn turns(
        &self,
        rules: &Rules,
        replay: &Replay,
        format: Format,
    ) -> Result<RangeInclusive<u32>> {
        let (name, last, seats) =
            (rules.info.turn_name, replay.outcome.turns, replay.spec.seats.len());
        let invalid = |why: String| Err(Error::Invalid(why));
        if let Some(turn) = self.turn.into_iter().chain(self.until).find(|&turn| turn > last) {
            let last = text::thousands(last.into());
            return invalid(format!("there is no {name} {turn}: the match runs from 0 to {last}"));
        }
        if let Some(seat) = self.seat.filter(|&seat| seat >= seats) {
            return invalid(format!("there is no seat {}: the match has {seats}", seat + 1));
        }
        if !LENGTHS.contains(&self.length) {
            let (least, most) = LENGTHS.into_inner();
            return invalid(format!("a film's length is from {least} to {most} seconds"));
        }
        match (format, self.turn, self.until) {
            (Format::Png, _, Some(_)) => {
                invalid(format!("a picture shows one {name}, so `--until` needs a .gif or .mp4"))
            }
            (Format::Png, turn, None) => Ok(turn.unwrap_or(last)..=turn.unwrap_or(last)),
            (_, Some(first), Some(until)) if until < first => invalid(format!(
                "the film would end at {name} {until}, before it starts at {first}"
            )),
            (_, first, until) => Ok(first.unwrap_or(0)..=until.unwrap_or(last)),
        }
    }
}
