//! Plain mode, `mnk review` and `mnk puzzle`, run as a script would run them.

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{command, home};

fn mnk(arguments: &str, input: &str, home: &TempDir) -> String {
    let run = Command::from_std(command(arguments, home)).write_stdin(input).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn answer(arguments: &str) -> Value {
    serde_json::from_str(&mnk(&format!("{arguments} --json"), "", &home())).unwrap()
}

#[track_caller]
fn assert_in_order(transcript: &str, expected: &[&str]) {
    let mut rest = transcript;
    for text in expected {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in\n{transcript}")).1;
    }
}

#[test]
fn a_pipe_plays_a_whole_game_in_plain_text() {
    let input = "A1\nb2\nd1\n\x1b[2J\nb1\nhint\n6\nreview\nrematch\nquit\n";
    let transcript = mnk("", input, &home());
    assert_in_order(
        &transcript,
        &[
            "x plays a1.\no plays b2.",
            "b2 is already taken",
            "d1 is off a 3x3 board",
            "is not a cell or a command",
            "o plays c1.",
            "Hint: a3 (blocks a3; threatens a2; the only move that holds the draw).",
            "x plays c2.\no plays a3.",
            "The AI wins. Score: You 0, AI (max) 1, draws 0.",
            "The game turned on move 5: x's c2 turns a draw into a loss; a3 holds the draw.",
            "x: AI (max). o: You.",
        ],
    );
    assert!(transcript.chars().all(|c| c == '\n' || (' '..='~').contains(&c)));
}

#[test]
fn plain_mode_saves_and_resumes() {
    let home = home();
    mnk("play 4,4,4 --side both", "a1\nsave first\nd4\n", &home);
    assert_in_order(&mnk("", "continue\nmoves\n", &home), &["unfinished game", "\n4,4,4 a1 d4\n"]);
    assert_in_order(&mnk("play --open first", "moves\n", &home), &["Player 2", "\n4,4,4 a1\n"]);
}

#[test]
fn the_ai_plays_itself_to_a_draw() {
    assert!(mnk("play --side none", "", &home()).contains("A draw."));
}

#[test]
fn a_review_gives_both_values_for_the_side_that_moved() {
    let review = answer("review 3,3,3 a1 c3 a3");
    let fields =
        |entry: &Value| json!([entry["cell"], entry["before"], entry["after"], entry["better"]]);
    let moves: Vec<Value> = review["moves"].as_array().unwrap().iter().map(fields).collect();
    let expected = json!([
        ["a1", "draw", "draw", null],
        ["c3", "draw", "loss", "b2"],
        ["a3", "win", "win", null]
    ]);
    assert_eq!((json!(moves), &review["turning_point"]), (expected, &json!(2)));
}

#[test]
fn a_seed_repeats_a_puzzle_whose_solution_wins() {
    let puzzle = answer("puzzle 4,4,3 --moves 2 --seed 5");
    assert_eq!(puzzle, answer("puzzle 4,4,3 --moves 2 --seed 5"));
    let solution: Vec<&str> =
        puzzle["solution"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    let end =
        answer(&format!("show {} {}", puzzle["position"].as_str().unwrap(), solution.join(" ")));
    assert_eq!((solution.len(), &end["result"]), (3, &puzzle["to_move"]));
}

#[test]
fn a_game_or_a_flag_of_play_needs_no_command() {
    for (arguments, board) in
        [("gomoku", "15x15"), ("4,4,3 b2", "4x4"), ("--plain", "3x3"), ("--side=both", "3x3")]
    {
        assert!(mnk(arguments, "", &home()).starts_with(board), "{arguments}");
    }
}

#[test]
fn a_save_keeps_what_the_record_held_or_says_what_it_drops() {
    let home = home();
    let path = home.path().join("mnk/games/cup.sgf");
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, "(;SZ[15]PB[Ann]PW[Bob]EV[Cup]C[hi];B[hh]C[nice];W[ii]C[odd])").unwrap();
    let saved = || std::fs::read_to_string(&path).unwrap();
    assert!(!mnk("play --open cup", "replace\n", &home).contains("Dropped"));
    assert_in_order(&saved(), &["PB[Ann]PW[Bob]EV[Cup]", "C[hi]", "C[nice]", "C[odd]"]);

    let transcript = mnk("play --open cup --side both", "undo\na1\nsave\nreplace\n", &home);
    assert!(transcript.contains("Type replace cup.") && !transcript.contains("Dropped"));
    assert_in_order(&saved(), &["PB[Ann]PW[Bob]EV[Cup]", "C[nice]\n(;W[ii]C[odd])\n(;W[ao])"]);

    std::fs::write(&path, "(;SZ[15];B[];W[hh])").unwrap();
    let export = format!("export {}\n", home.path().join("copy.sgf").display());
    assert_in_order(&mnk("play --open cup", &export, &home), &["Dropped ", "Saved as"]);
    let transcript = mnk("play --open cup", "save\nreplace\n", &home);
    assert_in_order(&transcript, &["Replacing it drops ", "Type replace cup.", "Dropped "]);
}

#[test]
fn the_ai_answers_in_a_record_only_if_a_flag_asks_for_it() {
    let home = home();
    let path = home.path().join("game.txt");
    std::fs::write(&path, "3,3,3 b2 a1").unwrap();
    for (flag, answers) in [("", false), ("--side x", true), ("--level easy", true)] {
        let transcript = mnk(&format!("play --file {} {flag}", path.display()), "c3\n", &home);
        assert_eq!(transcript.contains("o plays"), answers, "{transcript}");
    }
}

#[test]
fn plain_mode_walks_and_edits_variations() {
    let input = "goto 1\nb2\ncomment Holds.\nvariations\nswitch\nswitch\npromote\nreturn\nmoves\n\
                 switch\ndelete\nno\ndelete\nyes\nvariations\nposition xx./.o./... o\nmoves\n";
    assert_in_order(
        &mnk("play 3,3,3 a1 c3 a3", input, &home()),
        &[
            "Move 1 of 3. A move here is a variation.",
            "Move 2, in a variation from move 2.",
            "Move 2: c3 b2.",
            "Comment: Holds.",
            "3,3,3 a1 b2 ",
            "Delete move 2 of this variation, c3, and the 1 move after it? Type yes or no.",
            "Nothing is changed.",
            "This line has no variations.",
            "\n3,3,3 xx./.o./... o\n",
        ],
    );
}

#[test]
fn two_people_have_names_clocks_and_a_result_and_no_verdict_unasked() {
    let home = home();
    let input = "b2\nb1\ndraw\nno\nresign\nyes\nsave cup\n";
    let transcript = mnk("play 3,3,3 --names Ann,Bob --clock 2h+1m", input, &home);
    let result = "Bob wins as o by resignation.";
    let said = ["x: Ann. o: Bob.", "Time left: Ann 2:01:00", "Bob, do you accept?", result];
    assert_in_order(&transcript, &said);
    assert!(!transcript.contains("Proved"), "{transcript}");
    let saved = std::fs::read_to_string(home.path().join("mnk/games/cup.sgf")).unwrap();
    assert_in_order(&saved, &["PB[Ann]PW[Bob]", "OT[60 fischer]RE[W+R]TM[7200]", "BL[72"]);
    let transcript = mnk("play --open cup", "undo\nverdicts\n", &home);
    assert_in_order(&transcript, &[result, "x to move.", "Proved: x wins in 3."]);
}

#[test]
fn a_review_as_sgf_keeps_the_game_and_adds_the_better_line() {
    let sgf = mnk("review 3,3,3 a1 c3 a3 --sgf", "", &home());
    let record = mnk_rules::Record::read(sgf.as_bytes()).unwrap();
    assert_eq!(record.game().to_string(), "3,3,3 a1 c3 a3");
    assert!(record.comment(2).unwrap().contains("c3??"), "{sgf}");
    assert!(record.tree().branches(1).map(|cell| cell.to_string()).eq(["c3", "b2"]), "{sgf}");
}

#[test]
fn values_names_only_the_best_of_many_moves() {
    let input = "hint\nvalues\nline 2\nline 6\nmoves\n";
    let transcript = mnk("play gomoku h8 --nodes 20000", input, &home());
    let after = |start: &str| transcript.lines().find_map(|line| line.strip_prefix(start));
    let word = |start, index| after(start).and_then(|rest| rest.split_whitespace().nth(index));
    assert!(word("1. ", 1).is_some() && word("1. ", 1) == word("Hint: ", 0), "{transcript}");
    assert!(after("5. ").is_some() && after("6. ").is_none(), "{transcript}");
    assert_eq!(word("For white, ", 1), word("2. ", 1), "{transcript}");
    assert!(transcript.contains(" o1 ") && transcript.contains(" x2 "), "{transcript}");
    assert!(transcript.ends_with("from 1 to 5.\n15,15,5 h8\n"), "{transcript}");
}

#[test]
fn results_are_kept_between_runs_and_suggest_a_level() {
    let home = home();
    let lost_twice = mnk("play --level 5", "resign\nyes\nrematch\nresign\nyes\nlevel 4\n", &home);
    let expected = ["At level 5: 0 won, 0 drawn, 2 lost.", "Try level 4 next", "AI (medium)"];
    assert_in_order(&lost_twice, &expected);
    let expected = ["AI (max)", "is 10, max.", "At level 5: 0 won", "Try level 4", "from 1 to 10"];
    assert_in_order(&mnk("play", "level\nlevel 11\n", &home), &expected);
}

#[test]
fn mistakes_and_puzzles_are_solved_in_lines() {
    let input = "review\nmistakes\nb1\nhint\nhint\nb2\nnext\npuzzle 1\nhint\nreturn\nmoves\n";
    let transcript = mnk("play 3,3,3 a1 c3 a3 --seed 1", input, &home());
    let expected = [
        "Type mistakes",
        "o to play: do better than c3.",
        "b1 is a mistake: it turns a draw into a loss; x then plays ",
        "First find what x would play",
        "The move is b2.",
        "Solved!",
        "You mended 0 of 1 unaided.",
        "to play and win in 1.",
        "\n3,3,3 a1 c3 a3\n",
    ];
    assert_in_order(&transcript, &expected);
}

#[test]
fn a_limit_that_stops_a_puzzle_is_named() {
    let home = home();
    let run =
        Command::from_std(command("puzzle gomoku --seed 1 --nodes 1", &home)).assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("raise --time or --nodes"));
}

