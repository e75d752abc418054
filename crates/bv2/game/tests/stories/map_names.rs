//! Maps whose names the game cannot spell.

use std::sync::Arc;

use crate::table::*;

#[test]
fn a_map_can_be_named_joined_and_removed_whatever_it_is_called() {
    for (name, shown) in [
        ("Karte-Größe", "Karte-Grösse"),
        ("Karte-Gro\u{308}ße", "Karte-Grösse"),
        ("Cafe\u{301}", "Café"),
        ("Al’s yard", "Al's yard"),
        ("東京", "__"),
        ("what?", "what_"),
    ] {
        let (mut table, file) = (Table::new(&[]), arena(name, false));
        let mut maps = Arc::unwrap_or_clone(library());
        maps.insert(file.clone());
        table.session.set_maps(Arc::new(maps));
        table.run(&format!("addmap {name}")).unwrap();
        assert_eq!(table.session.setup().rotation[1].as_str(), name);
        table.run(&format!("changemap {name}")).unwrap();
        table.wait(300);

        let ann = table.join("Ann");
        assert_eq!(heard!(table, ann, S::ServerInfo { map, .. } => map.to_string()), [shown]);
        assert_eq!(table.download(ann, shown), file.bvm());

        table.run("changemap arena").unwrap();
        table.wait(300);
        table.run(&format!("removemap {name}")).unwrap();
    }
}
