//! Judges a word, and names the sounds that are to blame.

use super::{SoundScore, WordScore};
use crate::acoustic::evidence::{BLANK, column};
use crate::align::Alignment;

/// A sound is clearly wrong when its support is under this, and a competitor has at least that.
pub(super) const SUPPORT_UNDER: f32 = 0.05;
pub(super) const COMPETITOR_FROM: f32 = 0.5;
/// In a flagged word, the risk from which a clearly wrong sound is named, and a doubtful one.
const CLEAR_FAULT_RISK: f32 = 0.15;
const DOUBTFUL_FAULT_RISK: f32 = 0.5;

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
    let is_flagged = word.estimate.risk >= flag_from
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
