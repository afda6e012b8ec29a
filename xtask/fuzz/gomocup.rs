//! Whatever a manager sends, the engine's replies hold no control character but the end of a line.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for reply in mnk::fuzz_gomocup(bytes) {
        assert!(!reply.contains(|c: char| c.is_control() && c != '\n'), "{reply:?}");
    }
});
