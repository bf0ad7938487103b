//! Carries samples from an audio callback to the thread that scores them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rtrb::{Consumer, Producer, RingBuffer};

use super::StreamOptions;
use crate::audio::clipping::HIGHEST_OVERSHOOT;
use crate::audio::intake::{Intake, too_long};
use crate::audio::pcm::level_of;
use crate::error::{Result, error};
use crate::limits::MAX_SECONDS;

const LARGEST_BUFFER_MB: usize = 256;

/// What the feed could not take. A callback can do little with an error, so the stream tells too.
#[derive(Debug, Default)]
struct Refusals {
    lost_samples: AtomicUsize,
    has_bad_sample: AtomicBool,
    is_at_limit: AtomicBool,
}

/// The audio callback's end of a [`Stream`](super::Stream). It never waits, locks or allocates.
#[derive(Debug)]
pub struct Feed {
    ring: Producer<f32>,
    refusals: Arc<Refusals>,
    samples_to_limit: usize,
}

impl Feed {
    /// Takes any number of interleaved samples.
    ///
    /// A chunk that the buffer has no room for is lost: that is an
    /// [`Overrun`](crate::ErrorKind::Overrun), which the progress and the report show too.
    /// Audio past ten minutes is refused, and what came before can still be scored.
    pub fn push_i16(&mut self, interleaved: &[i16]) -> Result<()> {
        self.push(interleaved.iter().copied().map(level_of))
    }

    /// As [`push_i16`](Self::push_i16), for samples in ±1. NaN, or a sample on another scale, fails
    /// this call and the stream.
    pub fn push_f32(&mut self, interleaved: &[f32]) -> Result<()> {
        if !interleaved.iter().all(|sample| sample.abs() <= HIGHEST_OVERSHOOT) {
            self.refusals.has_bad_sample.store(true, Ordering::Relaxed);
            return Err(bad_sample());
        }
        self.push(interleaved.iter().copied())
    }

    fn push(&mut self, samples: impl ExactSizeIterator<Item = f32>) -> Result<()> {
        if self.ring.is_abandoned() {
            return Err(error!(BadArgument, "the stream has finished"));
        }
        let (given, count) = (samples.len(), samples.len().min(self.samples_to_limit));
        let Ok(room) = self.ring.write_chunk_uninit(count) else {
            self.refusals.lost_samples.fetch_add(count, Ordering::Relaxed);
            return Err(error!(
                Overrun,
                "{count} samples were lost: poll more often, or give the stream a longer buffer"
            ));
        };
        self.samples_to_limit -= room.fill_from_iter(samples);
        self.refusals.is_at_limit.store(self.samples_to_limit == 0, Ordering::Relaxed);
        if count < given { Err(too_long()) } else { Ok(()) }
    }
}

fn bad_sample() -> crate::Error {
    error!(MalformedAudio, "a live sample is no sound level: floats run from -1 to 1")
}

/// The stream's end of a feed.
pub(super) struct Outlet {
    ring: Consumer<f32>,
    refusals: Arc<Refusals>,
    channels: usize,
    samples_per_second: usize,
}

impl Outlet {
    /// The rate and channels must be within the limits.
    pub fn new(options: &StreamOptions) -> Result<(Self, Feed)> {
        let (channels, rate) = (usize::from(options.channels), options.rate as usize);
        let frames = (options.buffer_seconds.min(MAX_SECONDS as f32) * rate as f32).ceil() as usize;
        // Whole frames, so that none is split where the ring wraps.
        let capacity = frames * channels;
        if capacity > (LARGEST_BUFFER_MB << 20) / size_of::<f32>() {
            return Err(error!(
                OverLimit,
                "the stream's buffer is over the limit of {LARGEST_BUFFER_MB} MB: shorten it"
            ));
        }
        let (mut producer, ring) = RingBuffer::new(capacity);
        // Writes to every page now, so that the callback meets no page fault.
        drop(producer.write_chunk(capacity));
        let (refusals, samples_per_second) = (Arc::<Refusals>::default(), rate * channels);
        let samples_to_limit = MAX_SECONDS as usize * samples_per_second;
        let feed = Feed { ring: producer, refusals: refusals.clone(), samples_to_limit };
        Ok((Self { ring, refusals, channels, samples_per_second }, feed))
    }

    /// Moves every whole frame that is waiting.
    pub fn drain_into(&mut self, intake: &mut Intake) -> Result<()> {
        if self.refusals.has_bad_sample.load(Ordering::Relaxed) {
            return Err(bad_sample());
        }
        let whole_frames = self.ring.slots() / self.channels;
        if let Ok(waiting) = self.ring.read_chunk(whole_frames * self.channels) {
            let (older, newer) = waiting.as_slices();
            intake.push(older)?;
            intake.push(newer)?;
            waiting.commit_all();
        }
        Ok(())
    }

    pub fn lost_seconds(&self) -> f32 {
        self.refusals.lost_samples.load(Ordering::Relaxed) as f32 / self.samples_per_second as f32
    }

    pub fn is_at_limit(&self) -> bool {
        self.refusals.is_at_limit.load(Ordering::Relaxed)
    }
}
