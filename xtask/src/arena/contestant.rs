//! An engine's terms for a match, and how it kept to them.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use mnk_rules::{Cell, Foul};

pub(super) struct Contestant {
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) time: Duration,
    pub(super) tolerance: Duration,
    /// Zero for no limit.
    pub(super) nodes: u32,
    pub(super) threads: u32,
    /// In bytes; zero for no limit.
    pub(super) memory: u64,
    pub(super) memory_tolerance: u64,
}

impl Contestant {
    pub(super) fn may_use(&self, bytes: u64) -> bool {
        self.memory == 0 || bytes <= self.memory + self.memory_tolerance
    }
}

/// What loses a game at once.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Offence {
    #[error("did not answer within {} ms", .0.as_millis())]
    Late(Duration),
    #[error("answered {0:?}, which is not a legal move")]
    Illegal(String),
    #[error("played {0}, which is {1}")]
    Forbidden(Cell, Foul),
    #[error("answered {0:?}")]
    Refused(String),
    #[error("crashed or closed its output")]
    Crashed,
    #[error("took {} MiB of memory", .0 >> 20)]
    Memory(u64),
}

#[derive(Default)]
pub(super) struct Conduct {
    pub(super) offences: Vec<Offence>,
    /// The time that each move took.
    pub(super) times: Vec<Duration>,
    /// In bytes, where the system tells.
    pub(super) peak_memory: Option<u64>,
}

impl fmt::Display for Conduct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |is_kind: fn(&Offence) -> bool| {
            self.offences.iter().filter(|offence| is_kind(offence)).count()
        };
        let late = count(|offence| matches!(offence, Offence::Late(_)));
        let illegal = count(|offence| matches!(offence, Offence::Illegal(_) | Offence::Refused(_)));
        let forbidden = count(|offence| matches!(offence, Offence::Forbidden(..)));
        let crashes = count(|offence| matches!(offence, Offence::Crashed));
        let memory = count(|offence| matches!(offence, Offence::Memory(_)));
        write!(
            f,
            "{late} late, {illegal} illegal or refused, {forbidden} forbidden, {crashes} crashes, {memory} over the memory limit"
        )?;
        if let Some(longest) = self.times.iter().max() {
            let mean = self.times.iter().sum::<Duration>() / self.times.len() as u32;
            let [mean, longest] = [mean, *longest].map(|time| time.as_millis());
            write!(f, "; moves took {mean} ms on average, {longest} at most")?;
        }
        self.peak_memory
            .map_or(Ok(()), |bytes| write!(f, "; peak memory {} MiB", bytes.div_ceil(1 << 20)))
    }
}
