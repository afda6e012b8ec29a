//! The `mnk` command.

fn main() -> std::process::ExitCode {
    mnk::run()
}
