//! Scores English pronunciation, on the device.

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

pub mod acoustic;
pub mod audio;
mod error;
pub mod limits;
pub mod text;

pub use error::{Error, ErrorKind, Result};
