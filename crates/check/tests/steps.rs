//! Certificates written out by hand from the format's definition: for each rule a true use, and the nearest false one.

use std::collections::HashSet;

use mnk_check::{Claim, Error, check, check_with};

const CONCLUSION: u8 = 0;
const LEMMA: u8 = 1;
const PREMISE: u8 = 2;

const NO_LINES: u8 = 0;
const EXPAND: u8 = 1;
const CITE: u8 = 2;
const PAIRS: u8 = 3;
const POTENTIAL: u8 = 4;
const FOLLOW_UP: u8 = 5;
const PEEL: u8 = 12;
const STEAL: u8 = 6;
const EXTEND: u8 = 7;
const MIRROR: u8 = 8;
const CYCLE: u8 = 9;
const FORCE: u8 = 10;
const ADAPT: u8 = 11;

const END: u8 = 0;
const PASS: u8 = 1;

const OPPONENT_MOVES: u8 = 2;
const MUST_WIN: u8 = 4;

const fn play(cell: u8) -> u8 {
    16 + cell
}

const fn reply(cell: u8) -> u8 {
    2 + 2 * cell
}

fn file(claim: &str, body: &[u8]) -> Vec<u8> {
    [format!("mnk-proof 2 {claim}\n").as_bytes(), body].concat()
}

#[track_caller]
fn assert_accepted(claim: &str, body: &[u8]) {
    assert_eq!(check(&file(claim, body)[..]).unwrap().to_string(), claim);
}

