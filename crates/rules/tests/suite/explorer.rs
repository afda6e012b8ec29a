//! Searching many games, by their details and by position.

use std::collections::HashMap;

use mnk_rules::database::{Database, Filter};
use mnk_rules::{Collection, Game, Hints, Outcome, Position, Record};

use crate::play_randomly;

fn database(file: &str) -> Database {
    let mut database = Database::default();
    database.add("club.sgf", Collection::new(file.into(), None, Hints::new()).unwrap());
    database
}

#[test]
fn the_explorer_agrees_with_a_replay_of_every_game() {
    let mut rng = fastrand::Rng::with_seed(1);
    for start in ["3,3,3", "4,3,3", "4,4,3+gravity", "3,3,3 x../.../... o"] {
        let mut games = vec![start.parse::<Game>().unwrap(); 150];
        games.iter_mut().for_each(|game| play_randomly(game, rng.usize(..12), &mut rng));
        let database = database(&String::from_iter(
            games.iter().map(|game| Record::new(game.clone()).to_sgf()),
        ));
        let at = |game: &Game, ply: usize| {
            let mut game = game.clone();
            game.truncate(ply);
            game.position().clone()
        };
        for game in &games[..40] {
            let ply = rng.usize(..=game.moves().len());
            let (position, shape) = (at(game, ply), |it: &Position| it.canonical().0);
            // Two moves may lead to one shape without mirroring each other, so they are counted by that.
            let mut expected = HashMap::<Position, [usize; 2]>::new();
            for other in games
                .iter()
                .filter(|it| it.moves().len() > ply && shape(&at(it, ply)) == shape(&position))
            {
                let counts = expected.entry(shape(&at(other, ply + 1))).or_default();
                *counts = [
                    counts[0] + 1,
                    counts[1] + usize::from(other.position().outcome() == Some(Outcome::Draw)),
                ];
            }
            let mut found = HashMap::<Position, [usize; 2]>::new();
            for played in database.continuations(&position, &database.select(&Filter::default())) {
                let counts = found.entry(shape(&position.after(played.cell).unwrap())).or_default();
                *counts = [counts[0] + played.tally.games, counts[1] + played.tally.draws];
            }
            assert_eq!(found, expected, "{position}");
        }
    }
}

#[test]
fn games_are_filtered_by_player_event_date_opening_and_result() {
    let games = database(
        "(;RU[renju]PB[Ann Öz]PW[Bob]EV[Spring Cup]DT[2019-04-02]RE[B+R];B[hh];W[hg];B[ig])
         (;RU[renju]PB[Bob]PW[Cy]EV[League]DT[2021-12-31]RE[0];B[hh];W[ig];B[ii])
         (;RU[renju];B[hh];W[hh]) (;RU[renju]PB[Cy]PW[Ann Öz]RE[W+T];B[aa])",
    );
    assert!(
        matches!(games.unread(), Some((1, fault)) if fault.starts_with("game 3 of club.sgf: "))
    );
    for (filter, expected) in [
        ("", &[0, 1, 2][..]),
        ("öZ", &[0, 2]),
        ("player:bob", &[0, 1]),
        ("Black: bob", &[1]),
        ("white:ann result:white", &[2]),
        ("event:cup", &[0]),
        ("date:2019", &[0]),
        ("date:2019-05..2021", &[1]),
        ("date:..2020", &[0]),
        ("date:2020..", &[1]),
        ("opening:7I", &[1]),
        ("kagetsu", &[0]),
        ("result:draw cy", &[1]),
    ] {
        assert_eq!(games.select(&filter.parse().unwrap()), expected, "{filter}");
    }
    let dated = database("(;DT[2019.01.05])(;DT[2019/07/01])(;DT[????.??.??])(;DT[June 2018])");
    for filter in ["date:2019-06..", "date:2019-07", "date:2019.07..2019.12"] {
        assert_eq!(dated.select(&filter.parse().unwrap()), [1], "{filter}");
    }
    for filter in ["opening:D14", "result:good", "colour:black"] {
        assert!(filter.parse::<Filter>().unwrap_err().to_string().contains(&filter.to_lowercase()));
    }
}
