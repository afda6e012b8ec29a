//! The brackets of SGF, read from bytes and without recursion.

use crate::ReadError;
use crate::encoding::decode;
use crate::escape::quote;
use crate::record::error::Place;

/// Editors nest one level for each branching move, and a game has at most 676 moves.
pub(super) const MAX_DEPTH: usize = 10_000;
/// On the main line of one game.
pub(super) const MAX_VALUES: usize = 100_000;
/// Longer than any property's name, even in the spelt-out style of old files.
const MAX_NAME: usize = 64;

/// One value of a property.
pub(super) struct Value {
    /// The property's name in capitals.
    pub(super) name: String,
    /// The text, unescaped but not decoded.
    pub(super) bytes: Vec<u8>,
    /// Where in `bytes` the first unescaped colon is.
    pub(super) colon: Option<usize>,
    /// Where in `bytes` the last unescaped `[` is.
    pub(super) bracket: Option<usize>,
    /// Which node of its game holds it.
    pub(super) node: usize,
    pub(super) place: Place,
}

pub(super) enum Token {
    Open,
    Close,
    Node,
    Value(Value),
}

/// One game of a file. Only its main line is held, and the rest is read again when it is needed.
#[derive(Default)]
pub(super) struct Tree<'a> {
    pub(super) main_line: Vec<Value>,
    /// For each bracket that the main line opens, how many of its values come before.
    pub(super) forks: Vec<usize>,
    /// The file from just after the main line's first closing bracket.
    pub(super) after_main_line: Option<Scanner<'a>>,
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
pub(super) struct Trees<'a>(Scanner<'a>);

/// A place in a file.
#[derive(Clone, Default)]
pub(super) struct Scanner<'a> {
    rest: &'a [u8],
    line: usize,
    column: usize,
    /// Whether a byte above ASCII takes the next byte with it.
    double_byte: bool,
    /// The property that a further value would belong to, as it is written, and its place.
    property: Option<(&'a [u8], Place)>,
    nodes_seen: usize,
    values_seen: usize,
}

impl<'a> Trees<'a> {
    /// In GBK, Big5 and Shift JIS the second byte of a character may look like `]` or `\`, while in
    /// Latin-1 a real `]` may follow an accented letter; and `CA` is often wrong. The wrong choice
    /// either breaks the syntax or swallows the next value, so take the one that finds more values.
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let single = Scanner { rest: bytes, line: 1, column: 1, ..Scanner::default() };
        if str::from_utf8(bytes).is_ok() {
            return Self(single);
        }
        let double = Scanner { double_byte: true, ..single };
        let score = |scanner: &Scanner<'a>| {
            let mut trees = Self(scanner.clone());
            (trees.all(|tree| tree.damage.is_none()), trees.0.values_seen)
        };
        Self(if score(&double) > score(&single) { double } else { single })
    }
}

impl<'a> Scanner<'a> {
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

    fn read_into(&mut self, tree: &mut Tree<'a>) -> Result<(), ReadError> {
        let (mut depth, mut after_branch) = (0, false);
        loop {
            self.skip_space();
            let place = self.place();
            // It is anyone's guess whether these moves or those in the brackets were played.
            if after_branch && self.rest.first().is_some_and(|byte| !b"();".contains(byte)) {
                return Err(place.error("the game goes on after a variation, outside any bracket"));
            }
            // The main line takes the first branch everywhere, so it ends at the first `)`.
            let on_main_line = tree.after_main_line.is_none();
            match self.token()? {
                Token::Open if depth == MAX_DEPTH => {
                    let cause = format!("variations nest deeper than the limit of {MAX_DEPTH}");
                    return Err(place.error(cause));
                }
                Token::Open => {
                    (depth, after_branch) = (depth + 1, false);
                    tree.forks.extend(on_main_line.then_some(tree.main_line.len()));
                }
                Token::Close if depth == 1 => return Ok(()),
                Token::Close => {
                    (depth, after_branch) = (depth - 1, true);
                    tree.after_main_line.get_or_insert_with(|| self.clone());
                }
                Token::Value(value) if on_main_line && tree.main_line.len() == MAX_VALUES => {
                    let cause = format!("the game has more values than the limit of {MAX_VALUES}");
                    return Err(value.place.error(cause));
                }
                Token::Value(value) if on_main_line => tree.main_line.push(value),
                Token::Value(_) | Token::Node => {}
            }
        }
    }

    pub(super) fn token(&mut self) -> Result<Token, ReadError> {
        self.skip_space();
        let token = match (self.rest.first(), self.property.take()) {
            (None, _) => {
                return Err(self.place().error("the file ends before the game's closing `)`"));
            }
            (Some(b'('), _) => Token::Open,
            (Some(b')'), _) => Token::Close,
            (Some(b';'), _) => {
                self.nodes_seen += 1;
                Token::Node
            }
            (Some(&first), last) => {
                let (written, place) = match last {
                    Some(property) if first == b'[' => property,
                    _ => self.property_name()?,
                };
                self.property = Some((written, place));
                self.values_seen += 1;
                return self.value(name(written), self.nodes_seen, place).map(Token::Value);
            }
        };
        self.bump();
        Ok(token)
    }

    /// Reads up to the `[` of a property's first value.
    fn property_name(&mut self) -> Result<(&'a [u8], Place), ReadError> {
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
        Ok((&start[..len], place))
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

impl<'a> Iterator for Trees<'a> {
    type Item = Tree<'a>;

    fn next(&mut self) -> Option<Tree<'a>> {
        let mut tree = Tree::default();
        tree.damage = match self.0.find_game() {
            Ok(false) => return None,
            found => found.and_then(|_| self.0.read_into(&mut tree)).err(),
        };
        if tree.damage.is_some() {
            self.0.rest = &[];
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
