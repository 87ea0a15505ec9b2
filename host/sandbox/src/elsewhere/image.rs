//! A library's bytes, out of reach of whoever rewrites the file.

use std::io;

/// A copy in the host's memory.
#[derive(Debug)]
pub struct Image(Vec<u8>);

impl Image {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        Ok(Self(bytes.to_vec()))
    }

    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        Ok(self.0.clone())
    }
}
