//! `agon render`.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_base::{Error, text};
use agon_engine::replay_file;
use agon_gui::render::{self, Format, RenderOptions, Rendered, Size};
use agon_referee::Patience;
use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    replay: PathBuf,
    /// A .png for a picture, or a .gif or .mp4 for a film. An MP4 needs ffmpeg
    #[arg(long, short, value_name = "FILE", alias = "to")]
    output: PathBuf,
    /// The turn of a picture [default: the last], or where a film starts [default: 0]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Where a film ends [default: the last turn]
    #[arg(long, value_name = "N")]
    until: Option<u32>,
    /// In pixels [default: 1280x720, or 840x560 for a GIF]
    #[arg(long, value_name = "WIDTHxHEIGHT")]
    size: Option<Size>,
    #[arg(long, default_value = "dark", value_parser = ["dark", "light"])]
    theme: String,
    /// A film that would be longer than this is sped up
    #[arg(long, value_name = "SECONDS", default_value_t = RenderOptions::USUAL_LENGTH)]
    length: u32,
    /// Also show what this seat's agent drew, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    seat: Option<u16>,
    /// Give up if playing its actions takes longer than this
    #[arg(long, value_name = "N", default_value_t = Patience::USUAL_SECONDS)]
    seconds: u64,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    Format::of(&args.output)?;
    let engine = global.engine()?;
    let replay = replay_file::open(engine.catalog(), &args.replay)?;
    let rules = engine.catalog().rules_of(&replay.spec)?;
    let options = RenderOptions {
        turn: args.turn,
        until: args.until,
        size: args.size,
        is_light: args.theme == "light",
        length: args.length,
        seat: args.seat.map(|seat| usize::from(seat) - 1),
        patience: args.seconds,
    };
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} frames")?;
    let bar = ProgressBar::new(0).with_style(style);
    let mut show = |done: u32, frames: u32| {
        bar.set_length(frames.into());
        bar.set_position(done.into());
    };
    let rendered =
        render::render(&rules, &replay, &args.output, &options, &interrupt_flag()?, &mut show);
    bar.finish_and_clear();
    let Rendered { format, size: [width, height], turns, frames, seconds, speed, bytes } =
        match rendered {
            Err(Error::Cancelled) => bail!("interrupted, so nothing was written"),
            Err(Error::Invalid(why)) => return Err(Error::file(&args.replay, why).into()),
            other => other?,
        };

    let (file, (first, last)) = (args.output.display().to_string(), turns.into_inner());
    if global.json {
        output::json(&json!({
            "file": file, "format": format.extension(), "width": width, "height": height,
            "first_turn": first, "last_turn": last, "frames": frames, "seconds": seconds,
            "speed": speed, "bytes": bytes,
        }))?;
        return Ok(ExitCode::SUCCESS);
    }
    let (name, [first, last]) =
        (rules.info.turn_name, [first, last].map(|turn| text::thousands(turn.into())));
    let what = match format {
        Format::Png => format!("{name} {last}"),
        _ => format!("from {name} {first} to {last}, {seconds:.1} s at {speed:.1}× speed"),
    };
    output::result(&format!("Saved {file}: {what}, {width}x{height}"))?;
    Ok(ExitCode::SUCCESS)
}
