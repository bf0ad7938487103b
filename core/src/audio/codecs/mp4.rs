//! What symphonia does not pass on from an MP4 file: the encoder's delay, codec names, a cut.

use std::io::{self, Read, Seek, SeekFrom};
use std::vec::Vec;

use symphonia::core::formats::Track;

/// The index of ten minutes of video is far smaller.
const LARGEST_INDEX: u64 = 32 << 20;

/// The default stands for a file that is not MP4.
#[derive(Default)]
pub(super) struct Movie {
    /// The contents of the `moov` box.
    index: Vec<u8>,
    /// Whether the file ends inside a box of audio.
    pub(super) is_cut: bool,
    pub(super) has_bad_fragment: bool,
}

impl Movie {
    pub(super) fn read(file: &mut (impl Read + Seek), length: u64) -> io::Result<Self> {
        let (mut movie, mut position, mut start) = (Self::default(), 0_u64, Vec::new());
        while position < length {
            start.clear();
            file.seek(SeekFrom::Start(position))?;
            file.take(16).read_to_end(&mut start)?;
            let Some((name, header_bytes, size)) = box_header(&start) else { break };
            if matches!(&name, b"moov" | b"moof") {
                let mut contents = Vec::new();
                file.seek(SeekFrom::Start(position + header_bytes))?;
                file.take((size - header_bytes).min(LARGEST_INDEX)).read_to_end(&mut contents)?;
                match &name {
                    b"moov" => movie.index = contents,
                    _ => {
                        movie.has_bad_fragment |= children(&contents, b"traf").any(is_bad_fragment)
                    }
                }
            }
            position = position.saturating_add(size);
            movie.is_cut = position > length && matches!(&name, b"moof" | b"mdat");
        }
        Ok(movie)
    }

    /// How many frames at `rate` come before the track's real start, if the file says.
    pub(super) fn delay(&self, track: &Track, rate: u32) -> Option<usize> {
        let edited = self
            .first_edit(track.id)
            .zip(track.time_base)
            .map(|(ticks, base)| ticks.saturating_mul(rate.into()) / u64::from(base.denom.get()));
        edited.filter(|&frames| frames > 0).or_else(|| self.apple_delay())?.try_into().ok()
    }

    pub(super) fn unsupported_codec(&self) -> Option<&'static str> {
        let names = [(b"samr", "AMR"), (b"sawb", "AMR-WB"), (b"ima4", "ADPCM"), (b"enca", "DRM")];
        names.into_iter().find(|(mark, _)| self.after(*mark).is_some()).map(|(_, name)| name)
    }

    /// Where the track's edit list starts to play, in the track's ticks.
    fn first_edit(&self, track_id: u32) -> Option<u64> {
        let track = children(&self.index, b"trak").find(|track| id_of(track) == Some(track_id))?;
        let list = children(children(track, b"edts").next()?, b"elst").next()?;
        let width = if *list.first()? == 1 { 8 } else { 4 };
        // An entry is a length, a start and a speed. A negative start is a gap.
        let mut starts = list.get(8..)?.chunks_exact(2 * width + 4).map(|e| &e[width..2 * width]);
        starts.find(|start| start[0] < 0x80).map(big_endian)
    }

    /// Apple's encoders give the delay as the second hexadecimal number in a tag.
    fn apple_delay(&self) -> Option<u64> {
        let tag = children(self.after(b"iTunSMPB")?, b"data").next()?;
        let delay = str::from_utf8(tag.get(8..)?).ok()?.split_whitespace().nth(1)?;
        u64::from_str_radix(delay, 16).ok()
    }

    fn after(&self, mark: &[u8]) -> Option<&[u8]> {
        let start = self.index.windows(mark.len()).position(|window| window == mark)?;
        Some(&self.index[start + mark.len()..])
    }
}

/// Whether a track's fragment holds values that no recorder writes, and on which symphonia panics.
fn is_bad_fragment(fragment: &[u8]) -> bool {
    const HAS_OFFSET: u64 = 1;
    const HAS_FIRST_FLAGS: u64 = 4;
    // symphonia takes these bits of a sample's priority to announce tables that are not there.
    const MISREAD_FLAGS: u64 = 0x204;
    let word = |table: &[u8], index: usize| table.chunks(4).nth(index).map_or(0, big_endian);
    let has = |table: &[u8], flag| word(table, 0) & flag != 0;
    let is_negative = |table: &[u8]| has(table, HAS_OFFSET) && word(table, 2) >> 31 != 0;
    let is_misread = |run: &[u8]| {
        let first_flags = word(run, 2 + usize::from(has(run, HAS_OFFSET)));
        has(run, HAS_FIRST_FLAGS) && first_flags & MISREAD_FLAGS != 0
    };
    children(fragment, b"tfhd").any(is_negative)
        || children(fragment, b"trun").any(|run| is_negative(run) || is_misread(run))
}

fn id_of(track: &[u8]) -> Option<u32> {
    let header = children(track, b"tkhd").next()?;
    let at = if *header.first()? == 1 { 20 } else { 12 };
    Some(u32::from_be_bytes(*header.get(at..)?.first_chunk()?))
}

/// The contents of each box of this name.
fn children<'a>(mut bytes: &'a [u8], wanted: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let boxes = std::iter::from_fn(move || {
        let (name, header_bytes, size) = box_header(bytes)?;
        let (whole, rest) = bytes.split_at_checked(size.try_into().ok()?)?;
        bytes = rest;
        Some((name, &whole[header_bytes as usize..]))
    });
    boxes.filter(move |(name, _)| name == wanted).map(|(_, contents)| contents)
}

/// A box's name, the size of its header, and its whole size.
fn box_header(bytes: &[u8]) -> Option<([u8; 4], u64, u64)> {
    let name = *bytes.get(4..)?.first_chunk()?;
    let (header_bytes, size) = match big_endian(&bytes[..4]) {
        1 => (16, big_endian(bytes.get(8..16)?)),
        size => (8, size),
    };
    (size >= header_bytes).then_some((name, header_bytes, size))
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn apples_tag_gives_the_delay() {
        let text = b" 00000000 00000840 000001C0 0000000000004600";
        let size = (16 + text.len() as u32).to_be_bytes();
        let tag = [&b"nameiTunSMPB"[..], &size, b"data\0\0\0\x01\0\0\0\0", text].concat();
        assert_eq!(
            Movie { index: tag, ..Movie::default() }.delay(&Track::new(1), 44_100),
            Some(2_112)
        );
        assert_eq!(Movie::default().delay(&Track::new(1), 44_100), None);
    }
}
