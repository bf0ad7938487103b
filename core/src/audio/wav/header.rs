//! The chunks before a WAV file's samples.

use std::io::Read;

use super::encoding::Encoding;
use crate::audio::lookahead::Lookahead;
use crate::error::{Error, Result, error};

pub(super) const CHUNK_HEADER_BYTES: usize = 8;
/// The format tag which says that the real one comes later.
const EXTENSIBLE: u16 = 0xfffe;

pub(super) struct Header {
    pub(super) encoding: Encoding,
    pub(super) rate: u32,
    pub(super) channels: u16,
    /// As stated, which may be wrong.
    pub(super) data_bytes: u64,
    /// As stated, which may be wrong.
    pub(super) file_bytes: u64,
}

impl Header {
    /// Reads up to the first sample.
    pub(super) fn read(source: &mut Lookahead<impl Read>) -> Result<Self> {
        let riff = source.peek(12)?;
        let mut riff_bytes = u64::from(u32::from_le_bytes(field(riff, 4)?));
        if field(riff, 8)? != *b"WAVE" {
            return Err(error!(MalformedAudio, "this is a RIFF file, but not WAV audio"));
        }
        source.skip(12)?;
        let (mut format, mut long_data_bytes) = (None, None);
        loop {
            let start = source.peek(CHUNK_HEADER_BYTES)?;
            let (id, size) = (field::<4>(start, 0)?, u32::from_le_bytes(field(start, 4)?));
            source.skip(CHUNK_HEADER_BYTES as u64)?;
            match &id {
                b"fmt " => format = Some(Self::from_format(source.peek(size.min(40) as usize)?)?),
                b"ds64" => {
                    let sizes = source.peek(16)?;
                    riff_bytes = u64::from_le_bytes(field(sizes, 0)?);
                    long_data_bytes = Some(u64::from_le_bytes(field(sizes, 8)?));
                }
                b"data" => {
                    let format =
                        format.ok_or_else(|| damaged("no format comes before the audio"))?;
                    return Ok(Self {
                        data_bytes: long_data_bytes.unwrap_or(size.into()),
                        file_bytes: riff_bytes.saturating_add(CHUNK_HEADER_BYTES as u64),
                        ..format
                    });
                }
                // Without this, a long stretch of zeros would be read eight bytes at a time.
                [0, 0, 0, 0] if size == 0 => skip_zeros(source)?,
                _ => {}
            }
            source.skip(size.into())?;
            if size % 2 == 1 && is_padded(source.peek(5)?) {
                source.skip(1)?;
            }
        }
    }

    fn from_format(chunk: &[u8]) -> Result<Self> {
        let short = |at| field(chunk, at).map(u16::from_le_bytes);
        let (channels, rate) = (short(2)?, u32::from_le_bytes(field(chunk, 4)?));
        if channels == 0 || rate == 0 {
            return Err(damaged("it gives no channels or no sample rate"));
        }
        let tag = if short(0)? == EXTENSIBLE { short(24)? } else { short(0)? };
        // 20 or 24 bits may sit in a wider slot, which only the frame's size shows.
        let (needed, slot) = (short(14)?.div_ceil(8), short(12)? / channels);
        let encoding = Encoding::new(tag, if needed == 3 && slot == 4 { slot } else { needed })?;
        Ok(Self { encoding, rate, channels, data_bytes: 0, file_bytes: 0 })
    }

    pub(super) fn frame_bytes(&self) -> usize {
        self.encoding.bytes() * usize::from(self.channels)
    }
}

/// The size of the chunk that starts here, if this looks like a chunk and not like samples.
pub(super) fn chunk_size(bytes: &[u8]) -> Option<usize> {
    const LARGEST: u32 = 1 << 26;
    let (id, rest) = bytes.split_first_chunk::<4>()?;
    let size = u32::from_le_bytes(*rest.first_chunk()?);
    (is_id(id) && size < LARGEST).then_some(size as usize)
}

fn is_id(id: &[u8; 4]) -> bool {
    id.iter().all(|byte| (b' '..=b'~').contains(byte))
}

/// A chunk of odd size should have a spare byte after it, but some writers leave that out.
fn is_padded(after: &[u8]) -> bool {
    matches!(after.get(1..), Some(b"fmt " | b"data")) || !after.first_chunk().is_some_and(is_id)
}

/// Passes over zeros that a writer left between chunks, unless nothing else seems to follow.
fn skip_zeros(source: &mut Lookahead<impl Read>) -> Result<()> {
    const LONGEST_GAP: usize = 1 << 16;
    let gap = source.peek(LONGEST_GAP)?.iter().position(|&byte| byte != 0);
    source.skip(gap.ok_or_else(|| damaged("zeros stand where the audio should start"))? as u64)
}

fn field<const BYTES: usize>(bytes: &[u8], at: usize) -> Result<[u8; BYTES]> {
    let found = bytes.get(at..).and_then(<[u8]>::first_chunk).copied();
    found.ok_or_else(|| error!(MalformedAudio, "the WAV file is cut short inside its header"))
}

fn damaged(cause: &str) -> Error {
    error!(MalformedAudio, "the WAV header is damaged: {cause}")
}
