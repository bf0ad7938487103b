//! The fitted numbers of a pack: a scoring head, or simple maps.

use super::head::{Head, Hidden};
use super::maps::Maps;
use super::phrase::Phrase;
use super::verdict::Strictness;
use crate::error::{Result, error};
use crate::workspace::record;

record! {
    /// What the fitted maps make of a sound or a word, each from 0 to 1.
    pub(crate) struct Estimate {
        pub accuracy: f32,
        /// How likely it is to be wrong.
        pub risk: f32,
    }
}

/// The experts' four scores for a sentence, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overall {
    pub total: f32,
    pub accuracy: f32,
    pub fluency: f32,
    pub prosody: f32,
}

impl Overall {
    pub fn add(&mut self, other: Self, weight: f32) {
        self.total += weight * other.total;
        self.accuracy += weight * other.accuracy;
        self.fluency += weight * other.fluency;
        self.prosody += weight * other.prosody;
    }
}

/// Little-endian `f32`s, read where they lie.
pub(crate) type Numbers<'a> = &'a [[u8; 4]];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Calibration<'a> {
    /// A word is flagged from this risk up: lenient, normal, strict.
    flag_from: [f32; 3],
    /// How far another vowel must lead the expected one for the stress to be misplaced.
    pub stress_margin: f32,
    pub estimator: Estimator<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Estimator<'a> {
    Head(Head<'a>),
    Maps(Maps),
}

impl<'a> Calibration<'a> {
    /// The three thresholds, the stress margin, and the members' weights.
    pub fn with_head(bytes: &'a [u8]) -> Result<Self> {
        let ([lenient, normal, strict, stress_margin], weights) = opening(bytes)?;
        let estimator = Estimator::Head(Head::new(weights)?);
        Ok(Self { flag_from: [lenient, normal, strict], stress_margin, estimator })
    }

    /// The three thresholds and the maps' weights.
    pub fn with_maps(bytes: &'a [u8]) -> Result<Self> {
        let (flag_from, _) = opening(bytes)?;
        let estimator = Estimator::Maps(Maps::new(opening(&bytes[size_of_val(&flag_from)..])?.0));
        Ok(Self { flag_from, stress_margin: f32::INFINITY, estimator })
    }

    pub fn flag_from(&self, strictness: Strictness) -> f32 {
        self.flag_from[strictness as usize]
    }

    /// Fills in `sounds` and `words`, which follow the phrase's.
    pub(super) fn estimate(
        &self,
        phrase: &Phrase,
        hidden: &mut Hidden,
        sounds: &mut [Estimate],
        words: &mut [Estimate],
    ) -> Overall {
        match &self.estimator {
            Estimator::Head(head) => head.estimate(phrase, hidden, sounds, words),
            Estimator::Maps(maps) => maps.estimate(phrase, sounds, words),
        }
    }
}

fn opening<const COUNT: usize>(bytes: &[u8]) -> Result<([f32; COUNT], Numbers<'_>)> {
    let split = bytes.as_chunks().0.split_first_chunk::<COUNT>();
    let (first, rest) =
        split.ok_or_else(|| error!(BadPack, "the pack's calibration is cut short"))?;
    Ok((first.map(f32::from_le_bytes), rest))
}

pub(crate) fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-value))
}

/// Keeps a share within 0 to 1, and turns NaN into 0.
pub(super) fn share(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
