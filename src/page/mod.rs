//! What the page keeps and shows, free of any browser interface so that it can be tested natively.

mod bag_view;
pub mod changes;
pub mod cube_view;
pub mod editor;
mod history;
pub mod menus;
pub mod runner;
pub mod source;
#[cfg(test)]
mod tests;
pub mod view;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::message::{Error, Result};

/// For passing between the page and its workers. It is never stored, so it needs no version.
pub fn pack(value: &impl Serialize) -> Vec<u8> {
    // Sized first, since wasm never gives back what a growing buffer leaves behind.
    let size = postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default()).unwrap_or(0);
    postcard::to_extend(value, Vec::with_capacity(size)).expect("plain data, written to memory")
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|error| Error::new(error.to_string()))
}
