//! Whisper's log-mel spectrum, as `training/elocute_training/frontend.py` computes it.

use std::f64::consts::TAU;
use std::sync::Arc;
use std::vec::Vec;

use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};

use crate::audio::SAMPLE_RATE;
use crate::error::{Result, error};

pub(super) const HOP: usize = 160;
const WINDOW: usize = 400;
const BINS: usize = WINDOW / 2 + 1;
const POWER_FLOOR: f32 = 1e-10;
/// How far below the loudest value the spectrum reaches, in powers of ten.
const DYNAMIC_RANGE: f32 = 8.0;

/// One triangle over the spectrum, without its zeros.
struct Filter {
    first_bin: usize,
    weights: Vec<f32>,
}

pub(super) struct LogMel {
    filters: Vec<Filter>,
    hann: Vec<f32>,
    fft: Arc<dyn RealToComplex<f32>>,
    windowed: Vec<f32>,
    spectrum: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl LogMel {
    pub(super) fn new(bands: usize) -> Result<Self> {
        if !(1..=BINS).contains(&bands) {
            return Err(error!(BadArgument, "log-mel takes 1 to {BINS} bands, not {bands}"));
        }
        let fft = RealFftPlanner::new().plan_fft_forward(WINDOW);
        let hann = |index| (0.5 - 0.5 * (TAU * index as f64 / WINDOW as f64).cos()) as f32;
        Ok(Self {
            filters: (0..bands).map(|band| slaney_filter(band, bands)).collect(),
            hann: (0..WINDOW).map(hann).collect(),
            windowed: fft.make_input_vec(),
            spectrum: fft.make_output_vec(),
            scratch: fft.make_scratch_vec(),
            fft,
        })
    }

    pub(super) fn bands(&self) -> usize {
        self.filters.len()
    }

    /// Fills `features` band by band, with one frame for each whole hop.
    pub(super) fn analyse(&mut self, samples: &[f32], features: &mut Vec<f32>) -> Result<()> {
        let frames = samples.len() / HOP;
        features.resize(self.bands() * frames, 0.0);
        for frame in 0..frames {
            self.window(samples, frame * HOP);
            self.fft
                .process_with_scratch(&mut self.windowed, &mut self.spectrum, &mut self.scratch)
                .map_err(|cause| error!(Model, "the spectrum could not be computed: {cause}"))?;
            for (filter, band) in self.filters.iter().zip(features.chunks_exact_mut(frames)) {
                let bins = self.spectrum[filter.first_bin..].iter().zip(&filter.weights);
                band[frame] = bins.map(|(bin, weight)| bin.norm_sqr() * weight).sum();
            }
        }
        compress(features);
        Ok(())
    }

    fn window(&mut self, samples: &[f32], centre: usize) {
        let start = centre.checked_sub(WINDOW / 2);
        match start.and_then(|start| samples.get(start..start + WINDOW)) {
            Some(inside) => self.windowed.copy_from_slice(inside),
            None => {
                // Past either end, the audio is reflected.
                let period = 2 * (samples.len() - 1);
                for (offset, sample) in self.windowed.iter_mut().enumerate() {
                    let index = (centre + offset).abs_diff(WINDOW / 2) % period;
                    *sample = samples[index.min(period - index)];
                }
            }
        }
        self.windowed.iter_mut().zip(&self.hann).for_each(|(sample, weight)| *sample *= weight);
    }
}

/// Takes powers to logarithms of about -1 to 1.
fn compress(powers: &mut [f32]) {
    let loudest = powers.iter().copied().fold(0.0, f32::max);
    let floor = POWER_FLOOR.max(loudest * 10_f32.powf(-DYNAMIC_RANGE));
    for power in powers {
        *power = (power.max(floor).ln() * std::f32::consts::LOG10_E + 4.0) / 4.0;
    }
}

/// Slaney's scale is linear up to 1 kHz, which is 15 mels, and logarithmic above.
fn slaney_filter(band: usize, bands: usize) -> Filter {
    let step = 6.4_f64.ln() / 27.0;
    let top = 15.0 + (f64::from(SAMPLE_RATE) / 2.0 / 1000.0).ln() / step;
    let [low, peak, high] = [0, 1, 2].map(|edge| {
        let mel = top * (band + edge) as f64 / (bands + 1) as f64;
        if mel < 15.0 { mel * 200.0 / 3.0 } else { 1000.0 * (step * (mel - 15.0)).exp() }
    });
    let bin_width = f64::from(SAMPLE_RATE) / WINDOW as f64;
    let first_bin = (low / bin_width).ceil() as usize;
    let weights = (first_bin..BINS)
        .map(|bin| bin as f64 * bin_width)
        .take_while(|&hertz| hertz < high)
        .map(|hertz| ((hertz - low) / (peak - low)).min((high - hertz) / (high - peak)))
        .map(|height| (height * 2.0 / (high - low)) as f32)
        .collect();
    Filter { first_bin, weights }
}
