use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use serde_json::Value;

use super::options::Options;
use super::run;

fn level_path(name: &str) -> PathBuf {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/forerun-scenes/levels");
    levels.join(name).with_extension("toml")
}

/// The exit status, the page and the JSON.
fn report(flags: &[&str], levels: &[&Path]) -> (u8, String, Value) {
    let out = tempfile::tempdir().unwrap();
    let mut arguments = Vec::from(["level_report", "--samples", "100", "--out"].map(OsStr::new));
    arguments.push(out.path().as_os_str());
    // Large errors make the sweeps short.
    arguments.extend(["--angle-error=40", "--speed-error=8"].map(OsStr::new));
    arguments.extend(flags.iter().map(OsStr::new));
    arguments.extend(levels.iter().map(|path| path.as_os_str()));
    let status = run(&Options::parse_from(arguments)).unwrap();
    let read = |name| fs::read_to_string(out.path().join(name)).unwrap();
    (
        status,
        read("report.html"),
        serde_json::from_str(&read("report.json")).unwrap(),
    )
}

#[test]
fn an_unsolvable_level_fails_only_under_the_flag() {
    let vault = level_path("vault");
    let (status, _, json) = report(&[], &[&vault]);
    assert_eq!(
        (status, &json["levels"][0]["verdict"]),
        (0, &"unsolvable".into())
    );
    assert_eq!(report(&["--fail-unsolvable"], &[&vault]).0, 3);
    assert_eq!(
        report(&["--fail-unsolvable", "--threshold", "-100"], &[&vault]).0,
        0
    );
}

#[test]
fn a_bad_file_is_reported_the_rest_are_done_and_names_stay_text() {
    const NAME: &str = "<script>alert(1)</script> & co";
    let folder = tempfile::tempdir().unwrap();
    let [broken, missing, named] =
        ["a&b.toml", "missing.toml", "named.toml"].map(|name| folder.path().join(name));
    fs::write(&broken, NAME).unwrap();
    let level = fs::read_to_string(level_path("vault")).unwrap();
    fs::write(&named, level.replace("The vault", NAME)).unwrap();

    let (status, page, json) = report(&[], &[&broken, &missing, &named]);
    assert_eq!(status, 1);
    assert!(json["levels"][0]["error"].is_string() && json["levels"][1]["error"].is_string());
    assert_eq!(json["levels"][2]["name"], NAME);
    assert!(!page.contains("<script") && page.contains("a&#38;b.toml"));
    assert!(page.contains("<h2>&#60;script&#62;alert(1)&#60;/script&#62; &#38; co"));
    // The unsolvable level has a heatmap and its best shot, and each is inside the page.
    let embedded = "src=\"data:image/png;base64,iVBORw0KGgo";
    assert_eq!(
        ["src=", embedded].map(|text| page.matches(text).count()),
        [2, 2]
    );
}

#[test]
fn the_page_gives_the_very_shots_that_were_simulated() {
    let (_, page, json) = report(&["--threshold", "-100"], &[&level_path("vault")]);
    let level = &json["levels"][0];
    let strategy = &level["strategies"][0];
    for shot in [
        &level["best"],
        &strategy["best"],
        &strategy["forgiving"],
        &strategy["safe"],
    ] {
        let [angle, speed] = ["angle", "speed"].map(|key| shot[key].as_f64().unwrap() as f32);
        let text = format!("angle {angle}°, speed {speed} m/s scores {}", shot["score"]);
        assert!(page.contains(&text), "{text}");
    }
}

#[test]
fn the_json_keeps_its_fields() {
    let (_, _, json) = report(&["--threshold", "-100"], &[&level_path("vault")]);
    let (level, strategy) = ("/levels/0", "/levels/0/strategies/0");
    let has = |place: &str, names: &[&str], is_right: fn(&Value) -> bool| {
        for path in names.iter().map(|name| format!("{place}/{name}")) {
            assert!(json.pointer(&path).is_some_and(is_right), "{path}");
        }
    };
    has("", &["samples", "seed"], Value::is_u64);
    has("", &["angle_error", "speed_error"], Value::is_f64);
    has(level, &["file", "name", "verdict"], Value::is_string);
    has(level, &["threshold", "best/score"], Value::is_i64);
    has(
        strategy,
        &["runs", "best/score", "forgiving/score"],
        Value::is_i64,
    );
    has(
        strategy,
        &["share", "expected_score", "chance", "chance_interval/1"],
        Value::is_f64,
    );
}

#[test]
fn bad_numbers_are_refused_before_any_work() {
    for flag in [
        "--samples=0",
        "--samples=99999999",
        "--angle-error=-1",
        "--speed-error=NaN",
    ] {
        assert!(
            Options::try_parse_from(["level_report", flag, "level.toml"]).is_err(),
            "{flag}"
        );
    }
}
