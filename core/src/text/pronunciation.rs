//! One way to say a word, owned but with no heap.

use core::fmt;
use core::ops::Deref;

use super::{Dialect, Ipa, Sound};
use crate::limits::MAX_SOUNDS_PER_WORD;

/// The sounds of one form of a word. It displays as IPA.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pronunciation {
    pub(super) sounds: heapless::Vec<Sound, MAX_SOUNDS_PER_WORD>,
    pub(super) dialect: Dialect,
}

/// A token has more letters or sounds than the limits allow.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooLong;

impl From<fmt::Error> for TooLong {
    fn from(_: fmt::Error) -> Self {
        Self
    }
}

impl Pronunciation {
    pub(super) const fn new(dialect: Dialect) -> Self {
        Self { sounds: heapless::Vec::new(), dialect }
    }

    pub(super) fn extend(&mut self, sounds: &[Sound]) -> Result<(), TooLong> {
        self.sounds.extend_from_slice(sounds).map_err(|_| TooLong)
    }

    /// Adds a further spoken word.
    pub(super) fn add_word(&mut self, sounds: &[Sound]) -> Result<(), TooLong> {
        let start = self.len();
        self.extend(sounds)?;
        if let Some(first) = self.sounds.get_mut(start) {
            first.after_space = start > 0;
        }
        Ok(())
    }
}

impl Deref for Pronunciation {
    type Target = [Sound];

    fn deref(&self) -> &[Sound] {
        &self.sounds
    }
}

impl fmt::Display for Pronunciation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ipa(self).fmt(out)
    }
}
