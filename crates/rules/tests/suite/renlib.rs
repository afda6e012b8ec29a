//! RenLib's libraries, gzipped files, and what is drawn on cells.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use mnk_rules::{Cell, Collection, Encoding, Hints, Markup, Record};

use crate::{assert_refused, read};

/// h8 with a comment; then h9, marked, with i9 after it; or else i9 with the label `A`.
const NODES: &[u8] = b"\x78\x08Hi\x08all]\0\x68\x90\x69\x40\x69\x41\0\x01A\0";

fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], nodes].concat()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn a_library_has_its_variations_comments_and_labels_as_sgf_too() {
    let read = Record::read(&library(NODES)).unwrap();
    for record in [Record::read(read.to_sgf().as_bytes()).unwrap(), read] {
        assert_eq!(record.game().to_string(), "15,15,5+renju h8 h9 i9");
        assert_eq!(Vec::from_iter(record.tree().branches(1)), [cell("h9"), cell("i9")]);
        assert_eq!(record.comment(1), Some("Hi\nall]"));
        assert_eq!(
            record.tree().markup(1),
            [(cell("h9"), Markup::Cross), (cell("i9"), Markup::Label("A".into()))]
        );
    }
}

#[test]
fn a_library_is_read_in_the_encoding_that_is_named() {
    let file = library(b"\x78\x48\xbb\xa8\xd4\xc2\0\0");
    let games = Collection::new(file.clone(), Encoding::for_label(b"gbk"), Hints::new()).unwrap();
    assert_eq!(games.get(0).unwrap().unwrap().comment(1), Some("花月"));
    assert!(Record::read(&file).unwrap().encoding_warning().is_some());
}

#[test]
fn a_library_that_is_cut_short_says_so() {
    (1..NODES.len()).for_each(|length| assert_refused(library(&NODES[..length]), "cut short"));
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(vec![], Compression::fast());
    packer.write_all(content).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_second_layer_of_gzip_is_no_way_past_a_limit() {
    let packed = gzip(&gzip(&b"(;B[hh])".repeat(10_000)));
    assert!(Collection::unpack(packed, 4096).unwrap_err().to_string().contains("gzipped twice"));
}

#[test]
fn a_gzipped_file_is_the_same_as_its_content() {
    let packed = gzip(b"<games><game><move>h8 i9</move></game></games>");
    assert_eq!(read(&packed), ["15,15,5+renju h8 i9"]);
    assert_refused(&packed[..packed.len() - 9], "damaged or cut short");
    assert!(
        Collection::unpack(packed, 45).unwrap_err().to_string().contains("larger than the limit")
    );
}

#[test]
fn a_cell_has_one_markup_and_a_rectangle_keeps_its_other_cells() {
    let file = format!("(;SZ[15]TR{}LB[cc:old])", "[aa:ba]".repeat(1000));
    let record = Record::read(file.as_bytes()).unwrap();
    let mut tree = record.tree().clone();
    for text in ["a15 circle", "c13=a:b]", "d1 Square", "d1"] {
        let (cell, markup) = Markup::on_cell(text).unwrap();
        tree.set_markup(cell, markup.as_ref());
    }
    let saved = Record::read(record.with_tree(tree).to_sgf().as_bytes()).unwrap();
    assert_eq!(saved.tree().properties(0).count(), 3);
    let mut markup =
        Vec::from_iter(saved.tree().markup(0).iter().map(|(cell, it)| format!("{cell} {it}")));
    markup.sort();
    assert_eq!(markup, ["a15 circle", "b15 triangle", "c13 a:b]"]);
}
