//! The searches by fours and by proof numbers.

use super::super::fours::Fours;
use super::*;
use crate::board::patterns::halves;
use crate::prove::oracle::samples;

/// Whether the side to move wins with fours alone, by the rules and with no shortcut.
fn wins_by_fours(position: &Position, known: &mut HashMap<Position, bool>) -> bool {
    if let Some(&wins) = known.get(position) {
        return wins;
    }
    let won = Some(Outcome::Win(position.side()));
    let after = |position: &Position| {
        Vec::from_iter(position.legal_moves().map(|it| position.after(it).unwrap()))
    };
    let finishes = |position: &Position| after(position).iter().any(|it| it.outcome() == won);
    let is_four = |next: &Position| {
        let passed = Position::from_marks(next.rules(), next.marks().clone(), position.side());
        next.outcome().is_none() && passed.is_ok_and(|it| finishes(&it))
    };
    let mut holds = |reply: &Position| reply.outcome().is_none() && wins_by_fours(reply, known);
    let wins = finishes(position)
        || after(position).iter().any(|next| is_four(next) && after(next).iter().all(&mut holds));
    known.insert(position.clone(), wins);
    wins
}

#[test]
fn the_search_by_fours_finds_just_the_wins_of_a_naive_one() {
    let (mut rng, mut wins, mut overlooked) = (Rng::with_seed(6), 0, 0);
    let games =
        ["6,6,4+renju", "6,6,4+caro", "6,5,4+exact", "6,6,4+renju", "6,6,4", "7,5,4+freecaro"];
    for game in games.into_iter().cycle().take(samples(400)) {
        let start = random_position(position(game).rules(), rng.usize(7..14), &mut rng);
        let search = |search: &mut ThreatSearch| {
            let is_free = search.board().forced() == crate::board::patterns::Forced::Free;
            (search.fours(u64::MAX).unwrap(), is_free && search.board().find_vcf(20).is_none())
        };
        let (found, is_overlooked) = prover(start.rules())
            .with_search(&start, start.side(), Context::new(&nodes(u64::MAX)), search)
            .unwrap();
        assert_eq!(found != Fours::NoWin, wins_by_fours(&start, &mut HashMap::new()), "{start}");
        wins += usize::from(found != Fours::NoWin);
        overlooked += usize::from(found != Fours::NoWin && is_overlooked);
    }
    assert!(wins > 100 && overlooked > 0, "{wins} {overlooked}");
}

#[test]
fn what_proof_numbers_find_is_certified() {
    let (mut rng, mut wins) = (Rng::with_seed(7), 0);
    for game in ["9,9,5+renju", "9,9,5", "9,9,5+caro"].into_iter().cycle().take(samples(45)) {
        let start = random_position(position(game).rules(), rng.usize(14..26), &mut rng);
        let mut prover = prover(start.rules());
        if let Some(line) = prover.prove_hidden(&start, Context::new(&nodes(10_000))) {
            let next = start.after(line[0]).unwrap();
            let is_won = next.outcome().is_some()
                || certified_line(&mut prover, &next, start.side(), 100_000).is_some();
            assert!(is_won, "{start}");
            wins += 1;
        }
    }
    assert!(wins > 10, "{wins}");
}

#[test]
fn a_wrong_plan_is_given_up() {
    // x wins by threes, but not after a move that lets o start its own.
    let start = position("gomoku h8 b2 h9 c2 i9 d3 i8 d4");
    let (mut prover, wrong) = (prover(start.rules()), "a15".parse::<Cell>().unwrap());
    let mislead = |search: &mut ThreatSearch| {
        search.job.proofs.plans.insert(halves(search.board().key()), wrong.into(), 0);
        (search.follow_plan(u64::MAX).unwrap().is_none(), search.thread.nodes > 0)
    };
    let outcome = prover.with_search(&start, Player::X, Context::new(&nodes(u64::MAX)), mislead);
    assert_eq!(outcome, Some((true, true)));
    assert_ne!(certified_line(&mut prover, &start, Player::X, 100_000).unwrap()[0], wrong);
}

#[test]
fn wins_that_were_once_overlooked_are_proved() {
    for text in [
        "15,15,5+renju xo............x/...........o.../.....o...oxoo.o/....oo.o.x....x/..oooxxoo..x.../....oo...xxo.../...oxxooooxoo.x/.....xoxox....x/...oxo.x.xoo.../..x.x.xx.....o./xx...x.oo.x..../.o.....o.xx..oo/.....x.....x.../.............../.......x....... x",
        "renju k8 e5 i7 f7 g6",
    ] {
        let limits = crate::Limits::none().with_nodes(1_000_000);
        let verdict = crate::Ai::new().with_threads(1).solve(&position(text), &limits);
        assert_eq!(verdict.value(), Some(Value::Win), "{text}");
    }
}
