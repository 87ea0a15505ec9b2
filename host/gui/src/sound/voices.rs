//! Every sound, as a few layers of a gliding tone and filtered noise that die away.

use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Footstep,
    /// A mummy's dragged foot.
    Shuffle,
    Shot,
    Hit,
    Explosion,
    Dice,
    Coin,
    /// Something good: a pickup, or a check that passed.
    Chime,
    /// Something that did not work.
    Thud,
    Fanfare,
    /// The tomb's drone and wind, which go on for as long as they are cued.
    Ambience,
}

/// A sound to play now.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub sound: Sound,
    /// From 0 at the left to 1 at the right.
    pub pan: f32,
    pub loudness: f32,
}

impl Sound {
    pub fn at(self, pan: f32) -> Cue {
        Cue { sound: self, pan, loudness: 1.0 }
    }

    pub fn centred(self) -> Cue {
        self.at(0.5)
    }

    pub(super) fn layers(self) -> Vec<Layer> {
        let tone = |delay, seconds, from, to, level| Layer {
            delay,
            seconds,
            pitch: [from, to],
            level,
            is_noise: false,
        };
        let noise = |delay, seconds, from, to, level| Layer {
            is_noise: true,
            ..tone(delay, seconds, from, to, level)
        };
        let note = |delay, seconds, pitch| tone(delay, seconds, pitch, pitch, 0.2);
        match self {
            Self::Footstep => {
                vec![noise(0.0, 0.07, 1400.0, 400.0, 0.3), tone(0.0, 0.06, 130.0, 70.0, 0.2)]
            }
            Self::Shuffle => vec![noise(0.0, 0.26, 500.0, 1100.0, 0.22)],
            Self::Shot => {
                vec![noise(0.0, 0.16, 4000.0, 500.0, 0.4), tone(0.0, 0.14, 320.0, 60.0, 0.35)]
            }
            Self::Hit => {
                vec![noise(0.0, 0.12, 2600.0, 700.0, 0.5), tone(0.0, 0.16, 190.0, 90.0, 0.4)]
            }
            Self::Explosion => {
                vec![noise(0.0, 1.1, 1800.0, 80.0, 1.1), tone(0.0, 0.6, 90.0, 32.0, 0.55)]
            }
            Self::Dice => [0.0, 0.07, 0.16, 0.21, 0.3]
                .map(|delay| noise(delay, 0.035, 5000.0, 2200.0, 0.3))
                .into(),
            Self::Coin => vec![note(0.0, 0.08, 1976.0), note(0.06, 0.3, 2637.0)],
            Self::Chime => {
                vec![note(0.0, 0.3, 784.0), note(0.08, 0.3, 988.0), note(0.16, 0.5, 1319.0)]
            }
            Self::Thud => vec![tone(0.0, 0.25, 200.0, 110.0, 0.35)],
            Self::Fanfare => {
                [(0.0, 523.0), (0.14, 659.0), (0.28, 784.0), (0.46, 1047.0), (0.46, 523.0)]
                    .map(|(delay, pitch)| note(delay, 0.4 + delay * 1.6, pitch))
                    .into()
            }
            Self::Ambience => Vec::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layer {
    delay: f32,
    seconds: f32,
    /// In hertz, at the start and at the end. For noise it is where the filter cuts off.
    pitch: [f32; 2],
    level: f32,
    is_noise: bool,
}

/// A layer that is sounding.
pub(super) struct Voice {
    layer: Layer,
    /// For the left and the right.
    pub gains: [f32; 2],
    age: f32,
    /// A tone's phase, or the last sample of filtered noise.
    state: f32,
}

impl Voice {
    pub fn new(layer: Layer, cue: Cue) -> Self {
        // Never wholly in one ear.
        let right = 0.2 + 0.6 * cue.pan.clamp(0.0, 1.0);
        let gains = [1.0 - right, right].map(|share| share.sqrt() * cue.loudness);
        Self { layer, gains, age: -layer.delay, state: 0.0 }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.layer.seconds
    }

    /// The sample `step` seconds on. `hiss` is white noise.
    pub fn next(&mut self, step: f32, hiss: f32) -> f32 {
        const ATTACK_SECONDS: f32 = 0.003;
        self.age += step;
        let Layer { seconds, pitch: [from, to], level, is_noise, .. } = self.layer;
        if self.age < 0.0 || self.is_over() {
            return 0.0;
        }
        let left = 1.0 - self.age / seconds;
        let turn = TAU * step * (to + (from - to) * left * left);
        let wave = if is_noise {
            self.state += (hiss - self.state) * turn.min(1.0);
            2.0 * self.state
        } else {
            self.state = (self.state + turn) % TAU;
            self.state.sin()
        };
        wave * level * left * left * (self.age / ATTACK_SECONDS).min(1.0)
    }
}

/// A low chord that beats slowly, and wind that rises and falls.
#[derive(Default)]
pub(super) struct Drone {
    time: f64,
    wind: f32,
}

impl Drone {
    pub fn next(&mut self, step: f32, hiss: f32) -> f32 {
        self.time += f64::from(step);
        let wave = |hertz: f64| (std::f64::consts::TAU * hertz * self.time).sin() as f32;
        let gust = 0.6 + 0.4 * wave(0.13);
        let chord = wave(110.0) + 0.8 * wave(110.7) + 0.5 * wave(164.8) + 0.25 * gust * wave(233.1);
        self.wind += (hiss - self.wind) * (TAU * step * 420.0 * gust).min(1.0);
        0.028 * chord + 0.22 * gust * self.wind
    }
}
