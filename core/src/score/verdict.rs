//! Judges a word, and names the sounds that are to blame.

use super::calibration::Estimate;
use super::{SoundScore, WordScore};
use crate::acoustic::evidence::{BLANK, column};
use crate::align::Alignment;
use crate::text::Phone;

/// A sound is clearly wrong when its support is under this, and a competitor has at least that.
pub(super) const SUPPORT_UNDER: f32 = 0.05;
pub(super) const COMPETITOR_FROM: f32 = 0.5;
/// In a flagged word, the risk from which a clearly wrong sound is named, and a doubtful one.
const CLEAR_FAULT_RISK: f32 = 0.15;
const DOUBTFUL_FAULT_RISK: f32 = 0.5;
/// A word whose every sound has this support is right, however poor its neighbours are.
const BEYOND_DOUBT: f32 = 0.98;
/// Errors that learners practise, and that the experts, and so the head, often let pass. The model
/// seldom hears one by mistake, so a competitor this likely flags the word.
const TAUGHT_CONTRAST_FROM: f32 = 0.85;
const TAUGHT_CONTRAST_ACCURACY: f32 = 0.35;
const TAUGHT_CONTRASTS: [(Phone, Phone); 10] = [
    (Phone::TH, Phone::S),
    (Phone::DH, Phone::Z),
    (Phone::V, Phone::W),
    (Phone::W, Phone::V),
    (Phone::R, Phone::L),
    (Phone::L, Phone::R),
    (Phone::L, Phone::N),
    (Phone::N, Phone::L),
    (Phone::SH, Phone::S),
    (Phone::S, Phone::SH),
];

/// How readily a word is flagged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strictness {
    /// Only plain errors, for beginners and children.
    Lenient,
    /// About what an expert would mark.
    #[default]
    Normal,
    /// Also every sound that the model clearly hears as another, accent included.
    Strict,
}

/// What became of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It was not spoken.
    Omitted,
    /// It was spoken, with a fault.
    Flagged,
    /// It was spoken well.
    Correct,
}

impl Verdict {
    pub(super) const ALL: [Self; 3] = [Self::Omitted, Self::Flagged, Self::Correct];

    /// The share of a word's weight that it earns.
    pub(super) fn credit(self) -> f32 {
        match self {
            Self::Omitted => 0.0,
            Self::Flagged => 0.25,
            Self::Correct => 1.0,
        }
    }
}

fn misses_taught_contrast(expected: Phone, sound: &SoundScore) -> bool {
    let likeliest = &sound.candidates[0];
    let is_this = |&(meant, said)| meant == expected && column(said) == likeliest.column as usize;
    likeliest.probability >= TAUGHT_CONTRAST_FROM && TAUGHT_CONTRASTS.iter().any(is_this)
}

/// Sets a spoken word's verdict, and what each of its sounds is reported as.
pub(super) fn judge(
    alignment: &Alignment,
    index: usize,
    flag_from: f32,
    strictness: Strictness,
    word: &mut WordScore,
    sounds: &mut [SoundScore],
) {
    let (placed, expected) = (&alignment.words[index], alignment.expected(index));
    let by_thresholds = strictness == Strictness::Strict;
    let is_beyond_doubt = !placed.spikes().is_empty()
        && sounds.iter().all(|s| s.support >= BEYOND_DOUBT && s.insertion < COMPETITOR_FROM);
    if is_beyond_doubt && word.estimate.risk >= flag_from {
        let accuracy = sounds.iter().map(|sound| sound.estimate.accuracy).fold(1.0, f32::min);
        word.estimate = Estimate { accuracy, risk: 0.0 };
    }
    let mut misses_contrast = false;
    for (sound, expected) in sounds.iter_mut().zip(expected) {
        if strictness != Strictness::Lenient && misses_taught_contrast(expected.phone(), sound) {
            misses_contrast = true;
            // Its score must not praise what its verdict blames.
            let accuracy = sound.estimate.accuracy.min(TAUGHT_CONTRAST_ACCURACY);
            sound.estimate = Estimate { accuracy, risk: 1.0 };
        }
    }
    let is_flagged = word.estimate.risk >= flag_from
        || misses_contrast
        || by_thresholds && sounds.iter().any(SoundScore::is_clear_substitution);
    let verdict = match (is_flagged, placed.spikes().is_empty()) {
        (false, _) => Verdict::Correct,
        (true, false) => Verdict::Flagged,
        (true, true) => Verdict::Omitted,
    };
    word.verdict = verdict as u32;

    let highest_risk = sounds.iter().map(|sound| sound.estimate.risk).fold(0.0, f32::max);
    let places = &alignment.sounds[placed.sounds()];
    for ((sound, expected), place) in sounds.iter_mut().zip(expected).zip(places) {
        let risk = sound.estimate.risk;
        let is_blamed = is_flagged
            && sound.support < COMPETITOR_FROM
            && (risk >= DOUBTFUL_FAULT_RISK.min(highest_risk)
                || sound.is_clear_substitution() && (by_thresholds || risk >= CLEAR_FAULT_RISK));
        let spike = place.spike().map(|spike| alignment.spikes[spike].phone());
        sound.heard = match spike {
            _ if !is_blamed => column(expected.phone()),
            Some(phone) => column(phone),
            None if sound.candidates[0].probability > sound.deletion.max(COMPETITOR_FROM) => {
                sound.candidates[0].column as usize
            }
            None => BLANK,
        } as u32;
    }
}
