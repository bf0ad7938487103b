//! Opus, which symphonia finds in its containers but cannot decode.

use std::boxed::Box;
use std::vec;
use std::vec::Vec;

use rusty_opus::OpusDecoder;
use rusty_opus::multistream::OpusMSDecoder;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::packet::Packet;

use crate::Result;
use crate::audio::signature::unsupported;
use crate::limits::SAMPLE_RATES;

/// Opus counts time at this rate, whatever was encoded.
const RATE: u32 = 48_000;
/// 120 ms.
const LONGEST_PACKET: usize = 5_760;
/// The delay of libopus, for a file that does not state one.
pub(super) const USUAL_PRE_SKIP: usize = 312;

pub(super) struct Opus {
    streams: Streams,
    head: Option<Head>,
    channels: u16,
    decoded: Vec<f32>,
}

enum Streams {
    One(Box<OpusDecoder>),
    Surround(Box<OpusMSDecoder>),
}

/// The identification header of RFC 7845.
#[derive(Clone, Copy)]
struct Head {
    channels: u8,
    pre_skip: u16,
    input_rate: u32,
    mapping_family: u8,
}

impl Head {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let &[version, channels, s0, s1, r0, r1, r2, r3, _, _, mapping_family] =
            bytes.strip_prefix(b"OpusHead")?.first_chunk()?;
        // MP4's copy of the header is version 0, and big-endian.
        let (pre_skip, input_rate) = match version {
            0 => (u16::from_be_bytes([s0, s1]), u32::from_be_bytes([r0, r1, r2, r3])),
            _ => (u16::from_le_bytes([s0, s1]), u32::from_le_bytes([r0, r1, r2, r3])),
        };
        Some(Self { channels, pre_skip, input_rate, mapping_family })
    }
}

impl Opus {
    pub(super) fn new(parameters: &AudioCodecParameters) -> Result<Self> {
        let head = parameters.extra_data.as_deref().and_then(Head::parse);
        let listed = parameters.channels.as_ref().map_or(1, |channels| channels.count());
        let (channels, family) =
            head.map_or((listed, 0), |head| (usize::from(head.channels), head.mapping_family));
        let streams = match family {
            0 => OpusDecoder::new(RATE as i32, channels).map(Box::new).map(Streams::One),
            _ => OpusMSDecoder::new(RATE as i32, channels, family.into())
                .map(Box::new)
                .map(Streams::Surround),
        };
        let streams = streams.map_err(|_| {
            unsupported(format_args!("Opus with {channels} channels in mapping family {family}"))
        })?;
        let decoded = vec![0.0; LONGEST_PACKET * channels];
        Ok(Self { streams, head, channels: channels as u16, decoded })
    }

    pub(super) fn pre_skip(&self) -> Option<usize> {
        self.head.map(|head| head.pre_skip.into())
    }

    pub(super) fn input_rate(&self) -> Option<u32> {
        self.head.map(|head| head.input_rate).filter(|rate| SAMPLE_RATES.contains(rate))
    }

    /// Replaces `samples` and returns their rate and channels, unless the packet is damaged.
    pub(super) fn decode(&mut self, packet: &Packet, samples: &mut Vec<f32>) -> Option<(u32, u16)> {
        let frames = frames_in(&packet.data)?;
        let frames = match &mut self.streams {
            Streams::One(one) => one.decode(&packet.data, frames, &mut self.decoded),
            Streams::Surround(many) => many.decode(&packet.data, frames, &mut self.decoded),
        };
        let kept = frames.ok()?.saturating_sub(packet.trim_end.get() as usize);
        samples.clear();
        samples.extend_from_slice(&self.decoded[..kept * usize::from(self.channels)]);
        Some((RATE, self.channels))
    }
}

/// A packet's length, from its first bytes (RFC 6716, section 3.1).
fn frames_in(packet: &[u8]) -> Option<usize> {
    let contents = usize::from(*packet.first()?);
    let each = match contents >> 3 {
        silk @ ..12 => [480, 960, 1_920, 2_880][silk % 4],
        hybrid @ 12..16 => 480 << (hybrid % 2),
        celt => 120 << (celt % 4),
    };
    let count = match contents & 3 {
        0 => 1,
        1 | 2 => 2,
        _ => usize::from(packet.get(1)? & 63),
    };
    Some(each * count).filter(|frames| (1..=LONGEST_PACKET).contains(frames))
}
