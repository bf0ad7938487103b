//! Live audio.

use std::ptr::{from_ref, null, null_mut};
use std::thread;

use elocute_core::audio::Recording;

use super::allocations::with_no_heap;
use super::{ENGINE, SAMPLE_TEXT, handle, json, output, prompt, sample, session};
use crate::*;

const BOY: &str = "The little boy walked to the market with his mother";
const FLOWERS: &str = "Please bring some fresh water for these yellow flowers";

fn spoken(text: &str) -> Vec<f32> {
    let path = format!("../tests/audio/speech/{}.ogg", text.to_lowercase().replace(' ', "-"));
    Recording::open(path).unwrap().samples().to_vec()
}

/// A quiet room, at 16 kHz.
fn quiet(seconds: f32) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..(seconds * 16_000.0) as usize).map(|_| (random.f32() - 0.5) / 1_000.0).collect()
}

struct Attempt {
    stream: Box<elocute_stream>,
    prompt: Box<elocute_prompt>,
    rate: u32,
    channels: u32,
}

impl Attempt {
    fn new(text: &str, rate: u32, channels: u32) -> Self {
        let prompt = prompt(&ENGINE, text);
        let stream = handle(|out, error| unsafe {
            elocute_stream_new(&*prompt, rate, channels, null(), null(), out, error)
        });
        Self { stream, prompt, rate, channels }
    }

    fn stream(&self) -> *mut elocute_stream {
        from_ref(&*self.stream).cast_mut()
    }

    fn push(&self, samples: &[f32]) -> elocute_status {
        with_no_heap(|| unsafe {
            elocute_stream_push_f32(self.stream(), samples.as_ptr(), samples.len(), null_mut())
        })
    }

    fn poll(&self) -> elocute_progress {
        output(|out, error| unsafe { elocute_stream_poll(self.stream(), out, error) })
    }

    /// Pushes 16 kHz mono, and polls every 50 ms of it.
    fn hear(&self, samples: &[f32]) -> Vec<elocute_progress> {
        let step = |chunk| {
            assert_eq!(self.push(chunk), ELOCUTE_OK);
            self.poll()
        };
        samples.chunks(800).map(step).collect()
    }

    fn finish(&self) -> *const elocute_result {
        output(|out, error| unsafe { elocute_stream_finish(self.stream(), out, error) })
    }

    fn assert_scores_as_whole(&self, samples: &[f32]) {
        let (mut session, Self { prompt, rate, channels, .. }) = (session(&ENGINE), self);
        let (session, first, count) = (&mut *session, samples.as_ptr(), samples.len());
        let whole = output(|out, error| unsafe {
            elocute_score_f32(
                session,
                &**prompt,
                first,
                count,
                *rate,
                *channels,
                null(),
                out,
                error,
            )
        });
        assert_eq!(unsafe { (*whole).status }, ELOCUTE_RESULT_SCORED);
        assert_eq!(json(self.finish()), json(whole));
    }
}

#[test]
fn chunks_of_any_size_score_as_the_whole_passage() {
    let passage = [BOY, FLOWERS, BOY, FLOWERS, BOY];
    let stereo_at_48k: Vec<f32> =
        passage.into_iter().flat_map(spoken).flat_map(|sample| [sample; 6]).collect();
    let attempt = Attempt::new(&passage.join(". "), 48_000, 2);
    let (mut random, mut rest) = (fastrand::Rng::with_seed(2), &stereo_at_48k[..]);
    while !rest.is_empty() {
        let chunk = rest.split_off(..random.usize(..4_000).min(rest.len())).unwrap();
        assert_eq!(attempt.push(chunk), ELOCUTE_OK);
        if random.u8(..80) == 0 {
            attempt.poll();
        }
    }
    let progress = attempt.poll();
    assert!(progress.seconds > 12.0, "the passage must fill more than one window");
    assert_eq!(progress.words_reached, 48);
    attempt.assert_scores_as_whole(&stereo_at_48k);
}

#[test]
fn one_thread_pushes_while_another_polls() {
    let (attempt, recording) = (Attempt::new(SAMPLE_TEXT, 16_000, 1), sample());
    thread::scope(|scope| {
        let callback = scope.spawn(|| {
            for chunk in recording.samples().chunks(97) {
                assert_eq!(attempt.push(chunk), ELOCUTE_OK);
                thread::sleep(std::time::Duration::from_micros(200));
            }
        });
        while !callback.is_finished() {
            attempt.poll();
        }
    });
    attempt.assert_scores_as_whole(recording.samples());
}

#[test]
fn progress_follows_the_reader_to_the_end() {
    let attempt = Attempt::new(BOY, 16_000, 1);
    let (before, during) = (attempt.hear(&quiet(4.0)), attempt.hear(&spoken(BOY)));
    let after = attempt.hear(&quiet(1.3));
    assert!(before.iter().all(|now| now.speech == ELOCUTE_SPEECH_AWAITED && now.level_db < -60.0));
    assert!(during.iter().all(|now| now.speech != ELOCUTE_SPEECH_ENDED));
    assert!(during.iter().any(|now| now.level_db > -30.0));
    assert_eq!(after[0].speech, ELOCUTE_SPEECH_ONGOING);
    assert_eq!(after.last().unwrap().speech, ELOCUTE_SPEECH_ENDED);

    let result = unsafe { &*attempt.finish() };
    for (index, word) in super::list(result.words, result.word_count).enumerate() {
        let reached = during.iter().chain(&after).find(|now| now.words_reached > index).unwrap();
        assert!((word.start..word.end + 0.7).contains(&reached.seconds), "word {index}");
    }
}

#[test]
fn a_reader_who_stops_early_is_given_longer_and_may_go_on() {
    let attempt = Attempt::new(&format!("{BOY}. {FLOWERS}"), 16_000, 1);
    let after = |samples: &[f32]| {
        let progress = attempt.hear(samples).pop().unwrap();
        (progress.speech, progress.words_reached)
    };
    assert_eq!(after(&[spoken(BOY), quiet(2.0)].concat()), (ELOCUTE_SPEECH_ONGOING, 10));
    assert_eq!(after(&quiet(1.5)), (ELOCUTE_SPEECH_ENDED, 10));
    assert_eq!(after(&spoken(FLOWERS)[..16_000]).0, ELOCUTE_SPEECH_ONGOING);
}

#[test]
fn an_overrun_and_the_limit_are_refused_with_no_heap_and_the_rest_is_scored() {
    let (attempt, half_minute) = (Attempt::new(BOY, 16_000, 1), vec![0.0; 30 * 16_000]);
    assert_eq!([&half_minute; 2].map(|chunk| attempt.push(chunk)), [0, ELOCUTE_ERROR_OVERRUN]);
    for _ in 1..20 {
        assert_eq!(attempt.poll().speech, ELOCUTE_SPEECH_AWAITED);
        assert_eq!(attempt.push(&half_minute), ELOCUTE_OK);
    }
    assert_eq!(attempt.push(&[0.0]), ELOCUTE_ERROR_OVER_LIMIT);
    let progress = attempt.poll();
    assert_eq!((progress.speech, progress.lost_seconds), (ELOCUTE_SPEECH_ENDED, 30.0));
    assert_eq!(unsafe { (*attempt.finish()).duration }, 600.0);
}
