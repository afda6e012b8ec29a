//! The games of one file. One pass finds where each lies, and a game is read only when it is asked
//! for, so a collection takes little more memory than its file.

use std::borrow::Cow;
use std::io::Read;
use std::mem;

use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use super::error::Place;
use super::part::Part;
use super::{ReadError, Record, encoding, psq, renlib, rif, sgf, text};
use crate::Hints;

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// A file of games in any [`Format`](crate::Format), the XML database of renju.net or a library of RenLib, each gzipped
/// or not. The content tells which it is.
///
/// ```
/// use mnk_rules::{Collection, Encoding, Hints, Player};
///
/// let file = b"(;PB[Jos\xe9];B[hh]) (;B[aa];W[aa]) (;B[oo])".to_vec();
/// let games = Collection::new(file, Encoding::for_label(b"latin1"), Hints::new())?;
/// assert_eq!(games.game_count(), 3);
/// assert_eq!(games.get(0).unwrap()?.name(Player::X), Some("José"));
/// assert!(games.get(1).unwrap().is_err());
/// # Ok::<(), mnk_rules::ReadError>(())
/// ```
pub struct Collection {
    content: Content,
    parts: Vec<Part>,
    /// The fault after the last part, which hides where any further game starts.
    damage: Option<ReadError>,
    /// The encoding that the caller or a byte-order mark gave, by which the whole file is decoded.
    given: Option<&'static Encoding>,
    /// Why the text of the whole file may be wrong.
    encoding_warning: Option<String>,
    hints: Hints,
}

enum Content {
    /// Not decoded yet, since each game may have a label of its own.
    Sgf(Vec<u8>),
    Psq(String),
    Text(String),
    Database(String, rif::Index),
    /// It holds one tree, and no label.
    Library(Vec<u8>),
}

