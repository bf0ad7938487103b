//! Alignment-free goodness of pronunciation (arXiv 2507.16838): the probability of the expected
//! sounds over all CTC paths, against that of every sequence one edit away.
//!
//! State `2i` is the blank before sound `i`, and `2i + 1` is that sound.

use super::Extent;
use crate::acoustic::evidence::{BLANK, COLUMNS, column};
use crate::text::Sound;
use crate::workspace::Workspace;

/// Longer forms are taken in pieces, so that products stay within `f64`.
pub(crate) const PIECE_SOUNDS: usize = 12;
const STATES: usize = 2 * PIECE_SOUNDS + 1;
/// No sound counts as less likely than this, in nats below its frame's leader.
const FLOOR: f32 = -18.0;

/// A probability for each sound, by column. The blank's column stands for no sound.
pub(crate) type Edits = [f64; COLUMNS];

pub(crate) struct Gop<'a> {
    /// Each frame's probabilities over that of its leader.
    emissions: &'a mut [[f64; COLUMNS]],
    /// Row `t` is what the frames before `t` give.
    forward: &'a mut [[f64; STATES]],
    /// Row `t` is what frame `t` and those after it give.
    backward: &'a mut [[f64; STATES]],
    columns: heapless::Vec<usize, PIECE_SOUNDS>,
    frames: usize,
}

impl<'a> Gop<'a> {
    pub fn new(workspace: &mut Workspace<'a>, extent: &Extent) -> Self {
        Self {
            emissions: workspace.take(extent.word_frames()),
            forward: workspace.take(extent.word_frames() + 1),
            backward: workspace.take(extent.word_frames() + 1),
            columns: heapless::Vec::new(),
            frames: 0,
        }
    }

    /// Runs both passes, and returns the probability of `sounds`. All results are relative to the
    /// best single path.
    pub fn listen_for(&mut self, sounds: &[Sound], rows: &[[f32; COLUMNS]]) -> f64 {
        self.columns =
            sounds.iter().take(PIECE_SOUNDS).map(|sound| column(sound.phone())).collect();
        self.frames = rows.len();
        for (emission, row) in self.emissions.iter_mut().zip(rows) {
            let leader = row.iter().copied().fold(f32::NEG_INFINITY, f32::max);
            *emission = row.map(|log| f64::from(libm::expf((log - leader).max(FLOOR))));
        }
        let last = 2 * self.columns.len();
        let label = |state: usize| if state % 2 == 1 { self.columns[state / 2] } else { BLANK };
        (self.forward[0], self.backward[self.frames]) = ([0.0; STATES], [0.0; STATES]);
        (self.forward[0][0], self.backward[self.frames][last]) = (1.0, 1.0);
        for (early, late) in (0..self.frames).zip((0..self.frames).rev()) {
            let (before, after) = (self.forward[early], self.backward[late + 1]);
            for state in 0..=last {
                let may_jump = |other: usize| other <= last && label(other) != label(state);
                let mut into = before[state] + if state > 0 { before[state - 1] } else { 0.0 };
                into += if state > 1 && may_jump(state - 2) { before[state - 2] } else { 0.0 };
                let mut onward = after[state] + if state < last { after[state + 1] } else { 0.0 };
                onward += if may_jump(state + 2) { after[state + 2] } else { 0.0 };
                self.forward[early + 1][state] = into * self.emissions[early][label(state)];
                self.backward[late][state] = onward * self.emissions[late][label(state)];
            }
        }
        self.forward[self.frames][last] + self.forward[self.frames][last - 1]
    }

    /// The probabilities with sound `at` replaced by each sound, or deleted.
    pub fn replacing(&self, at: usize) -> Edits {
        let mut edits = self.bridging(at, at + 1);
        edits[BLANK] = match self.columns.get(at + 1) {
            Some(&next) => (0..self.frames)
                .map(|frame| self.entering(frame, at, next) * self.backward[frame][2 * at + 3])
                .sum(),
            None => self.entering(self.frames, at, BLANK),
        };
        edits
    }

