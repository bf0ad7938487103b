//! What each way of explaining a frame costs, in nats.
//!
//! A wrong sound costs a little more than speech between words, so a word is placed only where
//! something of it was said. Leaving a sound out costs more than skipping a word, so a word that
//! was never said is skipped, however short.

use libm::{expf, logf};

use crate::acoustic::evidence::{BLANK, COLUMNS, phone_at};
use crate::text::Phone;

const EXTRA_SPEECH: f32 = 3.0;
const WRONG_SOUND: f32 = 3.2;
/// A vowel for a consonant, or the reverse. Any cheaper, and a dropped ending would take the next
/// word's vowel.
const UNLIKE_SOUND: f32 = 4.7;
const INSERTED_SOUND: f32 = 4.0;
const MISSING_SOUND: f32 = 7.0;
/// Where the model doubts which sound it hears, the blank wins. Taken at its word, it would have
/// a learner's unclear words skipped.
const BLANK_DISCOUNT: f32 = 2.5;
/// For each frame between a word's sounds, so that a word does not straddle a pause.
const LINGERING: f32 = 0.01;
/// For a form other than the usual one.
pub(super) const OTHER_FORM: f32 = 0.3;
/// For a run of skipped words, and then for each word in it.
pub(super) const SKIP: f32 = 2.5;
pub(super) const SKIPPED_WORD: f32 = 0.8;

#[derive(Clone, Copy)]
enum Kind {
    Vowel,
    Consonant,
    Either,
}

const KINDS: [Kind; COLUMNS] = {
    let (mut kinds, mut at) = ([Kind::Either; COLUMNS], 0);
    while at < COLUMNS {
        kinds[at] = match phone_at(at) {
            None | Some(Phone::ER | Phone::R | Phone::L | Phone::W | Phone::Y) => Kind::Either,
            Some(phone) if phone.is_vowel() => Kind::Vowel,
            Some(_) => Kind::Consonant,
        };
        at += 1;
    }
    kinds
};

pub(super) struct FrameCosts {
    /// By column. The blank's entry is for a frame between two sounds of a word.
    pub in_word: [f32; COLUMNS],
    pub between_words: f32,
}

impl FrameCosts {
    pub fn of(row: &[f32; COLUMNS]) -> Self {
        let believed = expf(row[BLANK]).min(1.0);
        let discounted = believed * expf(-BLANK_DISCOUNT);
        let total = 1.0 - believed + discounted;
        let blank = discounted / total;
        let chances = row.map(|log| expf(log) / total);
        let (mut vowels, mut consonants) = (0.0, 0.0);
        for (chance, kind) in chances.iter().zip(KINDS) {
            match kind {
                Kind::Vowel => vowels += chance,
                Kind::Consonant => consonants += chance,
                Kind::Either => {}
            }
        }
        let floor = |unlike: f32| {
            expf(-WRONG_SOUND) * (1.0 - blank - unlike).max(0.0)
                + expf(-UNLIKE_SOUND) * unlike
                + expf(-MISSING_SOUND)
        };
        let floors = [floor(consonants), floor(vowels), floor(0.0)];
        let mut in_word: [f32; COLUMNS] =
            core::array::from_fn(|at| -logf(chances[at] + floors[KINDS[at] as usize]));
        in_word[BLANK] = LINGERING - logf(blank + expf(-INSERTED_SOUND) * (1.0 - blank));
        Self { in_word, between_words: -logf(blank + expf(-EXTRA_SPEECH) * (1.0 - blank)) }
    }
}
