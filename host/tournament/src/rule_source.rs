//! Keeps the text of rule files out of a tournament's replays, which are handed to classmates.

use agon_games::GameInfo;
use agon_referee::{AgentSpec, Replay};

/// What stands in the place of the text.
const WITHHELD: &str = "(withheld from a tournament's replay)";

/// The digest leaves parameters and debug output out, so the replay still verifies.
pub(crate) fn withhold(info: &GameInfo, replay: &mut Replay) {
    let Some(data_agent) = info.data_agent else { return };
    for (index, seat) in replay.spec.seats.iter_mut().enumerate() {
        let text =
            seat.agent.as_mut().and_then(|agent| agent.params.0.get_mut(data_agent.parameter));
        // A single word is no source: it names the rules that an agent has built in.
        let Some(text) = text.filter(|text| text.contains(char::is_whitespace)) else { continue };
        WITHHELD.clone_into(text);
        // Its debug output lists its rules, and its log quotes them.
        for note in replay.notes.iter_mut().filter(|note| usize::from(note.seat) == index) {
            note.log = Box::default();
            note.shown = Box::default();
        }
    }
}

/// Whether a replay's agent lacks its text, and so cannot play as it is recorded.
pub fn is_withheld(agent: &AgentSpec) -> bool {
    agent.params.iter().any(|(_, value)| value == WITHHELD)
}
