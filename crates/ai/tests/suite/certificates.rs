//! Certificates: honest ones are accepted, and whatever is accepted is true.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use fastrand::Rng;
use mnk_ai::{Ai, ClaimedValue, Journal, Limits, Value};
use mnk_check::Error;
use mnk_rules::{Game, Grid, Outcome, Player, Position, Rule, Rules};

fn ai() -> Ai {
    Ai::new().with_threads(1).with_memory(8 << 20)
}

fn certify(ai: &mut Ai, game: &Game, parts: &[(Game, ClaimedValue)]) -> (Value, Vec<u8>) {
    let mut bytes = vec![];
    let verdict = ai.certify(game, parts, &Limits::none(), &mut bytes).unwrap();
    (verdict.value().unwrap(), bytes)
}

/// Plain minimax with a memo.
fn naive(position: &Position, known: &mut HashMap<Position, Value>) -> Value {
    match (position.outcome(), known.get(position)) {
        (Some(Outcome::Draw), _) => return Value::Draw,
        (Some(Outcome::Win(winner)), _) if winner == position.side() => return Value::Win,
        (Some(_), _) => return Value::Loss,
        (None, Some(&value)) => return value,
        (None, None) => {}
    }
    let values = position.legal_moves().map(|cell| !naive(&position.after(cell).unwrap(), known));
    let value = values.max().unwrap();
    known.insert(position.clone(), value);
    value
}

fn holds(claim: ClaimedValue, value: Value) -> bool {
    claim == ClaimedValue::Value(value) || claim == ClaimedValue::NoWin && value != Value::Win
}

fn random_game(rules: Rules, empty: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    while game.position().empty_count() > empty {
        let goes_on = |&cell: &_| game.position().after(cell).unwrap().outcome().is_none();
        let moves: Vec<_> = game.position().legal_moves().filter(goes_on).collect();
        match rng.choice(moves) {
            Some(cell) => game.play(cell).unwrap(),
            None => game = Game::new(rules),
        }
    }
    game
}

#[test]
fn published_values_are_certified_on_any_threads_and_in_little_memory() {
    for (game, value) in [
        ("3,3,3", Value::Draw),
        ("5,5,4", Value::Draw),
        ("6,5,4", Value::Win),
        ("7,7,5", Value::Draw),
        ("3,3,3+misere", Value::Draw),
        ("5,5,4+gravity", Value::Draw),
        ("6,4,4+gravity", Value::Loss),
        ("26,26,4", Value::Win),
        ("26,26,12", Value::Draw),
        ("15,15,5 h8 a1 h9 o1", Value::Win),
        ("3,3,3 a1 b1 a2 b2 a3", Value::Loss),
        ("2,1,2 a1 b1", Value::Draw),
    ] {
        for mut ai in [ai(), ai().with_threads(3).with_memory(1 << 19)] {
            let (proved, bytes) = certify(&mut ai, &game.parse().unwrap(), &[]);
            let claim =
                mnk_check::check(&bytes[..]).unwrap_or_else(|error| panic!("{game}: {error}"));
            assert_eq!((proved, claim.to_string()), (value, format!("{value} {game}")));
        }
    }
}

