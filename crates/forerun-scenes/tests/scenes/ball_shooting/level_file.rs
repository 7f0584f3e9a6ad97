//! Reading and writing level files.

use forerun_scenes::ball_shooting::{BallShooting, Level, LevelError, MAX_LEVEL_BYTES, MAX_PIECES};

use super::{LEVEL, parse};

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let level = parse(LEVEL).unwrap();
    let american = LEVEL
        .replace("colour", "color")
        .replace("centre", "center")
        .replace("grey", "gray");
    for text in [
        format!("\u{feff}{LEVEL}"),
        LEVEL.replace('\n', "\r\n"),
        LEVEL.replace(".0", ""),
        american,
        level.to_toml(),
    ] {
        assert_eq!(parse(&text).unwrap(), level);
    }
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16: Vec<u8> = format!("\u{feff}{LEVEL}")
            .encode_utf16()
            .flat_map(unit)
            .collect();
        assert_eq!(Level::from_bytes(&utf16).unwrap(), level);
    }
}

#[test]
fn text_that_is_not_unicode_is_refused_rather_than_misread() {
    let latin_1 = Vec::from_iter(LEVEL.chars().map(|letter| letter as u8));
    let (cut_utf_16, lone_surrogate) = (b"\xFF\xFEn\0a", b"\xFF\xFE\0\xD8n\0");
    for bytes in [&latin_1[..], cut_utf_16, lone_surrogate] {
        assert!(matches!(
            Level::from_bytes(bytes),
            Err(LevelError::NotUnicode)
        ));
    }
}

#[test]
fn a_bad_level_is_refused_with_the_key_named() {
    for (good, bad, name) in [
        ("launcher", "luancher", "luancher"),
        ("size = [1.0, 1.0]", "sise = [1.0, 1.0]", "sise"),
        ("[[box]]", "[[boxes]]", "boxes"),
        ("\"grey\"", "\"red\"", "red"),
        ("[1.0, 1.0]", "[1.0, -1.0]", "size of box 2"),
        ("[1.0, 1.0]", "[1.0, 1.0, 1.0]", "size"),
        ("[6.0, 1.0]", "[6,5, 1]", "centre"),
        ("[6.0, 1.0]", "[nan, 1.0]", "centre of box 1"),
        ("[5.0, 20.0]", "[20.0, 5.0]", "speed"),
    ] {
        let error = parse(&LEVEL.replace(good, bad)).expect_err(bad).to_string();
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn a_message_is_short_and_names_the_cause_however_long_the_line() {
    let long = "é".repeat(100_000);
    let many_lines = "a\\n".repeat(100_000);
    for (text, cause) in [
        (format!("\"{long}\""), "expected `=`"),
        (format!("name = \"{long}"), "expected `\"`"),
        (format!("\"{long}\" = 1"), "expected one of `version`"),
        (format!("\"{many_lines}\" = 1"), "unknown field"),
        (format!("launcher = \"{long}\""), "expected a sequence"),
    ] {
        let error = parse(&text).unwrap_err();
        let message = error.to_string();
        assert!(message.chars().count() < 400, "{cause}");
        assert_eq!(message.lines().count(), 3, "{message}");
        assert!(message.contains("line 1, column"), "{message}");
        assert!(message.contains(cause), "{message}");
        assert!(std::error::Error::source(&error).is_none());
    }
}

#[test]
fn levels_past_the_limits_are_refused() {
    assert!(matches!(
        parse(&" ".repeat(MAX_LEVEL_BYTES + 1)),
        Err(LevelError::TooLarge)
    ));
    let mut level = parse(LEVEL).unwrap();
    level.boxes.resize(MAX_PIECES + 1, level.boxes[0]);
    assert!(matches!(
        BallShooting::new(level),
        Err(LevelError::TooManyPieces(2001))
    ));
}

#[test]
fn a_file_with_no_version_is_version_1_and_is_saved_as_such() {
    let level = parse(LEVEL).unwrap();
    assert_eq!(parse(&format!("version = 1\n{LEVEL}")).unwrap(), level);
    assert!(level.to_toml().starts_with("version = 1\n"));
}

#[test]
fn a_newer_file_is_refused_for_its_version_and_not_for_its_new_keys() {
    let error = parse(&format!("wind = 3.0\nversion = 2\n{LEVEL}")).unwrap_err();
    assert!(matches!(error, LevelError::UnknownVersion(2)));
    assert!(error.to_string().contains("version 2"), "{error}");
}

#[test]
fn a_version_that_never_was_is_refused() {
    for version in ["0", "-1", "1.5", "\"one\""] {
        let error = parse(&format!("version = {version}\n{LEVEL}")).unwrap_err();
        assert!(error.to_string().contains("version"), "{error}");
    }
}
