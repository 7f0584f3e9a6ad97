//! Saves that are not what the caller expects, and saves on disk.

use std::fs;

use forerun::limits::MAX_SAVE_BYTES;
use forerun::{LoadError, SaveError, d2, d3, load, load_file, save, save_file};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
struct Golf<World> {
    world: World,
    strokes: u32,
}

#[derive(Debug, Serialize, Deserialize)]
struct Pool {
    world: d2::World,
    strokes: u32,
}

fn golf(strokes: u32) -> Golf<d2::World> {
    Golf {
        world: crate::support::d2::floor(),
        strokes,
    }
}

#[test]
fn a_save_of_another_dimension_or_game_is_named() {
    let error = load::<d3::World>(&save(&d2::World::new()).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "the save holds `World2d`, not `World3d`");

    let bytes = save(&golf(1)).unwrap();
    let error = load::<Pool>(&bytes).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the save holds `Golf { world, strokes }`, not `Pool { world, strokes }`"
    );
    #[derive(Debug, Deserialize)]
    #[serde(rename = "Golf")]
    struct Updated {
        #[serde(default, rename = "par")]
        _par: u32,
    }
    let error = load::<Updated>(&bytes).unwrap_err().to_string();
    assert!(error.ends_with("`SaveOptions::new().lenient()`"), "{error}");
    let error = load::<Golf<d3::World>>(&bytes).unwrap_err();
    assert!(
        matches!(&error, LoadError::Mismatch(reason) if reason.contains("another dimension")),
        "{error}"
    );
    assert!(matches!(
        load::<Golf<u8>>(&bytes),
        Err(LoadError::Mismatch(_))
    ));
}

#[test]
fn an_empty_foreign_cut_or_damaged_save_is_named() {
    let load = load::<Golf<d2::World>>;
    let mut bytes = save(&golf(1)).unwrap();
    assert!(matches!(load(&[]), Err(LoadError::Empty)));
    assert!(matches!(
        load(b"name = \"a level\""),
        Err(LoadError::NotASave)
    ));
    assert!(matches!(
        load(&bytes[..bytes.len() / 2]),
        Err(LoadError::Truncated)
    ));
    bytes[200] ^= 4;
    assert!(matches!(load(&bytes), Err(LoadError::Damaged)));
}

#[test]
fn saving_replaces_the_file_whole_and_a_failed_save_keeps_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slot.save");
    save_file(&golf(1), &path).unwrap();
    // A second name for the same file shows that it is replaced, not written over.
    let old = folder.path().join("old.save");
    fs::hard_link(&path, &old).unwrap();
    save_file(&golf(2), &path).unwrap();

    let mut unsaveable = golf(3);
    unsaveable.world.sets_mut();
    assert!(matches!(
        save_file(&unsaveable, &path),
        Err(SaveError::Unsaveable(_))
    ));
    assert!(matches!(
        save_file(&golf(4), folder.path().join("no/slot.save")),
        Err(SaveError::Io { .. })
    ));

    assert_eq!(
        [old, path].map(|path| load_file::<Golf<d2::World>>(path).unwrap().strokes),
        [1, 2]
    );
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        2,
        "no draft is left behind"
    );
}

#[test]
fn a_missing_or_oversized_file_is_refused_without_being_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.save");
    let error = load_file::<d2::World>(&path).unwrap_err();
    assert!(error.to_string().contains("huge.save"), "{error}");
    fs::File::create(&path)
        .unwrap()
        .set_len(MAX_SAVE_BYTES as u64 + 1)
        .unwrap();
    let cost = allocation_counter::measure(|| {
        let error = load_file::<d2::World>(&path).unwrap_err();
        assert!(matches!(error, LoadError::TooLarge(_)), "{error}");
    });
    assert!(cost.bytes_total < 10_000, "it was read: {cost:?}");
}

#[test]
fn worlds_load_from_anywhere_in_a_game() {
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "type")]
    enum Room {
        Flat { world: d2::World },
        Deep(Golf<d3::World>),
    }
    #[derive(Serialize, Deserialize)]
    struct House {
        rooms: Vec<Option<Room>>,
        yard: Result<d2::World, ()>,
        #[serde(flatten)]
        hall: Golf<d2::World>,
    }
    let deep = Golf {
        world: crate::support::d3::floor(),
        strokes: 1,
    };
    let flat = Room::Flat {
        world: golf(0).world,
    };
    let house = House {
        rooms: vec![Some(flat), None, Some(Room::Deep(deep))],
        yard: Ok(golf(0).world),
        hall: golf(2),
    };
    let loaded = load(&save(&house).unwrap()).unwrap();
    crate::support::d2::assert_same(&house, &loaded);
}
