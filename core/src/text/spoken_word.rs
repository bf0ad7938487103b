//! The forms of one spoken word: listed, inflected from a listed stem, or guessed.

use super::inflection::{self, Ending};
use super::pronunciation::TooLong;
use super::usage::Setting;
use super::{Dialect, Entry, Lexicon, Phone, Pronunciation, Sound, british};

const MAX_FORMS: usize = 16;

/// A word's forms before the rules of running speech vary them, the usual one first.
pub(super) struct SpokenWord {
    pub forms: heapless::Vec<Pronunciation, MAX_FORMS>,
    pub guessed: bool,
}

impl SpokenWord {
    /// Takes a lower-case word.
    pub fn new(lexicon: &Lexicon, word: &str, setting: Setting) -> Result<Self, TooLong> {
        let mut spoken = Self { forms: heapless::Vec::new(), guessed: false };
        if let Some(entry) = lexicon.get(word) {
            spoken.add_listed(&entry, setting);
        } else if let Some((stem, ending)) = listed_stem(lexicon, word) {
            spoken.add_listed(&stem, setting.for_stem(ending.is_verbal()));
            spoken.add_ending(ending, stem.word())?;
        }
        if spoken.forms.is_empty() {
            spoken.add_guesses(lexicon, word, setting.dialect)?;
        }
        if setting.before_vowel {
            spoken.link_to_vowel(word, setting.dialect)?;
        }
        Ok(spoken)
    }

    /// Makes the first form with this vowel, unstressed, the usual one.
    pub fn put_first(&mut self, vowel: Phone) {
        if let Some(at) = self.forms.iter().position(|form| form.contains(&Sound::weak(vowel))) {
            self.forms[..=at].rotate_right(1);
        }
    }

    fn add(&mut self, form: Pronunciation) {
        if !form.is_empty() {
            // Forms come in order of use, so a full list has lost only the rarest.
            let _ = self.forms.push(form);
        }
    }

    fn add_listed(&mut self, entry: &Entry, setting: Setting) {
        let usages = entry.tagged_forms(setting.dialect).map(|(_, usage)| usage);
        let accepted = setting.accepted(usages);
        for (form, usage) in entry.tagged_forms(setting.dialect) {
            if usage.fits(accepted) {
                self.add(form);
            }
        }
        if self.forms.is_empty() {
            entry.tagged_forms(setting.dialect).for_each(|(form, _)| self.add(form));
        }
    }

    fn add_ending(&mut self, ending: Ending, stem: &str) -> Result<(), TooLong> {
        for form in &mut self.forms {
            let sounds = ending.sounds_after(form);
            let links = form.dialect == Dialect::Gb && british::links_with_r(form, stem);
            if links && matches!(ending, Ending::Ing | Ending::In) {
                form.extend(&[Sound::weak(Phone::R)])?;
            }
            for sound in sounds {
                form.extend(&[sound])?;
            }
        }
        Ok(())
    }

    fn add_guesses(
        &mut self,
        lexicon: &Lexicon,
        word: &str,
        dialect: Dialect,
    ) -> Result<(), TooLong> {
        self.guessed = true;
        let guesses = lexicon.guesser.guess(word)?;
        if dialect != Dialect::Gb {
            guesses.iter().for_each(|guess| self.add(guess.clone()));
        }
        if dialect != Dialect::Us {
            guesses.iter().for_each(|guess| self.add(british::from_american(guess, word)));
        }
        Ok(())
    }

    fn link_to_vowel(&mut self, word: &str, dialect: Dialect) -> Result<(), TooLong> {
        if word == "the" {
            self.put_first(Phone::IY);
        }
        for index in 0..self.forms.len() {
            let form = &self.forms[index];
            let is_british = form.dialect.and(dialect).is_some_and(|both| both != Dialect::Us);
            if is_british && british::links_with_r(form, word) {
                let mut linked = Pronunciation { dialect: Dialect::Gb, ..form.clone() };
                linked.extend(&[Sound::weak(Phone::R)])?;
                self.add(linked);
            }
        }
        Ok(())
    }
}

/// Whether a lower-case word needs no guess.
pub(super) fn is_known(lexicon: &Lexicon, word: &str) -> bool {
    lexicon.get(word).is_some() || listed_stem(lexicon, word).is_some()
}

fn listed_stem(lexicon: &Lexicon, word: &str) -> Option<(Entry, Ending)> {
    inflection::analyses(word).find_map(|(stem, ending)| Some((lexicon.get(&stem)?, ending)))
}
