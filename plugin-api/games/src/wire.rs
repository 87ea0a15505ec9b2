//! The encoding of observations and actions: postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Appends a message to `out`.
#[inline]
pub fn write<T: Serialize>(message: &T, out: &mut Vec<u8>) {
    postcard::serialize_with_flavor(message, Append(out))
        .expect("messages hold only types that postcard encodes");
}

/// Postcard's own flavors own their buffer, or fill it through an iterator. This is on every turn's path.
struct Append<'a>(&'a mut Vec<u8>);

impl postcard::ser_flavors::Flavor for Append<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match bytes {
            [byte] => self.0.push(*byte),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    #[inline]
    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

pub fn encode<T: Serialize>(message: &T) -> Vec<u8> {
    let mut out = Vec::new();
    write(message, &mut out);
    out
}

/// Reads a message that fills `bytes` exactly.
#[inline]
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Some(message),
        _ => None,
    }
}
