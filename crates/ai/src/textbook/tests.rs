use mnk_rules::{Player, Position};

use super::*;
use crate::ai::Ai;
use crate::answer::{Source, Unfinished, Value};
use crate::prove::oracle::{Oracle, under_every_rule};
use crate::support::Limits;

fn position(text: &str) -> Position {
    text.parse::<mnk_rules::Game>().unwrap().position().clone()
}

fn request(algorithm: Algorithm, depth: Option<u32>, most_nodes: usize) -> Request {
    Request { algorithm, depth, usual_nodes: 60, most_nodes }
}

fn record(root: &Position, request: Request) -> Result<Tree, TooLarge> {
    tree(&mut Ai::new().with_threads(1), root, request, &Limits::none())
}

fn true_value(oracle: &mut Oracle, position: &Position) -> i8 {
    oracle.result(position).map_or(0, |(winner, _)| if winner == Player::X { 1 } else { -1 })
}

/// Positions after a few random moves, under every rule, with and without gravity.
fn samples() -> Vec<Position> {
    let mut rng = fastrand::Rng::with_seed(18);
    let games = under_every_rule(&["3,3,3", "3,3,2", "4,2,3", "3,3,3+gravity", "4,2,2+gravity"]);
    let mut sample = |mut position: Position| {
        for _ in 0..rng.u8(2..5) {
            let moves: Vec<_> = position.legal_moves().collect();
            rng.choice(moves).into_iter().for_each(|cell| position.play(cell).unwrap());
        }
        position
    };
    games.iter().flat_map(|&rules| [rules; 3]).map(|rules| sample(Position::new(rules))).collect()
}

#[test]
fn tic_tac_toe_has_the_published_node_counts() {
    for (algorithm, nodes) in Algorithm::ALL.into_iter().zip([549_946, 18_297, 5_478, 765]) {
        let found = measure(algorithm, &position("3,3,3"));
        assert_eq!((found.value, found.nodes), (Ok(Value::Draw), nodes), "{algorithm:?}");
    }
}

#[test]
fn every_search_finds_the_value_and_the_table_counts_each_position_once() {
    let mut oracle = Oracle::default();
    for root in samples() {
        let comparison = compare(&mut Ai::new(), &root, Ai::DEFAULT_MEMORY, &Limits::none());
        let expected = true_value(&mut oracle, &root);
        for found in comparison.textbook.iter().map(|it| it.1).chain([comparison.solver]) {
            assert_eq!(
                Bounds::exactly(found.value.unwrap(), root.side()).lower,
                expected,
                "{root}"
            );
        }
        let positions = Ai::new().count(&root, &Limits::none()).unwrap().positions();
        assert_eq!(measure(Algorithm::Table, &root).nodes, positions, "{root}");
    }
}

#[test]
fn a_search_that_meets_a_limit_has_no_value() {
    let limits = Limits::none().with_nodes(100_000);
    let comparison = compare(&mut Ai::new(), &position("3,3,3"), 256 << 10, &limits);
    let values: Vec<_> = comparison.textbook.iter().map(|(_, found)| found.value).collect();
    let draw = Ok(Value::Draw);
    assert_eq!(values, [Err(Unfinished::Interrupted), draw, Err(Unfinished::TooLarge), draw, draw]);
}

#[test]
fn every_node_of_every_tree_tells_the_truth() {
    let mut oracle = Oracle::default();
    for root in samples() {
        for (algorithm, depth) in Algorithm::ALL.into_iter().flat_map(|it| [(it, 2), (it, 9)]) {
            let tree = record(&root, request(algorithm, Some(depth), usize::MAX)).unwrap();
            tree.nodes.iter().for_each(|node| check(node, &tree, &mut oracle));
            let value = true_value(&mut oracle, &root);
            assert_eq!(tree.nodes[0].value, Bounds { lower: value, upper: value }, "{root}");
            let line = tree.best_line();
            assert!(
                line.iter().all(|&at| true_value(&mut oracle, &tree.nodes[at].position) == value)
            );
            assert!(tree.nodes[*line.last().unwrap()].children.is_empty(), "{root}");
        }
    }
}

fn check(node: &Node, tree: &Tree, oracle: &mut Oracle) {
    let Node { position, value, .. } = node;
    assert!((value.lower..=value.upper).contains(&true_value(oracle, position)), "{node:?}");
    let moves = position.legal_moves().filter(|_| node.kind == Kind::Searched);
    let children = node.children.iter().map(|&child| tree.nodes[child].position.clone());
    assert!(children.eq(moves.map(|cell| position.after(cell).unwrap())), "{node:?}");
    match node.kind {
        Kind::Finished => assert!(position.outcome().is_some()),
        Kind::Transposed(first) => assert_eq!(&tree.nodes[first].position, position),
        Kind::Mirrored(first) => {
            let (first, size) = (tree.nodes[first].position.marks(), position.rules().size());
            let maps = |image: mnk_grid::Symmetry| {
                size.positions().all(|pos| first[image.apply(pos, size)] == position.marks()[pos])
            };
            assert!(first != position.marks() && size.symmetries().any(maps), "{node:?}");
        }
        Kind::Pruned => assert!(tree.algorithm.prunes() && *value == Bounds::UNKNOWN),
        Kind::Searched | Kind::Horizon => assert!(position.outcome().is_none()),
    }
}

#[test]
fn a_tree_that_is_too_large_names_the_depth_that_fits() {
    let size = |depth, most_nodes| {
        let tree = record(&position("3,3,3"), request(Algorithm::Minimax, depth, most_nodes));
        tree.map(|tree| (tree.depth, tree.nodes.len()))
    };
    assert_eq!(size(Some(2), 82), Ok((2, 1 + 9 + 9 * 8)));
    assert_eq!(size(Some(2), 81), Err(TooLarge { fitting_depth: 1 }));
    assert_eq!(size(Some(u32::MAX), 585), Err(TooLarge { fitting_depth: 2 }));
    assert_eq!(size(None, 1000), Ok((1, 10)));
    assert_eq!(size(None, 9), Err(TooLarge { fitting_depth: 0 }));
}

#[test]
fn what_the_solver_leaves_open_stays_unknown() {
    let (limits, root) = (Limits::none().with_nodes(200), position("7,5,4+gravity"));
    let request = request(Algorithm::Combined, Some(2), 100);
    let tree = tree(&mut Ai::new(), &root, request, &limits).unwrap();
    assert!(tree.has_unknowns());
    assert_eq!((tree.nodes[0].value, tree.best_line()), (Bounds::UNKNOWN, vec![0]));
}

#[test]
fn the_book_values_the_openings_of_connect_four() {
    let tree = record(&position("connect4"), request(Algorithm::Minimax, Some(1), 100)).unwrap();
    let values: Vec<i8> = tree.nodes.iter().map(|node| node.value.lower).collect();
    assert_eq!((values, tree.source), (vec![1, -1, -1, 0, 1, 0, -1, -1], Some(Source::Book)));
}
