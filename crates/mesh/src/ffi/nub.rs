//! The command block's three calls.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use c_boundary::text;

use super::boundary::{Status, address, guard, needed};
use crate::nub::{NubBlock, NubStatus};

/// Byte streams by handle, on IPv4.
pub struct Nub(crate::nub::Nub);

/// Makes a nub that listens at `local_address` and dials from it. Null means any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_nub_open(
    local_address: *const c_char,
    nub: *mut *mut Nub,
) -> Status {
    guard(|| {
        // SAFETY: the caller upholds the module's contract.
        let (place, local) =
            unsafe { (nub.cast::<MaybeUninit<*mut Nub>>().as_mut(), text(local_address)) };
        let place = needed(place, "nub")?.write(std::ptr::null_mut());
        let opened = crate::nub::Nub::open(local.as_deref().map(address).transpose()?)?;
        *place = Box::into_raw(Box::new(Nub(opened)));
        Ok(())
    })
}

/// Carries out the block's function, and leaves the answer and the status in it. Zero a block before
/// its first use. Connections move on only during this call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_nub_command(nub: *mut Nub, block: *mut NubBlock) -> NubStatus {
    // SAFETY: the caller upholds the module's contract.
    let (nub, Some(block)) = (unsafe { (nub.as_mut(), block.as_mut()) }) else {
        return NubStatus::NullPointer;
    };
    let command = || nub.map_or(NubStatus::NullPointer, |nub| nub.0.command(block));
    let status = c_boundary::guard(NubStatus::Panic, command);
    block.status = status as u32;
    status
}

/// Closes every connection and frees the nub. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_mesh_nub_close(nub: *mut Nub) {
    if !nub.is_null() {
        // SAFETY: the caller upholds the module's contract, so `rejoin_mesh_nub_open` made it.
        drop(unsafe { Box::from_raw(nub) });
    }
}
