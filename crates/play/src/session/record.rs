//! A session as a record, and back.
//!
//! Names, clocks and the result go in SGF's own properties. Tags say who plays and that the clock
//! is ours to run. A record without them is someone else's, and stays without them.

use std::sync::Arc;

use mnk_ai::Level;
use mnk_rules::{Player, Record};
use serde::{Deserialize, Serialize};

use super::{Ending, Seating, Session};
use crate::words::phrases;

const SIDE_TAG: &str = "side";
const LEVEL_TAG: &str = "level";
/// The level's number, if it has no name. `level` then names the nearest below, which is all that 0.1.0 reads.
const STRENGTH_TAG: &str = "strength";
const CLOCK_TAG: &str = "clock";
/// Present while the game can still count in the results.
const RANKED_TAG: &str = "ranked";
/// Present if a person made some of the AI's moves, so that the game scores nothing.
const ARRANGED_TAG: &str = "arranged";
/// What is saved for a person without a name, and how the AI's name starts.
const HUMAN: &str = "Human";
const AI: &str = "mnk (";

/// A game as it is to be kept.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    /// The whole tree, with the players, clocks and result. It is serialised as SGF.
    #[serde(with = "crate::sgf")]
    pub record: Record,
    /// Whether it is over. The study of a record is work in progress, however its game ended.
    pub is_finished: bool,
    /// Whether it has been played since it was opened, so that today is its date unless it has one.
    pub is_played: bool,
}

impl Snapshot {
    /// The record, with `day` as its date if it has none.
    pub fn dated(self, day: Option<&str>) -> Record {
        match day.filter(|_| self.record.detail("DT").is_none()) {
            Some(day) => self.record.with_detail("DT", day).expect("SGF has this detail"),
            None => self.record,
        }
    }
}

impl Session {
    /// Opens a game that was kept, or someone's record. Every person in it is here.
    pub fn from_record(record: Record) -> Self {
        let side = record.tag(SIDE_TAG).and_then(|side| side.parse().ok());
        let level = record.tag(LEVEL_TAG).and_then(|level| level.parse().ok());
        let strength = record.tag(STRENGTH_TAG).and_then(|strength| strength.parse().ok());
        let level = strength.filter(|&strength| level == Some(nearest_name(strength))).or(level);
        let game = record.game();
        let mut session =
            Self::new(game.clone(), side.unwrap_or(Seating::BOTH), level.unwrap_or(Level::Max));
        session.tree = record.tree().clone();
        session.ai_moves.retain(|_| record.tag(ARRANGED_TAG).is_none());
        session.ending = Ending::of(&record);
        session.opening = side.and_then(|_| record.opening());
        session.set_clock(record.tag(CLOCK_TAG).and_then(|clock| clock.parse().ok()));
        session.is_record = side.is_none() && session.clock.is_none();
        session.is_ranked |=
            record.tag(RANKED_TAG).is_some() && !game.is_set_up() && session.outcome().is_none();
        for player in Player::ALL {
            let is_ours = |name: &&str| side.is_some() && (*name == HUMAN || name.starts_with(AI));
            let seat = &mut session.seats[player];
            seat.name = record.name(player).filter(|name| !is_ours(name)).map(String::from);
            let noted = record.tree().time_left(game.moves().len(), player);
            seat.time_left = noted.unwrap_or(seat.time_left);
        }
        Self { source: Some(Arc::new(record)), ..session }
    }

    /// What the record's reader should be told, such as that a variation is illegal.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.source.iter().flat_map(|source| source.warnings())
    }

    /// The day on which the game was played, if its record says.
    pub(super) fn date(&self) -> Option<&str> {
        self.source.as_ref()?.detail("DT")
    }

    /// The game as it stands, in the form that [`from_record`](Self::from_record) takes back.
    pub fn snapshot(&self) -> Snapshot {
        let is_finished = self.outcome().is_some() && !self.is_record;
        Snapshot { record: self.to_record(), is_finished, is_played: self.played }
    }

    pub(crate) fn to_record(&self) -> Record {
        let mut tree = self.tree.clone();
        tree.seek_main_line();
        for player in Player::ALL {
            if let Some(left) = self.time_left(player) {
                tree.set_time_left(player, left);
            }
        }
        let mut record = self.source.as_deref().cloned().unwrap_or_default().with_tree(tree);
        if Ending::of(&record) != self.ending {
            let result = self.ending.map(Ending::to_sgf).unwrap_or_default();
            record = record.with_detail("RE", &result).expect("SGF has this detail");
        }
        for player in Player::ALL {
            let name = self.saved_name(player, record.name(player));
            record = record.with_name(player, &name);
        }
        if self.is_record {
            return record;
        }
        let strength = self.level.name().map_or(self.level.to_string(), |_| String::new());
        self.with_clock(record)
            .with_tag(SIDE_TAG, &self.seats.seating().to_string())
            .with_tag(LEVEL_TAG, &nearest_name(self.level).to_string())
            .with_tag(STRENGTH_TAG, &strength)
            .with_tag(RANKED_TAG, if self.is_ranked && self.is_fair() { "yes" } else { "" })
            .with_tag(ARRANGED_TAG, if self.is_fair() { "" } else { "yes" })
            .with_opening(self.opening())
    }

    fn saved_name(&self, player: Player, old: Option<&str>) -> String {
        match self.given_name(player) {
            Some(name) => name.to_owned(),
            None if self.is_record => String::new(),
            None if self.is_inherited() => old.unwrap_or_default().to_owned(),
            None if self.seats[player].is_person() => HUMAN.to_owned(),
            None => format!("{AI}{})", phrases::level(self.level)),
        }
    }

    fn with_clock(&self, record: Record) -> Record {
        let [tag, time, overtime] = match self.clock {
            None if record.tag(CLOCK_TAG).is_none() => return record,
            None => Default::default(),
            Some(clock) => {
                let increment = clock.increment.as_secs_f64();
                let overtime = (increment > 0.0).then(|| format!("{increment} fischer"));
                let time = clock.initial.as_secs_f64().to_string();
                [clock.to_string(), time, overtime.unwrap_or_default()]
            }
        };
        let record = record.with_tag(CLOCK_TAG, &tag).with_detail("TM", &time);
        record.and_then(|it| it.with_detail("OT", &overtime)).expect("SGF has these details")
    }
}

fn nearest_name(strength: Level) -> Level {
    let mut named = Level::ALL.iter().copied().filter(|level| level.name().is_some());
    named.rfind(|&level| level <= strength).unwrap_or(Level::Easy)
}
