/// A place in a text, from which characters are read as if typed in lower-case ASCII.
///
/// It is `Copy`, so looking ahead is a matter of reading from a copy.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    pub(crate) fn offset(self) -> usize {
        self.offset
    }

    pub(crate) fn is_done(self) -> bool {
        self.offset == self.text.len()
    }

    pub(crate) fn peek(self) -> Option<char> {
        self.first().map(|(c, _)| c)
    }

    /// The next character, and its length as written. Out of line, since the readers have it in every loop.
    #[inline(never)]
    fn first(&self) -> Option<(char, usize)> {
        self.rest().chars().next().map(|raw| (fold(raw), raw.len_utf8()))
    }

    /// Reads one character if it is `wanted`.
    pub(crate) fn next_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let (c, len) = self.first().filter(|&(c, _)| wanted(c))?;
        self.offset += len;
        Some(c)
    }

    pub(crate) fn eat(&mut self, wanted: char) -> bool {
        self.next_if(|c| c == wanted).is_some()
    }

    /// Reads characters for as long as they are `wanted`, and returns them as written.
    pub(crate) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = *self;
        while self.next_if(&wanted).is_some() {}
        self.since(start)
    }

    /// Reads all of `word`, which is in lower case, or nothing.
    pub(crate) fn eat_str(&mut self, word: &str) -> bool {
        self.attempt(|ahead| word.chars().all(|c| ahead.eat(c)).then_some(())).is_some()
    }

    /// Runs `read`, and stays in place if that finds nothing.
    pub(crate) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Reads characters for as long as they are `wanted`, and returns a scanner of those alone.
    pub(crate) fn split_off(&mut self, wanted: impl Fn(char) -> bool) -> Self {
        let offset = self.offset;
        self.take_while(wanted);
        Self { text: &self.text[..self.offset], offset }
    }

    pub(crate) fn skip_space(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Reads a whole number. One too large for the type saturates, and so fails any range check.
    pub(crate) fn number(&mut self) -> Option<usize> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        let values = digits.chars().filter_map(|c| fold(c).to_digit(10));
        let number = values.fold(0_usize, |n, d| n.saturating_mul(10).saturating_add(d as usize));
        (!digits.is_empty()).then_some(number)
    }

    /// The text from here up to the next separator, as written.
    pub(crate) fn word(mut self) -> &'a str {
        self.take_while(|c| !is_separator(c))
    }

    /// The text that was read since `start`, as written.
    pub(crate) fn since(self, start: Self) -> &'a str {
        &self.text[start.offset..self.offset]
    }

    pub(crate) fn rest(self) -> &'a str {
        &self.text[self.offset..]
    }
}

/// Whether a folded character may stand between words.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// The words of `text`, as written.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c| is_separator(fold(c))).filter(|word| !word.is_empty())
}

/// The plain character that `c` stands for in text from a web page, a word processor or an East
/// Asian keyboard.
pub(crate) fn fold(c: char) -> char {
    if c.is_ascii() && c != '"' { c.to_ascii_lowercase() } else { fold_rare(c) }
}

/// Out of line, since it would otherwise be compiled into every loop of every reader.
#[inline(never)]
fn fold_rare(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let plain = match c {
        '！'..='～' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET).unwrap_or(c),
        '×' | '✕' | '✗' | '●' | '⚫' => 'x',
        '○' | '◯' | '⚪' => 'o',
        '·' | '・' => '.',
        '、' => ',',
        '–' | '−' => '-',
        // Spreadsheets put quotes round a field that holds commas.
        '"' | '“' | '”' | '\u{200b}' | '\u{feff}' => ' ',
        _ => c,
    };
    plain.to_ascii_lowercase()
}
