//! Bytes for checkpoints, and for passing between the page and its workers. They are never stored, so they
//! need no version.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::message::{Error, Result};

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    append(Vec::new(), value)
}

pub fn append(mut bytes: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    // Sized first, since wasm never gives back what a growing buffer leaves behind.
    bytes.reserve_exact(
        postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default()).unwrap_or(0),
    );
    postcard::to_extend(value, bytes).expect("plain data, written to memory")
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    Ok(take(bytes)?.0)
}

/// Returns the first value, and the bytes that were appended to it.
pub fn take<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8])> {
    postcard::take_from_bytes(bytes).map_err(|error| Error::new(error.to_string()))
}
