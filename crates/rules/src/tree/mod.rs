//! A game with its variations and comments.

mod markup;
pub(crate) mod nodes;

use std::iter;
use std::time::Duration;

pub use self::markup::Markup;
use self::nodes::{NodeId, Nodes, ROOT};
use crate::escape::printable;
use crate::{Cell, Game, PlayError, Player};

const LEGAL: &str = "the tree holds only legal moves";

/// A game with its variations, comments and markup, and a cursor that moves among them.
///
/// The *main line* is the game as it was played. Every other move is in a variation, and that may
/// be one that goes on from the main line's last move. The cursor is a place on one line through
/// the tree: a [`Game`] leads to it, and the rest of the line lies [`ahead`](Self::ahead). A `ply` is a number of moves along that line.
///
/// Only [`delete`](Self::delete) removes a move. Two trees are equal when they hold the same,
/// wherever their cursors are.
///
/// ```
/// use mnk_rules::{Game, GameTree};
///
/// let mut tree = GameTree::from("3,3,3 a1 c3 a3".parse::<Game>()?);
/// tree.seek(1);
/// tree.play("b2".parse()?)?;
/// tree.set_comment("The only move that draws.");
/// assert_eq!(tree.cursor().to_string(), "3,3,3 a1 b2");
/// assert_eq!(tree.main_line().to_string(), "3,3,3 a1 c3 a3");
///
/// tree.promote();
/// assert_eq!(tree.main_line().to_string(), "3,3,3 a1 b2");
/// assert!(tree.branches(1).map(|cell| cell.to_string()).eq(["b2", "c3"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    pub(crate) nodes: Nodes,
    /// It takes the first child of each node.
    pub(crate) main: Line,
    /// Its path runs on past its game, to a leaf.
    cursor: Line,
}

/// A game, and the way that it takes through the tree.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) game: Game,
    /// The root, and then the node of each move.
    pub(crate) path: Vec<NodeId>,
}

impl Line {
    pub(crate) fn ply(&self) -> usize {
        self.game.moves().len()
    }

    /// The node of the game's last move.
    pub(crate) fn node(&self) -> NodeId {
        self.path[self.ply()]
    }

    pub(crate) fn truncate(&mut self, ply: usize) {
        self.game.truncate(ply);
        self.path.truncate(ply + 1);
    }

    /// Gives a new node to each move of the game that has none.
    pub(crate) fn add_to(&mut self, nodes: &mut Nodes) {
        for (ply, &cell) in self.game.moves().iter().enumerate().skip(self.path.len() - 1) {
            self.path.push(nodes.add(self.path[ply], cell));
        }
    }
}

impl GameTree {
    /// The game as it was played.
    pub fn main_line(&self) -> &Game {
        &self.main.game
    }

    /// The game up to the cursor.
    pub fn cursor(&self) -> &Game {
        &self.cursor.game
    }

    /// The moves of the cursor's line after the cursor, the next one first.
    pub fn ahead(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.cursor.path[self.cursor.ply() + 1..].iter().map(|&node| self.nodes.cell(node))
    }

    /// The cursor's whole line: the game up to the cursor, and the moves [`ahead`](Self::ahead).
    pub fn line(&self) -> Game {
        let mut game = self.cursor().clone();
        self.ahead().for_each(|cell| game.play(cell).expect(LEGAL));
        game
    }

    /// How many moves the cursor's line has in common with the main line.
    pub fn shared_moves(&self) -> usize {
        iter::zip(&self.cursor.path, &self.main.path).skip(1).take_while(|(a, b)| a == b).count()
    }

    /// The number of moves in all lines together.
    pub fn move_count(&self) -> usize {
        self.nodes.subtree(ROOT).count() - 1
    }

    /// The number of moves in all lines that go on from the cursor.
    pub fn move_count_ahead(&self) -> usize {
        self.nodes.subtree(self.cursor.node()).count() - 1
    }

    /// Moves the cursor along its line to `ply`, or to the line's end.
    pub fn seek(&mut self, ply: usize) {
        self.cursor.game.truncate(ply);
        for &node in self.cursor.path[1..].iter().take(ply).skip(self.cursor.ply()) {
            self.cursor.game.play(self.nodes.cell(node)).expect(LEGAL);
        }
    }

    /// Moves the cursor to the end of the main line.
    pub fn seek_main_line(&mut self) {
        if self.shared_moves() < self.main.ply() {
            self.cursor = self.main.clone();
            self.extend_cursor();
        }
        self.seek(self.main.ply());
    }

    /// Moves the cursor on by `cell`, which starts a variation unless the tree has that move here.
    /// The main line stays as it is.
    ///
    /// # Errors
    ///
    /// As for [`Game::play`]. The tree is then unchanged.
    pub fn play(&mut self, cell: Cell) -> Result<(), PlayError> {
        let (ply, parent) = (self.cursor.ply(), self.cursor.node());
        let is_next = self.ahead().next() == Some(cell);
        self.cursor.game.play(cell)?;
        if !is_next {
            let mut children = self.nodes.children(parent).iter().copied();
            let known = children.find(|&child| self.nodes.cell(child) == cell);
            self.cursor.path.truncate(ply + 1);
            self.cursor.path.push(known.unwrap_or_else(|| self.nodes.add(parent, cell)));
            self.extend_cursor();
        }
        Ok(())
    }

    /// The moves that the tree has after `ply` moves, with the main line's first.
    pub fn branches(&self, ply: usize) -> impl ExactSizeIterator<Item = Cell> {
        let children = self.cursor.path.get(ply).map(|&node| self.nodes.children(node));
        children.unwrap_or_default().iter().map(|&child| self.nodes.cell(child))
    }

