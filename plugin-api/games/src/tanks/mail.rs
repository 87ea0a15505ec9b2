//! Messages between teammates, from one turn to the next.

use std::sync::Arc;

use super::Battle;
use super::lineup::Lineup;
use super::protocol::team::{
    LONGEST_MESSAGE, MOST_BYTES_IN_A_TURN, MOST_MESSAGES, Message, Received,
};
use crate::Events;

/// The messages of the last turn, in the order of their senders' seats.
#[derive(Clone, Debug, Default)]
pub(super) struct Mail(Vec<Letter>);

#[derive(Clone, Debug)]
struct Letter {
    sender: usize,
    to: Option<u8>,
    data: Arc<[u8]>,
}

impl Mail {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes one tank's messages for this turn. Those that break a rule are dropped, with a warning.
    pub fn post(&mut self, lineup: &Lineup, sender: usize, sent: &[Message], events: &mut Events) {
        // An agent that was written for a team may be tried alone.
        if lineup.members[sender].team.is_none() {
            return;
        }
        let mut bytes = 0;
        for (count, Message { to, data }) in sent.iter().enumerate() {
            let is_for_a_stranger = to.is_some_and(|to| !lineup.are_teammates(sender, to.into()));
            let problem = if data.len() > LONGEST_MESSAGE {
                format!("a message of more than {LONGEST_MESSAGE} bytes")
            } else if is_for_a_stranger {
                "a message to a seat outside its team".to_owned()
            } else if count >= MOST_MESSAGES || bytes + data.len() > MOST_BYTES_IN_A_TURN {
                let most = format!("{MOST_MESSAGES} messages or {MOST_BYTES_IN_A_TURN} bytes");
                let warning = format!("sent more than {most} in a turn, so the rest were dropped");
                return events.warn(sender, warning);
            } else {
                bytes += data.len();
                self.0.push(Letter { sender, to: *to, data: data.as_slice().into() });
                continue;
            };
            events.warn(sender, format!("sent {problem}, which was dropped"));
        }
    }

    /// Nothing passes to or from a dead tank.
    pub fn for_seat(&self, lineup: &Lineup, battle: &Battle, seat: usize) -> Vec<Received> {
        let arrives = |letter: &&Letter| {
            let is_addressed = letter.to.map_or(letter.sender != seat, |to| seat == to.into());
            is_addressed
                && lineup.are_teammates(letter.sender, seat)
                && battle.tanks[letter.sender].alive
                && battle.tanks[seat].alive
        };
        let letters = self.0.iter().filter(arrives);
        letters
            .map(|letter| Received { sender: letter.sender as u8, data: letter.data.to_vec() })
            .collect()
    }
}
