//! Names, and finding maps by them.

use std::collections::BTreeSet;

use bv2_map::{MapFile, MapLibrary, MapName};

fn name(text: &str) -> MapName {
    text.parse().unwrap()
}

#[test]
fn a_name_must_be_safe_as_a_file_name_on_a_client() {
    for bad in
        ["", "DM-SixteenBytes!", "éééééééé", "a/b", r"a\b", "C:b", "a..b", "%s", "a\0", "a\n"]
    {
        assert!(bad.parse::<MapName>().is_err(), "{bad:?}");
    }
    for good in ["x", "DM-FifteenBytes", "My map v1.2", "DM-Café"] {
        assert_eq!(name(good).to_string(), good);
    }
}

#[test]
fn names_ignore_letter_case() {
    assert!(BTreeSet::from([name("DM-Kiln")]).contains(&name("dm-KILN")));
    assert!(name("a") < name("B"));
}

#[test]
fn a_stored_name_is_a_string_and_is_checked_again() {
    assert_eq!(serde_json::to_string(&name("DM-Kiln")).unwrap(), r#""DM-Kiln""#);
    assert_eq!(serde_json::from_str::<MapName>(r#""DM-Kiln""#).unwrap(), name("DM-Kiln"));
    assert!(serde_json::from_str::<MapName>(r#""../x""#).is_err());
}

#[test]
fn an_added_map_shadows_a_built_in_one() {
    let mut library = MapLibrary::built_in();

    library.insert(MapFile::from_text(name("dm-kiln"), "[grid]\n###\n#*#\n###").unwrap());

    let found = library.get("DM-KILN").unwrap();
    assert_eq!((found.name().as_str(), found.map().area()), ("dm-kiln", 1));
    assert!(library.iter().map(|file| file.name().clone()).eq(MapLibrary::built_in_names()));
    assert!(library.get("DM-Nowhere").is_none() && library.get("../x").is_none());
}

#[test]
fn libraries_and_clones_share_a_map() {
    let kiln = MapLibrary::built_in().get("dm-kiln").unwrap().clone();
    let mut library = MapLibrary::default();
    library.insert(kiln.clone());

    let copy = MapFile::clone(library.get("DM-Kiln").unwrap());
    assert!(std::ptr::eq(copy.bvm(), kiln.bvm()));
}