#[test]
fn a_column_is_a_move_under_gravity() {
    let home = home();
    let transcript = mnk("connect4 --side both", "4\nD\nd3\n8\nd6\nsave four\n", &home);
    let said = [
        "Connect Four",
        "Red plays d1",
        "Yellow plays d2",
        "Red plays d3",
        "\"8\" is not a column",
        "d6 would float",
        "Saved as",
    ];
    assert_in_order(&transcript, &said);
    assert_in_order(&mnk("play --open four", "moves\n", &home), &["7,6,4+gravity d1 d2 d3"]);
    assert_in_order(
        &mnk("20,2,4+gravity --side both", "q\nq\nq\n", &home),
        &["Yellow plays q2", "column q is full"],
    );
}

#[test]
fn swap2_and_fouls_are_told_in_lines() {
    let input = "g8\na1\ni8\nb1\ntake o\na3\nh7\na5\nh9\na7\nh8\nadd\n";
    let transcript = mnk("play renju --swap2 --names Ann,Bob", input, &home());
    assert_in_order(
        &transcript,
        &[
            "Swap2, Ann: place 3 stones, and then Bob chooses a side.",
            "Swap2, Bob: take black or white, or add two stones.",
            "a choice has to be made first.",
            "Swap2: Bob chose white.",
            "Cells forbidden to black: h8 (a double three).",
            "Black may not play h8: it makes a double three.",
            "there is no such choice now.",
        ],
    );
}