    /// The probabilities with each sound put in before sound `at`, or after the last.
    pub fn inserting(&self, at: usize) -> Edits {
        self.bridging(at, at)
    }

    /// With one sound in place of those from `from` up to `until`.
    fn bridging(&self, from: usize, until: usize) -> Edits {
        let (mut holding, mut edits) = ([0.0; COLUMNS], [0.0; COLUMNS]);
        for (frame, emission) in self.emissions[..self.frames].iter().enumerate() {
            for sound in 1..COLUMNS {
                holding[sound] =
                    (holding[sound] + self.entering(frame, from, sound)) * emission[sound];
                edits[sound] += holding[sound] * self.leaving(frame, until, sound);
            }
        }
        edits
    }

    /// The paths that have said the sounds before `at`, and may start `sound` in `frame`.
    fn entering(&self, frame: usize, at: usize, sound: usize) -> f64 {
        let before = &self.forward[frame];
        let may_abut = at > 0 && self.columns[at - 1] != sound;
        before[2 * at] + if may_abut { before[2 * at - 1] } else { 0.0 }
    }

    /// The paths that end `sound` in `frame`, and go on to say the sounds from `at`.
    fn leaving(&self, frame: usize, at: usize, sound: usize) -> f64 {
        let after = &self.backward[frame + 1];
        let may_abut = self.columns.get(at).is_some_and(|&next| next != sound);
        after[2 * at] + if may_abut { after[2 * at + 1] } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::vec;
    use std::vec::Vec;

    use super::*;
    use crate::acoustic::evidence::Evidence;
    use crate::text::Phone;
    use crate::toys::{ToyScript, random_log_probs};

    const USED_COLUMNS: usize = 4;

    /// Walks every path through the used columns, and sums them by what they spell.
    fn spellings(rows: &[[f32; COLUMNS]]) -> HashMap<Vec<usize>, f64> {
        let mut sums = HashMap::new();
        for code in 0..USED_COLUMNS.pow(rows.len() as u32) {
            let mut path: Vec<_> =
                (0..rows.len() as u32).map(|t| code / USED_COLUMNS.pow(t) % USED_COLUMNS).collect();
            let relative = |(row, &at): (&[f32; COLUMNS], &usize)| {
                f64::from((row[at] - row.iter().copied().fold(f32::MIN, f32::max)).max(FLOOR))
            };
            let probability = rows.iter().zip(&path).map(relative).sum::<f64>().exp();
            path.dedup();
            path.retain(|&at| at != BLANK);
            *sums.entry(path).or_default() += probability;
        }
        sums
    }

    #[test]
    fn every_edit_has_the_probability_that_summing_all_paths_gives() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..120 {
            let toy = ToyScript::random(&mut random, &[Phone::AA, Phone::AE, Phone::AH]);
            let script = toy.script();
            let sounds = crate::align::form_of(&script, 0, 0);
            let frames = random.usize(1..=6);
            let log_probs = random_log_probs(&mut random, frames, USED_COLUMNS);
            let rows = Evidence::new(&log_probs, &[]).unwrap().rows;
            let sums = spellings(rows);
            let expected: Vec<_> = sounds.iter().map(|sound| column(sound.phone())).collect();
            let check = |found: f64, span: core::ops::Range<usize>, sound: usize| {
                let mut edited = expected.clone();
                edited.splice(span, Some(sound).filter(|&sound| sound != BLANK));
                let wanted = sums.get(&edited).copied().unwrap_or(0.0);
                assert!((found - wanted).abs() <= 1e-4 * wanted, "{edited:?}: {found} {wanted}");
            };

            let mut bytes = vec![0; 1 << 14];
            let mut gop = Gop::new(&mut Workspace::new(&mut bytes), &Extent::of(&script, frames));
            check(gop.listen_for(sounds, rows), 0..0, BLANK);
            for sound in 0..USED_COLUMNS {
                (0..sounds.len()).for_each(|at| check(gop.replacing(at)[sound], at..at + 1, sound));
            }
            for sound in 1..USED_COLUMNS {
                (0..=sounds.len()).for_each(|at| check(gop.inserting(at)[sound], at..at, sound));
            }
        }
    }
}
