//! Whatever parses has a canonical form that parses to the same game.

#![no_main]

use mnk_rules::{Cell, Game, Hints, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (text.parse::<Cell>(), text.parse::<Rules>());
    for hints in [Hints::new(), Hints::new().with_k(2), Hints::new().with_rules(Rules::CONNECT_FOUR)] {
        match Game::parse_with(text, hints) {
            Ok(game) => assert_eq!(game.to_string().parse(), Ok(game)),
            Err(error) => {
                assert!(text.is_char_boundary(error.offset()));
                assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
});
