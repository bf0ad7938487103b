//! From a text to the sounds expected of it.

mod phone;
mod script;
mod sound;

pub use phone::Phone;
pub use script::Script;
pub(crate) use script::{Form, Word};
pub use sound::{Sound, Stress};
