//! Opus, which symphonia finds in its containers but cannot decode.

use std::vec;
use std::vec::Vec;

use rusty_opus::OpusDecoder;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::packet::Packet;

use crate::audio::pcm::check_channels;
use crate::error::{Result, error};
use crate::limits::SAMPLE_RATES;

/// Opus counts time at this rate, whatever was encoded.
const RATE: u32 = 48_000;
/// 120 ms.
const LONGEST_PACKET: usize = 5_760;
/// The delay of libopus, for a file that does not state one.
pub(super) const USUAL_PRE_SKIP: usize = 312;

/// Past two channels, a packet holds several streams. They are split here, because rusty-opus's
/// multistream decoder misreads their framing. Channels are mixed later, so their order is ignored.
pub(super) struct Opus {
    /// Each stream's decoder, and its channels.
    streams: Vec<(OpusDecoder, usize)>,
    head: Option<Head>,
    channels: u16,
    decoded: Vec<f32>,
}

/// The identification header of RFC 7845.
#[derive(Clone, Copy)]
struct Head {
    pre_skip: u16,
    input_rate: u32,
    streams: u8,
    stereo_streams: u8,
}

impl Head {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let (&[version, channels, s0, s1, r0, r1, r2, r3, _, _, mapping_family], table) =
            bytes.strip_prefix(b"OpusHead")?.split_first_chunk()?;
        // MP4's copy of the header is version 0, and big-endian.
        let (pre_skip, input_rate) = match version {
            0 => (u16::from_be_bytes([s0, s1]), u32::from_be_bytes([r0, r1, r2, r3])),
            _ => (u16::from_le_bytes([s0, s1]), u32::from_le_bytes([r0, r1, r2, r3])),
        };
        let [streams, stereo_streams] = match mapping_family {
            0 => [1, (channels > 1).into()],
            _ => *table.first_chunk()?,
        };
        Some(Self { pre_skip, input_rate, streams, stereo_streams })
    }
}

impl Opus {
    pub(super) fn new(parameters: &AudioCodecParameters) -> Result<Self> {
        let head = parameters.extra_data.as_deref().and_then(Head::parse);
        let is_stereo = parameters.channels.as_ref().is_some_and(|listed| listed.count() > 1);
        let (count, stereo) = head.map_or((1, is_stereo.into()), |h| (h.streams, h.stereo_streams));
        if count == 0 || stereo > count {
            return Err(error!(MalformedAudio, "the Opus header's count of streams is damaged"));
        }
        let channels = u16::from(count) + u16::from(stereo);
        check_channels(channels.into())?;
        let stream = |index| {
            let width = if index < stereo { 2 } else { 1 };
            let decoder = OpusDecoder::new(RATE as i32, width)
                .map_err(|cause| error!(UnsupportedAudio, "Opus cannot be decoded: {cause}"))?;
            Ok((decoder, width))
        };
        let streams = (0..count).map(stream).collect::<Result<_>>()?;
        Ok(Self { streams, head, channels, decoded: vec![0.0; 2 * LONGEST_PACKET] })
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
        let kept = frames.saturating_sub(packet.trim_end.get() as usize);
        let channels = usize::from(self.channels);
        samples.resize(kept * channels, 0.0);
        let (mut rest, mut channel) = (&packet.data[..], 0);
        for (decoder, width) in &mut self.streams {
            let is_last = channel + *width == channels;
            let own = if is_last { rest.to_vec() } else { take_delimited(&mut rest)? };
            decoder.decode(&own, frames, &mut self.decoded).ok()?;
            for (to, from) in samples.chunks_mut(channels).zip(self.decoded.chunks(*width)) {
                to[channel..][..*width].copy_from_slice(from);
            }
            channel += *width;
        }
        Some((RATE, self.channels))
    }
}

/// Takes a packet that states its last frame's size, and removes that size (RFC 6716, appendix B).
fn take_delimited(bytes: &mut &[u8]) -> Option<Vec<u8>> {
    let mut rest = *bytes;
    let byte = |rest: &mut &[u8]| rest.split_off_first().map(|&byte| usize::from(byte));
    let size = |rest: &mut &[u8]| match byte(rest)? {
        short @ ..252 => Some(short),
        low => Some(low + 4 * byte(rest)?),
    };
    let (frames, sizes_vary, mut more_padding) = match byte(&mut rest)? & 3 {
        0 => (1, false, false),
        code @ (1 | 2) => (2, code == 2, false),
        _ => byte(&mut rest).map(|flags| (flags & 63, flags & 128 != 0, flags & 64 != 0))?,
    };
    let mut body_bytes = 0;
    while more_padding {
        let padding = byte(&mut rest)?;
        body_bytes += padding.min(254);
        more_padding = padding == 255;
    }
    if sizes_vary {
        body_bytes += (1..frames).map(|_| size(&mut rest)).sum::<Option<usize>>()?;
    }
    let header = &bytes[..bytes.len() - rest.len()];
    body_bytes += size(&mut rest)? * if sizes_vary { 1 } else { frames };
    let packet = [header, rest.split_off(..body_bytes)?].concat();
    *bytes = rest;
    Some(packet)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_framing_loses_only_its_extra_size() {
        let cases: [(&[u8], &[u8]); 5] = [
            (&[0, 2, 7, 7], &[0, 7, 7]),
            (&[1, 1, 7, 8], &[1, 7, 8]),
            (&[2, 1, 2, 7, 8, 8], &[2, 1, 7, 8, 8]),
            (&[3, 3, 1, 7, 8, 9], &[3, 3, 7, 8, 9]),
            (&[3, 0xc2, 1, 1, 2, 7, 8, 8, 0], &[3, 0xc2, 1, 1, 7, 8, 8, 0]),
        ];
        for (delimited, plain) in cases {
            let mut rest = &[delimited, b"next"].concat()[..];
            assert_eq!(take_delimited(&mut rest).unwrap(), plain);
            assert_eq!(rest, b"next");
            assert_eq!(take_delimited(&mut &delimited[..delimited.len() - 1]), None);
        }
    }
}
