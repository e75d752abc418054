//! Real mounts and full disks, each in a mount namespace of its own.

use std::fs;
use std::process::Command;

use crate::Folder;

/// `serve` starts a server, and stops it once it is up. It fails if the server does.
const PRELUDE: &str = r#"
    set -e
    serve() {
        rm -f banner
        "$rejoin" serve --data data --bind 127.0.0.1 --http-port 0 --master-port 0 --nat-port 0 \
            --game-port 0 >banner 2>log &
        for _ in $(seq 200); do
            grep -qs -e Ctrl-C -e '^error' banner log && break
            sleep 0.1
        done
        grep -q Ctrl-C banner && kill $!
        wait $! || { cat log; rm log; return 1; }
    }
"#;

/// A stopped server in `data` with the demo `old`, beside `all.tar.gz` with the demo `new`.
fn installation() -> Folder {
    let folder = Folder::new();
    drop(folder.serve("data"));
    let demos = folder.0.path().join("data/demos");
    fs::create_dir_all(&demos).unwrap();
    fs::write(demos.join("new"), "new").unwrap();
    folder.succeed("backup all.tar.gz --data data");
    fs::rename(demos.join("new"), demos.join("old")).unwrap();
    folder
}

/// What `script` prints.
fn run(folder: &Folder, script: &str) -> String {
    let output = Command::new("unshare")
        .args(["--map-root-user", "--mount", "sh", "-c", &format!("exec 2>&1 {PRELUDE}{script}")])
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap())
        .env("rejoin", env!("CARGO_BIN_EXE_rejoin"))
        .current_dir(folder.0.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{script}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_restore_fills_mount_points_and_keeps_what_was_there() {
    for mount in [
        "mount -t tmpfs none data/demos; echo >data/demos/old",
        "mount --bind data/demos data/demos",
        "mount --bind data data",
        "mount --bind data data; mount --bind data/demos data/demos",
    ] {
        let script = format!(
            "{mount}; $rejoin restore all.tar.gz --data data --force >/dev/null; serve
             ls -A data/demos; ls -A data/before-restore-1/demos"
        );
        assert_eq!(run(&installation(), &script), "new\nold\n", "{mount}");
    }
}

#[test]
#[ignore = "needs a mount namespace"]
fn an_empty_disk_for_demos_is_no_data() {
    let script =
        "mkdir -p fresh/demos; mount -t tmpfs none fresh/demos; mkdir fresh/demos/lost+found
                  $rejoin restore all.tar.gz --data fresh >/dev/null; ls -A fresh/demos";
    assert_eq!(run(&installation(), script), "lost+found\nnew\n");
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_restore_that_cannot_be_done_changes_nothing() {
    let pinned = "mount --bind data/rejoin.db data/rejoin.db";
    for (mount, reason) in [
        (pinned.to_owned(), "it is a mount point"),
        (format!("{pinned}; mount --bind data/demos data/demos"), "it is a mount point"),
        ("mount --bind -o ro data/demos data/demos".into(), "mount the disk for writing"),
        ("mount -t tmpfs -o size=4k none data/demos; echo >data/demos/old".into(), "disk is full"),
    ] {
        let script = format!(
            "{mount}; list() {{ find data -type d -o -type f -size +0 -exec cksum {{}} + | sort; }}
             before=$(list; ls -AR data); $rejoin restore all.tar.gz --data data --force && exit 1
             [ \"$before\" = \"$(list; ls -AR data)\" ]; serve"
        );
        let said = run(&installation(), &script);
        assert!(said.contains(reason), "{mount}: {said}");
    }
}

#[test]
#[ignore = "needs a mount namespace"]
fn an_interrupted_restore_that_cannot_be_completed_is_called_off() {
    let script = "mkdir data/.restore-decided; tar xf all.tar.gz -C data/.restore-decided
                  mount --bind data/demos data/demos; serve; ls data/demos";
    assert_eq!(run(&installation(), script), "old\n");
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_full_disk_is_named_and_blocks_no_later_start() {
    for (before, free_kilobytes) in [("", 0), ("", 8), ("", 100), ("serve", 0), ("serve", 8)] {
        let script = format!(
            "mkdir data; mount -t tmpfs -o size=4m none data\n{before}
             cat /dev/zero >data/filler || truncate -s -{free_kilobytes}K data/filler
             serve && exit 1; rm data/filler; serve"
        );
        let said = run(&Folder::new(), &script);
        let error = said.lines().find(|line| line.starts_with("error: data")).expect(&said);
        assert!(error.contains("the disk is full"), "{before} {free_kilobytes}: {said}");
    }
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_backup_to_a_full_disk_names_that_disk() {
    let script = "mkdir usb; mount -t tmpfs -o size=16k none usb
                  $rejoin backup usb/all.tar.gz --data data && exit 1; [ -z \"$(ls -A usb)\" ]";
    let said = run(&installation(), script);
    assert!(said.contains("usb: ") && said.contains("the disk is full"), "{said}");
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_database_that_cannot_be_written_to_is_named_at_the_start() {
    let script = "serve; mount --bind -o ro data/rejoin.db data/rejoin.db; ! serve";
    let said = run(&Folder::new(), script);
    assert!(said.contains("data/rejoin.db: Read-only file system"), "{said}");
}
