//! Root's commands on the folder of a server that runs as another user.

use std::fs;
use std::os::unix::fs::{PermissionsExt, chown};
use std::process::Command;

use crate::Folder;

const SERVICE: u32 = 12_345;

#[test]
#[ignore = "needs root"]
fn what_root_restores_belongs_to_the_folders_owner() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    drop(folder.serve("old"));
    fs::create_dir_all(path("old/demos")).unwrap();
    fs::write(path("old/demos/final"), "a close match").unwrap();
    folder.succeed("backup all.tar.gz --data old");
    fs::set_permissions(folder.0.path(), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(path("data")).unwrap();
    chown(path("data"), Some(SERVICE), Some(SERVICE)).unwrap();

    folder.succeed("restore all.tar.gz --data data");
    folder.refuse("reset-password Ada --data data", "there is no account yet");
    folder.succeed("backup again.tar.gz --data data");
    folder.succeed("restore again.tar.gz --data data --force");

    let mut others = Command::new("find");
    others.args(["data", "!", "-user", &SERVICE.to_string()]).current_dir(folder.0.path());
    let others = String::from_utf8(others.output().unwrap().stdout).unwrap();
    assert_eq!(others, "");
    assert!(path("data/demos/final").is_file());
    assert!(path("data/before-restore-1/rejoin.db").is_file());
}
