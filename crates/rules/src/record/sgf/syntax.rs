//! The brackets of SGF, read from bytes and without recursion.

use crate::ReadError;
use crate::encoding::decode;
use crate::escape::quote;
use crate::record::error::Place;

/// Editors nest one level for each branching move, and a game has at most 676 moves.
const MAX_DEPTH: usize = 10_000;
/// On the main line of one game.
pub(super) const MAX_VALUES: usize = 100_000;
/// Longer than any property's name, even in the spelt-out style of old files.
const MAX_NAME: usize = 64;

/// One value of a property on the main line.
pub(super) struct Value {
    /// The property's name in capitals.
    pub(super) name: String,
    /// The text, unescaped but not decoded.
    pub(super) bytes: Vec<u8>,
    /// Where in `bytes` the first unescaped colon is.
    pub(super) colon: Option<usize>,
    /// Where in `bytes` the last unescaped `[` is.
    pub(super) bracket: Option<usize>,
    /// Which node holds it, from 0.
    pub(super) node: usize,
    pub(super) place: Place,
}

/// What is kept of one game tree.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) main_line: Vec<Value>,
    pub(super) has_variations: bool,
    /// The fault in the syntax at which reading stopped.
    pub(super) damage: Option<ReadError>,
}

/// Whether a game starts here: a bracket, then a node or, with its semicolon left out, a property.
pub(crate) fn opens_game(bytes: &[u8]) -> bool {
    let Some(rest) = bytes.strip_prefix(b"(") else { return false };
    let rest = rest.trim_ascii_start();
    let name = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
    rest.starts_with(b";") || (name > 0 && rest[name..].trim_ascii_start().starts_with(b"["))
}

/// The game trees of a file. It ends after a damaged one.
#[derive(Clone)]
pub(super) struct Trees<'a> {
    rest: &'a [u8],
    line: usize,
    column: usize,
    /// Whether a byte above ASCII takes the next byte with it.
    double_byte: bool,
    values_seen: usize,
}

