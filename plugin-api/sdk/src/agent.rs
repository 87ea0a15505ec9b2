//! The trait that an author implements.

use std::str::FromStr;

use agon_games::{Field, Role, Values};

use crate::{Context, Param};

/// What an agent of this type is shown.
pub type Observation<A> = <<A as Agent>::Role as Role>::Observation;

/// What an agent of this type answers.
pub type Action<A> = <<A as Agent>::Role as Role>::Action;

/// A player of one game. It is built once for a match, in a fresh process, and never dropped.
pub trait Agent: Sized + 'static {
    /// The game, and the seat in it, such as [`dilemma::Player`](crate::dilemma::Player).
    type Role: Role;

    /// The agent's name and parameters.
    fn about() -> About;

    /// Refuses a setup that the agent cannot play. The reason is shown to the user.
    fn validate(_setup: &Setup<Self::Role>) -> Result<(), String> {
        Ok(())
    }

    /// Builds the agent. This has its own time allowance.
    fn new(setup: &Setup<Self::Role>, context: &mut Context) -> Self;

    /// Chooses an action.
    fn act(&mut self, seen: &Observation<Self>, context: &mut Context) -> Action<Self>;

    /// Sees an observation that needs no answer, such as the last round of a game.
    fn notice(&mut self, _seen: &Observation<Self>, _context: &mut Context) {}
}

/// How an agent presents itself.
#[derive(Clone, Debug)]
pub struct About {
    pub(crate) name: String,
    pub(crate) game: Option<String>,
    pub(crate) author: String,
    pub(crate) description: String,
    pub(crate) params: Vec<Field>,
}

impl About {
    /// The name is kebab-case, such as `my-bot-2`.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            game: None,
            author: String::new(),
            description: String::new(),
            params: Vec::new(),
        }
    }

    /// The game that a [`game::Player`](crate::game::Player) plays, such as `connect-four`.
    pub fn game(mut self, game: &str) -> Self {
        self.game = Some(game.to_owned());
        self
    }

    /// Who wrote it.
    pub fn author(mut self, author: &str) -> Self {
        self.author = author.to_owned();
        self
    }

    /// How it plays, in a sentence.
    pub fn description(mut self, description: &str) -> Self {
        self.description = description.to_owned();
        self
    }

    /// Declares a parameter, which users set with `NAME@key=value` or in the window.
    pub fn param(mut self, param: Param) -> Self {
        self.params.push(param.0);
        self
    }
}

/// The match's settings and the agent's parameters.
pub struct Setup<R: Role> {
    /// The game's settings.
    pub settings: R::Settings,
    pub(crate) params: Values,
}

impl<R: Role> Setup<R> {
    /// The value of a parameter, already checked against its declaration.
    ///
    /// # Panics
    /// If [`Agent::about`] declares no such parameter, or declares it with another type.
    #[track_caller]
    pub fn param<T: FromStr>(&self, key: &str) -> T {
        self.params.get(key)
    }
}
