//! The command line of the two programs.

use std::process::ExitCode;

use crate::{
    Outcome, corrected, excluded_hashes, fingerprint, hashes, parallel_hashes, portable, resume,
    saves,
};

const USAGE: &str = "usage: forerun-golden hashes | parallel | excluded | saves | resume < SAVES
       forerun-golden fingerprint | portable-hashes | portable-saves | portable-resume < SAVES
       forerun-golden corrected-hashes | corrected-any-build | corrected-saves
       forerun-golden corrected-resume < SAVES";

fn run() -> Outcome<()> {
    let output = match host::command().as_str() {
        "hashes" => hashes()?.into(),
        "parallel" => parallel_hashes()?.into(),
        "excluded" => excluded_hashes()?.into(),
        "fingerprint" => format!("{}\n", fingerprint()?).into(),
        "saves" => saves()?,
        "resume" => resume(&host::read_input()?)?.into(),
        "portable-hashes" => portable::hashes()?.into(),
        "portable-saves" => portable::saves()?,
        "portable-resume" => portable::resume(&host::read_input()?)?.into(),
        "corrected-hashes" => corrected::hashes()?.into(),
        "corrected-any-build" => corrected::hashes_for_any_build()?.into(),
        "corrected-saves" => corrected::saves()?,
        "corrected-resume" => corrected::resume(&host::read_input()?)?.into(),
        _ => return Err(USAGE.into()),
    };
    Ok(host::write_output(&output)?)
}

/// Runs the command that the host gives.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| host::report(&panic.to_string())));
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            host::report(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod host {
    use std::io::{self, Read, Write};

    pub fn command() -> String {
        std::env::args().nth(1).unwrap_or_default()
    }

    pub fn read_input() -> io::Result<Vec<u8>> {
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input)?;
        Ok(input)
    }

    pub fn write_output(bytes: &[u8]) -> io::Result<()> {
        io::stdout().write_all(bytes)
    }

    pub fn report(message: &str) {
        eprintln!("{message}");
    }
}

/// The target that browsers use has no arguments or streams, so `run-wasm.mjs` lends them.
#[cfg(target_arch = "wasm32")]
mod host {
    use std::io;

    #[allow(unsafe_code, reason = "these imports take and return only numbers")]
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// These two return -1 at the end.
        safe fn command_byte() -> i32;
        safe fn input_byte() -> i32;
        safe fn output_byte(byte: u8);
        safe fn error_byte(byte: u8);
    }

    fn read(next: extern "C" fn() -> i32) -> Vec<u8> {
        std::iter::from_fn(|| u8::try_from(next()).ok()).collect()
    }

    pub fn command() -> String {
        String::from_utf8_lossy(&read(command_byte)).into_owned()
    }

    pub fn read_input() -> io::Result<Vec<u8>> {
        Ok(read(input_byte))
    }

    pub fn write_output(bytes: &[u8]) -> io::Result<()> {
        bytes.iter().for_each(|&byte| output_byte(byte));
        Ok(())
    }

    pub fn report(message: &str) {
        message
            .bytes()
            .chain(*b"\n")
            .for_each(|byte| error_byte(byte));
    }
}
