//! British forms by rule, for names and guesses, which no dictionary lists.

use super::{Dialect, Phone, Pronunciation, Sound, Stress};

/// Drops /r/ where no vowel follows, and rounds the vowel of *lot*.
pub(super) fn from_american(american: &[Sound], word: &str) -> Pronunciation {
    let is_spelt_with_o = word.chars().find(|letter| matches!(letter, 'a' | 'o')) == Some('o');
    let mut british = Pronunciation::new(Dialect::Gb);
    for (at, &sound) in american.iter().enumerate() {
        let phone_at = |place: usize| american.get(place).map(|sound| sound.phone);
        let before_vowel = phone_at(at + 1).is_some_and(Phone::is_vowel);
        let before_lost_r =
            phone_at(at + 1) == Some(Phone::R) && !phone_at(at + 2).is_some_and(Phone::is_vowel);
        let (schwa, r) = (Sound::weak(Phone::AH), Sound::weak(Phone::R));
        let replacement: &[Sound] = match (sound.phone, sound.stress, before_vowel) {
            (Phone::ER, Stress::None, false) => &[schwa],
            (Phone::ER, Stress::None, true) => &[schwa, r],
            (Phone::ER, _, true) => &[coloured(sound), r],
            (Phone::R, _, false) => match at.checked_sub(1).and_then(phone_at) {
                Some(Phone::AA | Phone::AO | Phone::AH | Phone::ER) => &[],
                Some(phone) if phone.is_vowel() => &[Sound::GLIDE],
                _ => &[sound],
            },
            (Phone::IY, ..) if before_lost_r => &[Sound { phone: Phone::IH, ..sound }],
            (Phone::AA, ..) if is_spelt_with_o && !before_lost_r => {
                &[Sound { phone: Phone::AO, ..sound }.regional()]
            }
            _ => &[coloured(sound)],
        };
        if british.extend(replacement).is_err() {
            break;
        }
    }
    british
}

/// A sound as British dictionaries write it.
pub(super) fn coloured(sound: Sound) -> Sound {
    if matches!(sound.phone, Phone::ER | Phone::OW) { sound.regional() } else { sound }
}

/// Whether /r/ may join this form to a following vowel: *far away*, and also *the idea of*.
pub(super) fn links_with_r(form: &[Sound], word: &str) -> bool {
    let is_spelt = ["r", "re", "r."].iter().any(|ending| word.ends_with(ending));
    let intrudes = word.len() > 2 && (word.ends_with('a') || word.ends_with("aw"));
    let ends_open = form
        .last()
        .is_some_and(|last| matches!(last.phone, Phone::AA | Phone::AO | Phone::AH | Phone::ER));
    ends_open && (is_spelt || intrudes)
}
