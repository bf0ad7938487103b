//! From evidence to a report, with no heap.

pub(crate) mod calibration;
#[cfg(feature = "std")]
pub(crate) mod description;
pub(crate) mod features;
#[cfg(feature = "std")]
pub(crate) mod fitting;
mod head;
mod json;
pub(crate) mod maps;
mod phrase;
mod records;
pub(crate) mod report;
mod stress;
#[cfg(test)]
mod tests;
mod timing;
mod tips;
mod verdict;
mod warning;
mod word_report;

#[cfg(feature = "std")]
pub use fitting::{Example, ExpertScores, FittedMaps, fit_maps};
pub use report::{Aspects, AudioSummary, Pause, Report, Status};
pub use verdict::{Strictness, Verdict};
pub use warning::Warning;
pub use word_report::{
    Candidate, Extra, PhoneError, PhoneReport, SyllableReport, Times, WordReport,
};

use crate::acoustic::evidence::{Evidence, seconds};
use crate::align::{Aligner, Alignment, Extent};
use crate::error::{Result, error};
use crate::pack::Pack;
use crate::text::Script;
use crate::workspace::Workspace;
use calibration::{Calibration, Estimate, Estimator, Overall};
use head::Hidden;
use phrase::{PHRASE_WORDS, PhraseReader};
use records::{SoundScore, WordScore};

/// Raised with any change of rule that moves scores, so that old baselines are not reused.
#[cfg(feature = "std")]
pub(crate) const RULES_VERSION: u32 = 1;

/// The bytes of workspace that [`judge`] needs for this text and this many frames, or fewer.
pub fn workspace_size(script: &Script, frames: usize) -> usize {
    let mut workspace = Workspace::new(&mut []);
    Buffers::new(&mut workspace, &Extent::of(script, frames));
    workspace.needed()
}

/// Scores evidence against a text. The report lives in `workspace`.
pub fn judge<'a>(
    pack: &Pack<'a>,
    script: Script<'a>,
    evidence: &Evidence,
    strictness: Strictness,
    workspace: &'a mut [u8],
) -> Result<Report<'a>> {
    let calibration = &pack.calibration;
    let (states, wanted) = (evidence.state_count(), features::STATES);
    if matches!(calibration.estimator, Estimator::Head(_))
        && states != wanted
        && evidence.phones().next().is_some()
    {
        return Err(error!(
            BadArgument,
            "the pack's head needs {wanted} states a frame, not {states}"
        ));
    }
    let Buffers { aligner, mut estimates } = Buffers::within(workspace, &script, evidence)?;
    let duration = seconds(evidence.end());
    let has_speech = duration >= report::SHORTEST && evidence.phones().next().is_some();
    let evidence = if has_speech { evidence } else { &Evidence::NONE };

    let alignment = aligner.align(script, evidence);
    let overall = estimates.fill(calibration, &alignment, evidence);
    let Estimates { words, sounds, .. } = estimates;
    let flag_from = calibration.flag_from(strictness);
    for (index, placed) in alignment.spoken() {
        let (word, sounds) = (&mut words[index], &mut sounds[placed.sounds()]);
        verdict::judge(&alignment, index, flag_from, strictness, word, sounds);
        let lead = stress::lead_of_wrong_vowel(&alignment, index, sounds);
        word.misplaced_stress =
            u32::from(lead.is_some_and(|lead| lead >= calibration.stress_margin));
        if word.verdict() == Verdict::Omitted {
            *word = WordScore::default();
            sounds.fill(SoundScore::default());
        }
    }
    timing::spread(&alignment, evidence, words, sounds);
    Ok(Report::new(pack.name(), alignment, words, sounds, overall, duration))
}

struct Buffers<'a> {
    aligner: Aligner<'a>,
    estimates: Estimates<'a>,
}

impl<'a> Buffers<'a> {
    fn new(workspace: &mut Workspace<'a>, extent: &Extent) -> Self {
        Self {
            aligner: Aligner::new(workspace, extent),
            estimates: Estimates {
                reader: PhraseReader::new(workspace, extent),
                hidden: Hidden::new(workspace, extent),
                of_phrase_sounds: workspace.take(phrase::capacity(extent)),
                words: workspace.take(extent.words),
                sounds: workspace.take(extent.sounds),
            },
        }
    }

    fn within(bytes: &'a mut [u8], script: &Script, evidence: &Evidence) -> Result<Self> {
        let (given, mut workspace) = (bytes.len(), Workspace::new(bytes));
        let buffers = Self::new(&mut workspace, &Extent::of(script, evidence.frame_count()));
        match workspace.needed() {
            needed if needed > given => {
                Err(error!(BufferTooSmall, "the workspace has {given} bytes, and needs {needed}"))
            }
            _ => Ok(buffers),
        }
    }
}

struct Estimates<'a> {
    reader: PhraseReader<'a>,
    hidden: Hidden<'a>,
    of_phrase_sounds: &'a mut [Estimate],
    words: &'a mut [WordScore],
    sounds: &'a mut [SoundScore],
}

impl Estimates<'_> {
    /// Estimates every spoken sound and word. In the result, each phrase weighs its sounds.
    fn fill(
        &mut self,
        calibration: &Calibration,
        alignment: &Alignment,
        evidence: &Evidence,
    ) -> Overall {
        let all_sounds: usize = alignment.spoken().map(|(_, word)| word.sounds().len()).sum();
        let mut overall = Overall::default();
        self.reader.read(alignment, evidence, self.sounds, |phrase, scores| {
            let sounds = &mut self.of_phrase_sounds[..phrase.features.len()];
            let words = &mut [Estimate::default(); PHRASE_WORDS][..phrase.words.len()];
            let of_phrase = calibration.estimate(phrase, &mut self.hidden, sounds, words);
            overall.add(of_phrase, sounds.len() as f32 / all_sounds as f32);
            for ((&index, rows), word) in phrase.words.iter().zip(phrase.rows).zip(words) {
                self.words[index].estimate = *word;
                let own = scores[alignment.words[index].sounds()].iter_mut();
                own.zip(&sounds[rows.clone()]).for_each(|(score, sound)| score.estimate = *sound);
            }
        });
        overall
    }
}
