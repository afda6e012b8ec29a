use std::collections::HashMap;

use mnk_rules::{
    Cell, Game, Grid, Outcome, PlayError, Player, Position, Rule, Rules, SetupError, judge,
};

use crate::{play_randomly, random_rules};

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn ending(position: &str) -> String {
    let position: Position = position.parse().unwrap();
    let line = position.winning_line().map(|cell| format!(" {cell}"));
    position.outcome().map_or("open".into(), |end| end.to_string()) + &String::from_iter(line)
}

/// Every whole run that ends the game, found with plain coordinates and none of the grid's lines.
fn full_scan(rules: Rules, marks: &Grid<Option<Player>>) -> Vec<(Player, Vec<Cell>)> {
    let (get, mut runs) = (|cell| marks[rules.pos(cell)?], Vec::new());
    for start in rules.cells() {
        let Some(owner) = get(start) else { continue };
        for (right, up) in [(1, 0), (0, -1), (1, -1), (1, 1)] {
            let at = |steps: isize| {
                let column = start.column().checked_add_signed(steps * right)?;
                Cell::new(column, start.row().checked_add_signed(steps * up)?)
            };
            let mark = |steps| get(at(steps)?);
            let owned = |steps| at(steps).filter(|_| mark(steps) == Some(owner));
            let run: Vec<Cell> = (0..).map_while(owned).collect();
            let is_enemy = |steps: isize| mark(steps).is_some_and(|mark| mark != owner);
            let is_enclosed = is_enemy(-1) && is_enemy(run.len() as isize);
            let (is_exact, is_long) = (run.len() == rules.k(), run.len() > rules.k());
            let counts = match rules.rule() {
                Rule::Exact => is_exact,
                Rule::Renju => is_exact || (is_long && owner == Player::O),
                Rule::Caro => is_exact && !is_enclosed,
                Rule::FreeCaro => is_long || (is_exact && !is_enclosed),
                _ => is_exact || is_long,
            };
            if counts && owned(-1).is_none() {
                runs.push((owner, run));
            }
        }
    }
    runs
}

fn assert_agrees_with_full_scan(position: &Position) {
    let (runs, rules) = (full_scan(position.rules(), position.marks()), position.rules());
    let expected = match runs.first() {
        Some(&(owner, _)) if rules.rule() == Rule::Misere => Some(Outcome::Win(!owner)),
        Some(&(owner, _)) => Some(Outcome::Win(owner)),
        None => rules.cells().all(|cell| position.get(cell).is_some()).then_some(Outcome::Draw),
    };
    let has_only_fouls = rules.rule() == Rule::Renju && position.side() == Player::X;
    let is_stalemate =
        has_only_fouls && expected.is_none() && position.outcome() == Some(Outcome::Draw);
    assert!(position.outcome() == expected || is_stalemate, "{position}");
    assert_eq!(judge(position.marks(), rules.k(), rules.rule()), Ok(expected), "{position}");
    let line: Vec<Cell> = position.winning_line().collect();
    assert!(
        runs.iter().any(|(_, run)| *run == line) || (runs.is_empty() && line.is_empty()),
        "{position}"
    );
}

#[test]
fn incremental_detection_agrees_with_a_full_scan() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..600 {
        let mut game = Game::new(random_rules(&mut rng));
        play_randomly(&mut game, usize::MAX, &mut rng);
        assert!(game.position().outcome().is_some());
        // The last moves are where the runs are.
        for _ in 0..12 {
            assert_agrees_with_full_scan(game.position());
            game.undo();
        }
    }
}

#[test]
fn set_up_positions_agree_with_a_full_scan() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let rules = random_rules(&mut rng).with_gravity(false).unwrap();
        let choices = [Some(Player::X), None, Some(Player::X), Some(Player::O)];
        let marks = Grid::from_fn(rules.size(), |_| choices[rng.usize(..4)]);
        let runs = full_scan(rules, &marks);
        let both = Player::ALL.iter().all(|player| runs.iter().any(|(owner, _)| owner == player));
        match Position::from_marks(rules, marks, Player::O) {
            Ok(position) if !both => assert_agrees_with_full_scan(&position),
            other => assert_eq!((other, both), (Err(SetupError::TwoLines), true)),
        }
    }
}

