//! What the fitted maps know of one expected sound.

use libm::logf;

use super::SoundScore;
use crate::acoustic::evidence::{BLANK, COLUMNS, Evidence, Frames, column};
use crate::align::gop::{Edits, Gop, PIECE_SOUNDS};
use crate::align::{Alignment, forms};
use crate::text::{Phone, Sound, Stress};
use crate::workspace::record;

/// How many of the model's states the head reads. The first tells a vowel's stress.
pub(crate) const STATES: usize = 7;
/// Log-probabilities are told apart down to this many nats.
const LOG_RANGE: f32 = 14.0;
const NEARBY_FRAMES: u32 = 5;
const LONGEST_INTERVAL: u32 = 100;

record! {
    /// Every value lies within about ±2. Their order is part of the pack format.
    #[derive(zerocopy::Immutable)]
    pub(crate) struct Features {
        pub log_support: f32,
        pub peak: f32,
        /// Free recognition found this very sound here.
        pub matched: f32,
        replaced: f32,
        pub support: f32,
        log_doubt: f32,
        pub best_rival: f32,
        log_peak: f32,
        /// In the neighbouring words too, which may have taken its spike.
        nearby_peak: f32,
        pub inserted_before: f32,
        pub inserted_after: f32,
        log_inserted_before: f32,
        log_inserted_after: f32,
        /// How well the whole word fits, per sound.
        word_fit: f32,
        interval_before: f32,
        interval_after: f32,
        width: f32,
        starts_word: f32,
        ends_word: f32,
        share_of_word: f32,
        primary_stress: f32,
        /// The neighbouring word has the same sound next to it, and people say the two as one.
        doubled: f32,
        /// The form is a guess from the word's letters, so the fault may be ours.
        guessed: f32,
        states: [f32; STATES],
        expected: Columns,
        /// The blank's column is for deletion.
        rivals: Columns,
        log_rivals: Columns,
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, zerocopy::FromBytes, zerocopy::IntoBytes, zerocopy::Immutable,
)]
#[repr(C)]
struct Columns([f32; COLUMNS]);

impl Default for Columns {
    fn default() -> Self {
        Self([0.0; COLUMNS])
    }
}

impl Features {
    pub const COUNT: usize = size_of::<Self>() / size_of::<f32>();

    pub fn values(&self) -> &[f32; Self::COUNT] {
        zerocopy::transmute_ref!(self)
    }

    pub fn deletion(&self) -> f32 {
        self.rivals.0[BLANK]
    }
}

/// 1 for certainty, falling to 0.
fn log_scale(probability: f32) -> f32 {
    (1.0 + logf(probability) / LOG_RANGE).max(0.0)
}

fn log_frames(frames: u32) -> f32 {
    logf(1.0 + frames.min(LONGEST_INTERVAL) as f32) / 2.0 - 1.0
}

/// Fills in the features of a spoken word's sounds, and what its scores take straight from GOP.
pub(super) fn describe(
    alignment: &Alignment,
    index: usize,
    evidence: &Evidence,
    gop: &mut Gop,
    features: &mut [Features],
    scores: &mut [SoundScore],
) {
    let (word, expected) = (&alignment.words[index], alignment.expected(index));
    let placed = &alignment.sounds[word.sounds()];
    let boundary = |at: usize| match at {
        0 => word.reach.start,
        _ if at == expected.len() => word.reach.end,
        _ => placed[at - 1].frames.end.midpoint(placed[at].frames.start),
    };
    for first in (0..expected.len()).step_by(PIECE_SOUNDS) {
        let piece = first..expected.len().min(first + PIECE_SOUNDS);
        let frames = Frames::new(boundary(piece.start), boundary(piece.end));
        let whole = gop.listen_for(&expected[piece.clone()], &evidence.rows[frames.indices()]);
        let whole = whole.max(f64::MIN_POSITIVE);
        let accepted = |span| accepted_edits(forms(&alignment.script, index), expected, span);
        let insertion = |at| {
            let (right, wrong) = split(gop.inserting(at - first), accepted(at..at));
            let wrong: f64 = wrong.iter().sum();
            (wrong / (wrong + right + whole)) as f32
        };
        let mut inserted_before = insertion(first);
        for at in piece.clone() {
            let (right, wrong) = split(gop.replacing(at - first), accepted(at..at + 1));
            let total = (right + wrong.iter().sum::<f64>()).max(f64::MIN_POSITIVE);
            let rivals = wrong.map(|probability| (probability / total) as f32);
            let (support, inserted_after) = ((right / total) as f32, insertion(at + 1));
            let own = Frames::new(boundary(at), boundary(at + 1));
            features[at] = Features {
                support,
                log_support: log_scale(support),
                log_doubt: log_scale(rivals.iter().sum()),
                best_rival: rivals[1..].iter().copied().fold(0.0, f32::max),
                inserted_before,
                inserted_after,
                log_inserted_before: log_scale(inserted_before),
                log_inserted_after: log_scale(inserted_after),
                word_fit: (libm::log(whole) as f32 / piece.len() as f32 / 4.0).max(-2.0),
                rivals: Columns(rivals),
                log_rivals: Columns(rivals.map(log_scale)),
                ..in_context(alignment, index, at, own, evidence)
            };
            scores[at].set_odds(expected[at].phone(), support, rivals);
            scores[at].stress = features[at].states[0];
            scores[at].insertion = inserted_before.max(inserted_after);
            inserted_before = inserted_after;
        }
    }
}

