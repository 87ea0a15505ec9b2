//! The tomb's sounds: its ambience, footsteps, blows, pickups and the end of a game.

use agon_games::pyramid::protocol::{Ending, Point};
use agon_games::pyramid::{GUARDIANS, HERO, Pyramid};

use crate::scenes::View;
use crate::sound::{Cue, Passed, Sound};

/// A walker puts a foot down once in this many ticks.
pub const STEP_TICKS: u32 = 8;
/// A mummy is heard from this many cells away.
const EARSHOT: f64 = 9.0;

pub fn of(view: &View<Pyramid>, passed: Passed) -> Vec<Cue> {
    let (before, raid, ticks) = (view.before.current(), view.now.shown(), passed.turns_begun());
    if ticks == 0 {
        return Vec::new();
    }
    let mut cues = vec![Sound::Ambience.centred()];
    let is_due = |every: u32| raid.progress.tick % every < ticks;
    let pan = |at: Point| (at.x / f64::from(raid.map.width())) as f32;
    // A person hears nothing that the rules hide from them.
    if view.person != Some(GUARDIANS) {
        let has_taken = raid.ankhs.len() < before.ankhs.len() || raid.treasure != before.treasure;
        let own = [
            (Sound::Footstep, is_due(STEP_TICKS) && raid.hero != before.hero),
            (Sound::Hit, raid.is_hurt && (is_due(STEP_TICKS) || !before.is_hurt)),
            (Sound::Chime, has_taken),
        ];
        let heard = own.into_iter().filter(|(_, is_heard)| *is_heard);
        cues.extend(heard.map(|(sound, _)| sound.at(pan(raid.hero))));

        let pairs =
            raid.mummies.iter().zip(&before.mummies).map(|(now, old)| (now.position, old.position));
        let moving = pairs.filter(|(now, old)| now != old).map(|(now, _)| now);
        let known = moving.filter(|&at| view.person != Some(HERO) || raid.hero_sees(at));
        let nearest =
            known.map(|at| (at, at.distance_to(raid.hero))).min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((at, distance)) =
            nearest.filter(|near| near.1 < EARSHOT && is_due(2 * STEP_TICKS))
        {
            cues.push(Cue {
                loudness: (1.0 - distance / EARSHOT) as f32,
                ..Sound::Shuffle.at(pan(at))
            });
        }
    }
    cues.extend(raid.progress.ending.map(|ending| match ending {
        Ending::Escaped => Sound::Fanfare.centred(),
        Ending::Died | Ending::OutOfTime => Sound::Explosion.centred(),
    }));
    cues
}
