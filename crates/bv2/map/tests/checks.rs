//! What `Map::check` tells an author.

use bv2_map::{Map, MapLibrary, Severity};

/// A map from its settings and the rows inside its border, with `/` between them.
fn map(settings: &str, inside: &str) -> Map {
    let rows: Vec<_> = inside.split('/').map(|row| format!("#{row}#")).collect();
    let border = "#".repeat(rows[0].len());
    Map::from_text(&format!("{settings}\n[grid]\n{border}\n{}\n{border}", rows.join("\n"))).unwrap()
}

fn report(map: &Map) -> Vec<String> {
    map.check().iter().map(|finding| format!("{}: {finding}", finding.severity())).collect()
}

#[test]
fn a_sound_map_has_no_findings_and_hosts_everything() {
    let map = map("", "B*****R");
    assert_eq!(map.check(), []);
    assert_eq!(map.game_types().len(), 4);
}

#[test]
fn built_in_maps_earn_no_more_than_a_note() {
    for file in MapLibrary::built_in().iter() {
        let findings = file.map().check();
        assert!(findings.iter().all(|it| it.severity() == Severity::Note), "{file:?} {findings:?}");
    }
}

#[test]
fn nobody_plays_without_a_spawn_point_or_a_floor() {
    for (map, lack) in
        [(map("", "B.R"), "spawn point"), (map("spawn: 1.5 1.5", "#"), "floor inside the border")]
    {
        assert_eq!(report(&map), [format!("error: there is no {lack}, so nobody can play")]);
        assert!(map.game_types().is_empty());
    }
}

#[test]
fn a_missing_pod_rules_out_capture_the_flag() {
    let map = map("", "B*****");
    assert_eq!(
        report(&map),
        ["warning: there is no red flag pod on the grid, which capture the flag needs"]
    );
    assert_eq!(map.game_types(), ["deathmatch", "team deathmatch", "Champion"]);
}

#[test]
fn points_in_walls_are_located_but_not_called_cut_off() {
    assert_eq!(
        report(&map("spawn: 2.123 0.9\nred flag: 6.5 1.5", "B****")),
        [
            "warning: the red flag pod at (6.5, 1.5) is in a wall",
            "warning: the spawn point at (2.12, 0.9) is in a wall"
        ]
    );
}

#[test]
fn sealed_rooms_strand_their_spawn_points() {
    assert_eq!(
        report(&map("", "*#B*******R#**")),
        [
            "warning: 2 spawn points are cut off from the others, the first at (13.5, 1.5)",
            "warning: the spawn point at (1.5, 1.5) is cut off from the others",
            "warning: the spawn points and flag pods are not connected: flags cannot be captured \
             from 3 of 10 spawn points, the first at (1.5, 1.5)"
        ]
    );
}

#[test]
fn a_pod_behind_a_diagonal_gap_cannot_be_captured() {
    assert_eq!(
        report(&map("", "B*****#/######R")),
        [
            "warning: the spawn points and flag pods are not connected: no spawn point leads to both \
          pods, so flags cannot be captured"
        ]
    );
}

#[test]
fn an_open_border_is_a_warning_and_uneven_spawn_points_a_note() {
    assert_eq!(
        report(&Map::from_text("[grid]\n#####\n.B*R.\n#####").unwrap()),
        [
            "warning: the border is open at cell (0, 1) and 1 more, where babos meet an invisible wall",
            "note: Champion hands out spawn points in fives, and this map has 1"
        ]
    );
}
