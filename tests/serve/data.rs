//! The data folder, and files that cannot be had.

use crate::program::Folder;

#[test]
fn a_second_server_on_one_folder_is_refused_until_the_first_has_gone() {
    let mut first = Folder::new().serve("");
    first.banner();
    let data = first.path("rejoin-data").display().to_string();

    let failure = Folder::new().serve(&format!("--data {data}")).failure();
    assert!(failure.contains(&format!("{data} is in use by another rejoin server")), "{failure}");

    first.child.kill().unwrap();
    first.exit();
    assert!(Folder::new().serve(&format!("--data {data}")).banner().contains("session default"));
}

#[test]
fn an_emptied_database_is_not_a_new_installation() {
    let failure = Folder::new().with("rejoin-data/rejoin.db", "").serve("").failure();
    for part in ["rejoin-data/rejoin.db is damaged", "it is empty", "rejoin restore"] {
        assert!(failure.contains(part), "{failure}");
    }
}

#[cfg(unix)]
#[test]
fn an_error_about_a_file_names_it_with_the_cause_and_the_remedy() {
    for flag in ["--config", "--script", "--title", "--web-module"] {
        for (name, cause, remedy) in [
            ("gone", "No such file", "check the spelling"),
            ("folder", "Is a directory", "name a file"),
            ("folder/file/below", "Not a directory", "check the path"),
        ] {
            let folder = Folder::new().with("folder/file", "");
            let failure = folder.serve(&format!("{flag} {name}")).failure();
            assert!(failure.contains(name) && failure.contains(cause), "{failure}");
            assert_eq!(failure.matches(remedy).count(), 1, "{failure}");
        }
    }
    for flag in ["--data", "--content"] {
        let failure = Folder::new().with("file", "").serve(&format!("{flag} file/below")).failure();
        assert!(failure.contains("file/below") && failure.contains("check the path"), "{failure}");
    }
}
