//! Random proofs on tiny boards. Every kind of step is tried in every kind of state, whether or not it applies, and
//! whatever the checker accepts has to hold up in a naive search: both the goal and the promise of the zone.

use std::mem;

use fastrand::Rng;
use foldhash::HashMap;

use super::*;
use crate::position::Game;

type Small<'a> = State<'a, 1, 2>;
type Key = (Set<1>, Set<1>, [Set<2>; 2], Rule, usize, bool);

struct Forger<'a> {
    rng: Rng,
    lemmas: Vec<(Small<'a>, Zone<1, 2>)>,
    known: HashMap<Key, bool>,
    /// The states that the current attempt may still visit.
    fuel: usize,
    /// By kind of step. The last two count moves and peels.
    accepted: [usize; 12],
}

impl<'a> Forger<'a> {
    fn holds(&mut self, state: Small<'a>) -> bool {
        let key = (state.free, state.provers, state.lines, state.rule, state.turn, state.must_win);
        if state.free.is_empty() || state.is_stalemate().unwrap() || self.known.contains_key(&key) {
            return self.known.get(&key).copied().unwrap_or(!state.must_win);
        }
        let is_provers = state.turn == PROVER;
        let suits_mover = |cell| {
            let mut next = state;
            next.play(cell).unwrap().map_or_else(|| self.holds(next), |it| it == PROVER)
                == is_provers
        };
        let holds = state.moves().iter().any(suits_mover) == is_provers;
        self.known.insert(key, holds);
        holds
    }

    fn some_of<const N: usize>(&mut self, set: Set<N>, one_in: u8) -> Set<N> {
        set.iter().filter(|_| self.rng.u8(..one_in) == 0).collect()
    }

    /// `numbers`, if the checker takes them for a proof of `state`.
    fn attempt(&mut self, state: Small<'a>, numbers: &[usize]) -> Option<Vec<usize>> {
        let padded = numbers.iter().flat_map(|&it| [it as u8 | 0x80, (it >> 7) as u8]);
        let (bytes, lemmas) = (padded.collect::<Vec<u8>>(), mem::take(&mut self.lemmas));
        let mut input = &bytes[..];
        let mut checker =
            Checker { board: state.board, reader: Reader::new(&mut input, 0), lemmas };
        let zone = checker.proof(state, 0).ok().filter(|_| checker.reader.is_at_end().unwrap());
        self.lemmas = checker.lemmas;
        let (zone, game) = (zone?, state.board.game);
        assert!(self.holds(state), "{game:?} {numbers:?}");
        for _ in 0..if state.is_race() { 12 } else { 0 } {
            let (mut next, extra) = (state, self.some_of(state.free, 4));
            next.lines[OPPONENT] = next.lines[OPPONENT] - self.some_of(next.lines[OPPONENT], 6);
            let is_single = extra.len() == 1 && !extra.meets(zone.critical(&next));
            extra.iter().for_each(|cell| next.place(OPPONENT, cell));
            if is_single || zone.admits(next.lines[OPPONENT], &next, extra) {
                let holds = !next.has_complete(next.lines[OPPONENT]) && self.holds(next);
                assert!(holds, "the zone of {game:?} {numbers:?}");
            }
        }
        self.accepted[if numbers[0] == PEEL { 11 } else { numbers[0].min(10) }] += 1;
        self.lemmas.push((state, *zone));
        Some(numbers.to_vec())
    }

