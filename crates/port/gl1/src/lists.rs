//! Display lists. A list keeps the calls themselves, so replaying one changes state as they would.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::consts::*;
use crate::error::{Fault, OUT_OF_RANGE, Outcome, illegal, require};
use crate::parameters::among;
use crate::{Gl, limits};

type Call = (&'static str, Box<dyn Fn(&mut Gl) -> Outcome>);

const TOO_MANY_CALLS: Fault = Fault::new(OUT_OF_MEMORY, "a display list makes too many calls");

pub(crate) struct OpenList {
    pub name: u32,
    pub mode: u32,
    calls: Vec<Call>,
}

#[derive(Default)]
pub(crate) struct Lists {
    pub open: Option<OpenList>,
    compiled: BTreeMap<u32, Rc<[Call]>>,
    /// The lists that are running, outermost first.
    running: Vec<u32>,
    /// How many more calls may come from lists that call themselves. One that does so twice would
    /// otherwise run for 2^64 calls.
    calls_left: usize,
}

impl Gl {
    /// Runs or records a call that is illegal between begin and end.
    #[inline]
    pub(crate) fn command(
        &mut self,
        call: &'static str,
        body: impl Fn(&mut Gl) -> Outcome + 'static,
    ) {
        self.command_anywhere(call, move |gl| gl.outside_begin().and_then(|()| body(gl)));
    }

    #[inline]
    pub(crate) fn command_anywhere(
        &mut self,
        call: &'static str,
        body: impl Fn(&mut Gl) -> Outcome + 'static,
    ) {
        let outcome = if self.lists.open.is_some() {
            self.record((call, Box::new(body)))
        } else {
            body(self)
        };
        self.report(call, outcome);
    }

    fn record(&mut self, call: Call) -> Outcome {
        let Some(open) = &self.lists.open else { return Ok(()) };
        require(open.calls.len() < limits::LIST_CALLS, TOO_MANY_CALLS)?;
        let outcome = if open.mode == COMPILE_AND_EXECUTE { call.1(self) } else { Ok(()) };
        if let Some(open) = &mut self.lists.open {
            open.calls.push(call);
        }
        outcome
    }

    fn replay(&mut self, name: u32) -> Outcome {
        let Some(list) = self.lists.compiled.get(&name).cloned() else { return Ok(()) };
        match self.lists.running.len() {
            0 => self.lists.calls_left = limits::LIST_CALLS,
            limits::LIST_NESTING => return Ok(()),
            _ if self.lists.running.contains(&name) => {
                self.lists.calls_left =
                    self.lists.calls_left.checked_sub(list.len()).ok_or(TOO_MANY_CALLS)?;
            }
            _ => {}
        }
        self.lists.running.push(name);
        for (call, body) in list.iter() {
            let outcome = body(self);
            self.report(call, outcome);
        }
        self.lists.running.pop();
        Ok(())
    }

    /// Reserves `count` consecutive names and returns the first, or 0.
    pub fn gen_lists(&mut self, count: i32) -> u32 {
        let first = self.at_once("glGenLists", |gl| {
            require((0..=limits::NAMES as i32).contains(&count), OUT_OF_RANGE)?;
            let names = free_names(&gl.lists.compiled, count as u32)?;
            gl.lists.compiled.extend(names.clone().map(|name| (name, Rc::default())));
            Ok(names.min().unwrap_or(0))
        });
        first.unwrap_or(0)
    }

    /// Frees `count` names from `first` on, passing over those that are unused.
    pub fn delete_lists(&mut self, first: u32, count: i32) {
        self.at_once("glDeleteLists", |gl| {
            require(count >= 0, OUT_OF_RANGE)?;
            let from_first = gl.lists.compiled.range(first..).map(|(&name, _)| name);
            for name in
                from_first.take_while(|name| name - first < count as u32).collect::<Vec<_>>()
            {
                gl.lists.compiled.remove(&name);
            }
            Ok(())
        });
    }

    /// Returns whether a name was compiled, or only reserved.
    pub fn is_list(&self, name: u32) -> bool {
        self.lists.compiled.contains_key(&name)
    }

    /// Records calls until [`end_list`](Self::end_list). With `COMPILE_AND_EXECUTE` they also run.
    pub fn new_list(&mut self, name: u32, mode: u32) {
        self.at_once("glNewList", |gl| {
            require(name != 0, OUT_OF_RANGE)?;
            require(gl.lists.open.is_none(), illegal("another list is still open"))?;
            gl.lists.open = Some(OpenList {
                name,
                mode: among(&[COMPILE, COMPILE_AND_EXECUTE])(mode)?,
                calls: Vec::new(),
            });
            Ok(())
        });
    }

    /// Ends the recording. Only now does it replace an older list of that name.
    pub fn end_list(&mut self) {
        self.at_once("glEndList", |gl| {
            let open = gl.lists.open.take().ok_or(illegal("no list is open"))?;
            gl.lists.compiled.insert(open.name, open.calls.into());
            Ok(())
        });
    }

    /// Runs a list. A name that was never compiled does nothing.
    pub fn call_list(&mut self, name: u32) {
        self.command_anywhere("glCallList", move |gl| gl.replay(name));
    }

    /// Calls the list at each offset from the list base.
    pub fn call_lists(&mut self, offsets: impl IntoIterator<Item = impl Into<u32>>) {
        let offsets: Vec<u32> = offsets.into_iter().map(Into::into).collect();
        self.command_anywhere("glCallLists", move |gl| {
            let base = gl.state.listing.base;
            offsets.iter().try_for_each(|offset| gl.replay(base.wrapping_add(*offset)))
        });
    }
}

/// Returns consecutive unused names: after the highest in use, or failing that in the first gap.
fn free_names<T>(used: &BTreeMap<u32, T>, count: u32) -> Outcome<std::ops::Range<u32>> {
    let after = |name: &u32| Some(name.checked_add(1)?..name.checked_add(count + 1)?);
    let candidates = used.keys().next_back().into_iter().chain(&[0]).chain(used.keys());
    let mut free =
        candidates.filter_map(after).filter(|names| used.range(names.clone()).next().is_none());
    free.next().ok_or(Fault::new(OUT_OF_MEMORY, "no names are left"))
}

/// Fills `names` with unused ones. Each stands for nothing until it is first bound.
pub(crate) fn reserve_names<T>(used: &mut BTreeMap<u32, Option<T>>, names: &mut [u32]) -> Outcome {
    require(names.len() <= limits::NAMES, OUT_OF_RANGE)?;
    for (name, slot) in free_names(used, names.len() as u32)?.zip(names) {
        used.insert(name, None);
        *slot = name;
    }
    Ok(())
}
