//! The `pitboss` command.

/// The solver and the JSON routes allocate briefly and often, which this does faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    pitboss::cli::main()
}
