//! Whatever is read is safe to print, and reads back the same from each format that takes it.

#![no_main]

use mnk_rules::{Collection, Format, Hints, Player, Record, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(bytes) = Collection::unpack(bytes.to_vec(), 1 << 16) else { return };
    for hints in [Hints::new(), Hints::new().with_k(3), Hints::new().with_rules(Rules::CONNECT_FOUR)] {
        for record in Record::read_all(&bytes, hints) {
            match record {
                Ok(record) => check(record),
                Err(error) => assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
});

fn check(record: Record) {
    assert!(!record.warnings().any(|warning| warning.contains(char::is_control)));
    for &format in Format::ALL {
        let Ok(written) = format.write(std::slice::from_ref(&record)) else { continue };
        assert!(!written.text().contains(|c: char| c.is_control() && !"\r\n\t".contains(c)));
        let again = Record::read(written.text().as_bytes()).unwrap();
        assert_eq!(again.game(), record.game());
        if format == Format::Sgf {
            assert_eq!(again.to_sgf(), written.text());
            assert_eq!(again.tree().move_count(), record.tree().move_count());
            assert!(record.declared().is_none_or(|declared| again.declared() == Some(declared)));
        }
        if format != Format::Text {
            assert!(Player::ALL.iter().all(|&side| again.name(side) == record.name(side)));
        }
    }
}
