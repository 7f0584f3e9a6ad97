//! What `save_file` does with whatever is at its path.

use std::fs::{self, File, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::path::Path;

use forerun_core::{SaveError, SaveOptions, load_file, save_file};
use serde::{Deserialize, Serialize};

#[track_caller]
fn refusal(path: &Path) -> ErrorKind {
    match save_file(&7_u8, path) {
        Err(SaveError::Io { source, .. }) => source.kind(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_special_file_is_refused_and_left_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("socket");
    let _listener = UnixListener::bind(&path).unwrap();
    assert_eq!(refusal(&path), ErrorKind::InvalidInput);
    assert!(!fs::metadata(&path).unwrap().is_file());
    assert_eq!(refusal(folder.path()), ErrorKind::InvalidInput);
}

#[test]
fn links_are_followed_whether_or_not_their_file_exists() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, save] =
        ["first", "cloud/second", "cloud/slot.save"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("cloud")).unwrap();
    symlink(&second, &first).unwrap();
    symlink("slot.save", &second).unwrap();
    for score in [1_u8, 2] {
        save_file(&score, &first).unwrap();
        assert_eq!(load_file::<u8>(&save).unwrap(), score);
        assert!(first.is_symlink() && second.is_symlink());
    }
}

#[test]
fn a_link_that_leads_nowhere_is_refused_and_left_in_place() {
    let folder = tempfile::tempdir().unwrap();
    for (name, target) in [("loop", "loop"), ("unplugged", "drive/slot.save")] {
        let link = folder.path().join(name);
        symlink(target, &link).unwrap();
        refusal(&link);
        assert_eq!(fs::read_link(&link).unwrap(), Path::new(target));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_read_only_file_is_refused_and_any_other_keeps_its_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slot.save");
    save_file(&1_u8, &path).unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
    save_file(&2_u8, &path).unwrap();
    assert_eq!(
        fs::metadata(&path).unwrap().permissions().mode() & 0o777,
        0o600
    );

    fs::set_permissions(&path, Permissions::from_mode(0o444)).unwrap();
    assert_eq!(refusal(&path), ErrorKind::PermissionDenied);
    assert_eq!(load_file::<u8>(&path).unwrap(), 2);
}

#[test]
fn a_save_that_would_not_load_leaves_the_old_one() {
    #[derive(Serialize, Deserialize)]
    struct Sometimes {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        items: Vec<u8>,
    }
    #[derive(Serialize, Deserialize)]
    struct Never {
        #[serde(skip_serializing, default)]
        _cache: u8,
    }
    #[derive(Serialize, Deserialize)]
    struct OneSided {
        #[serde(rename(serialize = "hp"))]
        health: u8,
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slot.save");
    save_file(&Sometimes { items: vec![1] }, &path).unwrap();
    for result in [
        save_file(&Sometimes { items: vec![] }, &path),
        save_file(&Never { _cache: 1 }, &path),
        save_file(&OneSided { health: 1 }, &path),
    ] {
        assert!(
            matches!(result, Err(SaveError::Unloadable(_))),
            "{result:?}"
        );
    }
    assert_eq!(load_file::<Sometimes>(&path).unwrap().items, [1]);

    let lenient = SaveOptions::new().lenient();
    lenient.save_file(&Never { _cache: 1 }, &path).unwrap();
    lenient.load_file::<Never>(&path).unwrap();
}

#[test]
fn a_save_removes_the_drafts_of_killed_ones_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let [killed, busy, backup, path] = [
        ".forerun-draft-1",
        ".forerun-draft-2",
        ".slot.save.backup",
        "slot.save",
    ]
    .map(|name| folder.path().join(name));
    let files = [&killed, &busy, &backup].map(|path| File::create(path).unwrap());
    files[1].lock().unwrap();
    save_file(&1_u8, &path).unwrap();
    assert_eq!(
        [killed, busy, backup].map(|path| path.exists()),
        [false, true, true]
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn saves_from_several_threads_all_succeed_and_leave_one_whole_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("x".repeat(255));
    std::thread::scope(|scope| {
        for value in 0..4_u8 {
            scope.spawn(move || {
                for _ in 0..10 {
                    save_file(&vec![value; 1000], path).unwrap();
                    assert_eq!(load_file::<Vec<u8>>(path).unwrap().len(), 1000);
                }
            });
        }
    });
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_save_that_fails_at_the_last_step_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    refusal(&folder.path().join("missing/"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
