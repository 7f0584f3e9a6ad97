//! The manual's code is compiled, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each page's path from the root, and its text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let paths = docs.map(|entry| Path::new("docs").join(entry.unwrap().file_name()));
    let pages: Vec<_> = paths
        .chain(["README.md".into(), "CHANGELOG.md".into()])
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| (path.clone(), read(&path)))
        .collect();
    assert!(pages.len() > 1);
    pages
}

fn read(path: &Path) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// The anchor of a heading, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    words.replace(' ', "-").replace(
        |letter: char| !letter.is_alphanumeric() && letter != '-',
        "",
    )
}

#[test]
fn every_page_with_rust_in_it_is_a_doctest() {
    let listed = ["tests/manual/doctests.rs", "crates/bevy_forerun/src/lib.rs"]
        .map(Path::new)
        .map(read)
        .concat();
    for (path, text) in pages() {
        let name = path.file_name().unwrap().to_str().unwrap();
        let is_listed = listed.contains(&format!("/{name}\""));
        assert!(
            is_listed || !text.contains("```rust"),
            "add {name} to `manual` in tests/manual/doctests.rs"
        );
    }
}

#[test]
fn every_link_within_the_project_leads_to_a_file_and_a_heading() {
    for (path, text) in pages() {
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => path.clone(),
                file => path.with_file_name(file),
            };
            let has_heading = || {
                let text = read(&target);
                text.lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(
                Path::new(ROOT).join(&target).exists() && (heading.is_empty() || has_heading()),
                "{} links to {link}",
                path.display()
            );
        }
    }
}
