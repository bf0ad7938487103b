//! The result for each word, syllable and sound.

use core::fmt::{self, Display};
use core::ops::Range;

use super::report::{Report, percent, rounded};
use super::{SoundScore, Verdict, WordScore, tips};
use crate::acoustic::evidence::{Frames, phone_at, seconds};
use crate::align::free::{Role, Spike};
use crate::text::{self, Ipa, Phone, Sound, Stress};

/// Spikes further apart than this many frames are separate extras.
const RUN_GAP: u32 = 15;
const LEAST_CANDIDATE: f32 = 0.01;

/// When something was said, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Times {
    /// Its start.
    pub start: f32,
    /// Its end.
    pub end: f32,
}

impl Times {
    pub(super) fn of(frames: Frames) -> Option<Self> {
        (!frames.is_empty())
            .then(|| Self { start: seconds(frames.start), end: seconds(frames.end) })
    }
}

/// Sounds that the text does not ask for.
#[derive(Clone, Copy, Debug)]
pub struct Extra<'a>(&'a [Spike]);

impl<'a> Extra<'a> {
    /// The sounds, in IPA.
    pub fn heard(&self) -> impl Display + use<'a> {
        let spikes = self.0;
        fmt::from_fn(move |out| {
            spikes.iter().try_for_each(|spike| out.write_str(spike.phone().ipa()))
        })
    }

    /// From the first sound to the last.
    pub fn times(&self) -> Times {
        let (first, last) = (self.0[0].frames, self.0[self.0.len() - 1].frames);
        Times { start: seconds(first.start), end: seconds(last.end) }
    }
}

/// The spikes with this role, close ones together.
pub(super) fn runs(spikes: &[Spike], role: Role) -> impl Iterator<Item = Extra<'_>> + Clone {
    let together = move |one: &Spike, next: &Spike| {
        one.is(role) && next.is(role) && one.frames.distance(next.frames) <= RUN_GAP
    };
    spikes.chunk_by(together).filter(move |run| run[0].is(role)).map(Extra)
}

/// One token of the text.
#[derive(Clone, Copy, Debug)]
pub struct WordReport<'a> {
    pub(super) report: &'a Report<'a>,
    pub(super) index: usize,
}

impl<'a> WordReport<'a> {
    fn score(&self) -> &'a WordScore {
        &self.report.word_scores[self.index]
    }

    fn sounds(&self) -> &'a [Sound] {
        self.report.alignment.expected(self.index)
    }

    fn sound_scores(&self) -> &'a [SoundScore] {
        &self.report.sound_scores[self.report.alignment.words[self.index].sounds()]
    }

    /// The indices of the spikes that may show as insertions: those of a flagged word.
    fn suspect_spikes(&self) -> Range<usize> {
        let is_flagged = self.verdict() == Verdict::Flagged;
        if is_flagged { self.report.alignment.words[self.index].spikes() } else { 0..0 }
    }

    /// The token as typed.
    pub fn text(&self) -> &'a str {
        let script = &self.report.alignment.script;
        script.text_of(&script.words[self.index])
    }

    /// Its bytes in the text as given.
    pub fn span(&self) -> Range<usize> {
        let span = &self.report.alignment.script.words[self.index].span;
        span.start as usize..span.end as usize
    }

    /// Whether its pronunciation is a guess from its letters.
    pub fn is_guessed(&self) -> bool {
        self.report.alignment.script.words[self.index].guessed
    }

    /// Correct, flagged or omitted.
    pub fn verdict(&self) -> Verdict {
        self.score().verdict()
    }

    /// From 0 to 100.
    pub fn accuracy(&self) -> f32 {
        percent(self.score().estimate.accuracy)
    }

    /// None when it was omitted.
    pub fn times(&self) -> Option<Times> {
        Times::of(self.score().frames)
    }

    /// Whether the main stress clearly fell on the wrong syllable. This does not move the verdict.
    pub fn has_misplaced_stress(&self) -> bool {
        self.score().misplaced_stress != 0
    }

    /// The accepted form nearest to what was said, in IPA.
    pub fn expected(&self) -> impl Display + use<'a> {
        Ipa(self.sounds())
    }

    /// What was said, in IPA: the expected form with its faults put in. None when it was omitted.
    pub fn heard(&self) -> Option<impl Display + use<'a>> {
        let word = *self;
        (self.verdict() != Verdict::Omitted).then(|| fmt::from_fn(move |out| word.write_heard(out)))
    }

    fn write_heard(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.insertions().next().is_none() && self.phones().all(|phone| phone.error().is_none())
        {
            return self.expected().fmt(out);
        }
        let alignment = &self.report.alignment;
        let spikes = self.suspect_spikes().map(|at| (at, &alignment.spikes[at]));
        let mut inserted = spikes.filter(|(_, spike)| spike.is(Role::Inserted)).peekable();
        let places = &alignment.sounds[alignment.words[self.index].sounds()];
        for (phone, place) in self.phones().zip(places) {
            let comes_first = |(at, spike): &(usize, &Spike)| {
                place.spike().map_or(spike.frames.start < place.frames.start, |own| *at < own)
            };
            while let Some((_, spike)) = inserted.next_if(comes_first) {
                out.write_str(unstressed(spike.phone()))?;
            }
            out.write_str(if phone.sound.after_space { " " } else { "" })?;
            out.write_str(phone.heard_ipa().unwrap_or_default())?;
        }
        inserted.try_for_each(|(_, spike)| out.write_str(unstressed(spike.phone())))
    }

    /// One entry for each expected sound.
    pub fn phones(&self) -> impl ExactSizeIterator<Item = PhoneReport<'a>> + Clone + use<'a> {
        let (scores, verdict) = (self.sound_scores(), self.verdict());
        let accuracy = |at: &usize| scores[*at].estimate.accuracy;
        let is_vague = verdict == Verdict::Flagged
            && self.insertions().next().is_none()
            && scores
                .iter()
                .zip(self.sounds())
                .all(|(score, sound)| score.heard() == Some(sound.phone()));
        let weakest = (0..scores.len()).min_by(|a, b| accuracy(a).total_cmp(&accuracy(b)));
        self.sounds().iter().zip(scores).enumerate().map(move |(at, (&sound, score))| PhoneReport {
            sound,
            score,
            verdict,
            is_weak_spot: is_vague && weakest == Some(at),
        })
    }

    /// The expected form's syllables.
    pub fn syllables(&self) -> impl Iterator<Item = SyllableReport<'a>> + use<'a> {
        let (sounds, scores) = (self.sounds(), self.sound_scores());
        text::syllables(sounds).map(move |range| SyllableReport {
            sounds: &sounds[range.clone()],
            scores: &scores[range],
        })
    }

    /// Sounds put into a flagged word.
    pub fn insertions(&self) -> impl Iterator<Item = Extra<'a>> + Clone + use<'a> {
        runs(&self.report.alignment.spikes[self.suspect_spikes()], Role::Inserted)
    }
}

