//! The shapes of the Rust messages, with their comments. Each language's generator starts here.

use std::path::{Path, PathBuf};

use agon_games::{Game, GameInfo, Role};
use serde::de::DeserializeOwned;
use serde_reflection::{Format, Registry, Tracer, TracerConfig};

use crate::docs::Docs;

pub struct Schema {
    pub name: &'static str,
    pub docs: Docs,
    pub registry: Registry,
}

pub struct GameSchema {
    pub info: GameInfo,
    pub messages: Schema,
    /// Each is a name, and a value that C and Python both read.
    pub constants: Vec<(&'static str, String)>,
    /// Each is a name, an observation and an action.
    pub roles: Vec<(&'static str, Format, Format)>,
    /// The version of the messages that `roles` speak.
    pub first_protocol: u32,
    /// Where the game has a later version, its roles in that one. Each has a name for its type, and
    /// then the same as in `roles`.
    pub latest_roles: Vec<(&'static str, &'static str, Format, Format)>,
}

/// A schema in the making.
pub struct Tracing {
    tracer: Tracer,
    game: Option<GameInfo>,
    roles: Vec<(&'static str, Format, Format)>,
    first_protocol: u32,
    latest_roles: Vec<(&'static str, &'static str, Format, Format)>,
}

impl Tracing {
    pub fn new() -> Self {
        Self {
            tracer: Tracer::new(TracerConfig::default()),
            game: None,
            roles: Vec::new(),
            first_protocol: 0,
            latest_roles: Vec::new(),
        }
    }

    pub fn trace<T: DeserializeOwned>(&mut self) -> &mut Self {
        self.format_of::<T>();
        self
    }

    pub fn role<R: Role>(&mut self) -> &mut Self {
        let role = (R::NAME, self.format_of::<R::Observation>(), self.format_of::<R::Action>());
        self.roles.push(role);
        self.game = Some(R::Game::info());
        self.first_protocol = R::protocol();
        self
    }

    pub fn latest_role<R: Role>(&mut self, type_name: &'static str) -> &mut Self {
        let (seen, action) = (self.format_of::<R::Observation>(), self.format_of::<R::Action>());
        self.latest_roles.push((type_name, R::NAME, seen, action));
        self
    }

    /// `source` is where the types' comments are, under `plugin-api`.
    pub fn finish(self, name: &'static str, source: &str) -> Schema {
        let mut docs = Docs::default();
        docs.read(&plugin_api().join(source));
        let registry = self.tracer.registry();
        Schema {
            name,
            docs,
            registry: registry.expect("games.rs lists every enum in the messages"),
        }
    }

    pub fn finish_game(mut self, constants: Vec<(&'static str, String)>) -> GameSchema {
        let info = self.game.take().expect("a game has a role");
        let roles = std::mem::take(&mut self.roles);
        let names = roles.iter().map(|(name, ..)| name);
        assert!(names.eq(info.roles), "games.rs lists the roles of {} in order", info.name);
        let (first_protocol, latest_roles) =
            (self.first_protocol, std::mem::take(&mut self.latest_roles));
        let messages = self.finish(info.name, &format!("games/src/{}", info.name));
        GameSchema { info, messages, constants, roles, first_protocol, latest_roles }
    }

    fn format_of<T: DeserializeOwned>(&mut self) -> Format {
        self.tracer.trace_simple_type::<T>().expect("a message is plain data").0
    }
}

pub fn plugin_api() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}
