//! The file: `rejoin demo\n`, a 16-bit version, and then a zlib stream of records.
//!
//! A record is a tag byte, a 32-bit length and a body. Numbers are little-endian.
//!
//! | Tag | Body |
//! |---|---|
//! | 0 | An `Input` in CBOR. The first record is its `Start` |
//! | 1 | A 32-bit number of ticks |
//! | 2 | A slot, a 16-bit kind, and the payload of a message from that client |
//! | 3 | The MD5 of all output so far |

use std::io::{self, ErrorKind, Read, Write};

use bv2_wire::{ClientMessage, Message, Slot};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::{Input, MOST_BYTES};

/// The format that is written, and the newest that is read.
pub const VERSION: u16 = 1;
const MAGIC: &[u8; 12] = b"rejoin demo\n";
/// A checkpoint holds a map for each download in progress.
const MAX_RECORD_BYTES: u32 = 1 << 27;
/// A demo ends with the piece that takes it over its limit.
const MOST_READ_BYTES: u64 = 2 * MOST_BYTES as u64;

/// Why a file cannot be replayed. A file that is merely cut off is no error.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum DemoError {
    #[error("it is not a rejoin demo; name a .demo file from the demos folder of a server's data")]
    NotADemo,
    #[error("it has format {0}, and this rejoin reads up to {VERSION}; use a newer rejoin")]
    TooNew(u16),
    #[error("it is damaged: {0}; copy it from the server again, or from a backup")]
    Damaged(String),
    #[error(transparent)]
    Io(io::Error),
}

#[derive(Debug)]
pub(super) enum Record {
    Input(Input),
    Ticks(u32),
    Message(Slot, ClientMessage),
    Digest([u8; 16]),
}

impl Record {
    pub fn append_to(&self, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend([0; 5]);
        out[start] = match self {
            Self::Input(input) => {
                ciborium::into_writer(input, &mut *out).expect("a Vec takes any input");
                0
            }
            Self::Ticks(count) => {
                out.extend(count.to_le_bytes());
                1
            }
            Self::Message(slot, message) => {
                out.push(slot.index() as u8);
                out.extend(message.kind().to_le_bytes());
                message.encode(out);
                2
            }
            Self::Digest(digest) => {
                out.extend(digest);
                3
            }
        };
        let length = (out.len() - start - 5) as u32;
        out[start + 1..start + 5].copy_from_slice(&length.to_le_bytes());
    }

    fn decode(tag: u8, body: &[u8]) -> Option<Self> {
        match (tag, body) {
            (0, _) => ciborium::from_reader(body).ok().map(Self::Input),
            (1, _) => body.try_into().ok().map(u32::from_le_bytes).map(Self::Ticks),
            (2, [slot, low, high, payload @ ..]) => {
                let message = ClientMessage::decode(u16::from_le_bytes([*low, *high]), payload);
                Some(Self::Message(Slot::new((*slot).into())?, message.ok()??))
            }
            (3, _) => body.try_into().ok().map(Self::Digest),
            _ => None,
        }
    }
}

/// Makes a demo file of the bytes in [`super::Piece::More`].
#[derive(Debug)]
pub struct Writer<W: Write>(ZlibEncoder<W>);

impl<W: Write> Writer<W> {
    /// Starts a file, and writes its header at once.
    pub fn new(mut file: W) -> io::Result<Self> {
        file.write_all(MAGIC)?;
        file.write_all(&VERSION.to_le_bytes())?;
        Ok(Self(ZlibEncoder::new(file, Compression::fast())))
    }

    /// Appends records. The file can be replayed up to here even if it is never finished.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)?;
        self.0.flush()
    }

    /// Ends the zlib stream and gives the file back. Without this, a replay counts as cut off.
    pub fn finish(self) -> io::Result<W> {
        self.0.finish()
    }
}

#[derive(Debug)]
pub(super) struct Reader<R> {
    stream: ZlibDecoder<R>,
    body: Vec<u8>,
    /// Whether the file stopped short of its end.
    pub cut_off: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(mut file: R) -> Result<Self, DemoError> {
        let mut head = [0; MAGIC.len() + 2];
        match file.read_exact(&mut head) {
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => {
                return Err(DemoError::Io(error));
            }
            Ok(()) if head.starts_with(MAGIC) => {}
            _ => return Err(DemoError::NotADemo),
        }
        match u16::from_le_bytes([head[12], head[13]]) {
            ..=VERSION => {
                Ok(Self { stream: ZlibDecoder::new(file), body: Vec::new(), cut_off: false })
            }
            version => Err(DemoError::TooNew(version)),
        }
    }

    pub fn next(&mut self) -> Result<Option<Record>, DemoError> {
        match self.read_body() {
            Ok(None) => Ok(None),
            Ok(Some(tag)) => match Record::decode(tag, &self.body) {
                None => Err(DemoError::Damaged(format!("a record of type {tag} makes no sense"))),
                record => Ok(record),
            },
            Err(error) => match error.kind() {
                ErrorKind::UnexpectedEof => {
                    self.cut_off = true;
                    Ok(None)
                }
                ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                    Err(DemoError::Damaged(error.to_string()))
                }
                _ => Err(DemoError::Io(error)),
            },
        }
    }

    fn read_body(&mut self) -> io::Result<Option<u8>> {
        let (mut tag, mut length) = ([0], [0; 4]);
        if self.stream.read(&mut tag)? == 0 {
            return Ok(None);
        }
        self.stream.read_exact(&mut length)?;
        if self.stream.total_out() > MOST_READ_BYTES {
            return Err(io::Error::new(ErrorKind::InvalidData, "it is longer than any recording"));
        }
        let length = u32::from_le_bytes(length);
        if length > MAX_RECORD_BYTES {
            return Err(io::Error::new(ErrorKind::InvalidData, "a record is impossibly long"));
        }
        // The buffer grows with what is there, since the length may be damaged.
        self.body.clear();
        if (&mut self.stream).take(length.into()).read_to_end(&mut self.body)? < length as usize {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        Ok(Some(tag[0]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_with_nothing_behind_it_takes_no_memory() {
        let mut writer = Writer::new(Vec::new()).unwrap();
        writer.append(&[&[0][..], &MAX_RECORD_BYTES.to_le_bytes(), b"short"].concat()).unwrap();
        let file = writer.finish().unwrap();

        let mut reader = Reader::new(&file[..]).unwrap();
        assert!(reader.next().unwrap().is_none() && reader.cut_off);
        assert!(reader.body.capacity() < 1 << 16);
    }
}