#[track_caller]
fn assert_refused(claim: &str, body: &[u8], why: &str) {
    match check(&file(claim, body)[..]) {
        Err(Error::Refused { reason, .. }) => assert!(reason.contains(why), "{reason}"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_finished_game_needs_no_steps() {
    assert_accepted("loss 3,3,3 a1 b1 a2 b2 a3", &[CONCLUSION]);
    assert_accepted("win 3,3,3+misere a1 b1 a2 b2 a3", &[CONCLUSION]);
    assert_accepted("draw 2,1,2 a1 b1", &[CONCLUSION, NO_LINES, NO_LINES]);
    assert_refused("draw 3,3,3 a1 b1 a2 b2 a3", &[CONCLUSION], "ended otherwise");
    assert_refused("win 3,3,3 a1 b1 a2 b2 a3 b3", &[CONCLUSION], "not legal");
    assert_refused("win 2,2,2 xx/oo x", &[CONCLUSION], "not a legal position");
    assert_refused("win 2,2,1+gravity x./.. o", &[CONCLUSION], "not a legal position");
}

#[test]
fn a_move_wins_only_by_the_rule() {
    let fill_the_gap = [CONCLUSION, play(2)];
    assert_accepted("win 5,1,3 xx.x. x", &fill_the_gap);
    assert_refused("win 5,1,3+exact xx.x. x", &fill_the_gap, "cut short");
    assert_refused("win 5,1,3+misere xx.x. x", &fill_the_gap, "the prover loses");
    assert_refused("loss 5,1,3 xx.x. o", &fill_the_gap, "out of turn");
    assert_accepted("win 2,2,2 ../x. x", &[CONCLUSION, play(3)]);
    assert_refused("win 2,2,2+gravity ../x. x", &[CONCLUSION, play(3)], "not legal");
}

#[test]
fn a_pass_leaves_the_critical_moves_to_answer() {
    let fork = [CONCLUSION, EXPAND, PASS, play(0), reply(0), play(3), END];
    assert_accepted("loss 7,1,3 .xx.... o", &fork);
    assert_refused(
        "loss 7,1,3 .xx.... o",
        &[CONCLUSION, EXPAND, PASS, play(0), END],
        "not answered",
    );
    // Here o wins on g1 instead of blocking.
    assert_refused("loss 7,1,3 .xx.oo. o", &fork, "not answered");
}

#[test]
fn pairs_have_to_block_every_line() {
    let middle = [CONCLUSION, STEAL, PAIRS, 1, 2, 3, NO_LINES];
    assert_accepted("draw 6,1,4", &middle);
    assert_refused("draw 7,1,4", &middle, "not settled");
    assert_refused("draw 6,1,4", &[CONCLUSION, STEAL, PAIRS, 1, 2, 2, NO_LINES], "repeated");
    assert_refused("loss 6,1,4", &[CONCLUSION, PAIRS, 0, NO_LINES], "proves nothing");
}

#[test]
fn a_cycle_blocks_three_lines_with_five_cells() {
    // The left column, the bottom row and the falling diagonal are open to x, who already has its middle.
    let (claim, triangle) = ("no-win 3,3,3 .oo/.xo/... x", [2, 1, 0, 3, 6]);
    let proof =
        |cells: &[u8]| [&[CONCLUSION, CYCLE, cells.len() as u8], cells, &[NO_LINES]].concat();
    assert_accepted(claim, &proof(&triangle));
    // With a second short side, x has a fork.
    assert_refused("no-win 3,3,3 .oo/xxo/... x", &proof(&triangle), "gives the opponent a line");
    assert_refused(claim, &proof(&[2, 0, 1, 3, 6]), "gives the opponent a line");
    assert_refused(claim, &proof(&[2, 1, 0, 6]), "do not make a cycle");
    assert_refused(claim, &proof(&[0]), "do not make a cycle");
    assert_refused(claim, &proof(&[2, 1, 0, 1, 6]), "repeated");
    assert_refused("no-win 3,3,3+misere .oo/.xo/... x", &proof(&triangle), "proves nothing");
}

#[test]
fn the_potential_counts_the_opponents_next_move() {
    // Four windows of four cells weigh a quarter. On 2,2,2 one line alone does.
    assert_accepted("draw 7,1,4", &[CONCLUSION, POTENTIAL, POTENTIAL]);
    assert_refused("draw 3,1,2", &[CONCLUSION, STEAL, POTENTIAL], "too high");
}

#[test]
fn under_misere_the_side_that_moves_last_needs_half_the_potential() {
    // After x takes the middle, or any other cell, o's lines weigh at most 3/4.
    assert_accepted("no-win 5,1,2+misere", &[CONCLUSION, POTENTIAL]);
    // Here o has the last move, and x's first may leave two lines of a quarter each.
    assert_refused("no-win 4,1,2+misere", &[CONCLUSION, POTENTIAL], "too high");
    assert_refused("no-win 5,1,2+gravity+misere", &[CONCLUSION, POTENTIAL], "proves nothing");
}

#[test]
fn mirroring_needs_a_partner_for_each_cell_and_no_line_that_comes_first() {
    let half_turn = [CONCLUSION, MIRROR, 3];
    assert_accepted("no-win 4,4,3+misere", &half_turn);
    assert_accepted("no-win 5,5,4+misere c3", &half_turn);
    assert_refused("no-win 5,5,4+misere", &half_turn, "no mirror image");
    // A quarter turn does not come back.
    assert_refused("no-win 4,4,3+misere", &[CONCLUSION, MIRROR, 5], "no mirror image");
    // The centre and two cells beside it are a line for x, whose image is none for o.
    assert_refused("no-win 5,5,3+misere c3", &half_turn, "completes a line");
    assert_refused("no-win 4,4,3", &half_turn, "proves nothing");
    assert_refused("loss 4,4,3+misere", &half_turn, "proves nothing");
}

#[test]
fn a_strategy_is_stolen_only_on_an_empty_monotone_board() {
    for claim in [
        "draw 6,1,4+exact",
        "draw 6,1,4+misere",
        "draw 6,1,4+gravity",
        "draw 6,1,4 a1",
        "win 6,1,4",
    ] {
        assert_refused(claim, &[CONCLUSION, STEAL], "stolen");
    }
}

#[test]
fn following_up_gives_the_opponent_the_odd_rows() {
    let follow_up = [CONCLUSION, play(0), EXPAND, reply(1), NO_LINES, END, FOLLOW_UP, 0, 0];
    assert_accepted(
        "draw 1,4,3+gravity",
        &[CONCLUSION, play(0), EXPAND, reply(1), play(2), NO_LINES, END, FOLLOW_UP, 0, 0],
    );
    assert_refused("draw 1,4,3+gravity", &follow_up, "not settled");
    // The first player would get the whole bottom row.
    assert_refused(
        "loss 3,2,3+gravity",
        &[CONCLUSION, FOLLOW_UP, 0, 0],
        "leaves the opponent a line",
    );
    assert_refused("loss 1,4,3+gravity", &[CONCLUSION, FOLLOW_UP, 0, 0], "does not win");
    assert_refused("loss 1,3,3+gravity", &[CONCLUSION, FOLLOW_UP, 0, 0], "do not pair off");
}

#[test]
fn peeling_gives_the_opponent_all_but_the_answers() {
    let peel = |columns| [CONCLUSION, PEEL, columns, NO_LINES];
    assert_accepted("no-win 1,4,3+gravity", &peel(0b1));
    assert_accepted("no-win 2,3,3+gravity", &peel(0b11));
    assert_refused("no-win 2,3,3+gravity", &peel(0b1), "do not pair up");
    assert_refused("no-win 3,2,3+gravity", &peel(0b111), "gives the opponent a line");
    assert_refused("no-win 1,4,3+gravity+misere", &peel(0b1), "no column can be peeled");
    assert_refused("no-win 1,4,3", &peel(0b1), "no column can be peeled");
}

#[test]
fn a_prover_that_has_to_go_first_in_a_peeled_column_gets_no_answer() {
    // x needs c2. With d2 free, x takes that, and o has to play c1.
    let steps = [CONCLUSION, PEEL, 0b100, NO_LINES];
    assert_accepted("no-win 4,2,3+gravity xx.o/ox.o x", &steps);
    assert_refused("no-win 4,2,3+gravity xx../ox.o x", &steps, "gives the opponent a line");
}

#[test]
fn a_lemma_applies_through_a_symmetry() {
    // With o on a1, x wins on d1. The mirror image of that answers o on d1.
    let lemma = [LEMMA, MUST_WIN, 0, 1, 0, play(3)];
    let cite = |symmetry| [CONCLUSION, EXPAND, reply(0), CITE, 0, reply(3), CITE, symmetry, END];
    assert_accepted("loss 4,1,3 .xx. o", &[&lemma[..], &cite(1)].concat());
    assert_refused("loss 4,1,3 .xx. o", &[&lemma[..], &cite(0)].concat(), "does not apply");
    assert_refused("loss 4,1,3 .xx. o", &[&lemma[..], &cite(4)].concat(), "no such symmetry");
}

#[test]
fn a_lemma_extends_only_to_harmless_stones() {
    let lemma = [LEMMA, MUST_WIN, 0, 0, play(0)];
    let after = |cell| [CONCLUSION, EXPAND, reply(3), EXTEND, 0, reply(0), cell, END];
    assert_accepted("loss 4,1,3 .xx. o", &[&lemma[..], &after(play(3))].concat());
    assert_refused("loss 4,1,3 .xx. o", &[&lemma[..], &after(EXTEND)].concat(), "not harmless");
}

#[test]
fn a_lemma_extends_to_fewer_stones_of_the_opponent_if_stones_never_hurt() {
    let with_o_on = |cell| [LEMMA, MUST_WIN, 0, 1, cell, play(0), CONCLUSION, EXTEND, 0];
    assert_accepted("win 5,1,3 .xx.. x", &with_o_on(4));
    assert_refused("win 5,1,3+exact .xx.. x", &with_o_on(4), "does not apply");
    let with_x_on_c1 = [LEMMA, MUST_WIN, 1, 2, 0, play(0), CONCLUSION, EXTEND, 0];
    assert_refused("win 3,1,3 .x. x", &with_x_on_c1, "does not apply");
}

#[test]
fn a_zone_for_one_stone_never_comes_to_cover_two() {
    let (unlimited, limited) = (&[NO_LINES][..], &[PAIRS, 0, NO_LINES][..]);
    let (lemma, conclusion) = ([LEMMA, OPPONENT_MOVES, 0, 0], [CONCLUSION, NO_LINES, NO_LINES]);
    let extended = |proof| {
        let rest = [reply(1), NO_LINES, END, LEMMA, OPPONENT_MOVES, 0, 1, 0, EXTEND, 0];
        [&lemma[..], &[EXPAND, reply(0)], proof, &rest, &conclusion].concat()
    };
    assert_accepted("draw 2,1,3", &extended(unlimited));
    assert_refused("draw 2,1,3", &extended(limited), "not harmless");
    let two_passes = |proof| {
        let (start, rest) = ([EXPAND, PASS, play(0), EXPAND, PASS], [END, END]);
        [&lemma[..], &start, proof, &rest, &conclusion].concat()
    };
    assert_accepted("draw 4,1,5+exact", &two_passes(unlimited));
    assert_refused("draw 4,1,5+exact", &two_passes(limited), "not answered");
}

#[test]
fn a_stone_that_can_spoil_a_line_stands_for_no_other() {
    // The two lemmas differ in whether d1, the flank of x's line, is free.
    let flank_taken = [LEMMA, MUST_WIN, 0, 1, 6, play(4)];
    let body =
        [&flank_taken[..], &[LEMMA, MUST_WIN, 0, 1, 1, CITE, 0, CONCLUSION, play(4)]].concat();
    assert_accepted("win 4,2,3 .ox./xx.. x", &body);
    assert_refused("win 4,2,3+exact .ox./xx.. x", &body, "does not apply");
    let one_reply = [CONCLUSION, NO_LINES, EXPAND, reply(0) + 1, NO_LINES, END];
    assert_accepted("draw 2,1,3", &one_reply);
    assert_refused("draw 2,1,3+exact", &one_reply, "stands for no other");
}

#[test]
fn a_lemma_cannot_cite_itself_or_serve_a_greater_goal() {
    assert_refused("win 3,3,3", &[LEMMA, MUST_WIN, 0, 0, CITE, 0], "no such earlier lemma");
    assert_refused("win 6,1,4", &[LEMMA, 0, 0, 0, STEAL, CONCLUSION, CITE, 0], "another kind");
}

#[test]
fn a_premise_has_to_be_given_and_to_lie_later() {
    let resting_on = |premise: &str| {
        let record = [&[PREMISE, 0, premise.len() as u8], premise.as_bytes()].concat();
        file("win 3,1,2", &[&record[..], &[CONCLUSION, play(1), CITE, 0]].concat())
    };
    let given = |claim| HashSet::from([Claim::read(&file(claim, &[])[..]).unwrap()]);
    let later = "loss 3,1,2 b1";
    assert!(check_with(&resting_on(later)[..], &given(later)).is_ok());
    assert!(matches!(check(&resting_on(later)[..]), Err(Error::MissingPremise(_))));
    for premise in ["win 3,1,2", "loss 3,1,1 b1", "draw 3,1,2 b1", "win 3,1,2 b1"] {
        let refusal = check_with(&resting_on(premise)[..], &given(premise));
        assert!(matches!(refusal, Err(Error::Refused { .. })), "{premise}");
    }
}

#[test]
fn oversized_files_are_refused() {
    let lemmas = [LEMMA, 0, 0, 0, NO_LINES].repeat(200_000);
    assert_refused("draw 15,15,16", &lemmas, "too many lemmas");
    assert_refused("draw 6,1,4", &[CONCLUSION, 0xff, 0xff, 0xff, 0xff, 0x7f], "too large");
    assert_refused("draw 6,1,4", &[CONCLUSION, PAIRS, 0xff, 0xff, 0xff, 0xff, 0x0f], "cut short");
    assert_refused("win 1,1,1", &[CONCLUSION, play(0), 0], "goes on after");
}

#[test]
fn the_deepest_proof_on_the_largest_board_fits_on_a_small_stack() {
    let number = |number: usize| [number as u8 | 0x80, (number >> 7) as u8];
    let exchange = |at: usize| [&number(16 + 2 * at)[..], &[EXPAND], &number(4 + 4 * at)].concat();
    let pass = |at: usize| [&number(16 + at)[..], &[EXPAND, PASS]].concat();
    let nests = [
        (0..100).flat_map(exchange).collect(),
        (0..200).step_by(2).flat_map(pass).collect(),
        [PAIRS, 0].repeat(200),
        [CYCLE, 3, 0, 1, 2].repeat(200),
    ];
    for steps in nests {
        let body = [vec![CONCLUSION], steps].concat();
        let refuse = move || assert_refused("draw 26,26,26", &body, "nest too deeply");
        // The main thread has 1 MiB on Windows.
        std::thread::Builder::new().stack_size(1 << 20).spawn(refuse).unwrap().join().unwrap();
    }
}

#[test]
fn other_files_are_not_certificates() {
    let endless = format!("mnk-proof 1 win 3,3,3{}", " a1".repeat(10_000));
    for text in [
        "",
        "hello\n",
        "mnk-proof 3 win 1,1,1\n",
        "mnk-proof 1 win 1,1,1",
        "mnk-proof 1 win 27,1,1\n",
        "mnk-proof 1 won 1,1,1\n",
        "mnk-proof 1 win 3,3,3 d1\n",
        "mnk-proof 1 win 2,1,2 xé x\n",
        &endless,
    ] {
        assert!(matches!(check(text.as_bytes()), Err(Error::NotACertificate(_))), "{text}");
    }
}

#[test]
fn under_renju_only_o_can_rely_on_blocking() {
    let pair = [PAIRS, 1, 2, 3, NO_LINES];
    let both = [&[CONCLUSION], &pair[..], &pair].concat();
    assert_accepted("draw 6,1,4+caro", &both);
    assert_refused("draw 6,1,4+renju", &both, "proves nothing");
    assert_refused("draw 6,1,4+caro", &[&[CONCLUSION, STEAL], &pair[..]].concat(), "stolen");
}

#[test]
fn a_foul_is_no_defence_and_fouls_alone_are_a_draw() {
    let (unanswered, drawn) = ([CONCLUSION, EXPAND, END], [CONCLUSION, NO_LINES, NO_LINES]);
    let trap = "15,15,5+renju g8 d4 i8 e5 h7 f6 h9 a15 c3 g7";
    assert_accepted(&format!("loss {trap}"), &unanswered);
    assert_refused(
        &format!("loss {}", trap.replace("renju", "exact")),
        &unanswered,
        "not answered",
    );
    assert_accepted("draw 6,1,5+renju xxx.xx x", &drawn);
    assert_refused("loss 6,1,5+renju xxx.xx x", &unanswered, "no move");
}

#[test]
fn under_caro_a_four_can_be_stopped_beyond_its_gap() {
    assert_accepted("draw 6,1,4+caro oxxx.. o", &[CONCLUSION, play(5), NO_LINES, NO_LINES]);
    let left_open = [CONCLUSION, EXPAND, END];
    assert_accepted("loss 6,1,4+caro .xxx.. o", &left_open);
    assert_refused("loss 6,1,4+caro .xxx.o o", &left_open, "not answered");
}

#[test]
fn a_foul_among_the_moves_of_a_claim_ends_the_game() {
    // b1 makes two fours, with a1 and with c2.
    let game = "4,4,3+renju a1 d4 c2 a4 b1";
    assert_accepted(&format!("win {game}"), &[CONCLUSION]);
    assert_refused(&format!("loss {game}"), &[CONCLUSION], "ended otherwise");
    assert_refused(&format!("win {game}"), &[CONCLUSION, NO_LINES], "goes on");
    assert_refused(&format!("loss {game} c1"), &[CONCLUSION], "not legal");
    // With nothing but fouls the game is over before x can play one.
    assert_refused("win 4,1,3+renju xx.x x c1", &[CONCLUSION], "not legal");
}

#[test]
fn a_foul_has_no_proof_after_it_and_only_the_opponent_may_play_one() {
    let (claim, other_reply) = ("no-win 5,1,3+renju xx.x. x", [reply(4), play(2), NO_LINES, END]);
    let with = |foul: &[u8]| [&[CONCLUSION, EXPAND], foul, &other_reply].concat();
    assert_accepted(claim, &with(&[]));
    assert_accepted(claim, &with(&[reply(2)]));
    assert_refused(claim, &with(&[reply(2), NO_LINES]), "not answered");
    assert_refused(
        "win 3,3,3+renju .o./x.o/.x. x",
        &[CONCLUSION, play(0), EXPAND, END],
        "the prover loses",
    );
}

#[test]
fn a_lemma_serves_either_mark_unless_the_stones_matter() {
    // Each side has one line, and the lemma says that the one to move, as the opponent, is paired off.
    let lemma = [LEMMA, OPPONENT_MOVES, 0, 0, PAIRS, 1, 0, 1, NO_LINES];
    let cited = [&lemma[..], &[CONCLUSION, CITE, 0]].concat();
    // The lemma's prover is x and its opponent o, and the claim's are o and x.
    assert_accepted("no-win 3,1,3", &cited);
    assert_refused("no-win 3,1,3+caro", &cited, "does not apply");
    assert_accepted("no-win 3,1,3+caro ... o", &cited);
    // Here x is to move in both, but as the prover in the lemma.
    let by_mark = [LEMMA, 0, 0, 0, PAIRS, 1, 0, 1, NO_LINES, CONCLUSION, CITE, 0];
    assert_refused("no-win 3,1,3", &by_mark, "another kind");
}

#[test]
fn in_the_misere_potential_lines_that_need_the_same_cells_count_once() {
    // o's row and column need only b2. Once, that weighs 1/2, and twice it would weigh 1.
    let potential = [CONCLUSION, POTENTIAL];
    assert_accepted("no-win 3,3,3+misere xo./o.o/.ox x", &potential);
    // Now another row needs only c1.
    assert_refused("no-win 3,3,3+misere xo./o.o/oo. x", &potential, "too high");
}

#[test]
fn under_caro_a_pass_does_not_stand_for_the_cell_beyond_a_five() {
    let steps = |more: &[u8]| {
        [&[CONCLUSION, FORCE, PASS, play(2), reply(2), play(6)], more, &[END]].concat()
    };
    assert_accepted("loss 8,1,4+renju ...xxx.. o", &steps(&[]));
    assert_refused("loss 8,1,4+caro ...xxx.. o", &steps(&[]), "not answered");
    assert_refused("loss 8,1,4+caro ...xxx.. o", &steps(&[reply(1), play(2)]), "not answered");
    assert_accepted("loss 8,1,4+caro ...xxx.. o", &steps(&[reply(1), play(2), reply(6), play(2)]));
}

#[test]
fn only_a_win_by_a_line_is_forced() {
    let fork = [CONCLUSION, FORCE, PASS, play(0), reply(0), play(3), END];
    assert_accepted("loss 7,1,3 .xx.... o", &fork);
    assert_refused("no-win 7,1,3 .xx.... o", &fork, "can be forced");
    assert_refused("loss 7,1,3+gravity .xx.... o", &fork, "can be forced");
    assert_refused("loss 7,1,3+misere .xx.... o", &fork, "can be forced");
    // The blocking game has other lines than its stones give.
    assert_refused("win 3,1,1", &[LEMMA, MUST_WIN + 8, 0, 0, 0, ADAPT, 0], "unknown flags");
}

#[test]
fn an_adapted_lemma_may_lack_a_stone_unless_that_makes_an_overline() {
    // In the lemma o has a1 besides, so that c1 makes four in a row and does not win.
    let adapted = |more: &[u8]| {
        let fork = [FORCE, PASS, play(7), reply(7), play(10)];
        [
            &[LEMMA, MUST_WIN + OPPONENT_MOVES, 0, 1, 0],
            &fork[..],
            more,
            &[END, CONCLUSION, ADAPT, 0],
        ]
        .concat()
    };
    assert_accepted("loss 12,1,3+exact ...o....xx.. o", &adapted(&[]));
    assert_refused("loss 12,1,3+exact .o.o....xx.. o", &adapted(&[]), "not answered");
    assert_refused(
        "loss 12,1,3+exact .o.o....xx.. o",
        &adapted(&[reply(2), play(7)]),
        "does not apply",
    );
}

#[test]
fn a_missing_stone_needs_a_pass_to_stand_for_it_and_fills_no_line() {
    let adapted = |flags, stone, proof: &[u8]| {
        [&[LEMMA, flags, 0, 1, stone], proof, &[CONCLUSION, ADAPT, 0]].concat()
    };
    let (claim, lost) = ("loss 5,1,3+exact .xx.. o", MUST_WIN + OPPONENT_MOVES);
    assert_accepted(claim, &adapted(lost, 4, &[FORCE, PASS, play(0), reply(0), play(3), END]));
    let replies = [FORCE, reply(0), play(3), reply(3), play(0), END];
    assert_refused(claim, &adapted(lost, 4, &replies), "does not apply");
    assert_accepted("win 9,1,3+exact oo.o..xx. x", &adapted(MUST_WIN, 4, &[play(8)]));
    assert_refused("win 9,1,3+exact oo.o..xx. x", &adapted(MUST_WIN, 2, &[play(8)]), "fill a line");
}

#[test]
fn a_pass_stands_for_no_move_of_x_that_might_leave_it_only_fouls() {
    let fork =
        |cell: u8| [play(cell), FORCE, PASS, play(cell - 2), reply(cell - 2), play(cell + 1), END];
    let replies = [1, 3, 4].map(|cell| [&[reply(cell)], &fork(9)[..]].concat()).concat();
    let steps = [&[CONCLUSION, FORCE, PASS], &fork(3)[..], &replies, &[END]].concat();
    assert_accepted("loss 11,1,3 ..o.....o.. x", &steps);
    assert_refused("loss 11,1,3+renju ..o.....o.. x", &steps, "not answered");
    assert_accepted("loss 20,1,3+renju ..o.....o........... x", &steps);
}
