//! The `pbrain-mnk` engine for Gomocup managers.

fn main() -> std::process::ExitCode {
    mnk::run_gomocup()
}