#[test]
fn hints_reviews_and_puzzles_know_renju_and_caro() {
    let hint = |game: &str| mnk(&format!("play {game} --nodes 20000"), "hint\n", &home());
    assert_in_order(
        &hint("renju g8 d4 i8 e5 h7 f6 h9 a15 c3"),
        &["Hint: g7", "black may not block on h8, which is a double three"],
    );
    assert_in_order(
        &hint("caro b8 g8 c8 o1 d8 o15 e8"),
        &["Hint: a8 (blocks a8; closes both ends of the line through f8"],
    );
    let review = answer("review renju g8 a1 i8 a3 h7 a5 h9 a7 h8 --nodes 20000");
    assert_eq!(review["moves"][8]["after"], "loss");
    for game in ["9,9,5+renju", "9,9,5+caro"] {
        let puzzle = answer(&format!("puzzle {game} --moves 2 --seed 1"));
        let solved = answer(&format!("solve {} --distance", puzzle["position"].as_str().unwrap()));
        assert_eq!((&solved["value"], &solved["plies"]), (&json!("win"), &json!(3)), "{puzzle}");
    }
}

#[test]
fn the_rules_and_a_lesson_are_told_in_lines() {
    let transcript = mnk("play", "rules\nlessons\n2\na1\nsolution\nb1\nreturn\nb2\n", &home());
    let expected = [
        "How to play: Tic-tac-toe",
        "2. A block.",
        "A block: 1 of 3.",
        "a1 loses: x wins with b1.",
        "The solution: b1.",
        "Solved!",
        "x plays b2.",
    ];
    assert_in_order(&transcript, &expected);
}

