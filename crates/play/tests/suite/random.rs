//! Seeded random actions, with searches and clocks that run at random moments.

use std::time::Duration;

use fastrand::Rng;
use mnk_ai::{Level, Theme};
use mnk_play::{Stride, Topic, menu};
use mnk_rules::{Cell, Choice, Player, Rules};

use super::*;

pub(crate) const GAMES: [&str; 6] =
    ["3,3,3", "1,1,1", "4,4,4+misere", "4,4,3+gravity", "5,5,4", "6,6,4+renju"];

pub(crate) fn random_action(rng: &mut Rng, rules: Rules) -> Action {
    use Action::*;
    let cell = Cell::new(rng.usize(..=rules.width()), rng.usize(..=rules.height())).unwrap();
    let (number, player) =
        (rng.choice([0, 1, 2, 5, usize::MAX]).unwrap(), Player::ALL[rng.usize(..2)]);
    let strides = [
        Stride::Back,
        Stride::Forward,
        Stride::SkipBack,
        Stride::SkipForward,
        Stride::Out,
        Stride::CutOff,
    ];
    let common =
        [Play(cell), Play(cell), Play(cell), Play(cell), Answer(true), Leave, ReturnToGame];
    let rare = [
        Choose(Choice::Take(player)),
        Choose(Choice::AddTwo),
        Undo,
        Resign,
        OfferDraw,
        Rematch,
        Answer(false),
        Name(player, "\x1b[2J]Ann\\".into()),
        Redo,
        Promote,
        Delete,
        RetryFrom(number),
        LetAiMove,
        MoveNow,
        PlayAt(Level::Easy),
        SetClock("2s+1s".parse().ok()),
        TogglePause,
        GoTo(number),
        Step(rng.choice(strides).unwrap()),
        TakeBranch { ply: number, index: rng.usize(..3) },
        Next,
        Explore,
        Comment("Hm.".into()),
        ToggleNumbers,
        Hold(rng.u8(..4) == 0),
        Hint,
        Analyze,
        Deepen,
        Shorten,
        ShowValues(rng.bool()),
        ToggleVerdicts,
        Review,
        Annotate,
        PractiseMistakes,
        Puzzles {
            rules: Rules::default(),
            moves: rng.choice([None, Some(0), Some(1), Some(u32::MAX)]).unwrap(),
            theme: *rng.choice(Theme::ALL).unwrap(),
        },
        Choose(rng.choice([Choice::OfferTen, Choice::Declare(2), Choice::Offer(cell)]).unwrap()),
        Draw(format!("{cell} \x1b]A")),
        rng.choice([
            Picture,
            BlankTree,
            ToggleExplorer,
            ShowLine,
            ShowRules(rules),
            Filter("ann".into()),
        ])
        .unwrap(),
        Lesson(number.min(2)),
        List(
            rng.choice([
                Topic::Lessons,
                Topic::Themes(Rules::default()),
                Topic::Games,
                Topic::Openings,
                Topic::Wins,
            ])
            .unwrap(),
        ),
        Pick(number.min(2)),
        Replay,
        NextPairing,
        Edit,
        Remove(cell),
        Pass,
        Consider(rules),
        Paste(cell.to_string()),
        MarkSaved,
    ];
    if rng.bool() { rng.choice(common) } else { rng.choice(rare) }.unwrap()
}

#[test]
fn no_action_breaks_the_game_and_a_refused_one_changes_nothing() {
    for seed in 0..72 {
        let mut rng = Rng::with_seed(seed as u64);
        let seating = Seating::LOCAL[seed % 4];
        let rules = GAMES[seed / 4 % 6].parse().unwrap();
        let clock = "5s+1s".parse().ok().filter(|_| rng.bool());
        let mut host = Host::with_setup(Setup {
            rules,
            seating,
            clock,
            opening: rng.choice(menu::openings(rules)).unwrap(),
            ..Setup::default()
        });
        (host.per_move, host.slice) = (Effort::of_nodes(400), Effort::of_nodes(200));
        for _ in 0..150 {
            let action = random_action(&mut rng, rules);
            let shown = |host: &Host| {
                (serde_json::to_string(&host.controller.view()).unwrap(), host.saves.len())
            };
            let before = shown(&host);
            if host.act(action.clone()).is_err() {
                assert_eq!(shown(&host), before, "seed {seed}: {action:?}");
            }
            if rng.bool() {
                host.work();
            }
            host.controller.elapse(Duration::from_millis(rng.u64(..300)));
            host.carry_out();
        }
    }
}
