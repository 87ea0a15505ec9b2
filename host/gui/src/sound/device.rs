//! Sound on Windows and macOS: the system's own interface, which needs nothing installed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use agon_base::lock;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::mixer::Mixer;

const LOOK_EVERY: Duration = Duration::from_millis(500);

/// Plays until the mixer is idle, or says why nothing can.
pub fn play(mixer: &Arc<Mutex<Mixer>>) -> Result<(), String> {
    let device = cpal::default_host().default_output_device().ok_or("there is no device")?;
    let config = device.default_output_config().map_err(|why| why.to_string())?.config();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let was_asked = Arc::new(AtomicBool::new(true));
    let (source, asked) = (mixer.clone(), was_asked.clone());
    // Both systems mix in floats.
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        asked.store(true, Ordering::Relaxed);
        let mut mixer = lock(&source);
        for frame in samples.chunks_mut(channels) {
            let pair = mixer.next(rate);
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = pair.get(channel).copied().unwrap_or(0.0);
            }
        }
    };
    let note = |why| tracing::debug!("the sound device reports: {why}");
    let stream =
        device.build_output_stream(config, fill, note, None).map_err(|why| why.to_string())?;
    stream.play().map_err(|why| why.to_string())?;
    while !lock(mixer).is_idle() {
        if !was_asked.swap(false, Ordering::Relaxed) {
            return Err("the device has stopped".to_owned());
        }
        std::thread::sleep(LOOK_EVERY);
    }
    Ok(())
}
