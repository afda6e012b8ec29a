use std::fmt;
use std::str::FromStr;

use super::OpeningError;
use crate::Rules;
use crate::variant::Properties;

/// A way to start a game that takes away the advantage of moving first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningRule {
    /// The opener places three stones. The other chooses a side, or adds two and leaves the choice to the opener.
    Swap2,
    /// Each of the first five moves lies in a square about the centre, and may be followed by a swap. In place of
    /// the fifth, x may offer ten.
    Taraguchi,
    /// After the opener's three stones and a swap, o moves and declares up to eight offers. Another swap follows.
    Soosyrv,
    /// The opener places three stones and declares the number of offers. One swap follows.
    Yamaguchi,
    /// As [`Yamaguchi`](Self::Yamaguchi), with two offers.
    Rif,
}

impl OpeningRule {
    /// Every rule.
    pub const ALL: &[Self] =
        &[Self::Swap2, Self::Taraguchi, Self::Soosyrv, Self::Yamaguchi, Self::Rif];

    /// `swap2`, `taraguchi-10`, `soosyrv-8`, `yamaguchi` or `rif`, which is also how it displays.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Swap2 => "swap2",
            Self::Taraguchi => "taraguchi-10",
            Self::Soosyrv => "soosyrv-8",
            Self::Yamaguchi => "yamaguchi",
            Self::Rif => "rif",
        }
    }

    /// The name as a sentence has it, such as `Taraguchi-10`.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Swap2 => "Swap2",
            Self::Taraguchi => "Taraguchi-10",
            Self::Soosyrv => "Soosyrv-8",
            Self::Yamaguchi => "Yamaguchi",
            Self::Rif => "RIF",
        }
    }

    /// Whether a game can open by it.
    pub fn suits(self, rules: Rules) -> bool {
        // The game must go on after any five stones, and whoever has the move may use it anywhere to attack.
        let is_race = !rules.has_gravity() && rules.variant().has(Properties::LINE_WINS);
        match self {
            Self::Swap2 => is_race && rules.k() > 3 && rules.size().area() > 5,
            _ => rules == Rules::RENJU,
        }
    }

    /// What it needs of a game, as the rest of a sentence that starts with its name.
    pub const fn requirement(self) -> &'static str {
        match self {
            Self::Swap2 => {
                "needs a game without gravity, on more than five cells, that a line of four or more wins"
            }
            _ => "needs renju on 15x15",
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The case and the number after a hyphen do not matter.
impl FromStr for OpeningRule {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let text = text.trim().to_lowercase().replace('õ', "y");
        let is_named = |rule: &Self| {
            let name = rule.name();
            [name, &name.replace('-', ""), name.split('-').next().unwrap_or(name)].contains(&&*text)
        };
        Self::ALL.iter().copied().find(is_named).ok_or(OpeningError::UnknownRule)
    }
}
