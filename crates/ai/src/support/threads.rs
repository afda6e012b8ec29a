//! Work on several threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Work for another thread.
pub(crate) type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Runs `own` on this thread while the pool's idle threads run `helpers`, and waits for all. If there are helpers, this
/// has to be a thread of a rayon pool.
pub(crate) fn in_parallel<T>(helpers: Vec<Task>, own: impl FnOnce() -> T) -> T {
    let mut result = None;
    run_in_scope(helpers, Box::new(|| result = Some(own())));
    result.expect("the work is done")
}

/// Rayon's scope is much code, and would be compiled anew for each type of closure.
fn run_in_scope(helpers: Vec<Task>, own: Box<dyn FnOnce() + '_>) {
    if helpers.is_empty() {
        return own();
    }
    rayon_core::in_place_scope(|scope| {
        helpers.into_iter().for_each(|helper| scope.spawn(|_| helper()));
        own();
    });
}

/// A thread that panics takes the whole search with it, so the others need not panic too.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
