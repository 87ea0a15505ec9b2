//! Pictures, films, saved charts and sound.

mod films;
mod render;
mod window;

// Elsewhere, the status line and the sound's way out are the system's own.
#[cfg(target_os = "linux")]
mod kept;
#[cfg(target_os = "linux")]
mod sound;

use std::io::Cursor;

use agon_base::Cancel;
use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_gui::render::{Picture, RenderOptions, picture_of};
use agon_referee::Replay;

use crate::support::Home;

const SHORT_DILEMMA: &str =
    "dilemma tit-for-tat defector --set games=1 --set rounds=4 --set spread=0";

/// Plays a match into `match.agon`.
fn played(home: &Home, line: &str) -> Replay {
    home.json(&format!("match {line} --seed 1 --replay match.agon"));
    replay_file::open(catalog(), &home.path("match.agon")).expect("it was just saved")
}

fn picture_at(replay: &Replay, turn: u32, size: &str, is_light: bool) -> Picture {
    let size = Some(size.parse().expect("a size"));
    let options = RenderOptions { turn: Some(turn), size, is_light, ..RenderOptions::default() };
    let rules = catalog().rules_of(&replay.spec).expect("it can be watched");
    picture_of(&rules, replay, &options, &Cancel::never()).expect("it can be drawn")
}

fn read_png(bytes: &[u8]) -> Picture {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().expect("it is a PNG");
    let mut rgb = vec![0; reader.output_buffer_size().expect("it fits in memory")];
    let info = reader.next_frame(&mut rgb).expect("it is whole");
    assert_eq!(info.color_type, png::ColorType::Rgb);
    Picture { width: info.width as usize, height: info.height as usize, rgb }
}

/// A GIF's last frame as a viewer would show it, and its length in hundredths of a second.
fn play_gif(bytes: &[u8]) -> (Picture, u32) {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).expect("it is a GIF");
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let (mut rgb, mut length) = (vec![0; 3 * width * height], 0);
    while let Some(frame) = decoder.read_next_frame().expect("it is whole") {
        assert_eq!((frame.left, usize::from(frame.width)), (0, width));
        let palette = frame.palette.as_ref().expect("each frame has its own");
        for (at, &index) in (usize::from(frame.top) * width..).zip(frame.buffer.iter()) {
            if Some(index) != frame.transparent {
                rgb[3 * at..][..3].copy_from_slice(&palette[3 * usize::from(index)..][..3]);
            }
        }
        length += u32::from(frame.delay);
    }
    (Picture { width, height, rgb }, length)
}

/// How many pixels differ by enough to see.
fn pixels_apart(one: &Picture, other: &Picture, tolerance: u8) -> usize {
    if (one.width, one.height) != (other.width, other.height) {
        return usize::MAX;
    }
    let rows = one.rgb.chunks(3 * one.width).zip(other.rgb.chunks(3 * one.width));
    let pixels = rows.filter(|(a, b)| a != b).flat_map(|(a, b)| a.chunks(3).zip(b.chunks(3)));
    pixels
        .filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > tolerance))
        .count()
}
