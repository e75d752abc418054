//! Reads what the list on port 28910 sends, as strictly as the SDK does.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddrV4;

use anyhow::{Context, Result, bail, ensure};
use lobby_gamespy::wire::enctype_x::{Cipher, mix_key};

use crate::packets::{CHALLENGE, Wish};

const MAX_BYTES: usize = 4096;

/// A host or a lobby.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// Its flags.
    pub flags: u8,
    /// Its address. A lobby has its number in place of one.
    pub address: SocketAddrV4,
    /// Its address behind its NAT.
    pub private: Option<SocketAddrV4>,
    /// The values that came with it.
    pub keys: BTreeMap<String, String>,
}

/// What comes after the list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Message {
    /// A host is new, has changed or has been asked for.
    Host(Entry),
    /// The server wants a sign of life.
    KeepAlive,
    /// A host has gone.
    Gone(SocketAddrV4),
}

/// The reply to one request.
#[derive(Debug)]
pub struct Reply<R> {
    /// Whether the header says that hosts demand a token.
    pub demands_token: bool,
    /// The client's address, as the server sees it.
    pub own_address: std::net::Ipv4Addr,
    /// The list.
    pub entries: Vec<Entry>,
    fields: Vec<String>,
    source: BufReader<Decrypted<R>>,
    /// The bytes of the current entry or message.
    taken: usize,
}

#[derive(Debug)]
struct Decrypted<R>(R, Cipher);

impl<R: Read> Read for Decrypted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.decrypt(&mut buffer[..length]);
        Ok(length)
    }
}

impl<R: Read> Reply<R> {
    /// Reads up to the end of the list. A refusal is an error with the server's text.
    pub fn read(mut source: R, wish: &Wish<'_>) -> Result<Self> {
        let mut take = |count: usize| {
            let mut bytes = Vec::new();
            source.by_ref().take(count as u64).read_to_end(&mut bytes).map(|_| bytes)
        };
        let first = *take(1)?.first().context("the server closed without a word")?;
        let filler = take(usize::from(first ^ 0xEC) + 1)?;
        if first == b'Q' {
            bail!("Q{}", String::from_utf8_lossy(filler.strip_suffix(b"\0").context("no NUL")?));
        }
        let salt = take(usize::from(filler[filler.len() - 1] ^ 0xEA))?;
        ensure!(matches!(filler[..2], [0, 0 | 0x80]), "the header's flags are random");
        let cipher = Cipher::new(mix_key(wish.asking.1.as_bytes(), CHALLENGE, &salt));
        let (source, (entries, fields)) =
            (BufReader::new(Decrypted(source, cipher)), Default::default());
        let mut reply = Self {
            demands_token: filler[1] != 0,
            own_address: 0.into(),
            entries,
            fields,
            source,
            taken: 0,
        };
        reply.own_address = reply.bytes::<4>()?.into();
        if reply.bytes()? == [0xFF; 2] {
            bail!("{}", reply.string()?);
        }
        if wish.options & Wish::NO_LIST == 0 {
            for _ in 0..reply.bytes::<1>()?[0] {
                ensure!(reply.bytes()? == [0], "a field is not text");
                let name = reply.string()?;
                reply.fields.push(name);
            }
            ensure!(reply.bytes()? == [0], "there are common values");
            while let entry = reply.entry(true)?
                && !entry.address.ip().is_broadcast()
            {
                reply.entries.push(entry);
            }
        }
        Ok(reply)
    }

    /// Reads the next message after the list.
    pub fn message(&mut self) -> Result<Message> {
        let (length, [kind]) = (usize::from(u16::from_be_bytes(self.bytes()?)), self.bytes()?);
        self.taken = 0;
        let message = match kind {
            2 => Message::Host(self.entry(false)?),
            3 => Message::KeepAlive,
            4 => Message::Gone(self.address(true)?),
            _ => bail!("a message has type {kind}"),
        };
        ensure!(
            length == 3 + self.taken && length <= MAX_BYTES,
            "a message announces {length} bytes"
        );
        Ok(message)
    }

    /// Lists one value of each entry.
    pub fn column(&self, name: &str) -> Vec<&str> {
        self.entries
            .iter()
            .map(|entry| entry.keys.get(name).map_or("(not sent)", String::as_str))
            .collect()
    }

    fn entry(&mut self, is_in_list: bool) -> Result<Entry> {
        self.taken = 0;
        let [flags] = self.bytes()?;
        ensure!(flags & 0xC0 != 0xC0 && flags & 0x08 == 0, "an entry has the flags {flags:x}");
        let address = self.address(flags & 0x10 != 0)?;
        let private = (flags & 0x02 != 0).then(|| self.address(flags & 0x20 != 0)).transpose()?;
        let mut keys = BTreeMap::new();
        for name in if flags & 0x40 != 0 { self.fields.clone() } else { Vec::new() } {
            ensure!(!is_in_list || self.bytes()? == [0xFF], "a value is an index");
            keys.insert(name, self.string()?);
        }
        while flags & 0x80 != 0
            && let name = self.string()?
            && !name.is_empty()
        {
            keys.insert(name, self.string()?);
        }
        ensure!(self.taken <= MAX_BYTES, "an entry has {} bytes", self.taken);
        Ok(Entry { flags, address, private, keys })
    }

    fn address(&mut self, has_port: bool) -> Result<SocketAddrV4> {
        let ip = self.bytes::<4>()?.into();
        Ok(SocketAddrV4::new(ip, if has_port { u16::from_be_bytes(self.bytes()?) } else { 0 }))
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.source.read_exact(&mut bytes)?;
        self.taken += N;
        Ok(bytes)
    }

    fn string(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        self.taken += self.source.read_until(0, &mut bytes)?;
        Ok(String::from_utf8_lossy(bytes.strip_suffix(b"\0").context("a string has no end")?)
            .into())
    }
}
