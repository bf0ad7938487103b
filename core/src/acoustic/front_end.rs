//! What a model takes as input, and how samples become that.

use std::vec::Vec;

use serde::{Deserialize, Serialize};

use super::log_mel::{self, LogMel};
use crate::error::{Result, error};

/// Keeps a silent waveform finite. It is the value that wav2vec2 was trained with.
const VARIANCE_FLOOR: f64 = 1e-7;

/// The form in which a model takes 16 kHz audio.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FrontEnd {
    /// Whisper's log-mel spectrum of 25 ms windows, every 10 ms: `[1, bands, frames]`.
    LogMel {
        /// The number of mel bands, from 1 to 201.
        bands: usize,
    },
    /// The samples themselves: `[1, samples]`.
    Waveform {
        /// Whether to bring them to zero mean and unit variance, as wav2vec2 expects.
        normalise: bool,
    },
}

impl FrontEnd {
    /// Replaces the contents of `input` with this form of `samples`, which must last 10 ms or more.
    pub fn extract(&self, samples: &[f32], input: &mut ModelInput) -> Result<()> {
        let ModelInput { shape, values, log_mel } = input;
        shape.clear();
        values.clear();
        if samples.len() < log_mel::HOP {
            return Err(error!(BadArgument, "the acoustic model needs 10 ms of audio or more"));
        }
        match *self {
            Self::LogMel { bands } => {
                let analyser = match log_mel {
                    Some(analyser) if analyser.bands() == bands => analyser,
                    _ => log_mel.insert(LogMel::new(bands)?),
                };
                analyser.analyse(samples, values)?;
                shape.extend([1, bands, values.len() / bands]);
            }
            Self::Waveform { normalise } => {
                values.extend_from_slice(samples);
                if normalise {
                    standardise(values);
                }
                shape.extend([1, samples.len()]);
            }
        }
        Ok(())
    }
}

fn standardise(samples: &mut [f32]) {
    let count = samples.len() as f64;
    let mean = samples.iter().copied().map(f64::from).sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|&sample| (f64::from(sample) - mean).powi(2)).sum();
    let gain = (squares / count + VARIANCE_FLOOR).sqrt().recip();
    for sample in samples {
        *sample = ((f64::from(*sample) - mean) * gain) as f32;
    }
}

/// One window of audio as a model takes it. Reuse it: it keeps its buffers and filters.
#[derive(Default)]
pub struct ModelInput {
    shape: Vec<usize>,
    values: Vec<f32>,
    log_mel: Option<LogMel>,
}

impl ModelInput {
    /// `[1, bands, frames]` or `[1, samples]`.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The tensor's values, with the last axis varying fastest.
    pub fn values(&self) -> &[f32] {
        &self.values
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;
    use crate::acoustic::fixtures::{assert_close, expected, signal};

    const WHISPER: FrontEnd = FrontEnd::LogMel { bands: 80 };

    #[test]
    fn log_mel_matches_the_training_code_whatever_came_before() {
        let (samples, mut input) = (signal(), ModelInput::default());
        FrontEnd::LogMel { bands: 128 }.extract(&samples, &mut input).unwrap();
        WHISPER.extract(&samples, &mut input).unwrap();
        assert_eq!(input.shape(), [1, 80, 81]);
        assert_close(input.values(), &expected("log_mel"), 3e-4);
        // Shorter than half a window, so that it is reflected more than once.
        WHISPER.extract(&samples[4000..4170], &mut input).unwrap();
        assert_close(input.values(), &expected("short_log_mel"), 3e-4);
    }

    #[test]
    fn a_waveform_is_standardised_only_when_asked() {
        let (samples, mut input) = ([0.1, 0.5].repeat(100), ModelInput::default());
        FrontEnd::Waveform { normalise: false }.extract(&samples, &mut input).unwrap();
        assert_eq!((input.shape(), input.values()), (&[1, 200][..], &samples[..]));
        FrontEnd::Waveform { normalise: true }.extract(&samples, &mut input).unwrap();
        assert_close(input.values(), &[-1.0, 1.0].repeat(100), 1e-5);
    }

    #[test]
    fn silence_stays_finite() {
        let mut input = ModelInput::default();
        for front_end in [WHISPER, FrontEnd::Waveform { normalise: true }] {
            front_end.extract(&[0.0; 800], &mut input).unwrap();
            assert!(input.values().iter().all(|value| value.is_finite()));
        }
    }

    #[test]
    fn refuses_too_little_audio_and_impossible_bands() {
        let failure = |bands, samples: &[f32]| {
            let result = FrontEnd::LogMel { bands }.extract(samples, &mut ModelInput::default());
            result.unwrap_err().kind()
        };
        assert_eq!(failure(80, &[0.0; 159]), ErrorKind::BadArgument);
        assert_eq!(failure(0, &[0.0; 800]), ErrorKind::BadArgument);
        assert_eq!(failure(usize::MAX, &[0.0; 800]), ErrorKind::BadArgument);
    }

    #[test]
    fn keeps_its_stored_form() {
        let stored = r#"[{"log_mel":{"bands":80}},{"waveform":{"normalise":true}}]"#;
        let read: [FrontEnd; 2] = serde_json::from_str(stored).unwrap();
        assert_eq!(read, [WHISPER, FrontEnd::Waveform { normalise: true }]);
    }
}
