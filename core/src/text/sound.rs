//! A sound as it stands in a word.

use super::Phone;

/// How strongly a vowel's syllable is said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stress {
    /// Unstressed, or a consonant.
    #[default]
    None,
    /// The word's main stress.
    Primary,
    /// A lesser stress.
    Secondary,
}

/// One expected sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sound {
    pub(crate) phone: Phone,
    pub(crate) stress: Stress,
    /// First sound of a later spoken word in one token, such as *dollars* in `$5`.
    pub(crate) after_space: bool,
}

impl Sound {
    /// What the model listens for.
    pub const fn phone(self) -> Phone {
        self.phone
    }

    /// The stress, for a vowel.
    pub const fn stress(self) -> Stress {
        self.stress
    }

    /// The IPA of learners' dictionaries.
    pub const fn ipa(self) -> &'static str {
        match (self.phone, self.stress) {
            (Phone::AH, Stress::None) => "ə",
            (phone, _) => phone.ipa(),
        }
    }
}
