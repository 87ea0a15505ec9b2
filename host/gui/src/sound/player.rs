//! Sound on Linux: samples are piped to the player that came with the desktop's sound server.
//!
//! Linking to ALSA or PulseAudio would need their headers in order to build Agon.

use std::io::{self, Write};
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use agon_base::{lock, tool};

use super::mixer::Mixer;

const RATE: u32 = 44_100;
const BLOCK: Duration = Duration::from_millis(10);
/// Samples are written this far ahead of the clock. Any more would only be a delay.
const LEAD: Duration = Duration::from_millis(70);

/// Each takes 16-bit stereo at [`RATE`]. Only newer versions of `pw-cat` know `--raw`, and need it.
const PLAYERS: [(&str, &str); 4] = [
    (
        "pacat",
        "--raw --format=s16le --rate=44100 --channels=2 --latency-msec=50 --client-name=Agon",
    ),
    ("pw-cat", "--playback --raw --format=s16 --rate=44100 --channels=2 --latency=40ms -"),
    ("pw-cat", "--playback --format=s16 --rate=44100 --channels=2 --latency=40ms -"),
    ("aplay", "-q -t raw -f S16_LE -r 44100 -c 2 --buffer-time=60000"),
];

/// Plays until the mixer is idle, or says why nothing can.
pub fn play(mixer: &Arc<Mutex<Mixer>>) -> Result<(), String> {
    let mut failures = Vec::new();
    for (program, arguments) in PLAYERS {
        let mut command = tool::command(program);
        command.args(arguments.split(' '));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let played = command.spawn().and_then(|mut player| {
            let fed = feed(&mut player, mixer);
            player.kill()?;
            player.wait()?;
            fed
        });
        match played {
            Ok(()) => return Ok(()),
            Err(why) => failures.push(format!("{program}: {why}")),
        }
    }
    Err(failures.join("; "))
}

/// A player that finds no server or device ends, and writing to it then fails.
fn feed(player: &mut Child, mixer: &Mutex<Mixer>) -> io::Result<()> {
    let mut input = player.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let (mut written_until, mut block) = (Instant::now(), Vec::new());
    loop {
        block.clear();
        {
            let mut mixer = lock(mixer);
            if mixer.is_idle() {
                return Ok(());
            }
            for _ in 0..RATE * BLOCK.subsec_millis() / 1000 {
                for sample in mixer.next(RATE) {
                    block.extend(((sample * f32::from(i16::MAX)) as i16).to_le_bytes());
                }
            }
        }
        input.write_all(&block)?;
        written_until = written_until.max(Instant::now()) + BLOCK;
        std::thread::sleep(written_until.saturating_duration_since(Instant::now() + LEAD));
    }
}