fn unstressed(phone: Phone) -> &'static str {
    Sound { phone, ..Sound::default() }.ipa()
}

/// One syllable of a word.
#[derive(Clone, Copy, Debug)]
pub struct SyllableReport<'a> {
    sounds: &'a [Sound],
    scores: &'a [SoundScore],
}

impl<'a> SyllableReport<'a> {
    /// Its sounds, in IPA.
    pub fn expected(&self) -> impl Display + use<'a> {
        let sounds = self.sounds;
        fmt::from_fn(move |out| sounds.iter().try_for_each(|sound| out.write_str(sound.ipa())))
    }

    /// The stress that it should have.
    pub fn stress(&self) -> Stress {
        let vowel = self.sounds.iter().find(|sound| sound.phone().is_vowel());
        vowel.map_or(Stress::None, |vowel| vowel.stress())
    }

    /// The mean of its sounds' accuracies.
    pub fn accuracy(&self) -> f32 {
        let sum: f32 = self.scores.iter().map(|score| score.estimate.accuracy).sum();
        percent(sum / self.scores.len() as f32)
    }

    /// None when none of it was heard.
    pub fn times(&self) -> Option<Times> {
        let mut heard = self.scores.iter().map(|score| score.frames).filter(|f| !f.is_empty());
        let first = heard.next()?;
        Times::of(Frames::new(first.start, heard.next_back().unwrap_or(first).end))
    }
}

/// What went wrong with a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PhoneError {
    /// Another sound was said.
    Substitution,
    /// It was left out.
    Deletion,
}

/// A sound that may have been said in an expected one's place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Which sound.
    pub phone: Phone,
    /// Its IPA in this place.
    pub ipa: &'static str,
    /// From 0 to 1.
    pub probability: f32,
}

/// One expected sound.
#[derive(Clone, Copy, Debug)]
pub struct PhoneReport<'a> {
    sound: Sound,
    score: &'a SoundScore,
    verdict: Verdict,
    /// The weakest sound of a flagged word in which no fault could be named.
    is_weak_spot: bool,
}

impl<'a> PhoneReport<'a> {
    /// The sound that the text asks for.
    pub fn expected(&self) -> Sound {
        self.sound
    }

    /// The sound that was said; the expected one unless it is to blame for a flag.
    pub fn heard(&self) -> Option<Phone> {
        self.score.heard()
    }

    /// The IPA of [`heard`](Self::heard).
    pub fn heard_ipa(&self) -> Option<&'static str> {
        self.heard().map(|phone| Sound { phone, ..self.sound }.ipa())
    }

    /// None for every sound of a correct word, and a deletion for every sound of an omitted one.
    pub fn error(&self) -> Option<PhoneError> {
        match self.heard() {
            None => Some(PhoneError::Deletion),
            Some(phone) => (phone != self.sound.phone()).then_some(PhoneError::Substitution),
        }
    }

    /// From 0 to 100.
    pub fn accuracy(&self) -> f32 {
        percent(self.score.estimate.accuracy)
    }

    /// None when it was left out.
    pub fn times(&self) -> Option<Times> {
        Times::of(self.score.frames)
    }

    /// The few likeliest sounds in its place, the likeliest first.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> + Clone + use<'a> {
        let sound = self.sound;
        let likely =
            self.score.candidates.iter().filter(|odds| odds.probability >= LEAST_CANDIDATE);
        likely.filter_map(move |odds| {
            let (phone, probability) =
                (phone_at(odds.column as usize)?, rounded(odds.probability, 1000.0));
            Some(Candidate { phone, ipa: Sound { phone, ..sound }.ipa(), probability })
        })
    }

    /// Advice, for the sounds that a flagged word should be mended at.
    pub fn tip(&self) -> Option<&'static str> {
        let needs_work =
            self.is_weak_spot || self.verdict == Verdict::Flagged && self.error().is_some();
        let instead = self.heard().filter(|&phone| phone != self.sound.phone());
        tips::tip(self.sound.phone(), instead).filter(|_| needs_work)
    }
}
