//! The lessons. A task gives only a position and a goal: the solver finds the right moves, and answers the wrong ones.

use mnk_rules::Position;

use crate::search::Job;

pub(crate) struct Lesson {
    /// What the results know it by.
    pub(crate) key: &'static str,
    pub(crate) title: &'static str,
    pub(crate) tasks: &'static [Exercise],
}

pub(crate) struct Exercise {
    position: &'static str,
    goal: Goal,
    pub(crate) text: &'static str,
}

enum Goal {
    WinIn(u32),
    /// To leave the other side no win in so many moves.
    Stop(u32),
}

impl Exercise {
    pub(crate) fn position(&self) -> Position {
        self.position.parse().expect("a lesson holds positions")
    }

    /// The search that proves it.
    pub(crate) fn job(&self) -> Job {
        match self.goal {
            Goal::WinIn(moves) => Job::Set { position: self.position(), moves },
            Goal::Stop(moves) => Job::Defences { position: self.position(), moves },
        }
    }
}

const fn win(position: &'static str, moves: u32, text: &'static str) -> Exercise {
    Exercise { position, goal: Goal::WinIn(moves), text }
}

const fn stop(position: &'static str, moves: u32, text: &'static str) -> Exercise {
    Exercise { position, goal: Goal::Stop(moves), text }
}

#[rustfmt::skip]
pub(crate) const LESSONS: &[Lesson] = &[
    Lesson { key: "threat", title: "A threat", tasks: &[
        win("3,3,3 a3 b2 b3 a1", 1, "Two in a row with the third cell free is a threat. o has not stopped yours, so finish the line."),
        win("3,3,3 b2 b3 a1 a3", 1, "A line may be a diagonal too. Both sides have a threat, and whoever moves first wins."),
    ] },
    Lesson { key: "block", title: "A block", tasks: &[
        stop("3,3,3 b2 a3 b3", 1, "x has a threat. Take the cell that would finish the line: that is a block."),
        stop("3,3,3 b2 a1 c3 a3", 1, "A threat may have its gap in the middle. Look for one before every move."),
        win("3,3,3 a1 b2 c1 b1 a3", 1, "Do not block if you can win first."),
    ] },
    Lesson { key: "fork", title: "A fork", tasks: &[
        win("3,3,3 a1 a2 b2 c3", 2, "One threat can be blocked, but two at once cannot. That is a fork. Make one, and then win."),
        win("3,3,3 a1 c3 a3 a2", 2, "Find the cell that lies on two of your lines."),
        stop("3,3,3 a1 b2 c3", 2, "x is ready to fork. Make a threat of your own, which x has to block where it does no harm."),
    ] },
    Lesson { key: "parity", title: "Odd and even threats", tasks: &[
        stop("connect4 65113234466214754721461316477677", 1, "A threat may wait in the air. Whoever plays under it lets it be finished, so keep out of that column."),
        win("connect4 3336636433265117742671561117727522", 4, "When the other columns fill up, red gets the odd rows and yellow the even ones. So red wants a threat in row 3 or 5. Make one, and wait until yellow has to play under it."),
        win("connect4 1771723334416237766716236115356", 4, "Yellow wants a threat in row 2, 4 or 6. Make one, and wait until red has to play under it."),
    ] },
    Lesson { key: "three", title: "Open threes", tasks: &[
        win("9,9,5 d5 e6 e5 f6 f5 d4", 2, "Three in a row with room at both ends is an open three. One more makes an open four, which has two ends to finish on."),
        stop("9,9,5 d5 e6 e5 f6 f5", 2, "So an open three has to be stopped at once, before it becomes a four."),
        win("9,9,5 e5 d6 d5 g6 f4 e2 f3 c3", 3, "Two open threes with one stone are a double three. White can stop only one."),
    ] },
    Lesson { key: "four-three", title: "Four-threes", tasks: &[
        win("9,9,5 e5 d6 d5 d4 c5 b5 f4 e3 f3 g7", 3, "A four has to be blocked, so there is no time to stop a three that comes with it. Make both with one stone: a four-three."),
        stop("9,9,5 e5 d6 d5 d4 c5 b5 f4 e3 f3", 3, "Now see it coming. Find where black would make a four-three, and spoil one of its lines."),
    ] },
    Lesson { key: "fours", title: "Wins by fours", tasks: &[
        win("9,9,5 ........./........./.....xox./....xoxx./...xxox../..ooox.../..o.o..../..o....../......... x", 4, "Each four forces one reply, and leaves you a stone for the next. Play a four that prepares two threats at once."),
        win("9,9,5 ........./........./.ooox..../ooxxox.../...oxox../.....xx../....x..../........./......... o", 5, "A chain of fours can be as long as you can see. Work it out to the end first, since a wasted four only helps the other side."),
    ] },
    Lesson { key: "foul", title: "Forcing a foul", tasks: &[
        win("9,9,5+renju e4 d5 e6 c5 d4 b5 a5 g3 f6", 2, "In renju, black may not play on the marked cell, which would make a double three. Make a four that can be blocked only there."),
        win("9,9,5+renju ........./........./..x....../...xx..../..xxoxo../....oo.../...o...../........./......... o", 3, "Now it takes a move to prepare. Find a cell where black would foul, and build a line that can be blocked only there."),
    ] },
];