#[test]
fn taraguchi_with_ten_offers_is_played_in_lines_and_saved() {
    let home = home();
    let offers = String::from_iter((1..=10).map(|row| format!("a{row}\n")));
    let input = format!(
        "h8\ntake black\nh9\ntake black\ni9\ntake white\ng6\noffer ten\n{offers}save cup\n"
    );
    let transcript = mnk("play renju --opening Taraguchi-10 --names Ann,Bob", &input, &home);
    assert_in_order(
        &transcript,
        &["Bob chose black.", "D4 Kagetsu", "Type take black, or take white, or offer ten."],
    );
    let expected = [
        "Black (x): Bob",
        "Offered: a1 a2 a3 a4 a5 a6 a7 a8 a9 a10.",
        "b1 is not among the offers",
        "Black plays a3.",
    ];
    assert_in_order(&mnk("play --open cup", "b1\nkeep a3\n", &home), &expected);
}

#[test]
fn a_folder_is_listed_filtered_and_counted() {
    let home = home();
    let club = home.path().join("club");
    std::fs::create_dir_all(club.join("2024")).unwrap();
    std::fs::write(
        club.join("a.sgf"),
        "(;RU[renju]PB[Ann]RE[B+R];B[hh];W[hg]LB[aa:A])(;RU[renju]RE[0];B[hh];W[ig])",
    )
    .unwrap();
    std::fs::write(club.join("2024/b.txt"), "renju h8 g8").unwrap();
    std::fs::write(club.join("logo.png"), b"\x89PNG\0").unwrap();
    let played = |flags: &str| {
        answer(&format!("openings renju h8 --games {} {flags}", club.display()))["moves"].clone()
    };
    let row = |cell, games, x, draws| json!({"cell": cell, "games": games, "x": x, "draws": draws, "o": 0});
    assert_eq!(played(""), json!([row("h9", 2, 1, 0), row("i9", 1, 0, 1)]));
    assert_eq!(played("--filter black:ann"), json!([row("h9", 1, 1, 0)]));
    let transcript =
        mnk(&format!("play --file {}", club.join("a.sgf").display()), "find ann\n1\nback\n", &home);
    assert_in_order(
        &transcript,
        &[
            "The collection. 2 games.",
            "1 of 2 games.",
            "1. Ann - ?",
            "Labels: a15 A.",
            "Played here in 1 game.",
        ],
    );
}

#[test]
fn wins_by_fours_are_asked_for_either_side() {
    let wins = &answer("threats gomoku g8 a1 h8 a3 i8 --nodes 20000")["wins"];
    assert_eq!(wins[0], json!({"side": "o", "means": "fours", "found": "none"}));
    assert_eq!((&wins[1]["found"], &wins[1]["defences"]), (&json!("win"), &json!(["f8", "j8"])));
}

#[test]
fn a_teacher_gets_a_sheet_a_blank_tree_and_a_labelled_board() {
    let print = |arguments: &str| mnk(arguments, "", &home());
    let sheet = print("puzzle 4,4,3 --theme fork --sheet 4 --seed 1");
    assert_eq!((sheet.matches("<svg").count(), sheet.matches("<figcaption>").count()), (8, 8));
    let tree = |flag: &str| {
        print(&format!("tree 3,3,3 b2 a1 c3 c1 b1 b3 --svg {flag}")).matches(">0<").count()
    };
    assert!(tree("--blank") < tree(""));
    assert!(print("show renju h8 --svg --label g7=Here").contains(">Here<"));
}

#[test]
fn an_own_game_that_is_found_goes_on_in_its_place() {
    let home = home();
    mnk("play --level 1", "b2\n", &home);
    mnk("play", "find\n1\nresign\nyes\n", &home);
    let expected = ["There is no unfinished game.", "Your games. 1 game.", "o wins"];
    assert_in_order(&mnk("play", "continue\nfind\n", &home), &expected);
}

#[test]
fn a_clock_that_has_run_out_stops_a_move_and_nothing_else() {
    let home = home();
    let path = home.path().join("late.sgf");
    std::fs::write(&path, "(;SZ[3]MNK[1:3:freestyle]MNKT[clock:1m][side:both];B[bb]WL[0])")
        .unwrap();
    let late = |input| mnk(&format!("play --file {}", path.display()), input, &home);
    assert_in_order(&late("a1\nmoves\n"), &["wins as x on time.", "too late", "\n3,3,3 b2\n"]);
    assert_in_order(&late("comment Slow.\n"), &["wins as x on time.", "Comment: Slow."]);
    assert_in_order(&late("save late\n"), &["wins as x on time.", "Saved as"]);
    assert_in_order(&late(""), &["wins as x on time."]);
}
