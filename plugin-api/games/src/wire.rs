//! The encoding of observations and actions: postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Appends a message to `out`.
pub fn write<T: Serialize>(message: &T, out: &mut Vec<u8>) {
    *out = postcard::to_extend(message, std::mem::take(out))
        .expect("messages hold only types that postcard encodes");
}

pub fn encode<T: Serialize>(message: &T) -> Vec<u8> {
    let mut out = Vec::new();
    write(message, &mut out);
    out
}

/// Reads a message that fills `bytes` exactly.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Some(message),
        _ => None,
    }
}
