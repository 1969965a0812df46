//! Bytes for checkpoints, and for passing between the page and its workers. They are never stored, so they
//! need no version.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::message::{Error, Result};

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    // Sized first, since wasm never gives back what a growing buffer leaves behind.
    let size = postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default()).unwrap_or(0);
    postcard::to_extend(value, Vec::with_capacity(size)).expect("plain data, written to memory")
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|error| Error::new(error.to_string()))
}
