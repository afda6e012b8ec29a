//! Ctrl-C during a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use mnk_ai::{Cancel, Limits};
use signal_hook::consts::SIGINT;
use signal_hook::flag::{register, register_conditional_shutdown};

use crate::exit::Exit;

/// Turns Ctrl-C during a search into its cancellation. At any other time Ctrl-C ends the program.
pub(crate) struct CtrlC {
    pressed: Arc<AtomicBool>,
    is_idle: Arc<AtomicBool>,
}

impl CtrlC {
    pub(crate) fn watch() -> Result<Self> {
        let (pressed, is_idle) = (Arc::default(), Arc::new(AtomicBool::new(true)));
        let status = Exit::Interrupted as i32;
        let quit_if = |flag| register_conditional_shutdown(SIGINT, status, Arc::clone(flag));
        quit_if(&is_idle)
            .and_then(|_| quit_if(&pressed))
            .and_then(|_| register(SIGINT, Arc::clone(&pressed)))
            .context("cannot listen for Ctrl-C")?;
        Ok(Self { pressed, is_idle })
    }

    /// Runs `search` under `limits`, until Ctrl-C at the latest.
    pub(crate) fn during<T>(&self, limits: &Limits, search: impl FnOnce(&Limits) -> T) -> T {
        self.is_idle.store(false, Ordering::SeqCst);
        let result = search(&limits.clone().with_cancel(Cancel::from(Arc::clone(&self.pressed))));
        self.is_idle.store(true, Ordering::SeqCst);
        result
    }

    /// The status to end with, if Ctrl-C has been pressed.
    pub(crate) fn exit(&self) -> Option<Exit> {
        self.pressed.load(Ordering::SeqCst).then_some(Exit::Interrupted)
    }

    /// Fails with that status.
    pub(crate) fn check(&self) -> Result<()> {
        self.exit().map_or(Ok(()), |exit| Err(exit.into()))
    }
}
