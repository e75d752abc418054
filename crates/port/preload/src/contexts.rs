//! Keeps a layer for each group of contexts that share their objects, and lends it to the thread
//! on which one of them is current.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::mem::{ManuallyDrop, replace};
use std::sync::{Arc, Mutex};

use c_boundary::lock;
use port_gl as gl;
use port_gl1::{Context, Gl};

use crate::driver;

/// A `GLXContext`. Zero is none.
pub type Handle = usize;

#[derive(Default)]
struct ShareGroup {
    layer: Layer,
    /// The context whose state is in the layer, unless it has been destroyed.
    latest: Option<Handle>,
    /// The state of each other context that has been current.
    others: BTreeMap<Handle, Box<Context>>,
}

#[derive(Default)]
enum Layer {
    #[default]
    Unmade,
    Idle(Box<Gl>),
    Lent,
    /// The process is exiting, and the layer has stopped using the driver.
    Gone,
}

// SAFETY: a layer is bound to a thread only by the driver's context, and it is used only on the
// thread where that is current.
unsafe impl Send for ShareGroup {}

type Shared = Arc<Mutex<ShareGroup>>;

static GROUPS: Mutex<BTreeMap<Handle, Shared>> = Mutex::new(BTreeMap::new());

thread_local! {
    // This has no destructor, because a game's exit handlers still change contexts.
    static LENDER: ManuallyDrop<Cell<Option<Shared>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

/// Notes a context that the driver has made, and returns it.
pub fn created(context: Handle, shares_with: Handle) -> Handle {
    if context != 0 {
        let mut groups = lock(&GROUPS);
        let group = groups.get(&shares_with).cloned().unwrap_or_default();
        groups.insert(context, group);
    }
    context
}

/// Forgets a context. If it is current, it works until it is released, as GLX requires.
pub fn destroyed(context: Handle) {
    let Some(group) = lock(&GROUPS).remove(&context) else { return };
    let mut group = lock(&group);
    group.others.remove(&context);
    group.latest.take_if(|latest| *latest == context);
}

/// Draws what is waiting and gives back this thread's layer. Call it before the driver's context
/// changes.
pub fn leave() {
    let Some(group) = LENDER.with(|lender| lender.take()) else { return };
    gl::with(Gl::flush);
    lock(&group).layer = gl::make_current(None).map_or(Layer::Gone, |gl| Layer::Idle(gl.into()));
}

/// Gives this thread the layer for `context`.
///
/// # Safety
/// `context` is current on this thread, and stays so until [`leave`].
pub unsafe fn enter(context: Handle) -> Result<(), String> {
    let shared = Arc::clone(lock(&GROUPS).entry(context).or_default());
    let mut group = lock(&shared);
    // The driver is asked first, so that the group stays as it is if that fails.
    let state = match group.layer {
        Layer::Lent => return Err("another thread is using a context that it shares with".into()),
        Layer::Gone => return Ok(()),
        Layer::Idle(_) if group.latest != Some(context) => match group.others.remove(&context) {
            // SAFETY: the caller upholds the contract above.
            None => Some(unsafe { gl::adopt_context(driver::function) }?),
            known => known,
        },
        Layer::Idle(_) => None,
        Layer::Unmade => {
            // SAFETY: the caller upholds the contract above.
            group.layer = Layer::Idle(unsafe { gl::adopt(driver::function) }?.into());
            log::info!("the layer has adopted a GLX context");
            None
        }
    };
    if let Layer::Idle(mut layer) = replace(&mut group.layer, Layer::Lent) {
        let previous = group.latest.replace(context);
        let previous_state = state.map(|state| layer.switch(state));
        group.others.extend(previous.zip(previous_state));
        gl::make_current(Some(*layer));
        LENDER.with(|lender| lender.set(Some(Arc::clone(&shared))));
    }
    Ok(())
}
