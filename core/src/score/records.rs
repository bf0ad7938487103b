//! What scoring finds out about each sound and word. All zeros means "not spoken".

use super::calibration::Estimate;
use super::verdict::{COMPETITOR_FROM, SUPPORT_UNDER, Verdict};
use crate::acoustic::evidence::{BLANK, COLUMNS, Frames, column, phone_at};
use crate::text::Phone;
use crate::workspace::record;

const CANDIDATES: usize = 3;

record! {
    pub(crate) struct Odds {
        pub column: u32,
        pub probability: f32,
    }

    pub(crate) struct SoundScore {
        pub estimate: Estimate,
        /// Its probability against every other sound, or none, in its place.
        pub support: f32,
        pub deletion: f32,
        /// The probability of a stray sound just before or after it.
        pub insertion: f32,
        /// The likeliest sounds in its place, itself included, the likeliest first.
        pub candidates: [Odds; CANDIDATES],
        /// How stressed the model finds it, about 0 to 1.
        pub stress: f32,
        /// The column of the sound that it is reported as.
        pub heard: u32,
        pub frames: Frames,
    }

    pub(crate) struct WordScore {
        pub estimate: Estimate,
        pub verdict: u32,
        pub misplaced_stress: u32,
        pub frames: Frames,
    }
}

impl SoundScore {
    pub fn set_odds(&mut self, expected: Phone, support: f32, mut rivals: [f32; COLUMNS]) {
        (self.support, self.deletion) = (support, core::mem::take(&mut rivals[BLANK]));
        rivals[column(expected)] = support;
        for candidate in &mut self.candidates {
            let best = (1..COLUMNS)
                .fold(BLANK, |best, at| if rivals[at] > rivals[best] { at } else { best });
            *candidate =
                Odds { column: best as u32, probability: core::mem::take(&mut rivals[best]) };
        }
    }

    pub fn is_clear_substitution(&self) -> bool {
        self.support < SUPPORT_UNDER && self.candidates[0].probability >= COMPETITOR_FROM
    }

    pub fn heard(&self) -> Option<Phone> {
        phone_at(self.heard as usize)
    }
}

impl WordScore {
    pub fn verdict(&self) -> Verdict {
        Verdict::ALL[self.verdict as usize]
    }
}
