//! `rejoin bv2 map`, through the real program.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const YARD: &str = "[grid]\n#########\n#B*****R#\n#########\n";

struct Folder(TempDir);

struct Outcome {
    code: Option<i32>,
    out: String,
    errors: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn run(&self, arguments: &str) -> Outcome {
        let output = Command::new(env!("CARGO_BIN_EXE_rejoin"))
            .args(["bv2", "map"])
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .output()
            .unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Outcome { code: output.status.code(), out, errors }
    }

    fn succeed(&self, arguments: &str) -> Outcome {
        let outcome = self.run(arguments);
        assert_eq!(outcome.code, Some(0), "{arguments}: {}", outcome.errors);
        outcome
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }
}

#[test]
fn it_describes_a_map_in_either_spelling() {
    let folder = Folder::with(&[("Yard.MAP", YARD)]);
    for arguments in ["Yard.MAP", "check Yard.MAP"] {
        assert_eq!(
            folder.succeed(arguments).out,
            "Yard.MAP: 9 x 3, area 7, 5 spawn points\n  \
             game types: deathmatch, team deathmatch, capture the flag, Champion\n"
        );
    }
}

#[test]
fn built_in_names_match_in_any_letter_case() {
    let out = Folder::with(&[]).succeed("check dm-KILN").out;
    assert!(out.contains("19 x 19, area 224"), "{out}");
}

#[test]
fn a_warning_is_not_a_failure() {
    let out = Folder::with(&[("Split.map", &YARD.replace("*R", "#R"))]).succeed("Split.map").out;
    assert!(out.contains("warning: the spawn points and flag pods are not connected"), "{out}");
}

#[test]
fn bad_maps_fail_the_run_without_hiding_the_rest() {
    let empty = YARD.replace('*', ".");
    let folder = Folder::with(&[("Cut.bvm", "x"), ("Empty.map", &empty), ("Yard.map", YARD)]);

    let Outcome { code, out, errors } = folder.run("check Cut.bvm Empty.map Yard.map");

    assert_eq!(code, Some(1));
    assert!(out.contains("error: there is no spawn point") && out.contains("Yard.map: "), "{out}");
    assert!(errors.contains("cannot read Cut.bvm: "), "{errors}");
    assert!(errors.ends_with("error: Cut.bvm, Empty.map cannot be played\n"), "{errors}");
}

#[test]
fn a_map_survives_conversion_there_and_back() {
    let folder = Folder::with(&[("Again.bvm", "an older file")]);

    folder.succeed("convert DM-Souk Souk.bvm");
    folder.succeed("Souk.bvm --output Souk.map");
    folder.succeed("convert Souk.map Again.bvm");

    let library = bv2_map::MapLibrary::built_in();
    assert_eq!(folder.read("Again.bvm"), library.get("DM-Souk").unwrap().bvm());
    assert_eq!(folder.count(), 3);
}

#[test]
fn the_extension_chooses_the_picture() {
    let folder = Folder::with(&[("Yard.map", YARD)]);

    folder.succeed("draw Yard.map yard.svg");
    folder.succeed("Yard.map --output yard.PNG");

    assert!(folder.read("yard.svg").starts_with(b"<svg "));
    assert!(folder.read("yard.PNG").starts_with(b"\x89PNG"));
}

#[test]
fn a_long_file_name_is_only_a_warning() {
    const WARNING: &str = "a server will skip this file until it is renamed";
    let folder = Folder::with(&[("The-Long-Yard-Draft.map", YARD)]);

    assert!(folder.succeed("The-Long-Yard-Draft.map").out.contains(WARNING));
    let converted = folder.succeed("convert The-Long-Yard-Draft.map The-Long-Yard-Draft.bvm");
    assert!(converted.errors.contains(WARNING));
    assert_eq!(folder.succeed("draw The-Long-Yard-Draft.bvm The-Long-Yard-Draft.svg").errors, "");
}

#[test]
fn errors_name_the_file_and_the_cause_and_change_nothing() {
    let folder = Folder::with(&[("Yard.map", YARD), ("Typo.map", &YARD.replace('B', "?"))]);
    fs::create_dir(folder.0.path().join("folder.bvm")).unwrap();

    for (arguments, error) in [
        ("Gone.bvm", "cannot read Gone.bvm: there is no such file; check its name"),
        ("folder.bvm", "cannot read folder.bvm: it is not a file"),
        ("Typo.map", "cannot read Typo.map: line 3, column 2"),
        ("DM-Klin", "nor a built-in map (CHP-Octet, "),
        ("convert Yard.map ./Yard.map", "cannot write ./Yard.map: it is the map being read"),
        ("draw Yard.map yard.gif", "cannot write yard.gif: its name must end in"),
        ("draw Yard.map gone/yard.svg", "cannot write gone/yard.svg: "),
        ("convert Yard.map folder.bvm", "cannot write folder.bvm: "),
        ("Yard.map DM-Kiln --output both.svg", "--output takes one map, not 2"),
    ] {
        let Outcome { code, errors, .. } = folder.run(arguments);
        assert!(code == Some(1) && errors.contains(error), "{arguments}: {code:?} {errors}");
    }
    assert_eq!(folder.read("Yard.map"), YARD.as_bytes());
    assert_eq!(folder.count(), 3);
}
