//! Host tools.

pub mod evaluation;
