//! Threads whose stacks hold the deepest nesting that the limits allow, on any system.

use std::thread;

use anyhow::{Context, Result};

/// Only the part that is used takes memory.
pub(super) const STACK_BYTES: usize = 64 << 20;

/// Gives the pool of workers large stacks, and runs `work` on another such thread.
pub fn on_large_stacks<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    // This fails if the process has a pool already, and then that one serves.
    rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global().ok();
    thread::scope(|scope| {
        let worker = large_stack().spawn_scoped(scope, work).context("cannot start a thread")?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub(super) fn large_stack() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}
