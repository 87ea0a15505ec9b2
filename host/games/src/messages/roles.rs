//! The types of each role's messages.

use agon_games::package::{self, PackagedGame, Prompt};
use agon_games::pyramid::protocol::{Cell, Guardians, GuardiansView, Hero, HeroView, Map};
use agon_games::{Game, Role, comprpg, dilemma, dungeon, tanks, wire};
use agon_referee::{MatchSpec, Rules};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::tree::Message;

/// One line for each role, in each version of its messages.
static ROLES: &[RoleMessages] = &[
    RoleMessages::of::<dilemma::protocol::Player>(),
    RoleMessages::of::<tanks::protocol::Driver>(),
    RoleMessages::of::<tanks::protocol::team::TeamDriver>(),
    RoleMessages { observation: read_hero_view, ..RoleMessages::of::<Hero>() },
    RoleMessages { observation: read_guardians_view, ..RoleMessages::of::<Guardians>() },
    RoleMessages::of::<dungeon::protocol::Player>(),
    RoleMessages::of::<comprpg::protocol::Player>(),
];

static OF_PACKAGES: RoleMessages = RoleMessages {
    game: PackagedGame::info,
    role: package::ROLE,
    protocol: || package::PROTOCOL,
    observation: read_prompt,
    action: read::<u32>,
};

/// Each reader gives `None` for bytes that are not its message.
pub struct RoleMessages {
    game: fn() -> agon_games::GameInfo,
    role: &'static str,
    protocol: fn() -> u32,
    pub observation: fn(&[u8]) -> Option<Message>,
    pub action: fn(&[u8]) -> Option<Message>,
}

impl RoleMessages {
    const fn of<R: Role>() -> Self {
        Self {
            game: <R::Game as Game>::info,
            role: R::NAME,
            protocol: R::protocol,
            observation: read::<R::Observation>,
            action: read::<R::Action>,
        }
    }

    pub fn of_seat(rules: &Rules, spec: &MatchSpec, seat: usize) -> Option<&'static Self> {
        if rules.package.is_some() {
            return Some(&OF_PACKAGES);
        }
        // The rules know nothing of a protocol that is translated for them.
        let spoken = spec.seats.get(seat)?.agent.as_ref().map_or(0, |agent| agent.protocol);
        let spoken = spoken.max(rules.oldest_protocol);
        let mut of_role = ROLES.iter().filter(|messages| messages.role == rules.info.role_of(seat));
        of_role.find(|messages| {
            ((messages.game)().name, (messages.protocol)()) == (rules.info.name, spoken)
        })
    }
}

fn read<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Option<Message> {
    Message::of(&wire::decode::<T>(bytes)?)
}

/// What the agent of a packaged game can read of its state. Its action is a place among the moves.
fn read_prompt(bytes: &[u8]) -> Option<Message> {
    #[derive(Serialize)]
    struct State {
        seat: u32,
        turn: u32,
        view: serde_json::Value,
        moves: serde_json::Value,
        scores: Vec<f64>,
    }
    let package::State { seat, turn, movers, view, scores, .. } =
        wire::decode::<Prompt>(bytes)?.state;
    let moves = &movers.iter().find(|mover| mover.seat == seat)?.moves;
    let [view, moves] = [&view, moves].map(|json| serde_json::from_str(json).unwrap_or_default());
    Message::of(&State { seat, turn, view, moves, scores })
}

fn read_hero_view(bytes: &[u8]) -> Option<Message> {
    let view: HeroView = wire::decode(bytes)?;
    Message::of(&view)?.with_field("map", &rows_of(&view.map))
}

fn read_guardians_view(bytes: &[u8]) -> Option<Message> {
    let view: GuardiansView = wire::decode(bytes)?;
    Message::of(&view)?.with_field("map", &rows_of(&view.map))
}

/// A map travels as packed bits, which nobody can read.
fn rows_of(map: &Map) -> Vec<String> {
    let sign = |cell: Cell| match (map.is_hidden(cell), map.is_wall(cell)) {
        (true, _) => '?',
        (false, true) => '#',
        (false, false) => '.',
    };
    (0..map.height()).map(|y| (0..map.width()).map(|x| sign(Cell::new(x, y))).collect()).collect()
}
