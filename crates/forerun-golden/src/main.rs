//! Prints the golden hashes, and passes saves from one platform to another.

fn main() -> std::process::ExitCode {
    forerun_golden::program::main()
}
