//! Letter-to-sound guesses: a small network reads a word from its last letter to its first.

use heapless::Vec;

use super::entry::sound_of;
use super::pronunciation::TooLong;
use super::{Dialect, Pronunciation, Stress};
use crate::limits::MAX_LETTERS_PER_WORD;

/// Letters seen on each side.
const REACH: usize = 5;
/// Earlier outputs seen.
const HISTORY: usize = 3;
/// Beyond the word, the apostrophe, and a to z.
const SYMBOLS: usize = 28;
const LETTER_ROWS: usize = (2 * REACH + 1) * SYMBOLS;
const MAX_WIDTH: usize = 512;
/// Guesses followed at once, and the most that are given.
pub(super) const BEAM: usize = 3;
/// How far behind the best, in nats, a guess is still accepted.
const MARGIN: f32 = 2.0;

type Activations = Vec<f32, MAX_WIDTH>;

/// Rows of 8-bit weights, each after its own scale.
#[derive(Clone, Copy)]
struct Layer<'a> {
    bytes: &'a [u8],
    width: usize,
}

impl<'a> Layer<'a> {
    fn take(bytes: &mut &'a [u8], rows: usize, width: usize) -> Option<Self> {
        (1..=MAX_WIDTH).contains(&width).then_some(())?;
        Some(Self { bytes: bytes.split_off(..rows * (4 + width))?, width })
    }

    fn zeros(&self) -> Activations {
        core::iter::repeat_n(0.0, self.width).collect()
    }

    fn add_row(&self, row: usize, times: f32, sums: &mut [f32]) {
        let row = self.bytes.get(row * (4 + self.width)..).unwrap_or_default();
        let Some((scale, weights)) = row.split_first_chunk() else { return };
        let factor = times * f32::from_le_bytes(*scale);
        for (sum, weight) in sums.iter_mut().zip(weights) {
            *sum += factor * f32::from(weight.cast_signed());
        }
    }

    /// Rectifies the inputs and multiplies them in. The last row is the bias.
    fn apply(&self, inputs: &[f32]) -> Activations {
        let mut sums = self.zeros();
        for (row, &input) in inputs.iter().chain(&[1.0]).enumerate() {
            if input > 0.0 {
                self.add_row(row, input, &mut sums);
            }
        }
        sums
    }
}

/// One guess so far.
#[derive(Clone, Default)]
struct Path {
    /// For each letter from the last.
    outputs: Vec<u16, MAX_LETTERS_PER_WORD>,
    has_stress: bool,
    log_probability: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Guesser<'a> {
    /// The codes of the sounds, none to two, that each output gives a letter.
    outputs: &'a [[u8; 2]],
    features: Layer<'a>,
    hidden: Layer<'a>,
    last: Layer<'a>,
}

impl<'a> Guesser<'a> {
    pub fn new(mut bytes: &'a [u8]) -> Option<Self> {
        let sizes = bytes.split_off(..6)?.as_chunks().0;
        let [count, first, second] = [0, 1, 2].map(|at| usize::from(u16::from_le_bytes(sizes[at])));
        Some(Self {
            outputs: bytes.split_off(..2 * count)?.as_chunks().0,
            features: Layer::take(&mut bytes, LETTER_ROWS + HISTORY * (count + 1) + 2, first)?,
            hidden: Layer::take(&mut bytes, first + 1, second)?,
            last: Layer::take(&mut bytes, second + 1, count)?,
        })
    }

    /// The likeliest American forms of a lower-case word, best first.
    pub fn guess(&self, word: &str) -> Result<Vec<Pronunciation, BEAM>, TooLong> {
        let symbol = |letter: u8| if letter.is_ascii_lowercase() { letter - b'a' + 2 } else { 1 };
        let symbols: Vec<u8, MAX_LETTERS_PER_WORD> =
            word.bytes().rev().take(MAX_LETTERS_PER_WORD).map(symbol).collect();
        let mut paths = Vec::<Path, BEAM>::from_array([Path::default()]);
        for at in 0..symbols.len() {
            paths = self.lengthen(&paths, &self.letter_features(&symbols, at));
        }
        let floor = paths.first().map_or(0.0, |best| best.log_probability - MARGIN);
        let likely = paths.iter().filter(|path| path.log_probability >= floor);
        likely.map(|path| self.sounds_of(path)).collect()
    }

    fn letter_features(&self, symbols: &[u8], at: usize) -> Activations {
        let mut sums = self.features.zeros();
        for slot in 0..=2 * REACH {
            let symbol = (at + slot).checked_sub(REACH).and_then(|place| symbols.get(place));
            let row = slot * SYMBOLS + usize::from(*symbol.unwrap_or(&0));
            self.features.add_row(row, 1.0, &mut sums);
        }
        sums
    }

    /// The best paths that are one letter longer.
    fn lengthen(&self, paths: &[Path], letters: &Activations) -> Vec<Path, BEAM> {
        let mut best = Vec::<Path, BEAM>::new();
        for path in paths {
            for (output, step) in (0..).zip(self.log_probabilities(path, letters)) {
                let log_probability = path.log_probability + step;
                let rank = best.partition_point(|other| other.log_probability >= log_probability);
                if rank == BEAM {
                    continue;
                }
                let mut sounds = self.outputs[usize::from(output)].into_iter().filter_map(sound_of);
                let has_stress = path.has_stress || sounds.any(|s| s.stress == Stress::Primary);
                let outputs = path.outputs.iter().copied().chain([output]).collect();
                best.truncate(BEAM - 1);
                // There is room: the line above made it.
                let _ = best.insert(rank, Path { outputs, has_stress, log_probability });
            }
        }
        best
    }

    fn log_probabilities(&self, path: &Path, letters: &Activations) -> Activations {
        let (mut sums, choices) = (letters.clone(), self.outputs.len() + 1);
        let mut earlier = path.outputs.iter().rev();
        for back in 0..HISTORY {
            let choice = earlier.next().map_or(0, |&output| usize::from(output) + 1);
            self.features.add_row(LETTER_ROWS + back * choices + choice, 1.0, &mut sums);
        }
        let stress_row = LETTER_ROWS + HISTORY * choices + usize::from(path.has_stress);
        self.features.add_row(stress_row, 1.0, &mut sums);

        let mut scores = self.last.apply(&self.hidden.apply(&sums));
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let total = top + libm::logf(scores.iter().map(|score| libm::expf(score - top)).sum());
        scores.iter_mut().for_each(|score| *score -= total);
        scores
    }

    fn sounds_of(&self, path: &Path) -> Result<Pronunciation, TooLong> {
        let mut form = Pronunciation::new(Dialect::Us);
        let codes = path.outputs.iter().rev().flat_map(|&output| self.outputs[usize::from(output)]);
        for sound in codes.filter_map(sound_of) {
            // Both letters of a pair such as "ll" sometimes claim the one sound.
            if sound.phone.is_vowel() || form.last() != Some(&sound) {
                form.extend(&[sound])?;
            }
        }
        let first_vowel = form.sounds.iter_mut().find(|sound| sound.is_syllabic());
        if let Some(vowel) = first_vowel.filter(|_| !path.has_stress) {
            vowel.stress = Stress::Primary;
        }
        Ok(form)
    }
}
