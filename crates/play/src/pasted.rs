//! Text that a player pastes: a position, a diagram or a record.

use mnk_rules::{Collection, Encoding, Game, Hints, ReadError, Record, Rules};

pub(crate) enum Pasted {
    /// To play on from.
    Position(Box<Game>),
    /// To study.
    Record(Box<Record>),
}

impl Pasted {
    /// Moves or a diagram that name no game are on the board in hand, which has these `rules`.
    pub(crate) fn read(text: &str, rules: Rules) -> Result<Self, ReadError> {
        // The text has been decoded already, whatever label is in it.
        let read = |hints| {
            Collection::new(text.into(), Encoding::for_label(b"utf-8"), hints)
                .and_then(Record::try_from)
        };
        let (alone, hints) = (read(Hints::new()), Hints::new().with_rules(rules));
        let is_by_default = alone.as_ref().map_or(true, |it| it.game().rules() == Rules::default());
        let record = match is_by_default.then(|| read(hints)) {
            Some(Ok(here)) if here.game().rules() == rules => here,
            _ => alone?,
        };
        let game = record.game();
        let is_bare = record == Record::new(game.clone())
            && (game.moves().is_empty() || Game::parse_with(text, hints).is_ok());
        Ok(match is_bare && game.position().outcome().is_none() {
            true => Self::Position(Box::new(record.into_game())),
            false => Self::Record(Box::new(record)),
        })
    }
}
