//! Hashing and checking passwords, in queues that a flood cannot hold up.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Weak};

use argon2::password_hash::phc::{Output, ParamsString, PasswordHash, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use parking_lot::Mutex;
use store::off_thread;
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

/// A LAN party behind one address may all sign in at once.
const MOST_WAITING_PER_ADDRESS: usize = 512;
const MOST_ADDRESSES_WAITING: usize = 1024;
/// A hash reserves this much, because glibc gives only larger blocks back to the system. Blocks of
/// 19 MiB would be split up in its heaps until a busy lobby held a gigabyte. Untouched pages are free.
const ALWAYS_RETURNED_BYTES: usize = 32 << 20;

/// The queue is full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many sign-ins are waiting; try again in a few seconds")]
pub struct Busy;

/// Names the queue in which a password waits for its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Queue {
    /// Each address has a queue. Callers who are trusted not to flood share the one for `None`.
    pub address: Option<IpAddr>,
    /// Devices that have signed in before do not wait behind the strangers at their address.
    pub is_known: bool,
}

/// A few cores for hashing passwords.
///
/// A hash takes 19 MiB and a whole core, which a flood of sign-ins must not take from the games.
/// Addresses take turns, so a flood from one delays that one alone. Two `Hashers` share nothing,
/// which is why operators never wait behind players.
#[derive(Debug)]
pub struct Hashers {
    core_count: usize,
    cores: Arc<Semaphore>,
    /// Each waiting request holds its queue, so the count of references is the queue's length.
    queues: Mutex<HashMap<Queue, Weak<Semaphore>>>,
}

impl Hashers {
    /// Hashes at most `core_count` passwords at a time.
    pub fn new(core_count: usize) -> Self {
        Self { core_count, cores: Arc::new(Semaphore::new(core_count)), queues: Mutex::default() }
    }

    /// Hashes a new password with Argon2id and a fresh salt, and returns a PHC string.
    ///
    /// # Panics
    /// If the password is 4 GiB or longer.
    pub async fn hash(&self, address: Option<IpAddr>, password: String) -> Result<String, Busy> {
        let queue = Queue { address, is_known: false };
        self.in_turn(queue, move || salted_hash(&normalized(&password))).await
    }

    /// Says whether `password` matches `hash`. Without a usable hash the answer is no and takes as
    /// long, so that timing does not tell which accounts exist.
    pub async fn verify(
        &self,
        queue: Queue,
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
        self.in_turn(queue, move || spellings.iter().any(matches)).await
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        queue: Queue,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Busy> {
        let front = self.join(queue)?.acquire_owned().await.expect("a queue is never closed");
        let core = Arc::clone(&self.cores).acquire_owned().await.expect("nor are the cores");
        let done = off_thread(move || {
            // The thread holds both permits, because it goes on even if the caller hangs up.
            let _held = (front, core);
            work()
        });
        Ok(done.await)
    }

    fn join(&self, queue: Queue) -> Result<Arc<Semaphore>, Busy> {
        let mut queues = self.queues.lock();
        queues.retain(|_, waiting| waiting.strong_count() > 0);
        let alike = queues.keys().filter(|other| other.is_known == queue.is_known).count();
        match queues.get(&queue).and_then(Weak::upgrade) {
            Some(waiting) if Arc::strong_count(&waiting) > MOST_WAITING_PER_ADDRESS => Err(Busy),
            Some(waiting) => Ok(waiting),
            None if queue.address.is_some() && alike >= MOST_ADDRESSES_WAITING => Err(Busy),
            None => {
                let waiting = Arc::new(Semaphore::new(self.core_count));
                queues.insert(queue, Arc::downgrade(&waiting));
                Ok(waiting)
            }
        }
    }
}

/// Writes accents in one way, since keyboards send them either as part of a letter or as a mark after it.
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

/// Hashes `password` as `recipe` says. Returns `None` unless it names a kind of Argon2 and a salt.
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

    /// The flood fills its queue, and the victim comes last.
    async fn a_flood_is_bounded_and_lets_pass(flood: Queue, victim: Queue) {
        let hashers = Hashers::new(1);
        let order = Arc::new(Mutex::new(Vec::new()));
        let ask = |queue: Queue| {
            let order = Arc::clone(&order);
            let mut turn = Box::pin(hashers.in_turn(queue, move || order.lock().push(queue)));
            (turn.as_mut().now_or_never(), turn)
        };
        let core = hashers.cores.acquire().await.unwrap();

        let mut waiting: Vec<_> = (0..MOST_WAITING_PER_ADDRESS).map(|_| ask(flood).1).collect();
        assert_eq!(ask(flood).0, Some(Err(Busy)));
        waiting.push(ask(victim).1);
        drop(core);
        futures_util::future::try_join_all(waiting).await.unwrap();

        assert_eq!(order.lock()[..3], [flood, victim, flood]);
    }

    #[tokio::test]
    async fn a_flood_holds_up_neither_another_address_nor_a_neighbour_s_known_device() {
        let queue =
            |host: u8, is_known| Queue { address: Some([192, 0, 2, host].into()), is_known };
        for (flood, victim) in [
            (queue(66, false), queue(1, false)),
            (queue(66, true), queue(1, true)),
            (queue(66, false), queue(66, true)),
        ] {
            a_flood_is_bounded_and_lets_pass(flood, victim).await;
        }
    }
}
