//! What a plugin is made of, in any language.

use std::any::Any;
use std::sync::OnceLock;

use agon_base::LoadError;
use agon_sandbox::Image;

/// The contents of a plugin under one hash, out of reach of whoever rewrites its files.
#[derive(Debug)]
pub struct Package {
    /// The name of the runtime that packed it, and that can run it.
    pub runtime: String,
    /// Of the plugin as it was handed in, which may hold more than is kept.
    pub hash: String,
    /// Where the hash and the agents' names depend on the file's name, a hash that does not.
    pub nameless_hash: Option<String>,
    pub image: Image,
    /// Whether its bytes are out of this very Agon's own file.
    pub(crate) is_bundled: bool,
    /// Whatever its runtime makes of it once, for all its seats.
    pub(crate) prepared: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Package {
    pub fn new(runtime: &str, hash: String, contents: &[u8]) -> Result<Self, LoadError> {
        let image = Image::new(contents);
        let image = image.map_err(|why| LoadError::Host(format!("it cannot be copied: {why}")))?;
        Ok(Self {
            runtime: runtime.to_owned(),
            hash,
            nameless_hash: None,
            image,
            is_bundled: false,
            prepared: OnceLock::new(),
        })
    }

    pub fn contents(&self) -> Result<Vec<u8>, LoadError> {
        self.image.to_vec().map_err(|why| LoadError::Host(format!("it cannot be read: {why}")))
    }
}

pub fn hash_of(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}
