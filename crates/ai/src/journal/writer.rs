//! Appending to a journal, on a disk that may be full for a while.

use std::collections::BTreeSet;
use std::io::{self, Write};

/// More lines than this do not wait, and those furthest from the root, which are soonest proved again, are dropped.
const MOST_WAITING: usize = 20_000;

pub(super) type OnFailure = Box<dyn Fn(&io::Error) + Send>;

/// Writes lines, and keeps those that it cannot write until it can.
pub(super) struct Writer<F> {
    pub(super) file: F,
    /// Hears of the first failure, and of the first after each recovery.
    pub(super) on_failure: Option<OnFailure>,
    /// Each line after the number of empty cells in its position.
    waiting: BTreeSet<(usize, String)>,
    /// Whether the last write failed, and so may have left half a line.
    is_failing: bool,
}

impl<F: Write> Writer<F> {
    pub(super) fn new(file: F) -> Self {
        Self { file, on_failure: None, waiting: BTreeSet::new(), is_failing: false }
    }

    /// Writes the line about a position with `empty_cells`, and any that are waiting.
    pub(super) fn append(&mut self, empty_cells: usize, line: String) {
        self.waiting.insert((empty_cells, line));
        if self.waiting.len() > MOST_WAITING {
            self.waiting.pop_first();
        }
        let was_failing = self.is_failing;
        if let (Err(error), false, Some(tell)) = (self.flush(), was_failing, &self.on_failure) {
            tell(&error);
        }
    }

    /// Writes the lines that are waiting, those nearest the root first.
    pub(super) fn flush(&mut self) -> io::Result<()> {
        while let Some((_, line)) = self.waiting.last() {
            // One write a line, so that processes which share a file do not interleave.
            let text = if self.is_failing { &format!("\n{line}") } else { line };
            self.is_failing = true;
            self.file.write_all(text.as_bytes())?;
            self.is_failing = false;
            self.waiting.pop_last();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    struct Disk {
        bytes: Vec<u8>,
        size: usize,
    }

    impl Write for Disk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match bytes.len().min(self.size - self.bytes.len()) {
                0 => Err(io::ErrorKind::StorageFull.into()),
                room => self.bytes.write(&bytes[..room]),
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn lines_wait_out_a_full_disk_wherever_it_cuts_them() {
        let lines = ["first\n", "second\n", "third\n", "fourth\n"];
        for size in 0..lines[..3].concat().len() {
            let (mut writer, (tell, told)) =
                (Writer::new(Disk { bytes: vec![], size }), mpsc::channel());
            writer.on_failure = Some(Box::new(move |error| tell.send(error.kind()).unwrap()));
            lines[..3].iter().for_each(|&line| writer.append(1, line.into()));
            assert_eq!(Vec::from_iter(told.try_iter()), [io::ErrorKind::StorageFull]);
            assert!(writer.flush().is_err());

            writer.file.size = usize::MAX;
            writer.append(1, lines[3].into());
            let text = String::from_utf8(writer.file.bytes).unwrap();
            assert!(
                lines.iter().all(|line| text.split_inclusive('\n').any(|it| it == *line)),
                "{text}"
            );
        }
    }

    #[test]
    fn when_too_many_lines_wait_those_nearest_the_root_are_kept() {
        let mut writer = Writer::new(Disk { bytes: vec![], size: 0 });
        writer.append(9, "root\n".into());
        (0..=MOST_WAITING).for_each(|number| writer.append(3, format!("{number}\n")));
        writer.file.size = usize::MAX;
        writer.flush().unwrap();
        let text = String::from_utf8(writer.file.bytes).unwrap();
        assert_eq!(
            (text.split_whitespace().next(), text.split_whitespace().count()),
            (Some("root"), MOST_WAITING)
        );
    }
}
