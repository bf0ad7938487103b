//! Mends a CAF file whose recorder never wrote the audio's size, or which was cut short.

use std::io::{Read, Seek, SeekFrom};

const FILE_HEADER_BYTES: u64 = 8;
/// A name and a 64-bit size.
const CHUNK_HEADER_BYTES: u64 = 12;

/// The audio's true size, to be read in place of the stated one.
pub(super) struct TrueSize {
    offset: u64,
    size: u64,
}

impl TrueSize {
    /// None where the stated size fits the file. An unknown size is −1, which never does.
    pub(super) fn find(file: &mut (impl Read + Seek), length: u64) -> Option<Self> {
        let mut position = FILE_HEADER_BYTES;
        loop {
            let mut header = [0; CHUNK_HEADER_BYTES as usize];
            file.seek(SeekFrom::Start(position)).and_then(|_| file.read_exact(&mut header)).ok()?;
            let (name, stated) = (&header[..4], u64::from_be_bytes(*header.last_chunk()?));
            let present = length.checked_sub(position + CHUNK_HEADER_BYTES)?;
            if stated > present {
                return (name == b"data").then_some(Self { offset: position + 4, size: present });
            }
            position += CHUNK_HEADER_BYTES + stated;
        }
    }

    /// Corrects `bytes`, which were read from `start` in the file.
    pub(super) fn apply(&self, start: u64, bytes: &mut [u8]) {
        for (offset, byte) in (self.offset..).zip(self.size.to_be_bytes()) {
            if (start..start + bytes.len() as u64).contains(&offset) {
                bytes[(offset - start) as usize] = byte;
            }
        }
    }
}
