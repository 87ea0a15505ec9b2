//! A module's machine code, which the host only passes on.

use agon_sandbox::Image;

/// The hash of a module's contents. A package's own hash will not do: a store cannot check that.
pub(crate) type ModuleKey = [u8; 32];

/// What a worker of this Agon has compiled.
pub(crate) struct Code {
    pub key: ModuleKey,
    pub image: Image,
}
