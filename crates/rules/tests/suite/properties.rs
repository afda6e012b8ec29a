//! Seeded round trips, and damaged input that must never cause a panic.

use fastrand::Rng;
use mnk_rules::{Format, Game, Grid, Player, Position, Record, Rule, Rules};

use crate::{play_randomly, random_rules, read};

fn random_game(rng: &mut Rng) -> Game {
    let rules = random_rules(rng);
    let marks = Grid::from_fn(rules.size(), |_| Player::ALL.get(rng.usize(..8)).copied());
    let start = Position::from_marks(rules, marks, Player::ALL[rng.usize(..2)]);
    let mut game = start.ok().filter(|_| rng.bool()).map_or(Game::new(rules), Game::from_position);
    play_randomly(&mut game, rng.usize(..40), rng);
    game
}

fn awkward_text(rng: &mut Rng) -> String {
    let pieces =
        ["]", "\\", ":", "(;", ")", "\n", "\r", " ", "\x1b[2J", "é", "天", "1,1", "a", "\"", "#"];
    (0..rng.usize(..6)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

fn random_record(game: Game, rng: &mut Rng) -> Record {
    let ply = rng.usize(..5);
    crate::commented(Record::new(game), ply, &awkward_text(rng))
        .with_name(Player::X, &awkward_text(rng))
        .with_name(Player::O, &awkward_text(rng))
        .with_tag(&awkward_text(rng), &awkward_text(rng))
}

#[test]
fn every_record_survives_sgf_and_every_game_the_notation() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..1500 {
        let game = random_game(&mut rng);
        assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
        assert_eq!(game.position().to_string().parse().as_ref(), Ok(game.position()));
        assert_eq!(read(game.to_string()), [game.to_string()]);
        let record = random_record(game, &mut rng);
        let sgf = record.to_sgf();
        assert!(!sgf.contains('\x1b'));
        // The file declares the result that the board shows.
        let again = Record::read(sgf.as_bytes()).unwrap();
        assert_eq!(again.declared(), record.game().position().outcome());
        assert_eq!(again.with_detail("RE", "").unwrap(), record, "{sgf}");
    }
}

#[test]
fn five_in_a_row_survives_psq() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..500 {
        let rules = Rules::new(rng.usize(5..=26), rng.usize(5..=26), 5).unwrap();
        let mut game = Game::new(
            rules.with_rule(if rng.bool() { Rule::Exact } else { Rule::Freestyle }).unwrap(),
        );
        play_randomly(&mut game, rng.usize(..80), &mut rng);
        let records = [random_record(game, &mut rng)];
        let written = Format::Psq.write(&records).unwrap();
        let again = Record::read(written.text().as_bytes()).unwrap();
        assert_eq!(again.game(), records[0].game(), "{}", written.text());
        assert!(
            Player::ALL.iter().all(|&side| again.name(side) == records[0].name(side)),
            "{}",
            written.text()
        );
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let record = Record::new("gomoku h8 i9".parse().unwrap()).with_name(Player::X, "天元");
    for format in Format::ALL {
        let file = format.write(std::slice::from_ref(&record)).unwrap().text().replace('\r', "");
        for text in ["\n", "\r\n", "\r"].map(|end| file.replace('\n', end)) {
            let marked = format!("\u{feff}{text}");
            let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
            let utf8 = [&marked, &text].map(|text| text.as_bytes().to_vec());
            for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)].into_iter().chain(utf8)
            {
                assert_eq!(read(bytes), ["15,15,5 h8 i9"], "{text:?}");
            }
        }
    }
}

#[test]
fn damaged_files_never_panic_and_never_speak_in_escapes() {
    let samples = [
        "(;FF[4]CA[GBK]SZ[9:7]RU[1]MNK[1:4:exact]PB[é]AB[aa:bb]PL[W]MNKT[a:b];W[cc]C[x](;B[dd])(;B[]))",
        "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,12\r\na\r\nb\r\n-1\r\n1,Renju\r\n",
        "Title\n3,3,3+misere\n3 | x | o |   |\n--+---+---+---+\n2 |   | x |   |\n1 |   |   | o |\n a b c\nx to move\n1. c3",
        "[Black \"a\"]\n[GameType \"61,15\"]\n1. h8 h9 2. j10 white 3. -- g7 4.\ng7\n1-0",
        "connect4\n1. 4 d 2. e1 33\nconnect4.gamesolver.org/?pos=44\n3,2,3+gravity\n...\nx.o\n1 2 3",
        "[[1. 2. 0.]\n [0. -1. 0.]]\nTitle\n3●○┐\n2├●┤\n1└┴○\nrenju h8 -- pass a1 1-0",
        r#"<?xml encoding="gbk"?><a><game rule="1" bresult="1"><move>h8 - a1</move></game></a>"#,
        "4x4,3 xo../..../..../.... x 1. b2, c3\nx,o,\n,x,\n,,o\n",
    ];
    let mut rng = Rng::with_seed(5);
    let alphabet = [samples.concat().as_bytes(), "\x1b\u{9b}×\t\\0".as_bytes()].concat();
    for _ in 0..20_000 {
        let mut bytes = samples[rng.usize(..samples.len())].as_bytes().to_vec();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..=bytes.len());
            let cut = at..bytes.len().min(at + rng.usize(..4));
            bytes.splice(cut, (0..rng.usize(..3)).map(|_| alphabet[rng.usize(..alphabet.len())]));
        }
        let parsed = String::from_utf8_lossy(&bytes).parse::<Game>();
        let said =
            read(&bytes).concat() + &parsed.map_or_else(|e| e.to_string(), |g| g.to_string());
        assert!(!said.contains(char::is_control), "{said:?}");
    }
}
