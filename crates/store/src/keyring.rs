//! The keys under which a secret is stored when it has to be read back. They stay out of the database.
//!
//! The file has one key on each line. The first seals and any opens, so two nodes that have each made
//! a key lose nothing by learning the other's.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};

use crate::error::AtPath;
use crate::folder::{private_file, rename};
use crate::{Error, Result};

/// The name of the data folder's own key file, which a backup holds too.
pub const KEY_FILE: &str = "game-passwords.key";
const MAX_FILE_BYTES: usize = 64 << 10;

type Key = [u8; 32];

/// The keys of one file.
#[derive(derive_more::Debug)]
#[debug("Keyring({path:?})")]
pub struct Keyring {
    path: PathBuf,
    keys: Mutex<Vec<Key>>,
}

impl Keyring {
    /// Reads the file. One that does not exist has no keys.
    pub fn open(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
        match read {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Ok(length) if length > MAX_FILE_BYTES => {
                return Err(io::Error::other("a key file has at most 64 KiB")).at(path);
            }
            read => _ = read.at(path)?,
        }
        let (text, _) = decode::text(&bytes);
        let lines = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
        let keys = lines.map(|(line, text)| {
            parse(text).ok_or_else(|| Error::BadKey { path: path.into(), line })
        });
        Ok(Self { path: path.into(), keys: Mutex::new(keys.collect::<Result<_>>()?) })
    }

    /// Returns where its file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Lists the keys as they stand in the file.
    pub fn lines(&self) -> Vec<String> {
        self.keys.lock().iter().map(hex::encode).collect()
    }

    /// Makes a key and saves it, unless there is one.
    pub fn make_first(&self) -> Result<()> {
        let mut keys = self.keys.lock();
        if keys.is_empty() { self.add(&mut keys, rand::random()) } else { Ok(()) }
    }

    /// Saves a line of another node's file, unless it is known or is no key.
    pub fn learn(&self, line: &str) -> Result<()> {
        let mut keys = self.keys.lock();
        parse(line).filter(|key| !keys.contains(key)).map_or(Ok(()), |key| self.add(&mut keys, key))
    }

    /// Encrypts a secret so that it opens only for the same `owner`. There is none without a key.
    pub fn seal(&self, secret: &[u8], owner: &str) -> Option<Vec<u8>> {
        let (nonce, mut sealed) = (rand::random::<[u8; NONCE_LEN]>(), secret.to_vec());
        let cipher = cipher(self.keys.lock().first()?);
        cipher
            .seal_in_place_append_tag(
                Nonce::assume_unique_for_key(nonce),
                Aad::from(owner),
                &mut sealed,
            )
            .ok()?;
        Some([&nonce[..], &sealed].concat())
    }

    /// Decrypts a secret, if one of the keys has sealed it for this `owner`.
    pub fn unseal(&self, sealed: &[u8], owner: &str) -> Option<Vec<u8>> {
        let (&nonce, sealed) = sealed.split_first_chunk()?;
        self.keys.lock().iter().find_map(|key| {
            let (nonce, mut bytes) = (Nonce::assume_unique_for_key(nonce), sealed.to_vec());
            cipher(key)
                .open_in_place(nonce, Aad::from(owner), &mut bytes)
                .ok()
                .map(|it| it.to_vec())
        })
    }

    /// A key is on disk before anything is sealed with it.
    fn add(&self, keys: &mut Vec<Key>, new: Key) -> Result<()> {
        let text: String = keys.iter().chain([&new]).map(|key| hex::encode(key) + "\n").collect();
        let draft = self.path.with_extension("new");
        let mut file = private_file().create(true).truncate(true).open(&draft).at(&draft)?;
        file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).at(&draft)?;
        rename(&draft, &self.path)?;
        keys.push(new);
        Ok(())
    }
}

fn parse(line: &str) -> Option<Key> {
    hex::FromHex::from_hex(line.trim()).ok()
}

fn cipher(key: &Key) -> LessSafeKey {
    LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, key).expect("the key has 32 bytes"))
}
