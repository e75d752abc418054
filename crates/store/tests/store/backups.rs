//! Saving and restoring a SQLite installation.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use store::FolderLock;
use store::backup::{Restored, back_up, restore};
use store::{Error, StoredSession};

use crate::fixtures::{Database, contents, session, write};

/// A stopped server with one session and one demo, both called `name`.
async fn installation(name: &str) -> Database {
    let database = Database::sqlite();
    let store = database.open().await;
    store.put_session(&session(name)).await.unwrap();
    store.close().await.unwrap();
    write(database.folder().join("demos").join(name), name);
    database
}

async fn saved(database: &Database) -> PathBuf {
    let archive = database.beside("backup.tar.gz");
    back_up(&database.folder(), Vec::new(), &archive).await.unwrap();
    archive
}

fn open(archive: &Path) -> fs::File {
    fs::File::open(archive).unwrap()
}

async fn sessions_in(folder: &Path) -> Vec<StoredSession> {
    store::Store::open(folder, None).await.unwrap().sessions().await.unwrap()
}

/// Writes names as they are given, which the `tar` crate's own methods would refuse.
fn archive_of(entries: &[(&str, tar::EntryType, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, kind, bytes) in entries {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(*kind);
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        archive.append(&header, *bytes).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

/// A sparse file whose map of holes goes on and on.
fn endless_holes() -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::GNUSparse);
    header.set_size(0);
    header.as_gnu_mut().unwrap().isextended = [1];
    header.set_cksum();
    let mut more = tar::GnuExtSparseHeader::new();
    more.isextended = [1];
    let mut archive = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    archive.write_all(&[&header.as_bytes()[..], &more.as_bytes().repeat(1000)].concat()).unwrap();
    archive.finish().unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_busy_server_is_saved_with_all_that_it_had_acknowledged() {
    let (busy, new) = (installation("first").await, Database::sqlite());
    let _serving = FolderLock::shared(&busy.folder()).unwrap();
    let store = busy.open().await;
    store.put_session(&session("only in the log")).await.unwrap();
    let long_name = format!("demos/friday/{}", "x".repeat(200));
    write(busy.folder().join(&long_name), "nested");
    let passing = busy.folder().join("demos/passing");
    let work = tokio::spawn(async move {
        for number in 0..50 {
            write(&passing, vec![1; number * 1000]);
            store.put_session(&session(&number.to_string())).await.unwrap();
            fs::remove_file(&passing).unwrap();
        }
    });

    let archive = saved(&busy).await;
    work.await.unwrap();
    assert_eq!(restore(open(&archive), &new.folder(), false).await.unwrap().moved_aside, None);

    let restored = sessions_in(&new.folder()).await;
    assert!(restored.len() >= 2 && sessions_in(&busy.folder()).await.starts_with(&restored));
    assert_eq!(fs::read(new.folder().join(long_name)).unwrap(), b"nested");
    assert_eq!(fs::read_dir(busy.beside("")).unwrap().count(), 2, "scratch files were left");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&archive.metadata().unwrap()) & 0o777, 0o600);
}

#[tokio::test]
async fn data_is_replaced_only_on_request_and_then_kept() {
    let (new, old) = (installation("new").await, installation("old").await);
    let (archive, folder) = (saved(&new).await, old.folder());

    let serving = FolderLock::shared(&folder).unwrap();
    assert!(matches!(restore(open(&archive), &folder, true).await, Err(Error::InUse(_))));
    drop(serving);
    assert!(matches!(restore(open(&archive), &folder, false).await, Err(Error::Occupied(_))));
    let restored = restore(open(&archive), &folder, true).await.unwrap();

    let aside = folder.join("before-restore-1");
    assert_eq!(restored, Restored { demos: 1, has_setup: false, moved_aside: Some(aside.clone()) });
    for (folder, name) in [(folder, "new"), (aside, "old")] {
        assert_eq!(sessions_in(&folder).await, [session(name)]);
        assert!(contents(&folder.join("demos")).into_values().eq([name.as_bytes()]));
    }
}

