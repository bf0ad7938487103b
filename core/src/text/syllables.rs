//! Where syllables begin and end.

use core::iter;
use core::ops::Range;

use super::{Phone, Sound};

/// The syllables of a form, which cover it in order. Each takes the longest onset that English
/// allows, and none crosses from one spoken word to the next.
pub(crate) fn syllables(sounds: &[Sound]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    iter::from_fn(move || {
        let rest = sounds.get(start..).filter(|rest| !rest.is_empty())?;
        let syllable = start..start + first_syllable(spoken_words(rest).next()?);
        start = syllable.end;
        Some(syllable)
    })
}

pub(super) fn spoken_words(sounds: &[Sound]) -> impl Iterator<Item = &[Sound]> {
    sounds.chunk_by(|_, next| !next.after_space)
}

fn first_syllable(word: &[Sound]) -> usize {
    let mut centres = (0..word.len()).filter(|&at| word[at].is_syllabic());
    let (Some(first), Some(second)) = (centres.next(), centres.next()) else { return word.len() };
    (first + 1..second).find(|&at| is_onset(&word[at..second])).unwrap_or(second)
}

fn is_onset(sounds: &[Sound]) -> bool {
    use Phone as P;
    match sounds {
        [only] => only.phone != P::NG && !only.phone.is_vowel(),
        [first, second] => matches!(
            (first.phone, second.phone),
            (P::P | P::B | P::T | P::D | P::K | P::G | P::F | P::TH | P::SH, P::R)
                | (P::P | P::B | P::K | P::G | P::F | P::S, P::L)
                | (P::T | P::D | P::K | P::G | P::TH | P::S | P::HH, P::W)
                | (P::P | P::B | P::T | P::D | P::K | P::G | P::F | P::V | P::TH, P::Y)
                | (P::M | P::N | P::S | P::Z | P::HH, P::Y)
                | (P::S, P::P | P::T | P::K | P::M | P::N)
        ),
        [first, second, _] => {
            first.phone == P::S
                && matches!(second.phone, P::P | P::T | P::K)
                && is_onset(&sounds[1..])
        }
        _ => false,
    }
}
