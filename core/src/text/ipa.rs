//! Sounds written as learners' dictionaries write them.

use core::fmt::{self, Write};

use super::syllables::spoken_words;
use super::{Phone, Sound, Stress, syllables};

/// Displays as IPA with no slashes, with stress marks in words of several syllables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ipa<'a>(pub &'a [Sound]);

impl fmt::Display for Ipa<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, word) in spoken_words(self.0).enumerate() {
            if index > 0 {
                out.write_char(' ')?;
            }
            write_word(word, out)?;
        }
        Ok(())
    }
}

fn write_word(word: &[Sound], out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let main_stress = word.iter().rposition(|sound| sound.stress == Stress::Primary);
    for range in syllables(word) {
        let centre = word[range.clone()].iter().find(|sound| sound.is_syllabic());
        match centre
            .map(|sound| sound.stress)
            .filter(|_| range.len() < word.len() || has_syllabic_consonant(word))
        {
            None | Some(Stress::None) => {}
            // Learners' dictionaries mark one main stress, and a lesser one only before it.
            _ if main_stress >= Some(range.end) => out.write_char('ˌ')?,
            Some(Stress::Primary) => out.write_char('ˈ')?,
            _ => {}
        }
        for at in range {
            let before_r = word.get(at + 1).is_some_and(|next| next.phone == Phone::R);
            let symbol = word[at].ipa();
            let is_doubled = before_r && word[at].phone == Phone::ER;
            out.write_str(if is_doubled { symbol.trim_end_matches('r') } else { symbol })?;
        }
    }
    Ok(())
}

/// Whether a word has a syllable with no vowel, as /ˈsevn/ has.
fn has_syllabic_consonant(word: &[Sound]) -> bool {
    word.windows(2).skip_while(|pair| !pair[0].phone.is_vowel()).any(|pair| {
        let follows_consonant =
            !pair[0].phone.is_vowel() && !matches!(pair[0].phone, Phone::R | Phone::L);
        follows_consonant && matches!(pair[1].phone, Phone::L | Phone::N)
    })
}