impl Collection {
    /// Finds the games of `file`. What they leave out is taken from `hints`.
    ///
    /// Text is read as `encoding` says, else as the byte-order mark does, else as the file's own
    /// label does (the XML declaration, or each SGF game's `CA`), else as UTF-8.
    ///
    /// # Errors
    ///
    /// If the file holds no game, or is past [`Record::MAX_BYTES`] or [`Record::MAX_GAMES`].
    pub fn new(
        file: Vec<u8>,
        encoding: Option<&'static Encoding>,
        hints: Hints,
    ) -> Result<Self, ReadError> {
        let mut file = Self::unpack(file, Record::MAX_BYTES)?;
        if renlib::is_library(&file) {
            let (content, parts) =
                (Content::Library(file), vec![Part::new(0..0, Place::default())]);
            return Ok(Self {
                content,
                parts,
                damage: None,
                given: encoding,
                encoding_warning: None,
                hints,
            });
        }
        let given = encoding.or(Encoding::for_bom(&file).map(|(marked, _)| marked));
        let mut encoding_warning = None;
        if let Some(given) = given {
            let (text, warning) = encoding::decode(&file, given);
            (file, encoding_warning) = (text.into_owned().into_bytes(), warning);
        }
        normalize_line_ends(&mut file);
        if file.contains(&0) {
            return Err(ReadError::new(
                "this is binary data, or UTF-16 with no byte-order mark: \
                 for that, use --encoding utf-16le or utf-16be",
            ));
        }
        let decode = |file: Vec<u8>, label: Option<&'static Encoding>| {
            let label = label.filter(|_| given.is_none()).unwrap_or(UTF_8);
            let (text, warning) = encoding::decode_by_label(&file, label);
            encoding_warning = encoding_warning.take().or(warning);
            match text {
                Cow::Owned(text) => text,
                Cow::Borrowed(_) => String::from_utf8(file).expect("it needed no decoding"),
            }
        };
        let mut content = detect(file, decode);
        let found: Box<dyn Iterator<Item = Result<Part, ReadError>>> = match &mut content {
            Content::Sgf(bytes) => Box::new(sgf::split(bytes, given.is_none()).map(Ok)),
            Content::Psq(text) => Box::new(psq::split(text).map(Ok)),
            Content::Text(text) => Box::new(text::split(text, hints)),
            Content::Database(text, index) => Box::new(rif::split(text, index)),
            Content::Library(_) => unreachable!("a library is not text"),
        };
        let mut damage = None;
        let found = found.map_while(|part| part.map_err(|error| damage = Some(error)).ok());
        let parts = Vec::from_iter(found.take(Record::MAX_GAMES + 1));
        let collection = Self { content, parts, damage, given, encoding_warning, hints };
        let cause = match collection.game_count() {
            0 => "no game found: expected SGF, .psq, a position or a diagram".into(),
            1..=Record::MAX_GAMES => return Ok(collection),
            _ => format!("more games than the limit of {}", Record::MAX_GAMES),
        };
        Err(ReadError::new(cause).doubting(collection.encoding_warning))
    }

    /// The content of `file` if it is gzipped, and otherwise `file`. [`new`](Self::new) does this too.
    ///
    /// # Errors
    ///
    /// If that is damaged, is gzipped again, or has more than `max_bytes`.
    pub fn unpack(mut file: Vec<u8>, max_bytes: usize) -> Result<Vec<u8>, ReadError> {
        if file.starts_with(GZIP_SIGNATURE) {
            let packed = mem::take(&mut file);
            let unpacked =
                MultiGzDecoder::new(&*packed).take(max_bytes as u64 + 1).read_to_end(&mut file);
            unpacked.map_err(|error| {
                ReadError::new(format!("the gzip file is damaged or cut short: {error}"))
            })?;
        }
        if file.len() > max_bytes {
            return Err(ReadError::new(format!(
                "larger than the limit of {} MiB",
                max_bytes >> 20
            )));
        }
        // Otherwise `new` would unpack it again, past the limit that was given here.
        if file.starts_with(GZIP_SIGNATURE) {
            return Err(ReadError::new("the file is gzipped twice, so unpack it first"));
        }
        Ok(file)
    }

    /// Whether `file` is UTF-8, and does not say that any of its text is something else. To save
    /// over any other file may replace its text with a wrong reading of it.
    pub fn is_clean_utf8(file: Vec<u8>) -> bool {
        let has_other_label = |games: Self| match &games.content {
            Content::Sgf(bytes) => {
                games.parts.iter().any(|part| sgf::decode(bytes, part).1.is_some())
            }
            _ => games.encoding_warning.is_some(),
        };
        str::from_utf8(&file).is_ok_and(|text| !text.trim_end_matches('\0').contains('\0'))
            && !Self::new(file, None, Hints::new()).is_ok_and(has_other_label)
    }

    /// Whether the file holds anything that is in none of its records, such as a title, a `#` line
    /// or the tables of a database.
    pub fn has_other_text(&self) -> bool {
        match &self.content {
            Content::Sgf(bytes) => self.parts.iter().any(|part| sgf::has_prose(bytes, part)),
            Content::Psq(text) => !psq::is_header(text) || text.contains("\n#"),
            Content::Text(text) => text::has_remarks(text),
            Content::Database(..) => true,
            Content::Library(_) => false,
        }
    }

    /// The number of games, which is at least one. Any [`damage`](Self::damage) counts as the last.
    pub fn game_count(&self) -> usize {
        self.parts.len() + usize::from(self.damage.is_some())
    }

    /// The fault that keeps the rest of the file from being read, such as that it was cut short.
    pub fn damage(&self) -> Option<&ReadError> {
        self.damage.as_ref()
    }

    /// Reads the game with this `index`, from 0. A fault in one game spares the others.
    pub fn get(&self, index: usize) -> Option<Result<Record, ReadError>> {
        let (mut warning, hints) = (self.encoding_warning.clone(), self.hints);
        let Some(part) = self.parts.get(index) else {
            let damage = self.damage.clone().filter(|_| index == self.parts.len())?;
            return Some(Err(damage.doubting(warning)));
        };
        let (span, place) = (part.span.clone(), part.place);
        let read = match &self.content {
            Content::Sgf(bytes) => {
                let (text, own_warning) = sgf::decode(bytes, part);
                warning = warning.or(own_warning);
                let read_as = self.given.or(part.label).unwrap_or(UTF_8);
                // Text that decodes as UTF-8 almost surely is that. Other encodings take nearly any bytes.
                let is_in_doubt =
                    warning.is_some() || (read_as.output_encoding() != UTF_8 && !text.is_ascii());
                let read = sgf::read(&text, place, is_in_doubt.then_some(read_as), hints);
                if is_in_doubt && read.is_err() {
                    warning.get_or_insert_with(|| {
                        format!("text is read as {}, as --encoding says", read_as.name())
                    });
                }
                read
            }
            Content::Psq(text) => psq::read(&text[span], place, hints),
            Content::Text(text) => text::read(&text[span], place, hints),
            Content::Database(text, index) => rif::read(&text[span], place, index, hints),
            Content::Library(file) => {
                return Some(renlib::read(file, self.given.unwrap_or(UTF_8), hints));
            }
        };
        Some(match read {
            Ok(record) => Ok(Record { encoding_warning: warning, ..record }),
            Err(error) => Err(error.doubting(warning)),
        })
    }
}

