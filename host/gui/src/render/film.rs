//! Which moments of a match a film shows, and writing a picture or a film to its file.

use std::ops::RangeInclusive;
use std::path::Path;

use agon_base::{Cancel, Error, Result, text_file};
use agon_referee::{Replay, Rules};

use super::animated_gif::AnimatedGif;
use super::camera::Camera;
use super::mp4::Mp4;
use super::picture::Picture;
use super::request::{Format, RenderOptions, Size};
use crate::scenes::{self, Pace};

/// A GIF counts time in hundredths of a second, so its rates divide 100.
const GIF_RATE: u32 = 20;
const MP4_RATE: u32 = 30;
/// A film rests on its last frame, so that the result can be read.
const REST_SECONDS: u32 = 2;

const EXCERPT_SIZE: Size = Size { width: 570, height: 380 };
const EXCERPT_RATE: u32 = 10;
const EXCERPT_SECONDS: u32 = 6;
const EXCERPT_SPEED: f64 = 2.0;

/// What was written.
#[derive(Clone, Debug)]
pub struct Rendered {
    pub format: Format,
    pub size: [usize; 2],
    pub turns: RangeInclusive<u32>,
    pub frames: u32,
    /// How long a film lasts, and how many times faster than the window's 1× it runs.
    pub seconds: f64,
    pub speed: f64,
    pub bytes: usize,
}

/// Writes a picture or a film, as the file's name says. The file is replaced whole or not at all.
/// `progress` is told how many frames are done, and of how many.
pub fn render(
    rules: &Rules,
    replay: &Replay,
    path: &Path,
    options: &RenderOptions,
    cancel: &Cancel,
    progress: &mut dyn FnMut(u32, u32),
) -> Result<Rendered> {
    let format = Format::of(path)?;
    if path.is_dir() {
        return Err(Error::file(path, "it is a folder, not a file"));
    }
    let turns = options.turns(rules, replay, format)?;
    let size = options.size.unwrap_or(format.usual_size());
    let rate = if format == Format::Mp4 { MP4_RATE } else { GIF_RATE };
    let schedule = Schedule::new(scenes::of(rules).pace, &turns, rate, options.length);
    let camera = || Camera::new(rules, replay, &turns, size, options, cancel);
    let bytes = match format {
        Format::Png => picture_of(rules, replay, options, cancel)?.png()?,
        Format::Gif => gif(&mut camera()?, &schedule, size, progress)?,
        Format::Mp4 => {
            let mut film = Mp4::start(size, rate)?;
            let written = schedule.shoot(&mut camera()?, progress, |picture, times| {
                (0..times).try_for_each(|_| film.add(&picture))
            });
            let finished = written.and_then(|()| film.finish());
            // Ctrl-C reaches ffmpeg too, whose end is then no news.
            cancel.check()?;
            finished?
        }
    };
    cancel.check()?;
    text_file::write(path, &bytes)?;
    let is_film = format != Format::Png;
    Ok(Rendered {
        format,
        size: [size.width, size.height],
        turns,
        frames: schedule.steps + 1,
        seconds: if is_film { schedule.seconds_at(schedule.steps + schedule.rest()) } else { 0.0 },
        speed: schedule.speed,
        bytes: bytes.len(),
    })
}

/// The picture that [`render`] would write as a PNG.
pub fn picture_of(
    rules: &Rules,
    replay: &Replay,
    options: &RenderOptions,
    cancel: &Cancel,
) -> Result<Picture> {
    let turns = options.turns(rules, replay, Format::Png)?;
    let size = options.size.unwrap_or(Format::Png.usual_size());
    Camera::new(rules, replay, &turns, size, options, cancel)?.picture(
        f64::from(*turns.end()),
        0.0,
        1.0,
    )
}

/// A small GIF of how a match ended, for a report or a student's feedback.
pub fn closing_moments(rules: &Rules, replay: &Replay, cancel: &Cancel) -> Result<Vec<u8>> {
    let (pace, last) = (scenes::of(rules).pace, replay.outcome.turns);
    let shown = pace.turns_per_second * EXCERPT_SPEED * f64::from(EXCERPT_SECONDS);
    let turns = last.saturating_sub(shown as u32)..=last;
    let options = RenderOptions { is_light: true, ..RenderOptions::default() };
    let mut camera = Camera::new(rules, replay, &turns, EXCERPT_SIZE, &options, cancel)?;
    let schedule = Schedule::new(pace, &turns, EXCERPT_RATE, EXCERPT_SECONDS + REST_SECONDS);
    gif(&mut camera, &schedule, EXCERPT_SIZE, &mut |_, _| {})
}

fn gif(
    camera: &mut Camera,
    schedule: &Schedule,
    size: Size,
    progress: &mut dyn FnMut(u32, u32),
) -> Result<Vec<u8>> {
    let mut film = AnimatedGif::new(size)?;
    schedule.shoot(camera, progress, |picture, times| {
        film.add(picture, (times * 100 / schedule.rate) as u16)
    })?;
    film.finish()
}

/// Even steps from one turn to another.
struct Schedule {
    first: u32,
    turns: u32,
    /// There is one frame more than this.
    steps: u32,
    /// Frames in a second.
    rate: u32,
    /// How many seconds the last frame is held for.
    rest_seconds: u32,
    speed: f64,
    /// Turns pass too fast for their animations to be seen, so only their ends are shown.
    skips_animation: bool,
}

impl Schedule {
    /// The film takes at most `length` seconds, with its rest.
    fn new(pace: Pace, range: &RangeInclusive<u32>, rate: u32, length: u32) -> Self {
        let turns = range.end() - range.start();
        let rest_seconds = REST_SECONDS.min(length / 3);
        let usual_steps = f64::from(turns) / pace.turns_per_second * f64::from(rate);
        let most_steps = (length - rest_seconds) * rate - u32::from(rest_seconds == 0);
        let steps = (usual_steps.ceil() as u32).min(most_steps);
        Self {
            first: *range.start(),
            turns,
            steps,
            rate,
            rest_seconds,
            speed: (usual_steps / f64::from(steps.max(1))).max(1.0),
            skips_animation: !pace.real_time && turns > steps / 4,
        }
    }

    /// For how many frames' time the last one is held.
    fn rest(&self) -> u32 {
        (self.rest_seconds * self.rate).max(1)
    }

    fn seconds_at(&self, step: u32) -> f64 {
        f64::from(step) / f64::from(self.rate)
    }

    /// Gives `take` each picture, with the number of frames' time that it stays for.
    fn shoot(
        &self,
        camera: &mut Camera,
        progress: &mut dyn FnMut(u32, u32),
        mut take: impl FnMut(Picture, u32) -> Result<()>,
    ) -> Result<()> {
        let position_at = |step: u32| {
            let played = f64::from(self.turns) * f64::from(step) / f64::from(self.steps);
            f64::from(self.first) + if self.skips_animation { played.floor() } else { played }
        };
        let (positions, mut step) = (Vec::from_iter((0..self.steps).map(position_at)), 0);
        for same in positions.chunk_by(|one, next| one == next) {
            take(camera.picture(same[0], self.seconds_at(step), self.speed)?, same.len() as u32)?;
            step += same.len() as u32;
            progress(step, self.steps + 1);
        }
        // The first of these sets eased bars moving, and in the second they have settled.
        let (end, seconds) = (f64::from(self.first + self.turns), self.seconds_at(self.steps));
        camera.picture(end, seconds, self.speed)?;
        take(camera.picture(end, seconds + 10.0, self.speed)?, self.rest())
    }
}
