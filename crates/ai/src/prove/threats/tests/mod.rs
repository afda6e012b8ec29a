//! Threat proofs against a naive search and the checker of certificates.

mod hidden;
mod zones;

use std::collections::HashMap;

use fastrand::Rng;
use mnk_rules::{Cell, Game, Outcome, Player, Position, Rules};

use super::ThreatProver;
use super::search::ThreatSearch;
use super::zone::Zone;
use crate::answer::{ClaimedValue, Source, Value};
use crate::certificate::{Certificate, Goal, Subproof};
use crate::engine::Engine;
use crate::engine::patterns::tests::{
    assert_line_is_won, nodes, position, quiet_move, random_position,
};
use crate::journal::Journal;
use crate::prove::Context;

const GAMES: [&str; 15] = [
    "4,4,3",
    "4,4,3+exact",
    "5,4,4",
    "5,5,4",
    "6,5,4+exact",
    "7,3,3+exact",
    "6,6,5",
    "12,2,3",
    "4,4,3+renju",
    "6,5,4+renju",
    "9,3,3+renju",
    "5,5,4+renju",
    "5,4,3+caro",
    "9,2,3+caro",
    "7,3,3+freecaro",
];

fn prover(rules: Rules) -> ThreatProver {
    ThreatProver::new(rules, 16 << 20)
}

/// Plain minimax with a memo, for whether one player can force a win.
#[derive(Default)]
struct Naive(HashMap<(Position, Player), bool>);

impl Naive {
    fn wins(&mut self, position: &Position, player: Player) -> bool {
        if let Some(outcome) = position.outcome() {
            return outcome == Outcome::Win(player);
        }
        if let Some(&known) = self.0.get(&(position.clone(), player)) {
            return known;
        }
        let mut next: Vec<Position> =
            position.legal_moves().map(|cell| position.after(cell).unwrap()).collect();
        next.sort_by_key(|next| next.outcome().is_none());
        let is_mover = position.side() == player;
        let wins = next.iter().any(|next| self.wins(next, player) == is_mover) == is_mover;
        self.0.insert((position.clone(), player), wins);
        wins
    }
}

/// Positions small enough for the naive search, in which nobody wins at once.
fn open_positions(count: usize, seed: u64) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(seed);
    let deal = move |game: &str| {
        let mut position = position(game);
        let is_calm = |next: &Position| {
            next.legal_moves().all(|cell| next.after(cell).unwrap().outcome().is_none())
        };
        for _ in 0..60 {
            let next = position.after(quiet_move(&position, &mut rng)?).unwrap();
            position = if is_calm(&next) && position.empty_count() > 11 { next } else { position };
        }
        (position.empty_count() <= 11).then_some(position)
    };
    GAMES.into_iter().cycle().filter_map(deal).take(count)
}

/// Has the prover try `cell`, whatever the timed search thinks of it. Returns the zone of its proof.
fn prove_move(prover: &mut ThreatProver, position: &Position, cell: Cell) -> Option<Zone> {
    let attempt =
        |prover: &mut ThreatSearch| Some(prover.attack_with(cell.into(), 20_000).ok()??.1.zone);
    prover.with_search(position, position.side(), Context::new(&nodes(40_000)), attempt)?
}

/// The line of a win for `winner`, whose certificate the checker has accepted.
fn certified_line(
    prover: &mut ThreatProver,
    position: &Position,
    winner: Player,
    most: u64,
) -> Option<Vec<Cell>> {
    let line = prover.prove(position, winner, Context::new(&nodes(most)))?;
    let value = if winner == position.side() { Value::Win } else { Value::Loss };
    let (game, mut bytes) = (Game::from_position(position.clone()), vec![]);
    let certificate = Certificate::begin(&game, ClaimedValue::Value(value), 0, &mut bytes).unwrap();
    let subproof = Subproof::new(&certificate, position, Goal { prover: winner, must_win: true });
    let steps = prover.certify(&subproof, Context::new(&nodes(u64::MAX)));
    assert!(certificate.conclude(steps.map(|steps| vec![steps])).is_ok_and(|it| it), "{position}");
    mnk_check::check(&bytes[..]).unwrap_or_else(|error| panic!("{position}: {error}"));
    Some(line)
}

#[test]
fn no_move_is_proved_to_win_that_does_not() {
    let (mut proved, mut winning, mut other) = (0, 0, 0);
    for position in open_positions(160, 1) {
        let (mut prover, mut naive) = (prover(position.rules()), Naive::default());
        for cell in position.legal_moves() {
            let wins = naive.wins(&position.after(cell).unwrap(), position.side());
            let is_proved = prove_move(&mut prover, &position, cell).is_some();
            assert!(wins || !is_proved, "{position} {cell}");
            proved += usize::from(is_proved);
            *if wins { &mut winning } else { &mut other } += 1;
        }
    }
    assert!(
        winning > 150 && other > 500 && proved * 10 >= winning * 9,
        "{proved} {winning} {other}"
    );
}

#[test]
fn wins_and_losses_agree_with_the_naive_search() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let (mut wins, mut losses) = (0, 0);
    for position in open_positions(200, 2) {
        let (mut prover, mut naive) =
            (ThreatProver::new(position.rules(), 1 << 12), Naive::default());
        prover.engine.set_threads(3);
        if let Some(line) =
            pool.install(|| certified_line(&mut prover, &position, position.side(), 5_000))
        {
            assert!(naive.wins(&position.after(line[0]).unwrap(), position.side()), "{position}");
            assert_line_is_won(&position, &line, position.side());
            wins += 1;
        }
        if let Some(line) =
            pool.install(|| certified_line(&mut prover, &position, !position.side(), 5_000))
        {
            assert!(naive.wins(&position, position.side().opponent()), "{position}");
            assert_line_is_won(&position, &line, position.side().opponent());
            losses += 1;
        }
    }
    assert!(wins > 30 && losses > 3, "{wins} {losses}");
}

