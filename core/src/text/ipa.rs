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
    let main_stress = word.iter().position(|sound| sound.stress == Stress::Primary);
    for range in syllables(word) {
        let centre = word[range.clone()].iter().find(|sound| sound.is_syllabic());
        match centre.map(|sound| sound.stress).filter(|_| range.len() < word.len()) {
            Some(Stress::Primary) => out.write_char('ˈ')?,
            // Learners' dictionaries mark a lesser stress only before the main one.
            Some(Stress::Secondary) if main_stress > Some(range.start) => out.write_char('ˌ')?,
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