#[test]
fn no_forgery_is_accepted_unless_it_is_true() {
    let (mut rng, mut known, mut accepted, mut refused) = (Rng::with_seed(1), HashMap::new(), 0, 0);
    let games = ["3,3,3", "4,3,3", "4,4,3", "4,4,4", "5,4,4", "9,1,3"]
        .map(|it| it.parse::<Rules>().unwrap());
    let rules =
        games.iter().flat_map(|game| Rule::ALL.iter().map(|&rule| game.with_rule(rule).unwrap()));
    for rules in
        rules.flat_map(|rules| [rules, rules.with_gravity(true).unwrap_or(rules)]).cycle().take(216)
    {
        let game = random_game(rules, 8, &mut rng);
        let (value, bytes) = certify(&mut ai(), &game, &[]);
        assert_eq!(value, naive(game.position(), &mut known), "{game}");
        let honest = &bytes[bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1..];
        for _ in 0..120 {
            // The claim is about the same game with another last move, and perhaps another value or rule.
            let mut other = game.clone();
            other.undo();
            let moves: Vec<_> = other.position().legal_moves().collect();
            other.play(rng.choice(moves).unwrap()).unwrap();
            let text = if rng.bool() { game.to_string() } else { other.to_string() };
            let rule =
                if rng.u8(..4) == 0 { *rng.choice(Rule::ALL).unwrap() } else { rules.rule() };
            let claimed =
                rules.with_rule(rule).or_else(|_| rules.with_gravity(false)?.with_rule(rule));
            let text = text.replacen(&rules.to_string(), &claimed.unwrap().to_string(), 1);
            let values =
                [value, value, Value::Win, Value::Draw, Value::Loss].map(ClaimedValue::Value);
            let claim =
                if rng.u8(..6) == 0 { ClaimedValue::NoWin } else { rng.choice(values).unwrap() };
            let mut body = honest.to_vec();
            for _ in 0..rng.u8(..3) {
                let at = rng.usize(..=body.len());
                let end = (at + rng.usize(..4)).min(body.len());
                let from = rng.usize(..honest.len());
                let copied = honest[from..].iter().copied().take(rng.usize(..6));
                let new: Vec<u8> = if rng.bool() { copied.collect() } else { vec![rng.u8(..36)] };
                body.splice(at..end, new);
            }
            let forged = [format!("mnk-proof 1 {claim} {text}\n").as_bytes(), &body].concat();
            if mnk_check::check(&forged[..]).is_ok() {
                let position = text.parse::<Game>().unwrap().position().clone();
                assert!(holds(claim, naive(&position, &mut known)), "{claim} {text} {body:?}");
                accepted += 1;
            } else {
                refused += 1;
            }
        }
    }
    assert!(accepted > 1_000 && refused > 10_000, "{accepted} {refused}");
}

#[test]
fn a_cut_certificate_is_refused_wherever_it_is_cut() {
    let (_, bytes) = certify(&mut ai(), &"3,3,3".parse().unwrap(), &[]);
    (0..bytes.len()).for_each(|end| assert!(mnk_check::check(&bytes[..end]).is_err(), "{end}"));
}

#[test]
fn one_question_is_answered_and_certified_under_every_rule() {
    let (mut rng, mut known, limits) = (Rng::with_seed(2), HashMap::new(), Limits::none());
    let games = ["4,3,3", "4,4,3", "5,4,4"].map(|it| it.parse::<Rules>().unwrap());
    let rules =
        games.iter().flat_map(|game| Rule::ALL.iter().map(|&rule| game.with_rule(rule).unwrap()));
    let mut bounds = 0;
    for rules in
        rules.flat_map(|rules| [rules, rules.with_gravity(true).unwrap_or(rules)]).cycle().take(108)
    {
        let (game, mut bytes) = (random_game(rules, 8, &mut rng), vec![]);
        let value = naive(game.position(), &mut known);
        let solved = ai().solve_win(game.position(), &limits);
        let claim = ai().certify_win(&game, &[], &limits, &mut bytes).unwrap().claim().unwrap();
        assert!(holds(claim, value) && holds(solved.claim().unwrap(), value), "{game}");
        assert_eq!(solved.best().is_some(), solved.value().is_some(), "{game}");
        assert_eq!(mnk_check::check(&bytes[..]).unwrap().to_string(), format!("{claim} {game}"));
        bounds += usize::from(claim == ClaimedValue::NoWin);
    }
    assert!(bounds > 20, "{bounds}");
}

