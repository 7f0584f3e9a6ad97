//! What `save_file` does with whatever is at its path.

use std::fs::{self, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::path::Path;

use forerun_core::{SaveError, load_file, save_file};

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
