//! The objects that threads wait for, and the rules by which a wait ends.

use std::collections::BTreeMap;
use std::time::Duration;

const MOST_OBJECTS: usize = 4096;
const WAIT_ABANDONED: u32 = 0x80;

/// A number that is not given out twice, and is above the handles of `win32.c`.
pub type Handle = usize;

#[derive(Debug)]
pub enum Object {
    Thread { is_suspended: bool, code: Option<u32> },
    Event { is_set: bool, is_manual: bool },
    Mutex { owner: u32, depth: u32, is_abandoned: bool },
    Semaphore { count: i32, most: i32 },
}

impl Object {
    fn is_signalled_for(&self, thread: u32) -> bool {
        match *self {
            Self::Thread { code, .. } => code.is_some(),
            Self::Event { is_set, .. } => is_set,
            Self::Mutex { owner, depth, .. } => depth == 0 || owner == thread,
            Self::Semaphore { count, .. } => count > 0,
        }
    }

    /// Does what the end of a wait does to it, and returns whether it had been abandoned.
    fn acquire(&mut self, thread: u32) -> bool {
        match self {
            Self::Thread { .. } => {}
            Self::Event { is_set, is_manual } => *is_set = *is_manual,
            Self::Mutex { owner, depth, is_abandoned } => {
                (*owner, *depth) = (thread, depth.saturating_add(1));
                return std::mem::take(is_abandoned);
            }
            Self::Semaphore { count, .. } => *count -= 1,
        }
        false
    }
}

struct Entry {
    object: Object,
    /// An object outlives its handle while it is waited for, or is a thread that has yet to end.
    is_open: bool,
    changed_at: Duration,
}

/// How a wait ended: what the call returns, and when the last of its objects was signalled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Woken {
    pub result: u32,
    pub at: Duration,
}

struct Wait {
    thread: u32,
    handles: Vec<Handle>,
    for_all: bool,
    woken: Option<Woken>,
}

impl Wait {
    /// Acquires what is waited for, or returns `None` if the wait must go on.
    fn attempt(&self, entries: &mut BTreeMap<Handle, Entry>) -> Option<Woken> {
        let handles = &self.handles[..];
        let is_ready = |handle: &Handle| entries[handle].object.is_signalled_for(self.thread);
        let (first, taken) = if self.for_all {
            handles.iter().all(is_ready).then_some((0, handles))?
        } else {
            handles.iter().position(is_ready).map(|at| (at, &handles[at..=at]))?
        };
        let mut woken = Woken { result: first as u32, at: Duration::ZERO };
        for handle in taken {
            let entry = entries.get_mut(handle)?;
            woken.at = woken.at.max(entry.changed_at);
            if entry.object.acquire(self.thread) {
                woken.result |= WAIT_ABANDONED;
            }
        }
        Some(woken)
    }
}

/// Every object, and the waits for them in the order in which they began.
pub struct Table {
    entries: BTreeMap<Handle, Entry>,
    waits: Vec<Wait>,
    next: Handle,
}

impl Table {
    pub const EMPTY: Self = Self { entries: BTreeMap::new(), waits: Vec::new(), next: 0x1000 };

    /// Returns the object's handle, or `None` if there are too many.
    pub fn add(&mut self, object: Object) -> Option<Handle> {
        self.sweep();
        (self.entries.len() < MOST_OBJECTS).then(|| {
            self.next += 1;
            let entry = Entry { object, is_open: true, changed_at: Duration::ZERO };
            self.entries.insert(self.next, entry);
            self.next
        })
    }

    /// Returns false if the handle is not open.
    pub fn close(&mut self, handle: Handle) -> bool {
        self.entries.get_mut(&handle).is_some_and(|entry| std::mem::take(&mut entry.is_open))
    }

    /// Returns the object of an open handle.
    pub fn get(&self, handle: Handle) -> Option<&Object> {
        self.entries.get(&handle).filter(|entry| entry.is_open).map(|entry| &entry.object)
    }

    /// Runs `body` on the object of an open handle. `body` gives `None` for the wrong kind.
    pub fn change<T>(
        &mut self,
        handle: Handle,
        now: Duration,
        body: impl FnOnce(&mut Object) -> Option<T>,
    ) -> Option<T> {
        let entry = self.entries.get_mut(&handle).filter(|entry| entry.is_open)?;
        let result = body(&mut entry.object)?;
        entry.changed_at = entry.changed_at.max(now);
        self.wake();
        Some(result)
    }