    fn forge(&mut self, state: Small<'a>) -> Option<Vec<usize>> {
        self.fuel = self.fuel.checked_sub(1)?;
        (0..24).find_map(|_| {
            let mut cells: Vec<usize> = state.moves().iter().collect();
            self.rng.shuffle(&mut cells);
            let pairs = self.rng.usize(..=cells.len() / 2);
            let recent = self.lemmas.len().saturating_sub(self.rng.usize(..40)) % 2048;
            let numbers = match self.rng.u8(..16) {
                0 => vec![self.rng.choice([NO_LINES, POTENTIAL, STEAL])?],
                1 if state.rule == Rule::Misere => vec![MIRROR, self.rng.usize(..9)],
                1..=4 => vec![CITE, 8 * recent + self.rng.usize(..16).saturating_sub(8)],
                5..=8 => vec![EXTEND, recent],
                9 if state.is_race() => {
                    // Cells that are taken may be among them too.
                    cells.extend(self.some_of(state.board.cells - state.free, 8).iter());
                    self.rng.shuffle(&mut cells);
                    cells.truncate(self.rng.usize(1..=7));
                    let rest = pairing::without_cycle(state, &cells).ok();
                    let proof = rest.map_or(Some(vec![NO_LINES]), |rest| self.forge(rest))?;
                    [&[CYCLE, cells.len()], &cells[..], &proof].concat()
                }
                9..=11 => {
                    let changed = self.some_of::<1>((0..7).collect(), 6).iter().map(|it| 1 << it);
                    [&[FOLLOW_UP, changed.sum(), pairs], &cells[..2 * pairs]].concat()
                }
                12 => {
                    let (mut rest, paired) =
                        (pairing::blocking_game(state).ok()?, &cells[..2 * pairs]);
                    paired.chunks(2).for_each(|it| _ = Pair::block(&mut rest, [it[0], it[1]]));
                    rest.free = rest.free - paired.iter().copied().collect();
                    let is_lost = pairs == 0 || rest.has_complete(rest.lines[OPPONENT]);
                    let proof = if is_lost { vec![NO_LINES] } else { self.forge(rest)? };
                    [&[PAIRS, pairs], paired, &proof].concat()
                }
                13 if state.board.game.has_gravity => {
                    let columns = &state.board.columns;
                    let peeled = [(); 2].map(|()| self.rng.usize(..columns.len()));
                    let rest = peel::rest(&state, columns[peeled[0]] | columns[peeled[1]]).ok();
                    let proof = rest.map_or(Some(vec![NO_LINES]), |rest| self.forge(rest))?;
                    [vec![PEEL, 1 << peeled[0] | 1 << peeled[1]], proof].concat()
                }
                _ if state.turn == OPPONENT => return self.expand(state, &cells),
                _ => [vec![MOVE + cells.first()?], self.after(state, cells[0])?].concat(),
            };
            self.attempt(state, &numbers)
        })
    }

    /// A move that loses is followed up only now and then, which leaves fuel for deep proofs.
    fn after(&mut self, mut state: Small<'a>, cell: usize) -> Option<Vec<usize>> {
        match state.play(cell).unwrap() {
            Some(_) => Some(vec![]),
            None => (self.holds(state) || self.rng.u8(..8) == 0).then(|| self.forge(state))?,
        }
    }

    /// Ends the step as soon as the checker allows.
    fn expand(&mut self, state: Small<'a>, cells: &[usize]) -> Option<Vec<usize>> {
        let mut numbers = vec![EXPAND];
        if let Some(proof) = self.rng.bool().then(|| self.forge(State { turn: PROVER, ..state })) {
            numbers.extend(proof.map_or(vec![], |proof| [vec![PASS], proof].concat()));
        }
        cells.iter().find_map(|&cell| {
            let reply = REPLY + 2 * cell + usize::from(self.rng.u8(..12) == 0);
            numbers.extend([vec![reply], self.after(state, cell)?].concat());
            self.attempt(state, &[&numbers[..], &[END]].concat())
        })
    }