    /// Which of those [`branches`](Self::branches) the cursor's line takes.
    pub fn branch_taken(&self, ply: usize) -> Option<usize> {
        let &[parent, taken, ..] = self.cursor.path.get(ply..)? else { return None };
        self.nodes.children(parent).iter().position(|&child| child == taken)
    }

    /// Moves the cursor to the move with this `index` among the [`branches`](Self::branches), and
    /// returns it. If there is none, the cursor stays.
    pub fn take_branch(&mut self, ply: usize, index: usize) -> Option<Cell> {
        let child = *self.nodes.children(*self.cursor.path.get(ply)?).get(index)?;
        let cell = self.nodes.cell(child);
        self.seek(ply);
        self.cursor.game.play(cell).expect(LEGAL);
        self.cursor.path.truncate(ply + 1);
        self.cursor.path.push(child);
        self.extend_cursor();
        Some(cell)
    }

    /// Makes the moves up to the cursor the main line. The rest of the old one becomes a variation,
    /// so this is also how moves are taken back.
    pub fn promote(&mut self) {
        let path = self.cursor.path[..=self.cursor.ply()].to_vec();
        for (&parent, node) in iter::zip(&path, &path[1..]) {
            let children = self.nodes.children_mut(parent);
            let index = children.iter().position(|child| child == node);
            children[..=index.expect("a path runs from parent to child")].rotate_right(1);
        }
        self.main = Line { game: self.cursor.game.clone(), path };
    }

    /// Deletes the move before the cursor with all that follows it, and returns that move. At the
    /// start it does nothing.
    pub fn delete(&mut self) -> Option<Cell> {
        let (node, is_main) = (self.cursor.node(), self.cursor.ply() <= self.shared_moves());
        let cell = self.cursor.game.undo()?;
        let (ply, parent) = (self.cursor.ply(), self.cursor.node());
        self.nodes.children_mut(parent).retain(|&mut child| child != node);
        self.cursor.path.truncate(ply + 1);
        self.extend_cursor();
        if is_main {
            self.promote();
        }
        Some(cell)
    }

    /// The comment after `ply` moves; that at 0 is on the whole game.
    pub fn comment(&self, ply: usize) -> Option<&str> {
        let comment = &self.nodes.notes(*self.cursor.path.get(ply)?).comment;
        (!comment.is_empty()).then_some(comment)
    }

    /// Sets the comment at the cursor. A blank one is no comment, and control characters are replaced
    /// as in a [`Record`](crate::Record).
    pub fn set_comment(&mut self, comment: &str) {
        self.nodes.notes_mut(self.cursor.node()).comment = printable(comment.trim());
    }

    /// The labels, marks and other SGF properties after `ply` moves, as a name and one value each:
    /// `("LB", "hh:A")`.
    pub fn properties(&self, ply: usize) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        let notes = self.cursor.path.get(ply).map(|&node| self.nodes.notes(node));
        let properties = notes.into_iter().flat_map(|notes| &notes.properties);
        properties.flat_map(|(name, values)| values.iter().map(move |value| (&**name, &**value)))
    }

    /// What `player`'s clock showed when it was last noted, up to `ply` moves.
    pub fn time_left(&self, ply: usize, player: Player) -> Option<Duration> {
        let plies = (0..self.cursor.path.len()).take(ply.saturating_add(1));
        let mut properties = plies.rev().flat_map(|ply| self.properties(ply).rev());
        let (_, seconds) = properties.find(|&(name, _)| name == time_property(player))?;
        Duration::try_from_secs_f64(seconds.trim().parse().ok()?).ok()
    }

    /// Notes `player`'s clock, to a millisecond, at the cursor.
    pub fn set_time_left(&mut self, player: Player, time: Duration) {
        let (name, properties) =
            (time_property(player), &mut self.nodes.notes_mut(self.cursor.node()).properties);
        properties.retain(|(other, _)| other != name);
        let seconds = time.as_millis() as f64 / 1000.0;
        let place = properties.partition_point(|(other, _)| other.as_str() < name);
        properties.insert(place, (name.into(), vec![seconds.to_string()]));
    }

    /// Adds a move to a tree that has only a main line.
    pub(crate) fn push(&mut self, cell: Cell) -> Result<(), PlayError> {
        self.play(cell)?;
        self.main.path.push(self.cursor.node());
        self.main.game.catch_up(&self.cursor.game);
        Ok(())
    }

    /// Deletes all that follows `ply` moves of the main line.
    pub(crate) fn truncate(&mut self, ply: usize) {
        self.main.truncate(ply);
        self.nodes.children_mut(self.main.node()).clear();
        self.nodes.notes_mut(self.main.node()).unplayable.clear();
        self.cursor = self.main.clone();
        self.extend_cursor();
    }

    /// Runs the cursor's line on from the end of its path to a leaf.
    pub(crate) fn extend_cursor(&mut self) {
        let path = &mut self.cursor.path;
        while let Some(&child) = self.nodes.children(path[path.len() - 1]).first() {
            path.push(child);
        }
    }
}

fn time_property(player: Player) -> &'static str {
    match player {
        Player::X => "BL",
        Player::O => "WL",
    }
}

impl From<Game> for GameTree {
    /// A tree of the moves played in `game`, with the cursor after the last.
    fn from(game: Game) -> Self {
        let (mut nodes, mut main) = (Nodes::new(), Line { game, path: vec![ROOT] });
        main.add_to(&mut nodes);
        Self { nodes, cursor: main.clone(), main }
    }
}

impl Default for GameTree {
    fn default() -> Self {
        Game::default().into()
    }
}

impl PartialEq for GameTree {
    fn eq(&self, other: &Self) -> bool {
        self.main.game == other.main.game && self.nodes == other.nodes
    }
}

impl Eq for GameTree {}
