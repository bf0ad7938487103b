//! Scores one recording against its own text, and against altered ones.

use elocute_core::audio::Recording;
use elocute_core::score::{Verdict, WordReport};
use elocute_core::text::{Phone, Prompt, TextOptions};
use elocute_core::{Engine, Error, ErrorKind, Options, Report, Result, Session};

use super::corpus::{Corpus, Graded};
use super::measures::Tallies;
use super::swaps::MinimalPairs;

const PERFECT_WORD: f32 = 10.0;
const POOR_WORD: f32 = 6.0;
const PERFECT_SOUND: f32 = 2.0;
const SWAPS_PER_RECORDING: usize = 3;
const WRONG_TEXT_UNDER: f32 = 15.0;

pub(super) struct Bench<'a> {
    engine: &'a Engine,
    corpus: &'a Corpus,
    options: Options,
    pairs: MinimalPairs<'a>,
}

impl<'a> Bench<'a> {
    pub fn new(engine: &'a Engine, corpus: &'a Corpus, options: Options) -> Self {
        Self { engine, corpus, options, pairs: MinimalPairs::new(engine.pack().lexicon()) }
    }

    fn prompt(&self, text: &str) -> Result<Prompt> {
        self.engine.prompt(text, &TextOptions::default())
    }

    pub fn run(&self, session: &mut Session, index: usize) -> Result<Tallies> {
        let utterance = &self.corpus.utterances[index];
        let (mut tallies, mut random) =
            (Tallies::default(), fastrand::Rng::with_seed(index as u64));
        let evidence = session.listen(&Recording::open(&utterance.audio)?, self.options)?;
        let heard: Vec<_> = evidence.phones().map(|heard| heard.phone).collect();

        let prompt = self.prompt(&utterance.text)?;
        let report = session.judge(&prompt, self.options)?;
        let words: Vec<_> = report.words().map(|word| word.text().to_owned()).collect();
        count_phone_errors(&mut tallies, &prompt, &report, &heard);
        let mut well_spoken: Vec<_> = (0..words.len()).collect();
        if let Some(graded) = &utterance.graded {
            compare_with_experts(&mut tallies, &report, graded)?;
            well_spoken
                .retain(|&word| graded.words[word].sounds.iter().all(|&s| s >= PERFECT_SOUND));
            self.compare_sounds(&mut tallies, session, &utterance.text, graded)?;
        } else {
            for word in report.words() {
                tallies.count("native_flags", word.verdict() != Verdict::Correct);
                count_stress(&mut tallies, "false_stress_flags", &word);
            }
        }

        let mut verdict_with = |at: usize, replaced: usize, word: &str| -> Result<Verdict> {
            let altered = [&words[..at], &[word.into()], &words[at + replaced..]].concat();
            let prompt = self.prompt(&altered.join(" "))?;
            let report = session.judge(&prompt, self.options)?;
            Ok(report.words().nth(at).map_or(Verdict::Omitted, |word| word.verdict()))
        };
        random.shuffle(&mut well_spoken);
        let swaps = well_spoken
            .iter()
            .filter_map(|&at| Some((at, random.choice(self.pairs.of(&words[at]))?)));
        for (at, other) in swaps.take(SWAPS_PER_RECORDING) {
            tallies.count("swaps_caught", verdict_with(at, 1, &other)? != Verdict::Correct);
        }

        let others: Vec<_> =
            self.corpus.utterances.iter().filter(|u| u.text != utterance.text).collect();
        let Some(other) = random.choice(others) else { return Ok(tallies) };
        let is_new = |word: &&str| {
            word.chars().all(char::is_alphabetic)
                && !words.iter().any(|own| own.eq_ignore_ascii_case(word))
        };
        if let Some(added) = random.choice(other.text.split(' ').filter(is_new).collect::<Vec<_>>())
        {
            let verdict = verdict_with(random.usize(..=words.len()), 0, added)?;
            tallies.count("added_word_omitted", verdict == Verdict::Omitted);
        }
        if let Ok(prompt) = self.prompt(&other.text) {
            let score = session.judge(&prompt, self.options)?.score();
            tallies.count("wrong_text_under_15", score < WRONG_TEXT_UNDER);
        }
        Ok(tallies)
    }

    /// The experts scored the corpus's own pronunciations, so the lexicon's will not do.
    fn compare_sounds(
        &self,
        tallies: &mut Tallies,
        session: &mut Session,
        text: &str,
        graded: &Graded,
    ) -> Result<()> {
        let prompt =
            self.engine.prompt(text, &TextOptions::default().pronunciations(graded.forms()))?;
        for (word, experts) in session.judge(&prompt, self.options)?.words().zip(&graded.words) {
            for (phone, &score) in word.phones().zip(&experts.sounds) {
                tallies.pair("sound_correlation", phone.accuracy(), score);
            }
        }
        Ok(())
    }
}

fn compare_with_experts(tallies: &mut Tallies, report: &Report, graded: &Graded) -> Result<()> {
    if report.words().len() != graded.words.len() {
        return Err(Error::new(
            ErrorKind::BadText,
            "its text does not split into the scored words",
        ));
    }
    let aspects = report.aspects();
    tallies.pair("sentence_correlation", report.sentence_estimate(), graded.total);
    tallies.pair("score_correlation", report.score(), graded.total);
    tallies.pair("accuracy_correlation", aspects.accuracy, graded.accuracy);
    tallies.pair("fluency_correlation", aspects.fluency, graded.fluency);
    tallies.pair("prosody_correlation", aspects.prosody, graded.prosodic);
    for (word, experts) in report.words().zip(&graded.words) {
        tallies.pair("word_correlation", word.accuracy(), experts.accuracy);
        if experts.accuracy >= PERFECT_WORD {
            tallies.count("false_flags", word.verdict() != Verdict::Correct);
        } else if experts.accuracy <= POOR_WORD {
            tallies.count("caught", word.verdict() != Verdict::Correct);
        }
        match experts.stress {
            Some(PERFECT_WORD) => count_stress(tallies, "false_stress_flags", &word),
            Some(_) => count_stress(tallies, "stress_caught", &word),
            None => {}
        }
    }
    Ok(())
}

fn count_stress(tallies: &mut Tallies, name: &'static str, word: &WordReport) {
    if word.syllables().count() > 1 {
        tallies.count(name, word.has_misplaced_stress());
    }
}

fn count_phone_errors(tallies: &mut Tallies, prompt: &Prompt, report: &Report, heard: &[Phone]) {
    let nearest =
        report.words().flat_map(|word| word.phones()).map(|phone| phone.expected().phone());
    let usual =
        prompt.words().flat_map(|word| word.sounds().next().unwrap_or_default()).map(|s| s.phone());
    let mut count = |name, expected: Vec<Phone>| {
        tallies.count_many(
            name,
            strsim::generic_levenshtein(&expected, &heard.to_vec()),
            expected.len(),
        );
    };
    count("phone_error_rate", nearest.collect());
    count("phone_error_rate_usual_form", usual.collect());
}