#[test]
fn parts_that_were_proved_apart_make_a_whole() {
    let (whole_value, win_only) = (false, true);
    for (game, value, is_win_only) in [
        ("8,7,5", Value::Draw, win_only),
        ("6,5,4", Value::Win, win_only),
        ("7,4,4 a1", Value::Draw, whole_value),
        ("7,4,4 a1", Value::Draw, win_only),
        ("5,5,4+gravity", Value::Draw, whole_value),
        ("6,4,4+gravity", Value::Loss, win_only),
    ] {
        let game: Game = game.parse().unwrap();
        let open = ai().open_positions(game.position(), 1, &Limits::none()).unwrap();
        let (mut parts, mut claims) = (vec![], HashSet::new());
        for moves in open {
            let (mut part, mut bytes) = (game.clone(), vec![]);
            moves.into_iter().for_each(|cell| part.play(cell).unwrap());
            let certify = if is_win_only { Ai::certify_win } else { Ai::certify };
            let verdict = certify(&mut ai(), &part, &[], &Limits::none(), &mut bytes);
            let claim = verdict.unwrap().claim().unwrap();
            claims.insert(mnk_check::check(&bytes[..]).unwrap());
            parts.push((part, claim));
        }
        // What the parts leave out is proved in the whole.
        for parts in [&parts[..], &parts[..parts.len().div_ceil(2)]] {
            let (proved, whole) = certify(&mut ai(), &game, parts);
            let claim = mnk_check::check_with(&whole[..], &claims)
                .unwrap_or_else(|error| panic!("{game}: {error}"));
            assert_eq!((proved, claim.value().to_string()), (value, value.to_string()), "{game}");
            let alone = mnk_check::check(&whole[..]);
            assert!(
                value != Value::Draw || matches!(alone, Err(Error::MissingPremise(_))),
                "{game}"
            );
        }
    }
}

#[test]
fn a_false_journal_does_not_reach_a_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let (path, game) = (folder.path().join("journal"), "5,5,4".parse::<Game>().unwrap());
    let fact = |text: &str| format!("{text}\t{:08x}\n", crc32fast::hash(text.as_bytes()));
    let lie = fact("5,5,4 ...../...../..x../...../..... o\tx wins");
    std::fs::write(&path, format!("mnk-journal 1 5,5,4;\n{lie}")).unwrap();
    let mut ai = ai().with_journal(Journal::open(&path, game.rules()).unwrap());
    assert_eq!(ai.solve(game.position(), &Limits::none()).value(), Some(Value::Win));
    let (value, bytes) = certify(&mut ai, &game, &[]);
    assert_eq!(value, Value::Draw);
    assert!(mnk_check::check(&bytes[..]).is_ok());
}

#[test]
fn an_unfinished_certificate_has_no_value_and_a_failed_write_is_an_error() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let game: Game = "8,7,5".parse().unwrap();
    let solving = ai().solve(game.position(), &Limits::none()).nodes();
    for nodes in [10, solving + 100] {
        let verdict = ai().certify(&game, &[], &Limits::none().with_nodes(nodes), io::sink());
        assert_eq!(verdict.unwrap().claim(), None);
    }
    let error = ai().certify(&game, &[], &Limits::none(), Full).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::StorageFull);
}

/// A claim that ends in a foul needs no steps, so it shows what the checker takes for one.
#[test]
fn the_checker_and_the_rules_agree_on_the_fouls_of_lattices() {
    let mut fouls = 0;
    for (rules, period, remainders) in [
        ("26,26,4+renju", 5, &[0][..]),
        ("15,15,4+renju", 4, &[0]),
        ("15,15,5+renju", 8, &[0, 5]),
        ("15,15,6+renju", 7, &[0, 1, 6]),
    ] {
        let rules: Rules = rules.parse().unwrap();
        let marks = Grid::from_fn(rules.size(), |pos| {
            remainders.contains(&((pos.col + 2 * pos.row) % period)).then_some(Player::X)
        });
        let position = Position::from_marks(rules, marks, Player::X).unwrap();
        for cell in rules
            .cells()
            .filter(|&cell| position.get(cell).is_none())
            .step_by(rules.size().area() / 100)
        {
            let checked =
                mnk_check::check(format!("mnk-proof 1 win {position} {cell}\n\0").as_bytes());
            let is_foul = position.foul_at(cell).is_some();
            assert!(
                checked.as_ref().map_or_else(
                    |it| !is_foul && it.to_string().contains("cut short"),
                    |_| is_foul
                ),
                "{position} {cell}: {checked:?}"
            );
            fouls += usize::from(is_foul);
        }
    }
    assert!(fouls > 100, "{fouls}");
}
