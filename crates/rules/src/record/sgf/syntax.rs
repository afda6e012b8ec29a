//! The brackets of SGF, read without recursion.

use encoding_rs::Encoding;

use crate::ReadError;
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
    /// Whether it follows another value of the same property.
    pub(super) is_further: bool,
    /// The text, unescaped.
    pub(super) content: String,
    /// Where in `content` the first unescaped colon is.
    pub(super) colon: Option<usize>,
    /// Where in `content` the last unescaped `[` is.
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

/// One game. Only its main line is held, and the rest is read again when it is needed.
#[derive(Default)]
pub(super) struct Tree<'a> {
    pub(super) main_line: Vec<Value>,
    /// For each bracket that the main line opens, how many of its values come before.
    pub(super) forks: Vec<usize>,
    /// The game from its opening bracket.
    pub(super) start: Scanner<'a>,
    /// The game from just after the main line's first closing bracket.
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

/// A place in a game.
#[derive(Clone, Default)]
pub(super) struct Scanner<'a> {
    rest: &'a str,
    place: Place,
    /// The encoding of the text, if that may be wrong. A `]` or a `\` may then have been taken for
    /// half of a character, or the reverse, and no value may run on or stop short.
    doubted: Option<&'static Encoding>,
    /// The property that a further value would belong to, as it is written, and its place.
    property: Option<(&'a str, Place)>,
    nodes_seen: usize,
    /// Whether the node is the root or has a move. Some programs put many moves in one node, and
    /// each is given its own.
    is_node_full: bool,
}

impl<'a> Tree<'a> {
    /// Reads the one game of `text`, which starts at `place`.
    pub(super) fn new(text: &'a str, place: Place, doubted: Option<&'static Encoding>) -> Self {
        let mut tree = Self::default();
        tree.damage = tree.read(Scanner { rest: text, place, doubted, ..Scanner::default() }).err();
        tree
    }

    fn read(&mut self, mut scanner: Scanner<'a>) -> Result<(), ReadError> {
        scanner.skip_prose()?;
        self.start = scanner.clone();
        let (mut depth, mut after_branch) = (0, false);
        loop {
            scanner.skip_space();
            let place = scanner.place;
            // It is anyone's guess whether these moves or those in the brackets were played.
            if after_branch && scanner.rest.starts_with(|c| !"();".contains(c)) {
                return Err(place.error("the game goes on after a variation, outside any bracket"));
            }
            // The main line takes the first branch everywhere, so it ends at the first `)`.
            let on_main_line = self.after_main_line.is_none();
            match scanner.token()? {
                Token::Open if depth == MAX_DEPTH => {
                    let cause = format!("variations nest deeper than the limit of {MAX_DEPTH}");
                    return Err(place.error(cause));
                }
                Token::Open => {
                    (depth, after_branch) = (depth + 1, false);
                    self.forks.extend(on_main_line.then_some(self.main_line.len()));
                }
                Token::Close if depth <= 1 => return scanner.skip_prose(),
                Token::Close => {
                    (depth, after_branch) = (depth - 1, true);
                    self.after_main_line.get_or_insert_with(|| scanner.clone());
                }
                Token::Value(value)
                    if scanner.doubted.is_some_and(|encoding| value.runs_on(encoding)) =>
                {
                    return Err(value.place.error(format!("{} lacks its closing `]`", value.name)));
                }
                Token::Value(value) if on_main_line && self.main_line.len() == MAX_VALUES => {
                    let cause = format!("the game has more values than the limit of {MAX_VALUES}");
                    return Err(value.place.error(cause));
                }
                Token::Value(value) if on_main_line => self.main_line.push(value),
                Token::Value(_) | Token::Node => {}
            }
        }
    }
}

