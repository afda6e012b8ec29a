//! The promise of a forced win's zone: against a naive search on tiny boards, and verdict by verdict on larger ones.

use std::collections::HashMap;

use fastrand::Rng;

use super::super::{ADAPT, FORCE, MOVE};
use super::*;
use crate::board::Board;
use crate::position::Game;
use crate::reader::Reader;

type Small<'a> = State<'a, 1, 3>;

fn samples(count: u64) -> u64 {
    count * std::env::var("MNK_SAMPLES").map_or(1, |factor| factor.parse().unwrap())
}

/// The state that has these stones of the opponent in place of its own.
fn with_opponents(state: Small, stones: Set<1>) -> Small {
    let mut new = State::empty(state.board, state.x, 0);
    state.provers.iter().for_each(|cell| new.place(PROVER, cell));
    stones.iter().for_each(|cell| new.place(OPPONENT, cell));
    State { turn: state.turn, must_win: true, ..new }
}

fn is_over(state: &Small) -> bool {
    state.has_complete(state.lines[PROVER] | state.lines[OPPONENT])
}

fn random_state<'a>(board: &'a Board<1, 3>, x: usize, free: usize, rng: &mut Rng) -> Small<'a> {
    let mut state = State { must_win: true, ..State::empty(board, x, x) };
    for _ in 0..4 * board.game.area() {
        let (mut next, cell) = (state, rng.usize(..board.game.area()));
        next.place(if rng.u8(..3) == 0 { 1 - x } else { x }, cell);
        let fits = state.free.contains(cell) && state.free.len() > free && !is_over(&next);
        state = if fits { next } else { state };
    }
    state
}

/// All sets of at most two of `cells`, and some larger ones.
fn subsets(cells: Set<1>, rng: &mut Rng) -> Vec<Set<1>> {
    let pairs = cells.iter().flat_map(|one| {
        cells.iter().filter(move |&it| it >= one).map(move |it| Set::of(one) | Set::of(it))
    });
    let larger = (0..4).map(|_| cells.iter().filter(|_| rng.bool()).collect());
    pairs.chain(larger).chain([Set::EMPTY]).collect()
}

struct Prover<'a> {
    rng: Rng,
    lemmas: Vec<(Small<'a>, Zone<1, 3>)>,
    known: HashMap<(Set<1>, Set<1>, usize), bool>,
}

impl<'a> Prover<'a> {
    fn wins(&mut self, state: Small<'a>) -> bool {
        let key = (state.free, state.provers, state.turn);
        if state.free.is_empty() || self.known.contains_key(&key) || state.is_stalemate().unwrap() {
            return self.known.get(&key) == Some(&true);
        }
        let is_provers = state.turn == PROVER;
        let wins =
            state.free.iter().any(|it| self.wins_after(state, it) == is_provers) == is_provers;
        self.known.insert(key, wins);
        wins
    }

    fn wins_after(&mut self, mut state: Small<'a>, cell: usize) -> bool {
        state.play(cell).unwrap().map_or_else(|| self.wins(state), |winner| winner == PROVER)
    }

    fn zone_of(&mut self, state: Small<'a>, numbers: &[usize]) -> Option<Zone<1, 3>> {
        let padded = numbers.iter().flat_map(|&it| [it as u8 | 0x80, (it >> 7) as u8]);
        let (bytes, lemmas) = (padded.collect::<Vec<u8>>(), std::mem::take(&mut self.lemmas));
        let mut input = &bytes[..];
        let mut checker =
            Checker { board: state.board, reader: Reader::new(&mut input, 0), lemmas };
        let zone = checker.proof(state, 0).ok();
        self.lemmas = checker.lemmas;
        zone.map(|zone| *zone)
    }

    /// The steps of a win, each of which becomes a lemma. Earlier lemmas are tried first, under every symmetry.
    fn prove(&mut self, state: Small<'a>) -> Vec<usize> {
        let is_alike = |&at: &usize| self.lemmas[at].0.provers.len() == state.provers.len();
        let alike = Vec::from_iter((0..self.lemmas.len().min(2000)).rev().filter(is_alike).take(8));
        let mut citations =
            alike.into_iter().flat_map(|at| (0..8).map(move |it| vec![ADAPT, 8 * at + it]));
        let numbers = match citations.find(|numbers| self.zone_of(state, numbers).is_some()) {
            Some(numbers) => numbers,
            None if state.turn == OPPONENT => self.force(state),
            None => {
                let mut cells =
                    Vec::from_iter(state.free.iter().filter(|&it| self.wins_after(state, it)));
                self.rng.shuffle(&mut cells);
                cells.sort_by_key(|&cell| { state }.play(cell).unwrap().is_none());
                [vec![MOVE + cells[0]], self.after(state, cells[0])].concat()
            }
        };
        let zone = self.zone_of(state, &numbers).unwrap();
        self.lemmas.push((state, zone));
        numbers
    }

