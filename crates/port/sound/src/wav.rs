//! Uncompressed WAV files.

use crate::{Encoding, Error, Sample};

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;

pub fn decode(file: &[u8]) -> Result<Sample, Error> {
    if field(file, 8)? != *b"WAVE" {
        return Err(Error::UnknownFormat);
    }
    let mut rest = &file[12..];
    let mut format = None;
    loop {
        let length = u32::from_le_bytes(field(rest, 4)?) as usize;
        let (body, after) = rest[8..].split_at_checked(length).ok_or(Error::Truncated)?;
        match (&rest[..4], format) {
            (b"fmt ", _) => format = Some(read_format(body)?),
            // What follows the data is not read: shipped files have it misaligned.
            (b"data", Some((rate, channels, encoding))) => {
                return Sample::from_raw(rate, channels, encoding, body);
            }
            (b"data", None) => {
                return Err(Error::Damaged("the data comes before its format".into()));
            }
            _ => {}
        }
        rest = after.get(length % 2..).unwrap_or_default();
    }
}

fn read_format(chunk: &[u8]) -> Result<(u32, usize, Encoding), Error> {
    let short = |at| field(chunk, at).map(u16::from_le_bytes);
    let tag = if short(0)? == EXTENSIBLE { short(24)? } else { short(0)? };
    let encoding = match (tag, short(14)?) {
        (INTEGER, 8) => Encoding::U8,
        (INTEGER, 16) => Encoding::I16,
        (INTEGER, 24) => Encoding::I24,
        (INTEGER, 32) => Encoding::I32,
        (FLOAT, 32) => Encoding::F32,
        _ => return Err(Error::Unsupported("WAV other than PCM of 8, 16, 24 or 32 bits")),
    };
    Ok((u32::from_le_bytes(field(chunk, 4)?), short(2)?.into(), encoding))
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], Error> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or(Error::Truncated)
}
