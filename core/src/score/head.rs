//! The learned scoring head: the mean of a few small networks.
//!
//! Each reads every sound alone, then again with its neighbours, its word and its phrase, and pools
//! the result into words and the phrase. `training/elocute_training/head.py` is its twin.

use super::calibration::{Estimate, Numbers, Overall, sigmoid};
use super::features::Features;
use super::phrase::{self, Delivery, Phrase};
use crate::align::Extent;
use crate::error::{Result, error};
use crate::workspace::Workspace;

const WIDTH: usize = 64;
type Vector = [f32; WIDTH];
const ZERO: Vector = [0.0; WIDTH];

/// A bias, then a row of weights for each input.
#[derive(Clone, Copy)]
struct Dense<'a, const OUTPUTS: usize>(&'a [[[u8; 4]; OUTPUTS]]);

impl<'a, const OUTPUTS: usize> Dense<'a, OUTPUTS> {
    fn take(numbers: &mut Numbers<'a>, inputs: usize) -> Option<Self> {
        Some(Self(numbers.split_off(..(inputs + 1) * OUTPUTS)?.as_chunks().0))
    }

    /// The inputs are given in parts, one after another.
    fn apply(&self, parts: &[&[f32]]) -> [f32; OUTPUTS] {
        let mut sums = self.0[0].map(f32::from_le_bytes);
        let mut rows = self.0[1..].iter();
        for part in parts {
            for (&input, row) in part.iter().zip(&mut rows).filter(|(input, _)| **input != 0.0) {
                for (sum, weight) in sums.iter_mut().zip(row) {
                    *sum += input * f32::from_le_bytes(*weight);
                }
            }
        }
        sums
    }

    fn rectified(&self, parts: &[&[f32]]) -> [f32; OUTPUTS] {
        self.apply(parts).map(|sum| sum.max(0.0))
    }
}

struct Member<'a> {
    alone: Dense<'a, WIDTH>,
    in_context: Dense<'a, WIDTH>,
    sound_out: Dense<'a, 2>,
    word: Dense<'a, WIDTH>,
    word_out: Dense<'a, 2>,
    phrase: Dense<'a, WIDTH>,
    phrase_out: Dense<'a, 4>,
}

impl<'a> Member<'a> {
    fn take(numbers: &mut Numbers<'a>) -> Option<Self> {
        Some(Self {
            alone: Dense::take(numbers, Features::COUNT)?,
            in_context: Dense::take(numbers, 5 * WIDTH)?,
            sound_out: Dense::take(numbers, WIDTH)?,
            word: Dense::take(numbers, 2 * WIDTH)?,
            word_out: Dense::take(numbers, WIDTH)?,
            phrase: Dense::take(numbers, 2 * WIDTH + Delivery::COUNT)?,
            phrase_out: Dense::take(numbers, WIDTH)?,
        })
    }

    /// Adds `weight` times its estimates to `sounds` and `words`.
    fn estimate(
        &self,
        phrase: &Phrase,
        alone: &mut [Vector],
        weight: f32,
        sounds: &mut [Estimate],
        words: &mut [Estimate],
    ) -> Overall {
        let add = |estimate: &mut Estimate, [accuracy, risk]: [f32; 2]| {
            estimate.accuracy += weight * sigmoid(accuracy);
            estimate.risk += weight * sigmoid(risk);
        };
        for (vector, features) in alone.iter_mut().zip(phrase.features) {
            *vector = self.alone.rectified(&[features.values()]);
        }
        let of_phrase = mean(alone);
        let (mut all_sounds, mut all_words) = (ZERO, ZERO);
        for (rows, word) in phrase.rows.iter().zip(words) {
            let of_word = mean(&alone[rows.clone()]);
            let (mut average, mut highest) = (ZERO, ZERO);
            for row in rows.clone() {
                let [before, after] =
                    [row.wrapping_sub(1), row + 1].map(|r| alone.get(r).unwrap_or(&ZERO));
                let sound =
                    self.in_context.rectified(&[&alone[row], before, after, &of_word, &of_phrase]);
                add(&mut sounds[row], self.sound_out.apply(&[&sound]));
                add_share(&mut average, &sound, rows.len());
                add_share(&mut all_sounds, &sound, alone.len());
                highest = core::array::from_fn(|unit| highest[unit].max(sound[unit]));
            }
            let pooled = self.word.rectified(&[&average, &highest]);
            add(word, self.word_out.apply(&[&pooled]));
            add_share(&mut all_words, &pooled, phrase.rows.len());
        }
        let pooled = self.phrase.rectified(&[&all_sounds, &all_words, phrase.delivery.values()]);
        let [total, accuracy, fluency, prosody] = self.phrase_out.apply(&[&pooled]).map(sigmoid);
        Overall { total, accuracy, fluency, prosody }
    }
}

fn add_share(sum: &mut Vector, vector: &Vector, count: usize) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += value / count as f32);
}

fn mean(vectors: &[Vector]) -> Vector {
    let mut sum = ZERO;
    vectors.iter().for_each(|vector| add_share(&mut sum, vector, vectors.len()));
    sum
}

pub(super) struct Hidden<'a>(&'a mut [Vector]);

impl<'a> Hidden<'a> {
    pub fn new(workspace: &mut Workspace<'a>, extent: &Extent) -> Self {
        Self(workspace.take(phrase::capacity(extent)))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    numbers: Numbers<'a>,
    members: usize,
}

impl core::fmt::Debug for Head<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Head").field("members", &self.members).finish_non_exhaustive()
    }
}

impl<'a> Head<'a> {
    pub(super) fn new(numbers: Numbers<'a>) -> Result<Self> {
        let (mut rest, mut members) = (numbers, 0);
        while members == 0 || !rest.is_empty() {
            Member::take(&mut rest)
                .ok_or_else(|| error!(BadPack, "the scoring head has the wrong size"))?;
            members += 1;
        }
        Ok(Self { numbers, members })
    }

    pub(super) fn estimate(
        &self,
        phrase: &Phrase,
        hidden: &mut Hidden,
        sounds: &mut [Estimate],
        words: &mut [Estimate],
    ) -> Overall {
        sounds.fill(Estimate::default());
        words.fill(Estimate::default());
        let (mut rest, mut overall) = (self.numbers, Overall::default());
        let (alone, weight) = (&mut hidden.0[..phrase.features.len()], 1.0 / self.members as f32);
        while let Some(member) = Member::take(&mut rest) {
            overall.add(member.estimate(phrase, alone, weight, sounds, words), weight);
        }
        overall
    }
}