/// Which sounds (or the blank, for none) would give an accepted form in place of `span`.
fn accepted_edits<'a>(
    forms: impl Iterator<Item = &'a [Sound]>,
    chosen: &[Sound],
    span: core::ops::Range<usize>,
) -> [bool; COLUMNS] {
    let (head, tail) = (&chosen[..span.start], &chosen[span.end..]);
    let alike =
        |one: &[Sound], other: &[Sound]| one.iter().zip(other).all(|(a, b)| a.phone() == b.phone());
    let mut accepted = [false; COLUMNS];
    for form in forms {
        if let Some(between @ 0..=1) = form.len().checked_sub(head.len() + tail.len())
            && alike(form, head)
            && alike(&form[head.len() + between..], tail)
        {
            accepted[if between == 0 { BLANK } else { column(form[head.len()].phone()) }] = true;
        }
    }
    accepted
}

/// The accepted edits' summed probability, and the other edits.
fn split(mut edits: Edits, accepted: [bool; COLUMNS]) -> (f64, Edits) {
    let right = edits.iter_mut().zip(accepted).filter(|(_, accepted)| *accepted);
    (right.map(|(probability, _)| core::mem::take(probability)).sum(), edits)
}

/// The features that need no GOP. `own` is the sound's share of the word's frames.
fn in_context(
    alignment: &Alignment,
    index: usize,
    at: usize,
    own: Frames,
    evidence: &Evidence,
) -> Features {
    let expected = alignment.expected(index);
    let (phone, sound) = (expected[at].phone(), alignment.words[index].sounds().start + at);
    let placed = &alignment.sounds[sound];
    let heard = placed.spike().map(|spike| alignment.spikes[spike].phone());
    let (starts_word, ends_word) = (at == 0, at + 1 == expected.len());
    let interval = |other: Option<usize>| {
        let other = other.and_then(|other| alignment.sounds.get(other));
        let frames = other.map(|other| other.frames).filter(|frames| !frames.is_empty());
        log_frames(frames.map_or(LONGEST_INTERVAL, |frames| frames.distance(placed.frames)))
    };
    let is_this = |sound: Option<&Sound>| sound.map(|sound| sound.phone()) == Some(phone);
    let doubled = starts_word && index > 0 && is_this(alignment.expected(index - 1).last())
        || ends_word
            && index + 1 < alignment.words.len()
            && is_this(alignment.expected(index + 1).first());
    let nearby = Frames::new(
        own.start.saturating_sub(NEARBY_FRAMES),
        evidence.end().min(own.end + NEARBY_FRAMES),
    );
    let peak = evidence.peak(phone, own);
    Features {
        peak,
        log_peak: log_scale(peak),
        nearby_peak: log_scale(evidence.peak(phone, nearby)),
        matched: f32::from(heard == Some(phone)),
        replaced: f32::from(heard.is_some_and(|heard| heard != phone)),
        interval_before: interval(sound.checked_sub(1)),
        interval_after: interval(Some(sound + 1)),
        width: log_frames(placed.frames.count()),
        starts_word: f32::from(starts_word),
        ends_word: f32::from(ends_word),
        share_of_word: 1.0 / expected.len() as f32,
        primary_stress: f32::from(expected[at].stress() == Stress::Primary),
        doubled: f32::from(doubled),
        guessed: f32::from(alignment.script.words[index].guessed),
        states: evidence.states_at(placed.frames.middle()).try_into().unwrap_or_default(),
        expected: one_hot(phone),
        ..Features::default()
    }
}

fn one_hot(phone: Phone) -> Columns {
    Columns(core::array::from_fn(|at| f32::from(at == column(phone))))
}