impl<'a> Trees<'a> {
    /// In GBK, Big5 and Shift JIS the second byte of a character may look like `]` or `\`, while in
    /// Latin-1 a real `]` may follow an accented letter; and `CA` is often wrong. The wrong choice
    /// either breaks the syntax or swallows the next value, so take the one that finds more values.
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let single = Self { rest: bytes, line: 1, column: 1, double_byte: false, values_seen: 0 };
        if str::from_utf8(bytes).is_ok() {
            return single;
        }
        let double = Self { double_byte: true, ..single };
        let score = |mut trees: Self| (trees.all(|tree| tree.damage.is_none()), trees.values_seen);
        if score(double.clone()) > score(single.clone()) { double } else { single }
    }

    fn place(&self) -> Place {
        Place { line: self.line, column: Some(self.column) }
    }

    fn bump(&mut self) -> Option<u8> {
        let (&byte, rest) = self.rest.split_first()?;
        self.rest = rest;
        match byte {
            b'\n' => (self.line, self.column) = (self.line + 1, 1),
            0x80..=0xbf => {} // Continues a UTF-8 character.
            _ => self.column += 1,
        }
        Some(byte)
    }

    fn skip_space(&mut self) {
        const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();
        loop {
            let width = match self.rest {
                [byte, ..] if byte.is_ascii_whitespace() => 1,
                rest if rest.starts_with(NO_BREAK_SPACE) => NO_BREAK_SPACE.len(),
                _ => return,
            };
            (0..width).for_each(|_| _ = self.bump());
        }
    }

    /// Skips the prose around games, and says whether a game follows.
    fn find_game(&mut self) -> Result<bool, ReadError> {
        while !self.rest.is_empty() && !opens_game(self.rest) {
            if matches!(self.rest, [b'B' | b'W', b'[', _, _, b']', ..]) {
                let cause = "a move stands outside any game: look for a stray or missing bracket";
                return Err(self.place().error(cause));
            }
            self.bump();
        }
        Ok(!self.rest.is_empty())
    }

    fn read_into(&mut self, tree: &mut Tree) -> Result<(), ReadError> {
        // The main line takes the first branch everywhere, so it ends at the first `)`.
        let (mut depth, mut nodes, mut on_main_line, mut after_branch) = (0, 0, true, false);
        loop {
            self.skip_space();
            let place = self.place();
            match self.rest.first() {
                None => return Err(place.error("the file ends before the game's closing `)`")),
                Some(b'(') if depth == MAX_DEPTH => {
                    return Err(place
                        .error(format!("variations nest deeper than the limit of {MAX_DEPTH}")));
                }
                Some(b'(') => (depth, after_branch) = (depth + 1, false),
                Some(b')') => (depth, on_main_line, after_branch) = (depth - 1, false, true),
                Some(b';') => nodes += 1,
                // It is anyone's guess whether these moves or those in the brackets were played.
                Some(_) if after_branch => {
                    return Err(
                        place.error("the game goes on after a variation, outside any bracket")
                    );
                }
                Some(_) => {
                    tree.has_variations |= !on_main_line;
                    self.property(nodes, on_main_line.then_some(&mut tree.main_line))?;
                    continue;
                }
            }
            self.bump();
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn property(
        &mut self,
        node: usize,
        mut kept: Option<&mut Vec<Value>>,
    ) -> Result<(), ReadError> {
        let (start, place) = (self.rest, self.place());
        let len =
            start.iter().take(MAX_NAME).take_while(|byte| byte.is_ascii_alphanumeric()).count();
        (0..len).for_each(|_| _ = self.bump());
        self.skip_space();
        if len == 0 || !self.rest.starts_with(b"[") {
            let word = start.split(u8::is_ascii_whitespace).next().unwrap_or_default();
            let word = quote(&decode(&word[..word.len().min(MAX_NAME)], None));
            return Err(place.error(format!("expected a property such as B[hh], found {word}")));
        }
        while self.rest.starts_with(b"[") {
            let value = self.value(name(&start[..len]), node, place)?;
            self.values_seen += 1;
            if let Some(values) = &mut kept {
                if values.len() == MAX_VALUES {
                    return Err(place.error(format!(
                        "the game has more values than the limit of {MAX_VALUES}"
                    )));
                }
                values.push(value);
            }
            self.skip_space();
        }
        Ok(())
    }

    fn value(&mut self, name: String, node: usize, place: Place) -> Result<Value, ReadError> {
        let opening = self.place();
        let cut_short = || opening.error("the file ends before the `]` that closes this value");
        let (mut bytes, mut colon, mut bracket) = (Vec::new(), None, None);
        self.bump();
        loop {
            let byte = match self.bump().ok_or_else(cut_short)? {
                b']' => return Ok(Value { name, bytes, colon, bracket, node, place }),
                b'[' => {
                    bracket = Some(bytes.len());
                    b'['
                }
                b'\\' => match self.bump().ok_or_else(cut_short)? {
                    b'\n' => continue, // A soft line break.
                    escaped => escaped,
                },
                b':' => {
                    colon.get_or_insert(bytes.len());
                    b':'
                }
                byte => byte,
            };
            bytes.push(byte);
            if self.double_byte && !byte.is_ascii() {
                bytes.push(self.bump().ok_or_else(cut_short)?);
            }
        }
    }
}

impl Iterator for Trees<'_> {
    type Item = Tree;

    fn next(&mut self) -> Option<Tree> {
        let mut tree = Tree::default();
        tree.damage = match self.find_game() {
            Ok(false) => return None,
            found => found.and_then(|_| self.read_into(&mut tree)).err(),
        };
        if tree.damage.is_some() {
            self.rest = &[];
        }
        Some(tree)
    }
}

/// Old files spell names out, as `AddBlack` for `AB`; hand-written ones use any case.
fn name(written: &[u8]) -> String {
    let spelt_out = written.len() > 2 && written.iter().any(u8::is_ascii_uppercase);
    let letters = written.iter().filter(|byte| !(spelt_out && byte.is_ascii_lowercase()));
    letters.map(|byte| char::from(byte.to_ascii_uppercase())).collect()
}
