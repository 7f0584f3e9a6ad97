//! Judges each level in turn, and writes the two files.

use anyhow::{Context, Result};
use forerun::design::Verdict;

use super::options::Options;
use super::page;
use super::report::{Entry, Outcome, Report, judge};

const BAD_FILE: u8 = 1;
const UNSOLVABLE: u8 = 3;

/// Returns the exit status.
pub fn run(options: &Options) -> Result<u8> {
    std::fs::create_dir_all(&options.out)
        .with_context(|| format!("cannot create {}", options.out.display()))?;

    let (mut levels, mut has_bad_file, mut has_unsolvable) = (Vec::new(), false, false);
    for path in &options.levels {
        let file = path.display().to_string();
        let outcome = match judge(path, options.threshold, options.method) {
            Ok(level) => {
                println!("{file}: {}", level.verdict);
                has_unsolvable |= level.verdict == Verdict::Unsolvable;
                Outcome::Judged(level)
            }
            Err(error) => {
                let error = format!("{error:#}");
                eprintln!("{file}: {error}");
                has_bad_file = true;
                Outcome::Failed { error }
            }
        };
        levels.push(Entry { file, outcome });
    }

    let report = Report {
        method: options.method,
        levels,
    };
    let files = [
        ("report.html", page::render(&report)),
        ("report.json", serde_json::to_string_pretty(&report)?),
    ];
    for (name, text) in files {
        let path = options.out.join(name);
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        println!("Wrote {}", path.display());
    }
    Ok(
        match (has_bad_file, has_unsolvable && options.fail_unsolvable) {
            (true, _) => BAD_FILE,
            (false, true) => UNSOLVABLE,
            (false, false) => 0,
        },
    )
}
