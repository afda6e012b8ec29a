//! A file, or standard input for `-`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::Result;

use crate::exit::bad_input;

pub(crate) struct Source {
    name: String,
    /// Known for an ordinary file.
    len: Option<u64>,
    pub(super) reader: Box<dyn BufRead>,
}

impl Source {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let name = Self::name_of(path);
        if path.as_os_str() == "-" {
            return Ok(Self::new(&name, io::stdin().lock()));
        }
        let file = File::open(path).map_err(|error| bad_input(format_args!("{name}: {error}")))?;
        let len = file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
        Ok(Self { len, ..Self::new(&name, BufReader::new(file)) })
    }

    pub(super) fn name_of(path: &Path) -> String {
        if path.as_os_str() == "-" { "standard input".into() } else { path.display().to_string() }
    }

    pub(crate) fn new(name: &str, reader: impl BufRead + 'static) -> Self {
        Self { name: name.into(), len: None, reader: Box::new(reader) }
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// All of the contents. More than `limit` bytes are refused without reading on.
    pub(crate) fn read_up_to(self, limit: usize) -> Result<Vec<u8>> {
        let Self { name, len, reader } = self;
        let too_large =
            || bad_input(format_args!("{name}: larger than the limit of {} MiB", limit >> 20));
        if len.is_some_and(|len| len > limit as u64) {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(len.unwrap_or(0) as usize);
        reader
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| bad_input(format_args!("{name}: {error}")))?;
        if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
    }
}