#[tokio::test]
async fn a_bad_archive_changes_nothing() {
    use tar::EntryType::{Directory, GNULongName, Regular, Symlink, XHeader};

    let (source, target) = (installation("new").await, installation("old").await);
    let good = fs::read(source.folder().join("rejoin.db")).unwrap();
    let whole = fs::read(saved(&source).await).unwrap();
    source.execute("INSERT INTO rejoin_schema VALUES (999)").await;
    let newer = fs::read(source.folder().join("rejoin.db")).unwrap();
    let mut damaged = good.clone();
    damaged[good.len() - 4096..].fill(0xff);
    let mut wrong_checksum = whole.clone();
    wrong_checksum[whole.len() - 8] ^= 1;
    let only = |database: &[u8]| archive_of(&[("rejoin.db", Regular, database)]);
    let with = |name, kind| archive_of(&[("rejoin.db", Regular, &good), (name, kind, b"")]);
    let after = |kind, bytes: &[u8]| {
        archive_of(&[("rejoin.db", Regular, &good), ("x", kind, bytes), ("demos/x", Regular, b"")])
    };
    let huge = vec![b'a'; 1 << 20];
    let outside = target.beside("outside");
    let before = contents(&target.beside(""));

    for (bytes, reason) in [
        (b"a shopping list".to_vec(), "not a .tar.gz"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (wrong_checksum, "damaged"),
        (archive_of(&[]), "holds no rejoin.db"),
        (only(b""), "not rejoin's"),
        (only(&damaged), "rejoin.db is damaged"),
        (only(&newer), "newer rejoin"),
        (with("demos/../../../outside", Regular), "does not belong"),
        (with(outside.to_str().unwrap(), Regular), "does not belong"),
        (with("rejoin.db-wal", Regular), "does not belong"),
        (with("setup/../../../outside", Regular), "does not belong"),
        (with("setup/link", Symlink), "does not belong"),
        (with("demos/link", Symlink), "does not belong"),
        (with("demos/.restore-decided/x", Regular), "does not belong"),
        (after(GNULongName, &huge), "too long"),
        (after(XHeader, &huge), "too long"),
        (after(Directory, &huge), "too long"),
        (after(XHeader, b"22 GNU.sparse.major=1\n"), "does not belong"),
        (endless_holes(), "too long"),
        (archive_of(&[("rejoin.db", Regular, &good[..]); 2]), "twice"),
    ] {
        let archive = source.beside("bad.tar.gz");
        write(&archive, bytes);
        let error = restore(open(&archive), &target.folder(), true).await.unwrap_err().to_string();
        assert!(error.contains(reason), "expected {reason:?} in {error:?}");
        assert!(contents(&target.beside("")) == before, "{reason}");
    }
}

#[tokio::test]
async fn a_restore_that_was_cut_short_is_completed_by_the_next_start() {
    let steps = [
        ("demos", ".restore-decided/replaced/demos"),
        (".restore-decided/demos", "demos"),
        ("rejoin.db", ".restore-decided/replaced/rejoin.db"),
        (".restore-decided/rejoin.db", "rejoin.db"),
    ];
    for done in 0..=steps.len() {
        let (new, old) = (installation("new").await, installation("old").await);
        let (folder, decided) = (old.folder(), old.folder().join(".restore-decided"));
        fs::create_dir_all(decided.join("replaced")).unwrap();
        for name in ["rejoin.db", "demos"] {
            fs::rename(new.folder().join(name), decided.join(name)).unwrap();
        }
        for (from, to) in &steps[..done] {
            fs::rename(folder.join(from), folder.join(to)).unwrap();
        }

        assert_eq!(sessions_in(&folder).await, [session("new")]);
        assert!(folder.join("demos/new").exists() && !decided.exists());
        assert_eq!(sessions_in(&folder.join("before-restore-1")).await, [session("old")]);
    }
}

#[tokio::test]
async fn a_backup_never_overwrites_what_it_saves() {
    let database = installation("only").await;
    for name in ["rejoin.db", "demos/../rejoin.db-wal", "demos/only"] {
        let outcome = back_up(&database.folder(), Vec::new(), &database.folder().join(name)).await;
        assert!(matches!(outcome, Err(Error::ArchiveAmongData(_))), "{name}: {outcome:?}");
    }
}

#[tokio::test]
async fn a_backup_leaves_whatever_else_has_its_name() {
    use tar::EntryType::Regular;

    let database = installation("only").await;
    let own = fs::read(database.folder().join("rejoin.db")).unwrap();
    let mixed = archive_of(&[("rejoin.db", Regular, &own), ("rejoin.toml", Regular, b"")]);
    let target = database.beside("target");
    for bytes in [b"http-port = 80".to_vec(), Vec::new(), own, mixed, archive_of(&[])] {
        write(&target, &bytes);
        assert!(matches!(
            back_up(&database.folder(), Vec::new(), &target).await,
            Err(Error::NotABackup(_))
        ));
        assert!(fs::read(&target).unwrap() == bytes);
    }
    let onto_folder = back_up(&database.folder(), Vec::new(), &database.folder()).await;
    assert!(matches!(onto_folder, Err(Error::NotABackup(_))));
}

#[cfg(unix)]
#[tokio::test]
async fn demos_behind_a_link_are_restored_where_the_link_leads() {
    let (new, old) = (installation("new").await, installation("old").await);
    let (link, disk) = (old.folder().join("demos"), old.beside("disk"));
    fs::rename(&link, &disk).unwrap();
    std::os::unix::fs::symlink("../disk", &link).unwrap();

    let restored = restore(open(&saved(&new).await), &old.folder(), true).await.unwrap();

    assert!(link.is_symlink());
    assert_eq!(Vec::from_iter(contents(&disk)), [(disk.join("new"), b"new".to_vec())]);
    assert_eq!(fs::read(restored.moved_aside.unwrap().join("demos/old")).unwrap(), b"old");
}

#[tokio::test]
async fn a_cut_short_restore_into_a_demos_folder_that_stays_is_completed_too() {
    let steps = [
        ("demos/old", "demos/.restore-copied/old"),
        ("demos/.restore-unpacking", "demos/.restore-decided"),
        ("demos/.restore-decided/new", "demos/new"),
    ];
    for done in 0..=steps.len() {
        let (new, old) = (installation("new").await, installation("old").await);
        let folder = old.folder();
        write(folder.join("demos/.restore-unpacking/new"), "new");
        write(folder.join(".restore-decided/replaced/demos/old"), "old");
        fs::create_dir(folder.join("demos/.restore-copied")).unwrap();
        fs::copy(new.folder().join("rejoin.db"), folder.join(".restore-decided/rejoin.db"))
            .unwrap();
        for (from, to) in &steps[..done] {
            fs::rename(folder.join(from), folder.join(to)).unwrap();
        }

        assert_eq!(sessions_in(&folder).await, [session("new")]);
        assert!(contents(&folder.join("demos")).into_keys().eq([folder.join("demos/new")]));
        assert!(folder.join("before-restore-1/demos/old").exists());
    }
}
