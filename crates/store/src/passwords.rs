//! Hashing and checking passwords, in queues that a flood cannot hold up.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use argon2::password_hash::phc::{Output, ParamsString, PasswordHash, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::folder::off_thread;

/// For the admin page, which must answer however many players are signing in.
pub static OPERATORS: Hashers = Hashers::new(1);
/// For the lobby's profiles.
pub static PLAYERS: Hashers = Hashers::new(2);

/// A LAN party behind one address may all sign in at once.
const MOST_WAITING_PER_ADDRESS: usize = 512;
const MOST_ADDRESSES_WAITING: usize = 1024;
/// glibc gives back to the system only what is larger than this. Blocks of 19 MiB would stay in its
/// heaps and be split up there, until a busy lobby held a gigabyte. The untouched rest costs nothing.
const ALWAYS_RETURNED_BYTES: usize = 32 << 20;

/// The queue is full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many sign-ins are waiting; try again in a few seconds")]
pub struct Busy;

/// Where a request waits for its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    /// `None` for callers who are trusted not to flood.
    pub address: Option<IpAddr>,
    /// Devices that have signed in before do not wait behind the strangers at their address.
    pub is_known: bool,
}

impl From<Option<IpAddr>> for Line {
    fn from(address: Option<IpAddr>) -> Self {
        Self { address, is_known: false }
    }
}

/// A few cores for hashing. A hash takes 19 MiB and a whole core, which a flood of sign-ins must not
/// take from the games. Addresses take turns, so a flood from one delays that one alone.
#[derive(Debug)]
pub struct Hashers {
    core_count: usize,
    cores: Semaphore,
    /// Each waiting request holds its address's line, so the count of references is the line's length.
    lines: Mutex<BTreeMap<Line, Weak<Semaphore>>>,
}

impl Hashers {
    const fn new(core_count: usize) -> Self {
        Self {
            core_count,
            cores: Semaphore::const_new(core_count),
            lines: Mutex::new(BTreeMap::new()),
        }
    }

    /// Argon2id with a fresh salt, as a PHC string. `from` is the line to wait in: an address, or
    /// `None` for callers who are known to be no strangers.
    ///
    /// # Panics
    /// If the password is 4 GiB or longer.
    pub async fn hash(
        &'static self,
        from: Option<IpAddr>,
        password: String,
    ) -> Result<String, Busy> {
        self.in_turn(from.into(), move || salted_hash(&normalized(&password))).await
    }

    /// Without a usable hash this is false and takes as long, so that timing does not tell which
    /// accounts exist.
    pub async fn verify(
        &'static self,
        from: impl Into<Line>,
        password: String,
        hash: Option<String>,
    ) -> Result<bool, Busy> {
        let hash = hash.and_then(|hash| PasswordHash::new(&hash).ok());
        let matches = move |spelling: &String| match &hash {
            // `Output` compares in constant time.
            Some(hash) => derive(spelling, hash).is_some_and(|output| hash.hash == Some(output)),
            None => {
                std::hint::black_box(salted_hash(spelling));
                false
            }
        };
        // Release 0.1.0 stored the hash of a password as it was typed.
        let mut spellings = vec![normalized(&password), password];
        spellings.dedup();
        self.in_turn(from.into(), move || spellings.iter().any(matches)).await
    }

    async fn in_turn<T: Send + 'static>(
        &'static self,
        from: Line,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Busy> {
        let front_of_line = self.line(from)?.acquire_owned().await.expect("a line is never closed");
        let core = self.cores.acquire().await.expect("the cores are never closed");
        let done = off_thread(move || {
            // Held here, because the work goes on even if the caller hangs up.
            let _held = (front_of_line, core);
            work()
        });
        Ok(done.await)
    }

    fn line(&self, from: Line) -> Result<Arc<Semaphore>, Busy> {
        let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        lines.retain(|_, line| line.strong_count() > 0);
        let alike = lines.keys().filter(|line| line.is_known == from.is_known).count();
        match lines.get(&from).and_then(Weak::upgrade) {
            Some(line) if Arc::strong_count(&line) > MOST_WAITING_PER_ADDRESS => Err(Busy),
            Some(line) => Ok(line),
            None if from.address.is_some() && alike >= MOST_ADDRESSES_WAITING => Err(Busy),
            None => {
                let line = Arc::new(Semaphore::new(self.core_count));
                lines.insert(from, Arc::downgrade(&line));
                Ok(line)
            }
        }
    }
}

/// Keyboards differ in whether an accent is part of its letter or a mark after it.
fn normalized(password: &str) -> String {
    password.nfc().collect()
}

fn salted_hash(password: &str) -> String {
    let recipe = PasswordHash {
        algorithm: Algorithm::default().ident(),
        version: Some(Version::default().into()),
        params: ParamsString::try_from(&Params::default()).expect("the defaults are valid"),
        salt: Salt::new(&rand::random::<[u8; 16]>()).ok(),
        hash: None,
    };
    let output = derive(password, &recipe).expect("a password under 4 GiB can be hashed");
    PasswordHash { hash: Some(output), ..recipe }.to_string()
}

/// `None` unless `recipe` names a kind of Argon2, with a salt.
fn derive(password: &str, recipe: &PasswordHash) -> Option<Output> {
    let algorithm = Algorithm::try_from(recipe.algorithm.as_str()).ok()?;
    let version = recipe.version.map(Version::try_from).transpose().ok()?.unwrap_or_default();
    let (params, salt) = (Params::try_from(recipe).ok()?, recipe.salt.as_ref()?);

    let mut blocks = Vec::new();
    blocks.try_reserve(params.block_count().max(ALWAYS_RETURNED_BYTES / Block::SIZE + 1)).ok()?;
    blocks.resize(params.block_count(), Block::default());
    let mut output = vec![0; params.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN)];
    Argon2::new(algorithm, version, params)
        .hash_password_into_with_memory(password.as_bytes(), salt, &mut output, blocks)
        .ok()?;
    Output::new(&output).ok()
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    /// `hashers` has one core. The flood fills its line, and the victim comes last.
    async fn a_flood_is_bounded_and_lets_pass(
        hashers: &'static Hashers,
        flood: Line,
        victim: Line,
    ) {
        let order = Arc::new(Mutex::new(Vec::new()));
        let ask = |line: Line| {
            let order = Arc::clone(&order);
            let mut turn =
                Box::pin(hashers.in_turn(line, move || order.lock().unwrap().push(line)));
            (turn.as_mut().now_or_never(), turn)
        };
        let core = hashers.cores.acquire().await.unwrap();

        let mut waiting: Vec<_> = (0..MOST_WAITING_PER_ADDRESS).map(|_| ask(flood).1).collect();
        assert_eq!(ask(flood).0, Some(Err(Busy)));
        waiting.push(ask(victim).1);
        drop(core);
        futures_util::future::try_join_all(waiting).await.unwrap();

        assert_eq!(order.lock().unwrap()[..3], [flood, victim, flood]);
    }

    #[tokio::test]
    async fn a_flood_holds_up_neither_another_address_nor_a_neighbour_s_known_device() {
        static HASHERS: Hashers = Hashers::new(1);
        let line = |host: u8, is_known| Line { address: Some([192, 0, 2, host].into()), is_known };
        for (flood, victim) in [
            (line(66, false), line(1, false)),
            (line(66, true), line(1, true)),
            (line(66, false), line(66, true)),
        ] {
            a_flood_is_bounded_and_lets_pass(&HASHERS, flood, victim).await;
        }
    }
}
