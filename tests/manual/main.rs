//! The manual's code is compiled and uses only published crates, and the project's links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Folders that hold what is built, installed or written by a program.
const GENERATED: [&str; 3] = ["target", "node_modules", "out"];

/// A Markdown file.
struct Page {
    /// From the project's root.
    path: PathBuf,
    text: String,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let text = read(&path);
        Self { path, text }
    }

    fn is_in_the_manual(&self) -> bool {
        self.path.starts_with("docs") || self.path == Path::new("README.md")
    }

    /// The lines outside code blocks, where `#` and `](` mean something else.
    fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("```").step_by(2).flat_map(str::lines)
    }

    fn links_within_the_project(&self) -> impl Iterator<Item = &str> {
        self.prose()
            .flat_map(|line| line.split("](").skip(1))
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
    }

    fn has_heading(&self, wanted: &str) -> bool {
        self.prose()
            .any(|line| line.starts_with('#') && anchor(line) == wanted)
    }

    fn can_follow(&self, link: &str) -> bool {
        let (file, heading) = link.split_once('#').unwrap_or((link, ""));
        let target = match file {
            "" => self.path.clone(),
            file => self.path.with_file_name(file),
        };
        Path::new(ROOT).join(&target).exists()
            && (heading.is_empty() || Self::read(target).has_heading(heading))
    }
}

fn read(path: &Path) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

fn pages_under(folder: &Path) -> Vec<Page> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(Path::new(ROOT).join(folder)).unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || GENERATED.contains(&name.as_str()) {
            continue;
        }
        if entry.file_type().unwrap().is_dir() {
            pages.extend(pages_under(&folder.join(name)));
        } else if name.ends_with(".md") {
            pages.push(Page::read(folder.join(name)));
        }
    }
    pages
}

/// Every Markdown file of the project.
fn pages() -> Vec<Page> {
    let pages = pages_under(Path::new(""));
    for folder in ["docs", "crates"] {
        assert!(pages.iter().any(|page| page.path.starts_with(folder)));
    }
    pages
}

/// The anchor of a heading, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    words.replace(' ', "-").replace(
        |letter: char| !letter.is_alphanumeric() && letter != '-' && letter != '_',
        "",
    )
}

/// A path as a link or an `include_str!` spells it, on any platform.
fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

#[test]
fn every_page_with_rust_in_it_is_a_doctest() {
    let listed = ["tests/manual/doctests.rs", "crates/bevy_forerun/src/lib.rs"]
        .map(Path::new)
        .map(read)
        .concat();
    for page in pages().iter().filter(|page| page.text.contains("```rust")) {
        let path = with_slashes(&page.path);
        assert!(
            listed.contains(&format!("../{path}\"")),
            "add {path} to `manual` in tests/manual/doctests.rs"
        );
    }
}

#[test]
fn the_manual_does_not_use_the_unpublished_demos() {
    for page in pages().iter().filter(|page| page.is_in_the_manual()) {
        assert!(
            !page.text.contains("forerun_scenes"),
            "{} uses forerun_scenes, which a reader cannot depend on",
            page.path.display()
        );
    }
}

#[test]
fn the_readme_links_to_every_page_of_the_manual() {
    let readme = Page::read("README.md".into());
    for page in pages_under(Path::new("docs")) {
        let path = with_slashes(&page.path);
        assert!(
            readme.links_within_the_project().any(|link| link == path),
            "add {path} to the README's tables"
        );
    }
}

#[test]
fn every_link_within_the_project_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in page.links_within_the_project() {
            if !page.can_follow(link) {
                broken.push(format!("{} links to {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