    /// `state` with stones added until no more than `free` cells are left, and perhaps some lines closed.
    fn scramble(&mut self, mut state: Small<'a>, free: usize) -> Small<'a> {
        while state.free.len() > free {
            let cell = self.rng.choice(state.moves().iter().collect::<Vec<_>>()).unwrap();
            state.place(self.rng.usize(..2), cell);
        }
        let one_in = self.rng.choice([2, 6, 255, 255]).unwrap();
        state.lines = state.lines.map(|lines| {
            let kept = lines - self.some_of(lines, one_in);
            kept.iter().filter(|&line| !state.needs(line).is_empty()).collect()
        });
        State { turn: self.rng.usize(..2), must_win: self.rng.bool(), ..state }
    }
}

/// `MNK_SAMPLES=50` tries fifty times as many boards.
#[test]
fn whatever_is_accepted_is_true() {
    let samples = std::env::var("MNK_SAMPLES").map_or(1, |factor| factor.parse().unwrap());
    let mut accepted = [0; 12];
    for seed in 0..900 * samples {
        let mut rng = Rng::with_seed(seed);
        let (width, height, has_gravity) = (rng.usize(1..=7), rng.usize(1..=4), rng.u8(..3) == 0);
        let rules = [
            Rule::Exact,
            Rule::Misere,
            Rule::Freestyle,
            Rule::Freestyle,
            Rule::Renju,
            Rule::Caro,
            Rule::FreeCaro,
        ];
        let rule = rules[rng.usize(..if has_gravity { 4 } else { 7 })];
        let k = rng.choice([1, 2, 3, 3, 3, 3, 4, 4]).unwrap();
        let board = Board::new(Game { width, height, k, has_gravity, rule });
        let mut forger =
            Forger { rng, lemmas: vec![], known: HashMap::default(), fuel: 0, accepted };
        let base = forger.scramble(
            State::empty(&board, seed as usize % 2, seed as usize % 2),
            if has_gravity { 14 } else { 9 },
        );
        for _ in 0..20 {
            let free = base.free.len().saturating_sub(forger.rng.usize(..4));
            let state = forger.scramble(base, free);
            forger.fuel = if forger.holds(state) { 150 } else { 15 };
            forger.forge(state);
        }
        accepted = forger.accepted;
    }
    assert!(accepted.iter().all(|&count| count > 0), "{accepted:?}");
}

fn board(width: usize, height: usize, k: usize, rule: Rule) -> Board<1, 2> {
    Board::new(Game { width, height, k, has_gravity: false, rule })
}

/// The zone of a proof that the checker accepts.
fn zone_of<'a>(
    state: Small<'a>,
    lemmas: Vec<(Small<'a>, Zone<1, 2>)>,
    mut steps: &[u8],
) -> Result<Box<Zone<1, 2>>> {
    Checker { board: state.board, reader: Reader::new(&mut steps, 0), lemmas }.proof(state, 0)
}

#[test]
fn a_cell_of_a_zone_is_critical_even_where_it_is_not_free() {
    // The prover's stone in the middle leaves the opponent no line. The lemma has a stone on cell 0 as well.
    let board = board(5, 1, 4, Rule::Freestyle);
    let mut state = State::empty(&board, 0, 0);
    state.place(PROVER, 2);
    let mut lemma = state;
    lemma.place(OPPONENT, 0);
    for (steps, critical) in [(&[0][..], vec![]), (&[9, 3, 0, 1, 3, 0], vec![0, 1, 3])] {
        let zone = zone_of(lemma, vec![], steps).unwrap();
        let cited = zone_of(state, vec![(lemma, *zone)], &[CITE as u8, 0]).unwrap();
        assert_eq!(Vec::from_iter(cited.critical(&state).iter()), critical);
    }
}

#[test]
fn essential_lines_are_chosen_after_relaxing() {
    // The opponent's row needs only cell 4, and its column needs that cell and 3.
    let board = board(3, 3, 3, Rule::Exact);
    let mut state = State::empty(&board, 0, 0);
    [1, 7, 5].into_iter().for_each(|cell| state.place(OPPONENT, cell));
    [0, 2, 6, 8].into_iter().for_each(|cell| state.place(PROVER, cell));
    assert_eq!(state.essential_lines(OPPONENT, usize::MAX).len(), 2);
    let relaxed = pairing::blocking_game(state).unwrap();
    let needs =
        relaxed.lines[OPPONENT].iter().map(|line| Vec::from_iter(relaxed.needs(line).iter()));
    assert_eq!(Vec::from_iter(needs), [[4]]);
}

#[test]
fn one_essential_line_stays_for_each_least_set_of_needs() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let board = board(rng.usize(1..=8), rng.usize(1..=4), rng.usize(1..=5), Rule::Freestyle);
        let mut state = State::empty(&board, 0, 0);
        board.cells.iter().filter(|_| rng.bool()).for_each(|cell| state.place(OPPONENT, cell));
        let is_open = |&line: &usize| !state.needs(line).is_empty() && rng.u8(..5) > 0;
        state.lines[OPPONENT] = board.all_lines.iter().filter(is_open).collect();
        let sorted_needs = |lines: Set<2>| {
            let mut needs = Vec::from_iter(lines.iter().map(|line| state.needs(line)));
            needs.sort_unstable();
            needs
        };
        let (all, most) = (sorted_needs(state.lines[OPPONENT]), rng.usize(1..=5));
        let mut least = all.clone();
        least.dedup();
        least.retain(|&it| {
            it.len() <= most && !all.iter().any(|&other| other != it && other.is_subset(it))
        });
        assert!(sorted_needs(state.essential_lines(OPPONENT, most)) == least, "{:?}", board.game);
    }
}

/// In these tests a foul may take too few stones for the middle of this lattice.
#[test]
fn a_foul_that_cannot_be_judged_is_refused() {
    let mark =
        |row: usize, column: usize| if (column + 2 * row).is_multiple_of(5) { 'x' } else { '.' };
    let rows = Vec::from_iter(
        (0..20).map(|row| String::from_iter((0..20).map(|column| mark(row, column)))),
    );
    let unanswered = format!("mnk-proof 1 loss 20,20,4+renju {} x\n\0\x01\0", rows.join("/"));
    let mut input = unanswered.as_bytes();
    let claim = Claim::read(&mut input).unwrap();
    let (reader, premises) = (Reader::new(&mut input, 0), HashSet::new());
    let error =
        Checker::<11, 43>::run(&claim.position, claim.value(), &premises, reader).unwrap_err();
    assert!(error.to_string().contains("too many threes"), "{error}");
}
