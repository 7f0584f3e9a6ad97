//! Saves that are loaded after the game's types have changed.

use forerun_core::{BuildFingerprint, LoadError, SaveInfo, SaveOptions, load, save};
use serde::{Deserialize, Serialize};

use super::{load_lenient, mismatch};

#[derive(Debug, Serialize, Deserialize)]
struct Game<Player> {
    player: Player,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Player {
    hp: u32,
    ammo: u32,
}

const GAME: Game<Player> = Game {
    player: Player { hp: 100, ammo: 7 },
};

/// What `load` and `load_lenient` make of the player, as text, once it has these fields.
macro_rules! loaded_as {
    ($($fields:tt)+) => {{
        #[derive(Debug, Deserialize)]
        #[allow(dead_code, reason = "only its text is compared")]
        struct Player { $($fields)+ }
        let bytes = save(&GAME).unwrap();
        [load, load_lenient].map(|load| match load(&bytes) {
            Ok(Game::<Player> { player }) => format!("{player:?}"),
            error => mismatch(error),
        })
    }};
}

#[test]
fn fields_that_change_places_keep_their_values() {
    assert_eq!(
        loaded_as!(ammo: u32, hp: u32),
        ["Player { ammo: 7, hp: 100 }"; 2]
    );
}

#[test]
fn only_a_lenient_load_fills_in_a_new_field() {
    let [strict, lenient] = loaded_as!(hp: u32, ammo: u32, #[serde(default)] mana: u32);
    assert_eq!(lenient, "Player { hp: 100, ammo: 7, mana: 0 }");
    assert!(strict.starts_with("in `player`, the save has no field `mana`"));

    let [strict, lenient] = loaded_as!(hp: u32, hat: Option<u8>, ammo: u32);
    assert_eq!(lenient, "Player { hp: 100, hat: None, ammo: 7 }");
    assert!(strict.starts_with("in `player`, the save has no field `hat`"));

    let [_, lenient] = loaded_as!(hp: u32, ammo: u32, mana: u32);
    assert_eq!(lenient, "in `player`, missing field `mana`");
}

#[test]
fn only_a_lenient_load_drops_a_field() {
    assert_eq!(
        loaded_as!(ammo: u32),
        [
            "in `player`, the save has a field `hp` that the type lacks",
            "Player { ammo: 7 }"
        ]
    );
}

#[test]
fn a_renamed_field_needs_an_alias() {
    assert_eq!(
        loaded_as!(ammo: u32, #[serde(alias = "hp")] life: u32),
        ["Player { ammo: 7, life: 100 }"; 2]
    );
    for reason in loaded_as!(life: u32, ammo: u32) {
        assert!(reason.starts_with("in `player`"), "{reason}");
    }
}

#[test]
fn only_a_lenient_load_converts_a_value() {
    assert_eq!(
        loaded_as!(hp: f32, ammo: u8),
        [
            "in `player.hp`, invalid type: u32, expected f32",
            "Player { hp: 100.0, ammo: 7 }"
        ]
    );
    assert_eq!(
        loaded_as!(hp: u32, ammo: Option<u64>),
        [
            "in `player.ammo`, invalid type: u32, expected option",
            "Player { hp: 100, ammo: Some(7) }"
        ]
    );
    mismatch(load_lenient::<u8>(&save(&256_u32).unwrap()));
    mismatch(load_lenient::<u32>(&save(&1.5_f32).unwrap()));
    for length in [1, 3] {
        mismatch(load_lenient::<[u8; 2]>(&save(&vec![1_u8; length]).unwrap()));
    }
}

#[test]
fn a_number_becomes_a_float_only_if_it_survives() {
    for whole in [0, -16_777_216, 3 << 40, i64::MIN] {
        assert_eq!(
            load_lenient::<f32>(&save(&whole).unwrap()).unwrap() as i64,
            whole
        );
    }
    mismatch(load_lenient::<f32>(&save(&16_777_217_u32).unwrap()));
    mismatch(load_lenient::<f32>(&save(&-16_777_217_i32).unwrap()));
    mismatch(load_lenient::<f64>(&save(&u64::MAX).unwrap()));
    mismatch(load_lenient::<f64>(&save(&u128::MAX).unwrap()));
    for (wide, narrow) in [(0.1, 0.1), (0.0, 0.0), (f64::INFINITY, f32::INFINITY)] {
        assert_eq!(load_lenient::<f32>(&save(&wide).unwrap()).unwrap(), narrow);
    }
    for wide in [1e39, -1e39, 1e-50] {
        assert!(mismatch(load_lenient::<f32>(&save(&wide).unwrap())).contains("does not fit"));
    }
    assert_eq!(load_lenient::<f64>(&save(&0.5_f32).unwrap()).unwrap(), 0.5);
}

#[test]
fn variants_are_found_by_name() {
    #[derive(Serialize, Deserialize)]
    enum Old {
        Sword,
        Bow,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    enum New {
        Axe,
        Sword,
    }
    let load = |old| load::<Game<New>>(&save(&Game { player: old }).unwrap());
    assert_eq!(load(Old::Sword).unwrap().player, New::Sword);
    assert!(mismatch(load(Old::Bow)).contains("unknown variant `Bow`"));
}

#[test]
fn a_lenient_load_takes_other_outer_fields_but_not_another_game() {
    #[derive(Deserialize)]
    #[serde(rename = "Game")]
    struct Later {
        #[serde(default)]
        level: u8,
        #[serde(alias = "player")]
        hero: Player,
    }
    #[derive(Debug, Deserialize)]
    struct Other {}

    let bytes = save(&GAME).unwrap();
    let later: Later = load_lenient(&bytes).unwrap();
    assert_eq!((later.level, later.hero), (0, GAME.player));
    for error in [
        load::<Later>(&bytes).err(),
        load_lenient::<Other>(&bytes).err(),
    ] {
        assert!(matches!(error, Some(LoadError::WrongKind { .. })));
    }
}

#[test]
fn a_version_is_stored_and_a_wrong_one_is_named() {
    let at = |version| SaveOptions::new().version(version);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slot.save");
    at(2).save_file(&GAME, &path).unwrap();
    let info = SaveInfo::of(&std::fs::read(&path).unwrap()).unwrap();
    assert_eq!(info.version, 2);
    assert_eq!(
        info.build_fingerprint,
        Some(BuildFingerprint::of(&GAME).unwrap())
    );
    assert_eq!(SaveInfo::of(&save(&GAME).unwrap()).unwrap().version, 0);

    for options in [at(2), at(2).lenient(), at(3).lenient()] {
        let game: Game<Player> = options.load_file(&path).unwrap();
        assert_eq!(game.player, GAME.player);
    }
    for (options, version) in [
        (at(1), 1),
        (at(3), 3),
        (at(1).lenient(), 1),
        (SaveOptions::new(), 0),
        (SaveOptions::new().lenient(), 0),
    ] {
        // The version explains more than the type does, so it is checked first.
        assert_eq!(
            options.load_file::<u8>(&path).unwrap_err().to_string(),
            format!("the save is from version 2 of the game, and this is version {version}")
        );
    }
}
