//! The games that the list and the explorer draw on.

use std::sync::Arc;

use mnk_rules::database::{Database, FilterError};

#[derive(Clone, Debug, Default)]
pub(crate) struct Games {
    pub(crate) database: Arc<Database>,
    /// Whether it is a collection that was opened, and not the player's own games.
    pub(crate) is_collection: bool,
    /// Where the host keeps each game. A collection has no places.
    pub(crate) places: Arc<[Arc<str>]>,
    pub(crate) filter: String,
    /// The indices of the games that pass it.
    pub(crate) selection: Arc<[usize]>,
    /// The place among those of the one that was last opened.
    pub(crate) opened: usize,
    pub(crate) is_explored: bool,
}

impl Games {
    pub(crate) fn set_filter(&mut self, text: &str) -> Result<(), FilterError> {
        (self.selection, self.opened) = (self.database.select(&text.parse()?).into(), 0);
        self.filter = mnk_rules::escape::escape(text.trim());
        Ok(())
    }

    /// The filter holds for these too.
    pub(crate) fn set_database(&mut self, database: Database) {
        self.database = Arc::new(database);
        self.selection = self.database.select(&self.filter.parse().unwrap_or_default()).into();
    }
}
