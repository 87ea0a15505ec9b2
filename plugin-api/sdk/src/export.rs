//! What [`export!`](crate::export!) expands to. None of it is a public interface.

pub use agon_abi::ABI_VERSION;
pub use agon_abi::export::*;
use agon_abi::record::{self, AgentInfo, Start, kind};
use agon_games::{Game, GameInfo, Role, Values, wire};

use crate::{Agent, Context, Setup, param};

/// Makes this library a plugin with the given agents, natively or as WebAssembly. Use it once in a crate.
#[macro_export]
macro_rules! export {
    ($($agent:ty),+ $(,)?) => {
        const _: () = {
            use $crate::export as glue;

            const AGON_AGENTS: &[glue::Entry] = &[$(glue::Entry::of::<$agent>()),+];

            struct AgonLibrary;

            impl glue::Library for AgonLibrary {
                fn describe(emit: glue::Emit) {
                    glue::describe(AGON_AGENTS, emit);
                }

                fn create(
                    index: u32,
                    start: &[u8],
                    emit: glue::Emit,
                ) -> ::std::option::Option<::std::boxed::Box<dyn glue::Instance>> {
                    glue::create(AGON_AGENTS.get(index as usize)?, start, emit)
                }
            }

            $crate::export_library!(AgonLibrary);
        };
    };
}

/// The symbols of a plugin, whether it holds agents or a game.
#[doc(hidden)]
#[macro_export]
macro_rules! export_library {
    ($library:ty) => {
        const _: () = {
            use $crate::export as glue;

            // SAFETY: the name is Agon's own, and a second use in one library fails to compile.
            #[cfg(not(target_family = "wasm"))]
            #[unsafe(export_name = "agon_rust_plugin")]
            static AGON_ENTRY: glue::LibHeader = glue::header::<$library>();

            // SAFETY: the names are Agon's own, and the section lists functions of this type.
            #[cfg(target_family = "wasm")]
            const _: () = {
                #[used]
                #[unsafe(link_section = ".init_array")]
                static AGON_CONSTRUCTOR: extern "C" fn() = glue::module::construct;

                #[unsafe(no_mangle)]
                extern "C" fn agon_abi_version() -> u32 {
                    glue::ABI_VERSION
                }

                #[unsafe(no_mangle)]
                extern "C" fn agon_buffer(len: usize) -> *mut u8 {
                    glue::module::buffer(len)
                }

                #[unsafe(no_mangle)]
                extern "C" fn agon_describe() {
                    glue::module::describe::<$library>();
                }

                #[unsafe(no_mangle)]
                extern "C" fn agon_create(index: u32, len: usize) -> u32 {
                    glue::module::create::<$library>(index, len).into()
                }

                #[unsafe(no_mangle)]
                extern "C" fn agon_decide(asked: u32, len: usize) {
                    glue::module::decide(asked != 0, len);
                }
            };
        };
    };
}

type Created = Result<Box<dyn Instance>, String>;

/// An agent type with the type erased.
#[derive(Clone, Copy)]
pub struct Entry {
    pub(crate) info: fn() -> AgentInfo,
    pub(crate) create: fn(Start) -> Created,
}

impl Entry {
    pub const fn of<A: Agent>() -> Self {
        Self {
            info: agent_info::<A>,
            create: |start| {
                let context = Context::new(start.seed, start.recording);
                Ok(Box::new(Seated::<A>::new(start, context)?))
            },
        }
    }
}

pub fn describe(entries: &[Entry], emit: Emit) {
    for entry in entries {
        emit(kind::AGENT, &record::encode(&(entry.info)()));
    }
}

pub fn create(entry: &Entry, start: &[u8], emit: Emit) -> Option<Box<dyn Instance>> {
    let start = record::decode(start).ok_or_else(|| "the start message is unreadable".to_owned());
    start.and_then(entry.create).inspect_err(|why| emit(kind::REFUSAL, why.as_bytes())).ok()
}

pub(crate) fn game_of<A: Agent>() -> GameInfo {
    <A::Role as Role>::Game::info()
}

fn agent_info<A: Agent>() -> AgentInfo {
    let (about, game) = (A::about(), game_of::<A>());
    AgentInfo {
        name: about.name,
        game: about.game.unwrap_or_else(|| game.name.to_owned()),
        role: A::Role::NAME.to_owned(),
        protocol: A::Role::protocol(),
        author: about.author,
        description: about.description,
        params: about.params.into_iter().map(param::info).collect(),
    }
}

/// An agent with its context.
pub(crate) struct Seated<A> {
    pub(crate) agent: A,
    pub(crate) context: Context,
    action: Vec<u8>,
}

impl<A: Agent> Seated<A> {
    pub(crate) fn new(start: Start, mut context: Context) -> Result<Self, String> {
        // Defaults come first, because an older host does not send a newer setting.
        let mut settings = Values::defaults(&game_of::<A>().settings);
        settings.0.extend(start.settings);
        let mut params = Values::defaults(&A::about().params);
        params.0.extend(start.params);

        let setup = Setup { settings: A::Role::settings(&settings), params };
        A::validate(&setup)?;
        let agent = A::new(&setup, &mut context);
        Ok(Self { agent, context, action: Vec::new() })
    }
}

impl<A: Agent> Instance for Seated<A> {
    fn decide(&mut self, asked: bool, observation: &[u8], emit: Emit) {
        let seen = wire::decode(observation).expect("the host speaks the agent's protocol version");
        if asked {
            self.action.clear();
            wire::write(&self.agent.act(&seen, &mut self.context), &mut self.action);
            emit(kind::ACTION, &self.action);
        } else {
            self.agent.notice(&seen, &mut self.context);
        }
        for (kind, data) in self.context.shown.drain(..) {
            emit(kind, &data);
        }
    }
}