#[test]
fn gravity_agrees_with_a_count_of_each_column() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..200 {
        let rules = random_rules(&mut rng);
        let rules = rules
            .with_gravity(true)
            .or_else(|_| rules.with_rule(Rule::Exact)?.with_gravity(true))
            .unwrap();
        let (mut game, mut heights) = (Game::new(rules), vec![0; rules.width()]);
        let (mut letters, mut digits) = (rules.to_string() + " ", rules.to_string() + " ");
        while game.position().outcome().is_none() && game.moves().len() < 60 {
            let open = Vec::from_iter(rules.cells().filter(|c| c.row() == heights[c.column()]));
            assert!(game.position().legal_moves().eq(open.iter().copied()), "{game}");
            let tried = rng.choice(rules.cells()).unwrap();
            assert_eq!(game.position().after(tried).is_ok(), open.contains(&tried), "{game}");

            let mut marks = game.position().marks().clone();
            marks[rules.pos(tried).unwrap()] = Some(Player::X);
            let floats = matches!(
                Position::from_marks(rules, marks, Player::X),
                Err(SetupError::Floating { .. })
            );
            assert_eq!(floats, tried.row() > heights[tried.column()], "{game} {tried}");

            let cell = rng.choice(open).unwrap();
            game.play(cell).unwrap();
            heights[cell.column()] += 1;
            letters += &format!("{} ", cell.letter());
            digits += &(cell.column() + 1).to_string();
        }
        assert_eq!(letters.parse().as_ref(), Ok(&game), "{letters}");
        assert_eq!(digits.parse().ok(), (rules.width() <= 9).then_some(game), "{digits}");
    }
}

#[test]
fn game_trees_have_their_known_sizes() {
    fn games(position: &Position, seen: &mut HashMap<Position, u64>) -> u64 {
        if let Some(&count) = seen.get(position) {
            return count;
        }
        let below = position.legal_moves().map(|cell| games(&position.after(cell).unwrap(), seen));
        let count = below.sum::<u64>().max(1);
        seen.insert(position.clone(), count);
        count
    }
    let known = [
        ("1,1,1", 2, 1),
        ("3,3,2", 1234, 5528),
        ("3,3,3", 5478, 255_168),
        ("5,2,3", 15_983, 2_748_168),
    ];
    for (game, positions, finished) in known {
        let mut seen = HashMap::new();
        assert_eq!(games(&game.parse().unwrap(), &mut seen), finished, "{game}");
        assert_eq!(seen.len(), positions, "{game}");
    }
}

#[test]
fn any_grid_of_marks_has_its_ending() {
    assert_eq!(ending("3,3,3 xoo/oxx/xox"), "x wins a3 b2 c1");
    assert_eq!(ending("3,3,3 xxx/xxx/xxx o"), "x wins a3 b3 c3");
    assert_eq!(ending("3,3,3 xxo/oox/xxo"), "draw");
    assert_eq!(ending("3,3,3 .../xo./ox."), "open");
    assert_eq!(ending("2,2,3 a1 a2 b1 b2"), "draw");
    assert_eq!(ending("26,26,1 z26"), "x wins z26");
}

#[test]
fn each_rule_treats_a_long_run_in_its_own_way() {
    assert_eq!(ending("5,3,3 xx.x./...../..... x c3"), "x wins a3 b3 c3 d3");
    assert_eq!(ending("5,3,3+misere xx.x./...../..... x c3"), "o wins a3 b3 c3 d3");
    assert_eq!(ending("5,3,3+exact xx.x./...../..... x c3"), "open");
    assert_eq!(ending("5,3,3+exact xx.x./..x../..x.. x c3"), "x wins c3 c2 c1");
}

#[test]
fn a_bad_move_changes_nothing() {
    let mut game: Game = "3,3,3 a1 a2 b1 b2 c1".parse().unwrap();
    let refusal = |game: &mut Game, name| game.play(cell(name)).unwrap_err();
    assert!(matches!(
        refusal(&mut game, "c2"),
        PlayError::GameOver { outcome: Outcome::Win(Player::X), .. }
    ));
    game.undo();
    let before = game.clone();
    assert!(matches!(refusal(&mut game, "a2"), PlayError::Taken { by: Player::O, .. }));
    assert_eq!(refusal(&mut game, "a4").to_string(), "a4 is off a 3x3 board: rows run 1 to 3");
    assert_eq!(game, before);
}

#[test]
fn undone_moves_last_until_play_leaves_them() {
    let mut tree = mnk_rules::GameTree::from("3,3,3 b2 a1 c3".parse::<Game>().unwrap());
    tree.seek(0);
    assert_eq!((tree.cursor().clone().undo(), tree.cursor()), (None, &Game::default()));
    tree.play(cell("b2")).unwrap();
    assert!(tree.ahead().eq(["a1", "c3"].map(cell)));
    assert_eq!(tree.line().to_string(), "3,3,3 b2 a1 c3");
    tree.seek(2);
    tree.play(cell("c1")).unwrap();
    assert_eq!((tree.ahead().len(), tree.line().to_string()), (0, "3,3,3 b2 a1 c1".into()));
}
