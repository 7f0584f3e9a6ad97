//! Files that another build wrote.

use forerun_core::{
    BuildFingerprint, BuildMismatch, LoadError, Replay, ReplayError, ReplayWriter, SaveInfo,
    Simulation, load, load_against, save, save_against,
};
use serde::{Deserialize, Deserializer, Serialize};

/// Shows itself to a fingerprint as a world does. Once loaded, it belongs to this build.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "forerun::BuildPart")]
struct Engine {
    name: String,
    #[serde(deserialize_with = "ours")]
    value: String,
}

fn ours<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map(|_| "ours".into())
}

impl Simulation for Engine {
    type Input = ();

    fn advance(&mut self, (): &()) {}
}

fn engine(value: &str) -> Engine {
    Engine {
        name: "solver".into(),
        value: value.into(),
    }
}

#[track_caller]
fn assert_names_the_solver(mismatch: Option<BuildMismatch>) {
    let differences = mismatch.unwrap().differences;
    let [found] = &*differences else {
        panic!("{differences:?}");
    };
    assert_eq!(
        [&found.path, &found.left, &found.right],
        ["solver", "ours", "theirs"]
    );
}

#[test]
fn a_save_loads_and_says_how_its_build_differs() {
    let bytes = save(&engine("theirs")).unwrap();
    let ours = BuildFingerprint::of(&load::<Engine>(&bytes).unwrap()).unwrap();
    let theirs = SaveInfo::of(&bytes).unwrap().build_fingerprint.unwrap();
    assert_names_the_solver(ours.check(&theirs).err());
}

#[test]
fn a_wrong_base_names_the_builds() {
    let [our_base, their_base] = ["ours", "theirs"].map(|value| save(&engine(value)).unwrap());
    let bytes = save_against(&their_base, &engine("theirs")).unwrap();
    load_against::<Engine>(&their_base, &bytes).unwrap();
    match load_against::<Engine>(&our_base, &bytes) {
        Err(LoadError::WrongBase { build, .. }) => assert_names_the_solver(build),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_replay_opens_and_names_the_builds_when_it_diverges() {
    let game = engine("theirs");
    let mut writer = ReplayWriter::new(Vec::new(), &game).unwrap();
    writer.record(&game, &()).unwrap();
    let replay = Replay::<Engine>::load(&writer.finish(&game).unwrap()).unwrap();
    assert_eq!(
        replay.build_fingerprint(),
        Some(&BuildFingerprint::of(&game).unwrap())
    );
    match replay.verify() {
        Err(ReplayError::Diverged { build, .. }) => assert_names_the_solver(build),
        other => panic!("{other:?}"),
    }
}