impl<'a> Scanner<'a> {
    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        self.place = self.place.after(taken.as_bytes());
        taken
    }

    fn bump(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|c| _ = self.take(c.len_utf8()))
    }

    fn skip_space(&mut self) {
        self.take(self.rest.len() - self.rest.trim_start().len());
    }

    /// Skips the prose around a game.
    fn skip_prose(&mut self) -> Result<(), ReadError> {
        let mut in_brackets = false;
        while !self.rest.is_empty() && !opens_game(self.rest.as_bytes()) {
            if matches!(self.rest.as_bytes(), [b'B' | b'W', b'[', _, _, b']', ..]) {
                let cause = "a move stands outside any game: look for a stray or missing bracket";
                return Err(self.place.error(cause));
            }
            if self.doubted.is_some()
                && self.nodes_seen > 0
                && !in_brackets
                && self.rest.starts_with(']')
            {
                return Err(self.place.error("a `]` stands after the end of the game"));
            }
            in_brackets = match self.bump() {
                Some(bracket @ ('[' | ']')) => bracket == '[',
                _ => in_brackets,
            };
        }
        Ok(())
    }

    /// The next token of a game in which [`Tree::new`] found no damage.
    pub(super) fn sound_token(&mut self) -> Token {
        self.token().expect("the same text was read before")
    }

    fn token(&mut self) -> Result<Token, ReadError> {
        self.skip_space();
        let token = match (self.rest.chars().next(), self.property.take()) {
            (None, _) => {
                return Err(self.place.error("the file ends before the game's closing `)`"));
            }
            (Some('('), _) => Token::Open,
            (Some(')'), _) => Token::Close,
            (Some(';'), _) => self.begin_node(),
            (Some('['), Some(property)) => return self.value(property, true),
            (Some(_), _) => {
                let before = self.clone();
                let property = self.property_name()?;
                if ["B", "W"].contains(&name(property.0).as_str()) {
                    if self.is_node_full {
                        *self = before;
                        return Ok(self.begin_node());
                    }
                    self.is_node_full = true;
                }
                return self.value(property, false);
            }
        };
        self.bump();
        Ok(token)
    }

    fn begin_node(&mut self) -> Token {
        self.nodes_seen += 1;
        self.is_node_full = self.nodes_seen == 1;
        Token::Node
    }

    /// Reads up to the `[` of a property's first value.
    fn property_name(&mut self) -> Result<(&'a str, Place), ReadError> {
        let (start, place) = (self.rest, self.place);
        let written =
            self.take(start.bytes().take(MAX_NAME).take_while(u8::is_ascii_alphanumeric).count());
        self.skip_space();
        if written.is_empty() || !self.rest.starts_with('[') {
            let word = quote(start.split_whitespace().next().unwrap_or_default());
            return Err(place.error(format!("expected a property such as B[hh], found {word}")));
        }
        Ok((written, place))
    }

    fn value(
        &mut self,
        (written, place): (&'a str, Place),
        is_further: bool,
    ) -> Result<Token, ReadError> {
        self.property = Some((written, place));
        let opening = self.place;
        let cut_short = || opening.error("the file ends before the `]` that closes this value");
        let (mut content, mut colon, mut bracket) = (String::new(), None, None);
        self.bump();
        loop {
            let c = match self.bump().ok_or_else(cut_short)? {
                ']' => break,
                '[' => {
                    bracket = Some(content.len());
                    '['
                }
                '\\' => match self.bump().ok_or_else(cut_short)? {
                    '\n' => continue, // A soft line break.
                    escaped => escaped,
                },
                ':' => {
                    colon.get_or_insert(content.len());
                    ':'
                }
                c => c,
            };
            content.push(c);
        }
        let (name, node) = (name(written), self.nodes_seen);
        Ok(Token::Value(Value { name, is_further, content, colon, bracket, node, place }))
    }
}

/// Old files spell names out, as `AddBlack` for `AB`; hand-written ones use any case.
fn name(written: &str) -> String {
    let spelt_out = written.len() > 2 && written.contains(|c: char| c.is_ascii_uppercase());
    let letters = written.chars().filter(|c| !(spelt_out && c.is_ascii_lowercase()));
    letters.map(|c| c.to_ascii_uppercase()).collect()
}