#[test]
fn a_double_three_wins_unless_a_counter_four_is_faster() {
    let double_three = "h8 a1 i8 a15 j9 o1 j10 o15";
    let won = position(&format!("15,15,5 {double_three}"));
    let fork = "j8".parse().unwrap();
    assert!(prove_move(&mut prover(won.rules()), &won, fork).is_some());
    // Here o ignores both threes: c6 makes a four and an open three.
    let held = position("15,15,5 h8 c3 i8 c4 j9 c5 c2 d6 j10 e6");
    assert!(prove_move(&mut prover(held.rules()), &held, fork).is_none());
}

#[test]
fn long_wins_are_proved_on_large_boards() {
    for game in [
        "9,9,4",
        "26,26,4",
        "15,15,5 h8 a1 h9 o1",
        "15,15,5+exact h8 a1 h9 o1",
        "renju h8 a1 h9 o1",
        "caro h8 a1 i9 o1",
        "19,19,6 j9 a1 j10 a19 j11 s1 k12 s19 l12 a10 k9 s10 l9 j1 k10 j19",
    ] {
        let start = position(game);
        let line =
            certified_line(&mut prover(start.rules()), &start, Player::X, 2_000_000).expect(game);
        assert_line_is_won(&start, &line, Player::X);
    }
}

/// The proof reuses wins in which a reply of x is an overline.
#[test]
fn a_win_of_o_by_a_foul_is_certified() {
    let start = position(
        "11,11,5+renju .x.....o.../....x....../.........../.o........./......o..../.........../\
         .........o./..xo......./.........../.........../...o....... o",
    );
    assert!(certified_line(&mut prover(start.rules()), &start, Player::O, 2_000_000).is_some());
}

#[test]
fn nothing_is_proved_under_misere_or_after_the_end() {
    for game in ["4,4,3+misere a1 d4 a2 d3", "3,3,3 a1 b1 a2 b2 a3"] {
        let start = position(game);
        for winner in Player::ALL {
            assert_eq!(certified_line(&mut prover(start.rules()), &start, winner, 1_000), None);
        }
    }
}

/// Crowded boards, where the defender has many fours and zones are tight.
#[test]
fn wins_in_random_middle_games_are_certified() {
    let (mut rng, mut wins) = (Rng::with_seed(4), 0);
    for game in
        ["9,9,5", "11,11,5", "10,10,5+exact", "8,8,4", "9,9,5+renju", "8,8,4+renju", "9,9,5+caro"]
            .into_iter()
            .cycle()
            .take(140)
    {
        let start = position(game);
        let start = random_position(start.rules(), rng.usize(6..24), &mut rng);
        let mut prover = prover(start.rules());
        let winners =
            Player::ALL.map(|it| certified_line(&mut prover, &start, it, 10_000).is_some());
        assert_ne!(winners, [true; 2], "{start}");
        wins += usize::from(winners.contains(&true));
    }
    assert!(wins > 30, "{wins}");
}

#[test]
fn runs_that_are_too_short_add_up_through_a_journal() {
    let (folder, start) = (tempfile::tempdir().unwrap(), position("15,15,5 h8 a1 i9 j10"));
    let whole = nodes(u64::MAX);
    prover(start.rules()).prove(&start, Player::X, Context::new(&whole)).unwrap();
    let run = || {
        let journal = Journal::open(folder.path().join("journal"), start.rules()).unwrap();
        let budget = nodes(whole.nodes() * 2 / 3);
        let context = Context { journal: Some(&journal), ..Context::new(&budget) };
        (prover(start.rules()).prove(&start, Player::X, context).is_some(), budget.source())
    };
    assert_eq!(run(), (false, None));
    assert_eq!(
        (0..8).map(|_| run()).find(|&(is_proved, _)| is_proved),
        Some((true, Some(Source::Journal)))
    );
}

/// The nodes of some proofs and failures on one thread. A refactor must leave these numbers alone.
#[test]
fn fingerprint() {
    let prove = |(game, winner): (&str, Player)| {
        let (start, budget) = (position(game), nodes(60_000));
        let line = prover(start.rules()).prove(&start, winner, Context::new(&budget));
        (line.map_or(0, |line| line.len()), budget.nodes())
    };
    let questions = [
        ("15,15,5 h8 a1 h9 o1", Player::X),
        ("15,15,5 h8 a1 h9 o1 i9", Player::X),
        ("15,15,5+exact h8 a1 h9 o1", Player::X),
        ("renju h8 a1 i9 o1", Player::X),
        ("caro h8 a1 h9 o1 i9 a15", Player::X),
        ("26,26,4", Player::X),
        ("6,5,4", Player::X),
        ("5,5,4", Player::X),
        ("15,15,5 h8 i9 j8", Player::O),
        ("19,19,6 j10 k11", Player::X),
    ];
    let (lengths, totals): (Vec<_>, Vec<_>) = questions.map(prove).into_iter().unzip();
    assert_eq!(lengths, [15, 12, 15, 15, 13, 9, 13, 0, 0, 0]);
    assert_eq!(totals, [2_384, 4_904, 2_883, 27_240, 1_759, 1_647, 1_292, 1_890, 1_761, 1_263]);
}
