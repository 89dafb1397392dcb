//! The `nimsieve` command. All of it is in [`cli`], over the library.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
