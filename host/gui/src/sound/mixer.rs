//! Adds up the sounds that are playing.

use super::voices::{Cue, Drone, Sound, Voice};

/// A melee's further sounds are dropped, since they would only be a roar.
const MOST_VOICES: usize = 24;
/// The ambience goes on for this long after each cue, and then takes as long to fade.
const AMBIENCE_SECONDS: f32 = 0.5;
/// The output is closed after this much silence, so that an idle window costs nothing.
const IDLE_SECONDS: f32 = 3.0;

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    drone: Drone,
    drone_level: f32,
    drone_seconds_left: f32,
    silent_seconds: f32,
    noise: u32,
}

impl Mixer {
    pub fn play(&mut self, cue: Cue) {
        self.silent_seconds = 0.0;
        if cue.sound == Sound::Ambience {
            self.drone_seconds_left = AMBIENCE_SECONDS;
        } else if self.voices.len() < MOST_VOICES {
            self.voices.extend(cue.sound.layers().into_iter().map(|layer| Voice::new(layer, cue)));
        }
    }

    /// Stops everything, and lets the output close.
    pub fn hush(&mut self) {
        *self = Self { silent_seconds: IDLE_SECONDS, ..Self::default() };
    }

    pub fn is_idle(&self) -> bool {
        self.silent_seconds >= IDLE_SECONDS
    }

    /// The next left and right samples, from -1 to 1, at `rate` in a second.
    pub fn next(&mut self, rate: u32) -> [f32; 2] {
        let step = 1.0 / rate as f32;
        self.drone_seconds_left = (self.drone_seconds_left - step).max(0.0);
        let fade = if self.drone_seconds_left > 0.0 { step } else { -step } / AMBIENCE_SECONDS;
        self.drone_level = (self.drone_level + fade).clamp(0.0, 1.0);
        if self.voices.is_empty() && self.drone_level == 0.0 {
            self.silent_seconds += step;
            return [0.0; 2];
        }

        self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let hiss = self.noise.cast_signed() as f32 / i32::MAX as f32;
        let mut sum = [self.drone.next(step, hiss) * self.drone_level; 2];
        self.voices.retain_mut(|voice| {
            let sample = voice.next(step, hiss);
            sum = [sum[0] + sample * voice.gains[0], sum[1] + sample * voice.gains[1]];
            !voice.is_over()
        });
        // Many sounds at once are squeezed, not clipped.
        sum.map(|sample| 0.8 * sample.tanh())
    }
}
