//! The function tables, in their Rust and C forms.

use abi_stable::StableAbi;
use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::{declare_root_module_statics, package_version_strings};

pub use crate::record::Question;

/// The symbol of a Rust plugin: an abi_stable `LibHeader` for [`PluginRef`].
pub const RUST_ENTRY: &std::ffi::CStr = c"agon_rust_plugin";

/// The symbol of a C or C++ plugin: a [`CEntry`].
pub const C_ENTRY: &std::ffi::CStr = c"agon_plugin";

/// The plugin's way to answer. It is valid until the call that received it returns.
#[repr(C)]
#[derive(StableAbi)]
pub struct Host {
    pub context: *mut (),
    /// Hands over one record, which the host copies. Unknown kinds are ignored.
    pub emit: unsafe extern "C" fn(context: *mut (), kind: u32, data: *const u8, len: usize),
}

/// Emits one `AGENT` record for each agent.
pub type Describe = unsafe extern "C" fn(host: *const Host);

/// Builds the agent at `index` of that list from an encoded `Start`. Null means failure.
pub type Create =
    unsafe extern "C" fn(host: *const Host, index: u32, start: *const u8, len: usize) -> *mut ();

/// Shows an agent an observation. If `asked`, it emits one `ACTION` record.
pub type Decide = unsafe extern "C" fn(
    host: *const Host,
    agent: *mut (),
    asked: bool,
    observation: *const u8,
    len: usize,
);

/// A Rust plugin's table. Fields may only be appended. The layout check sees through no alias, so
/// [`Describe`], [`Create`] and [`Decide`] are spelled out.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = PluginRef)))]
#[sabi(missing_field(option))]
pub struct Plugin {
    pub describe: unsafe extern "C" fn(*const Host),
    pub create: unsafe extern "C" fn(*const Host, u32, *const u8, usize) -> *mut (),
    #[sabi(last_prefix_field)]
    pub decide: unsafe extern "C" fn(*const Host, *mut (), bool, *const u8, usize),
}

impl RootModule for PluginRef {
    declare_root_module_statics! {PluginRef}
    const BASE_NAME: &'static str = "agon_plugin";
    const NAME: &'static str = "agon_plugin";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}

/// What every version of the C table starts with.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CHeader {
    pub abi_version: u32,
    /// The table's size in bytes, which tells whether an appended field is there.
    pub size: u32,
}

/// A C plugin's table. Fields may only be appended.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CPlugin {
    pub header: CHeader,
    pub describe: Option<Describe>,
    pub create: Option<Create>,
    pub decide: Option<Decide>,
}

pub type CEntry = unsafe extern "C" fn() -> *const CPlugin;
