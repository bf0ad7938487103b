//! From a recording to windows of clean, level speech.

/// The rate at which the engine works, in hertz.
pub const SAMPLE_RATE: u32 = 16_000;