    fn after(&mut self, mut state: Small<'a>, cell: usize) -> Vec<usize> {
        state.play(cell).unwrap().map_or_else(|| self.prove(state), |_| vec![])
    }

    fn force(&mut self, state: Small<'a>) -> Vec<usize> {
        let (mut numbers, mut open, passed) =
            (vec![FORCE], state.free, State { turn: PROVER, ..state });
        if self.wins(passed) {
            numbers.extend([vec![PASS], self.prove(passed)].concat());
            open = open & self.lemmas.last().unwrap().1.critical_among(state.unblocked(), &state);
        }
        open.iter()
            .for_each(|it| numbers.extend([vec![REPLY + 2 * it], self.after(state, it)].concat()));
        [numbers, vec![END]].concat()
    }
}

#[test]
fn a_lemma_is_adapted_only_to_states_that_are_won() {
    let rules =
        [Rule::Freestyle, Rule::Exact, Rule::Renju, Rule::Renju, Rule::Caro, Rule::FreeCaro];
    let mut adapted = [[0; 2]; 6];
    for seed in 0..samples(1500) {
        let (mut rng, kind) = (Rng::with_seed(seed), seed as usize % rules.len());
        let (width, height, k) = (rng.usize(4..=9), rng.usize(1..=4), rng.usize(3..=4));
        let board = Board::new(Game { width, height, k, has_gravity: false, rule: rules[kind] });
        let start = random_state(&board, seed as usize % 2, 7, &mut rng);
        let mut prover = Prover { rng, lemmas: vec![], known: HashMap::new() };
        if start.free.len() > 8 || !prover.wins(start) {
            continue;
        }
        prover.prove(start);
        for at in (0..prover.lemmas.len().min(2000)).rev().step_by(3).take(6) {
            let lemma = prover.lemmas[at].0;
            let stones = lemma.stones(OPPONENT);
            let mut lacking = Vec::from_iter(stones.iter().map(Set::of).chain([Set::EMPTY]));
            lacking.push(stones.iter().filter(|_| prover.rng.u8(..4) == 0).take(3).collect());
            for extra in subsets(lemma.free, &mut prover.rng) {
                for &missing in &lacking {
                    let state = with_opponents(lemma, (stones | extra) - missing);
                    if !is_over(&state) && prover.zone_of(state, &[ADAPT, 8 * at]).is_some() {
                        assert!(prover.wins(state), "seed {seed}");
                        adapted[kind][0] += extra.len();
                        adapted[kind][1] += missing.len();
                    }
                }
            }
        }
    }
    assert!(adapted.as_flattened().iter().all(|&count| count > 100), "{adapted:?}");
}

/// A stone is *far off* if it lies on no line with the move.
#[test]
fn no_harmless_change_makes_or_unmakes_a_foul() {
    let mut far_off = [0; 2];
    for seed in 0..samples(3000) {
        let (mut rng, x) = (Rng::with_seed(seed), seed as usize % 2);
        let k = rng.choice([3, 4, 4, 4, 5]).unwrap();
        let size = if k == 3 { 6 } else { 8 };
        let board = Board::new(Game {
            width: size,
            height: size,
            k,
            has_gravity: false,
            rule: Rule::Renju,
        });
        let state = State {
            turn: x,
            ..random_state(&board, x, rng.usize(size * size / 2..size * size - 6), &mut rng)
        };
        for cell in state.free.iter() {
            let (Ok(is_foul), stones) = (state.is_foul(cell), state.stones(OPPONENT)) else {
                continue;
            };
            let near = (board.near[cell] & state.stones(x)).len();
            assert!(!is_foul || near >= 2, "seed {seed}");
            if is_foul != (x == OPPONENT)
                || near < 2
                || is_over(&{
                    let mut next = state;
                    next.place(x, cell);
                    next
                })
            {
                continue;
            }
            let mut zone = Zone::won();
            zone.take_back(&state, cell);
            zone.rely_on_move(&state, cell, is_foul);
            // Each change is tried alone, and then on top of the harmless ones before it.
            let (mut all, mut changes) =
                (Set::EMPTY, Vec::from_iter(((state.free | stones) - Set::of(cell)).iter()));
            rng.shuffle(&mut changes);
            for change in changes {
                for set in [Set::of(change), all | Set::of(change)] {
                    let with_extra = with_opponents(state, stones | set);
                    let is_harmless = zone.admits(state.unblocked(), &with_extra, set - stones)
                        && !(set & stones).meets(zone.kept);
                    let changed = with_opponents(state, (stones | set) - (stones & set));
                    let differs = changed.is_foul(cell).is_ok_and(|it| it != is_foul);
                    assert!(!differs || !is_harmless, "seed {seed}, cell {cell}");
                    let is_far_off =
                        !board.through[cell].meets(board.through[change] | board.beside[change]);
                    far_off[x] += usize::from(differs && set.len() == 1 && is_far_off);
                    all = if is_harmless && all.is_subset(set) { set } else { all };
                }
            }
        }
    }
    assert!(far_off.iter().all(|&count| count > 20), "{far_off:?}");
}