impl Record {
    /// Reads a file of one game, as [`Collection::new`] does when it is given no encoding or hints.
    ///
    /// # Errors
    ///
    /// If `bytes` do not hold exactly one legal game.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Collection::new(bytes.to_vec(), None, Hints::new())?.try_into()
    }

    /// Reads each game of a file in turn, as a [`Collection`] does. There is always at least one item.
    pub fn read_all(
        bytes: &[u8],
        hints: Hints,
    ) -> impl Iterator<Item = Result<Self, ReadError>> + use<> {
        let games = Collection::new(bytes.to_vec(), None, hints);
        (0..).map_while(move |index| match &games {
            Ok(games) => games.get(index),
            Err(error) => (index == 0).then(|| Err(error.clone())),
        })
    }
}

impl TryFrom<Collection> for Record {
    type Error = ReadError;

    /// The only game of a file.
    fn try_from(games: Collection) -> Result<Self, ReadError> {
        match (games.get(0), games.get(1).transpose()?) {
            (Some(only), None) => only,
            _ => Err(ReadError::new("there is more than one game")),
        }
    }
}

/// No encoding that extends ASCII has these bytes within a character.
fn normalize_line_ends(file: &mut Vec<u8>) {
    // DOS programs end a file with Ctrl-Z, and C programs sometimes with a zero.
    while file.pop_if(|byte| b"\0\x1a".contains(byte)).is_some() {}
    let mut previous = 0;
    file.retain(|&byte| (mem::replace(&mut previous, byte), byte) != (b'\r', b'\n'));
    file.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
}

/// Whichever opening comes first decides, since a title may precede it and a name or a comment may
/// quote another format.
fn detect(
    file: Vec<u8>,
    mut decode: impl FnMut(Vec<u8>, Option<&'static Encoding>) -> String,
) -> Content {
    let (mut offset, has_games) = (0, rif::has_games(&file));
    for line in file.split_inclusive(|&byte| byte == b'\n').take_while(|_| !has_games) {
        if psq::is_header(&String::from_utf8_lossy(line)) {
            return Content::Psq(decode(file, None));
        }
        let start = line.trim_ascii_start();
        let is_comment = start.starts_with(b"#")
            || (start.starts_with(b"[") && start.trim_ascii_end().ends_with(b"\"]"));
        if !is_comment && (offset..offset + line.len()).any(|at| sgf::opens_game(&file[at..])) {
            return Content::Sgf(file);
        }
        offset += line.len();
    }
    if has_games || rif::is_xml(&file) {
        let label = rif::label(&file);
        return Content::Database(decode(file, label), rif::Index::default());
    }
    Content::Text(decode(file, None))
}