    pub fn is_suspended(&self, thread: Handle) -> bool {
        matches!(self.entries[&thread].object, Object::Thread { is_suspended: true, .. })
    }

    /// Signals the handle of a thread that has ended, and frees the mutexes that it held.
    pub fn end_thread(&mut self, handle: Handle, thread: u32, result: u32, now: Duration) {
        for (&at, entry) in &mut self.entries {
            entry.object = match entry.object {
                _ if at == handle => Object::Thread { is_suspended: false, code: Some(result) },
                Object::Mutex { owner, depth: 1.., .. } if owner == thread => {
                    Object::Mutex { owner: 0, depth: 0, is_abandoned: true }
                }
                _ => continue,
            };
            entry.changed_at = now;
        }
        self.wake();
    }

    /// Starts a thread's wait. It returns false if a handle is not open.
    pub fn begin_wait(&mut self, thread: u32, handles: &[Handle], for_all: bool) -> bool {
        let are_open = handles.iter().all(|&handle| self.get(handle).is_some());
        if are_open {
            self.waits.push(Wait { thread, handles: handles.to_vec(), for_all, woken: None });
            self.wake();
        }
        are_open
    }

    pub fn is_waiting(&self, thread: u32) -> bool {
        self.waits.iter().any(|wait| wait.thread == thread && wait.woken.is_none())
    }

    /// Ends the thread's latest wait, and returns `None` if that had not been satisfied.
    pub fn end_wait(&mut self, thread: u32) -> Option<Woken> {
        let latest = self.waits.iter().rposition(|wait| wait.thread == thread)?;
        self.waits.remove(latest).woken
    }

    /// Satisfies waits at once, as Windows does, so an event that is set twice wakes two threads.
    fn wake(&mut self) {
        for wait in self.waits.iter_mut().filter(|wait| wait.woken.is_none()) {
            wait.woken = wait.attempt(&mut self.entries);
        }
    }

    fn sweep(&mut self) {
        self.entries.retain(|handle, entry| {
            entry.is_open
                || matches!(entry.object, Object::Thread { code: None, .. })
                || self.waits.iter().any(|wait| wait.handles.contains(handle))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn set(table: &mut Table, event: Handle, to: bool) {
        let set = |object: &mut Object| match object {
            Object::Event { is_set, .. } => Some(std::mem::replace(is_set, to)),
            _ => None,
        };
        table.change(event, SECOND, set).unwrap();
    }

    #[test]
    fn each_setting_of_an_automatic_event_wakes_the_longest_waiter() {
        let mut table = Table::EMPTY;
        let event = table.add(Object::Event { is_set: false, is_manual: false }).unwrap();
        for thread in 1..=3 {
            assert!(table.begin_wait(thread, &[event], false));
        }

        set(&mut table, event, true);
        set(&mut table, event, true);
        set(&mut table, event, false);

        let woken = Some(Woken { result: 0, at: SECOND });
        assert_eq!([1, 2, 3].map(|thread| table.end_wait(thread)), [woken, woken, None]);
    }

    #[test]
    fn a_wait_outlasts_the_handles_that_it_began_with() {
        let mut table = Table::EMPTY;
        let running = || Object::Thread { is_suspended: false, code: None };
        let threads = [table.add(running()).unwrap(), table.add(running()).unwrap()];
        assert!(table.begin_wait(1, &threads, true));

        for (handle, id) in threads.into_iter().zip(2..) {
            assert!(table.is_waiting(1) && table.close(handle));
            table.end_thread(handle, id, 0, id * SECOND);
            table.sweep();
        }

        assert_eq!(table.end_wait(1), Some(Woken { result: 0, at: 3 * SECOND }));
        assert!(!table.begin_wait(1, &threads, true));
        table.sweep();
        assert!(table.entries.is_empty());
    }

    #[test]
    fn closing_a_suspended_threads_handle_does_not_start_it() {
        let mut table = Table::EMPTY;
        let thread = table.add(Object::Thread { is_suspended: true, code: None }).unwrap();
        assert!(table.close(thread));
        table.sweep();
        assert!(table.is_suspended(thread));
    }
}
