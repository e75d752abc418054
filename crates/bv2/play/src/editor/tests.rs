use bv2_game::{Session, TICKS_PER_SECOND};
use bv2_map::{Finding, MAX_FILE_BYTES, MAX_SPAWNS, Map, MapLibrary};
use bv2_player::Arena;
use bv2_wire::{Flag, GameType, Text};
use glam::{ivec2, vec2, vec3};
use port_files::{Files, Memory};
use port_host::{Headless, Platform, Shape};

use super::brush::{Mirror, Tool};
use super::document::UNDO_STEPS;
use super::trial::Trial;
use super::*;
use crate::Destination;

fn files() -> Files {
    Files::new(Box::new(Memory::default()), Box::new(Memory::default()))
}

fn yard() -> Document {
    let mut plan = Plan::new(ivec2(13, 9), Theme::Sand);
    (plan.name, plan.author) = ("CTF-Yard".into(), Text::from_markup("^4Zoé // \\ #"));
    Document::new(plan)
}

fn brush(tool: Tool, mirror: Mirror) -> Brush {
    Brush { tool, mirror, ..Brush::default() }
}

fn stroke(document: &mut Document, brush: Brush, cells: &[[i32; 2]]) {
    for &cell in cells {
        document.change(|plan| brush.apply(plan, [cell.into(); 2], false));
    }
    document.end_stroke();
}

fn furnished_yard() -> Document {
    let mut yard = yard();
    stroke(&mut yard, brush(Tool::Wall, Mirror::FourWays), &[[4, 2]]);
    stroke(&mut yard, brush(Tool::Spawn, Mirror::FourWays), &[[1, 1], [3, 3], [2, 4]]);
    stroke(&mut yard, brush(Tool::Flag(Flag::Blue), Mirror::LeftRight), &[[1, 4]]);
    yard
}

#[test]
fn opening_a_built_in_map_loses_nothing() {
    for file in MapLibrary::built_in().iter() {
        assert_eq!(Plan::of("Copy", file.map()).to_map(), *file.map(), "{file:?}");
    }
}

const BOMB_MAP: &str = "author: Zo\\xe9\nweather: rain\nobjective: 0 0\nobjective: 2.5 1.5\n\
    blue spawn: 1.5 1.5\nred spawn: 3.25 1.5 0.5\nred spawn: 2.5 1.25\n\
    [grid]\n# # # # #\n# * . * #\n# # # # #\n[heights]\n3 3 3 3 3\n3 0 5 1 3\n3 3 3 3 3";

#[test]
fn what_the_editor_does_not_edit_survives_opening_the_details_and_saving() {
    let map = Map::from_text(BOMB_MAP).unwrap();
    let mut plan = Plan::of("Old", &map);
    let size = plan.size();
    forms::Form::of(&plan).fill_in(&mut plan, size);
    assert_eq!(plan.to_map().to_bvm(), map.to_bvm());
}

#[test]
fn the_bomb_points_move_with_a_map_that_grows() {
    let mut plan = Plan::of("Old", &Map::from_text(BOMB_MAP).unwrap());
    plan.resize(ivec2(9, 5));
    assert_eq!(plan.to_map().places().objectives, [vec3(0.0, 0.0, 0.0), vec3(4.5, 2.5, 0.0)]);
    assert_eq!(plan.to_map().places().team_spawns[0], [vec3(3.5, 2.5, 0.25)]);
}

#[test]
fn a_mirror_repeats_walls_and_spawns_and_places_the_other_flag() {
    let yard = furnished_yard();
    let map = yard.map();
    assert_eq!([[4, 2], [8, 2], [4, 6], [8, 6]].map(|[x, y]| map.wall_height(x, y)), [2; 4]);
    // The pair on the middle row is its own image.
    assert_eq!(map.spawns().len(), 10);
    assert_eq!(map.pods(), [vec3(1.5, 4.5, 0.0), vec3(11.5, 4.5, 0.0)]);
    assert_eq!(yard.findings(), []);
}

#[test]
fn mirrored_dirt_lies_on_matching_corners() {
    let (mut yard, dirt) = (yard(), brush(Tool::Dirt, Mirror::HalfTurn));
    yard.change(|plan| dirt.apply(plan, dirt.dab(vec2(2.8, 2.2)), false));
    assert_eq!([yard.map().dirt(3, 2), yard.map().dirt(10, 7)], [255; 2]);
}

#[test]
fn the_eraser_clears_everything_but_the_border() {
    let (mut document, eraser) = (furnished_yard(), brush(Tool::Eraser, Mirror::Off));
    let everywhere = eraser.rectangle(vec2(1e30, 1e30), vec2(-1e30, -1e30));
    document.change(|plan| eraser.apply(plan, everywhere, false));
    assert_eq!(document.plan(), yard().plan());
    assert_eq!(document.findings()[0], Finding::NoSpawns);
}

#[test]
fn a_stroke_is_undone_as_one_and_a_new_one_ends_redo() {
    let (mut yard, wall) = (yard(), Brush::default());
    stroke(&mut yard, wall, &[[2, 2], [3, 2], [4, 2]]);
    stroke(&mut yard, wall, &[[2, 2]]);
    assert!(yard.is_unsaved());

    yard.undo();
    assert!(!yard.is_unsaved() && !yard.can_undo() && !yard.map().is_wall(2, 2));
    yard.redo();
    assert!(yard.map().is_wall(4, 2));
    yard.undo();
    stroke(&mut yard, wall, &[[5, 5]]);
    assert!(!yard.can_redo());
}

#[test]
fn only_the_latest_strokes_can_be_undone() {
    let mut yard = yard();
    for height in 0..UNDO_STEPS as u8 + 5 {
        stroke(&mut yard, Brush { height, ..Brush::default() }, &[[2, 2]]);
    }
    (0..2 * UNDO_STEPS).for_each(|_| yard.undo());
    assert_eq!(yard.map().wall_height(2, 2), 4);
}

#[test]
fn resizing_keeps_the_middle_and_drops_what_falls_outside() {
    let mut yard = furnished_yard();
    yard.change(|plan| plan.resize(ivec2(17, 11)));
    assert!(yard.map().is_wall(6, 3) && !yard.map().is_wall(2, 1));
    assert_eq!(yard.findings(), []);

    yard.change(|plan| plan.resize(ivec2(9, 5)));
    assert_eq!((yard.map().spawns().len(), yard.map().has_pods()), (4, false));
    yard.change(|plan| plan.resize(ivec2(-1, 0)));
    assert_eq!(yard.plan().size(), ivec2(3, 3));
}

#[test]
fn the_largest_map_with_the_most_on_it_is_still_a_map() {
    let mut plan = Plan::new(IVec2::MAX, Theme::Lava);
    let rows = [ivec2(0, 0), ivec2(254, 9)];
    brush(Tool::Spawn, Mirror::Off).apply(&mut plan, rows, false);
    for tool in [Tool::Wall, Tool::Dirt] {
        let brush = Brush { tool, height: 127, ..Brush::default() };
        brush.apply(&mut plan, [IVec2::ZERO, IVec2::splat(254)], false);
    }
    assert_eq!(plan.to_map().spawns().len(), MAX_SPAWNS);
}

#[test]
fn a_saved_map_is_read_back_and_joins_the_library() {
    let (mut files, yard) = (files(), furnished_yard());
    shelf::save(&mut files, "CTF-Yard", yard.map()).unwrap();

    let map = Map::from_bvm(&files.read("maps/CTF-Yard.bvm").unwrap()).unwrap();
    assert_eq!(&Plan::of("CTF-Yard", &map), yard.plan());
    assert_eq!(library(&mut files).get("ctf-yard").unwrap().map(), &map);
    assert_eq!(shelf::unused_name(&files, "ctf-yard"), "ctf-yard-2");
}

#[test]
fn bots_fight_on_a_saved_map() {
    let (mut files, yard) = (files(), furnished_yard());
    shelf::save(&mut files, "CTF-Yard", yard.map()).unwrap();
    let trial = Trial { bots: 3, ..Trial::suiting(&yard) };
    assert_eq!(trial.game_type, GameType::CaptureTheFlag);
    let Ok(Destination::Hosted { setup, .. }) = trial.destination(&yard) else { panic!() };

    let mut arena = Arena::new(Session::new(&setup, library(&mut files).into(), 1).unwrap(), 1);
    arena.set_watched(true);
    for _ in 0..30 * TICKS_PER_SECOND {
        arena.tick();
        while arena.poll_output().is_some() {}
    }
    assert!(arena.session().scoreboard().players.iter().any(|player| player.tally.kills > 0));
}

#[test]
fn bad_files_and_names_get_plain_words() {
    let (mut files, yard) = (files(), yard());
    files.write("maps/Cut.bvm", &yard.map().to_bvm()[..60]).unwrap();
    files.write("maps/Huge.bvm", &vec![0; MAX_FILE_BYTES + 1]).unwrap();
    files.write("editor.draft", b"nonsense").unwrap();

    let why = |name| shelf::open(&files, name).unwrap_err().to_string();
    assert_eq!(
        why("Cut"),
        "maps/Cut.bvm is damaged: the file is cut short in the grid. Replace it, or delete it."
    );
    assert_eq!(
        why("Huge"),
        "maps/Huge.bvm is over 1 MiB, which no map is. Replace it, or delete it."
    );
    let draft = Draft::all(&files).next().unwrap();
    assert!(draft.unwrap_err().to_string().starts_with("editor.draft is damaged"));
    assert_eq!(library(&mut files).iter().count(), MapLibrary::built_in().iter().count());
    for name in ["", "../up", "what?", "dm-kiln", "Sixteen-letters!"] {
        let why = shelf::save(&mut files, name, yard.map()).unwrap_err().to_string();
        assert!(why.starts_with("Choose another name"), "{why}");
    }
}

fn make_playable(editor: &mut Editor) {
    stroke(&mut editor.document, brush(Tool::Spawn, Mirror::Off), &[[5, 5]]);
}

fn with_editor(files: Files, visit: impl FnOnce(&mut Editor, &mut Context)) -> Files {
    after_input(files, "", visit)
}

/// Each of the `steps`, which commas part, is a line of a host's script and takes a frame. Those
/// joined by `&` share one. A pixel is a unit.
fn after_input(files: Files, steps: &str, visit: impl FnOnce(&mut Editor, &mut Context)) -> Files {
    let steps: Vec<_> = steps.split_terminator(',').collect();
    let events = (1..).zip(&steps).flat_map(|(at, step)| step.split('&').map(move |it| (at, it)));
    let script: String = events.map(|(at, event)| format!("{at} {}\n", event.trim())).collect();
    let host = Headless::new([1067, 600], Box::new(port_gl1::es::Null), script.parse().unwrap());
    let (mut platform, gl) = Platform::open(Box::new(host), Shape::Wide).unwrap();
    let mut context = Context {
        launch: Default::default(),
        settings: Default::default(),
        account: None,
        files,
        network: bv2_babonet::Network::new(bv2_babonet::Offline),
        sounds: Default::default(),
        dice: bv2_game::Dice::new(1),
        gl,
        pointer: Default::default(),
        tick_fraction: 0.0,
    };
    let mut editor = Editor::new(&mut context);
    let mut ui = Ui::new(&mut context.gl);
    for _ in steps {
        platform.begin_frame(&mut context.gl);
        platform.input.sample();
        ui.begin(&mut platform.input, context.gl.size(), false, 1.0 / 60.0);
        editor.frame(&mut context, &mut ui);
        ui.flush(&mut context.gl);
        platform.present(&mut context.gl, None);
    }
    visit(&mut editor, &mut context);
    editor.close(&mut context);
    context.files
}

#[test]
fn unsaved_work_is_offered_next_time_until_it_is_saved() {
    let files = with_editor(files(), |editor, context| {
        stroke(&mut editor.document, Brush::default(), &[[2, 2]]);
        assert!(matches!(editor.ask_before(context, dialogs::MapSwitch::Leave), Next::Stay));
    });
    let files =
        with_editor(files, |editor, _| assert!(matches!(editor.dialog, Some(Dialog::Draft))));
    let files = with_editor(files, |editor, context| {
        assert!(editor.document.map().is_wall(2, 2));
        make_playable(editor);
        editor.save(context, None);
    });
    assert!(shelf::open(&files, "My-Map").unwrap().map().is_wall(2, 2));
    with_editor(files, |editor, _| assert!(editor.dialog.is_none()));
}

#[test]
fn saving_asks_before_it_replaces_another_map() {
    with_editor(files(), |editor, context| {
        make_playable(editor);
        editor.save(context, None);
        editor.save(context, None);
        assert!(editor.dialog.is_none());

        shelf::save(&mut context.files, "CTF-Yard", yard().map()).unwrap();
        editor.document.change(|plan| plan.name = "ctf-yard".into());
        editor.save(context, None);
        assert!(matches!(editor.dialog, Some(Dialog::Overwrite(None))));
        assert_eq!(shelf::open(&context.files, "CTF-Yard").unwrap().map(), yard().map());
    });
}

fn drafted_walls(files: &Files) -> Vec<[bool; 2]> {
    let walls = |map: Map| [map.is_wall(2, 2), map.is_wall(3, 3)];
    Draft::all(files).map(|draft| walls(draft.unwrap().1.to_map())).collect()
}

#[test]
fn two_tabs_each_keep_their_draft() {
    with_editor(files(), |first, context| {
        let mut second = Editor::new(context);
        for (tab, cell) in [(&mut *first, [2, 2]), (&mut second, [3, 3])] {
            stroke(&mut tab.document, Brush::default(), &[cell]);
            tab.keep_draft(context);
        }
        assert_eq!(drafted_walls(&context.files), [[true, false], [false, true]]);

        make_playable(&mut second);
        second.save(context, None);
        assert_eq!(drafted_walls(&context.files), [[true, false]]);
    });
}

#[test]
fn a_draft_that_a_second_tab_takes_over_or_discards_is_written_again() {
    with_editor(files(), |first, context| {
        stroke(&mut first.document, Brush::default(), &[[2, 2]]);
        first.keep_draft(context);

        let mut discarding = Editor::new(context);
        discarding.document.forget_changes();
        discarding.keep_draft(context);
        first.keep_draft(context);
        assert_eq!(drafted_walls(&context.files), [[true, false]]);

        let mut carrying_on = Editor::new(context);
        stroke(&mut carrying_on.document, Brush::default(), &[[3, 3]]);
        carrying_on.keep_draft(context);
        first.keep_draft(context);
        assert_eq!(drafted_walls(&context.files), [[true, true], [true, false]]);
    });
}

#[test]
fn saving_asks_before_it_replaces_what_another_tab_has_saved_since() {
    with_editor(files(), |editor, context| {
        make_playable(editor);
        editor.save(context, None);
        shelf::save(&mut context.files, "My-Map", yard().map()).unwrap();
        editor.save(context, None);
        assert!(matches!(editor.dialog, Some(Dialog::Overwrite(None))));
    });
}

const DRAG_ACROSS: &str = "move 500 312, down MouseLeft, move 770 312, up MouseLeft";

#[test]
fn a_fast_drag_leaves_a_wall_with_no_gaps_which_control_z_takes_back() {
    after_input(files(), DRAG_ACROSS, |editor, _| {
        assert!((7..=17).all(|x| editor.document.map().wall_height(x, 9) == 2));
        assert_eq!(editor.document.map().area(), 23 * 17 - 13);
    });
    after_input(files(), &format!("{DRAG_ACROSS}, down ControlLeft, down KeyZ"), |editor, _| {
        assert!(editor.document.can_redo() && !editor.document.is_unsaved());
    });
}

#[test]
fn a_click_on_a_tool_paints_nothing_and_control_s_saves_its_spawn_point() {
    let steps = "move 100 205, down MouseLeft, up MouseLeft, move 636 312, down MouseLeft, \
                 up MouseLeft, down ControlLeft, down KeyS";
    let saved = shelf::open(&after_input(files(), steps, |_, _| {}), "My-Map").unwrap();
    assert_eq!(saved.map().spawns(), [vec3(12.5, 9.5, 0.25)]);
    assert_eq!(saved.map().area(), 23 * 17);
}

#[test]
fn a_shortcut_counts_though_its_modifiers_come_up_within_the_frame() {
    let undo = format!("{DRAG_ACROSS}, down ControlLeft, down KeyZ & up KeyZ & up ControlLeft");
    after_input(files(), &undo, |editor, _| assert!(editor.document.can_redo()));

    let redo = format!(
        "{undo}, down ControlLeft, down ShiftLeft, down KeyZ & up ShiftLeft & up ControlLeft"
    );
    after_input(files(), &redo, |editor, _| {
        assert_eq!(editor.document.map().area(), 23 * 17 - 13);
    });
}

#[test]
fn discarding_on_the_way_out_leaves_no_draft() {
    let steps = format!("{DRAG_ACROSS}, down Escape, move 533 355, down MouseLeft, up MouseLeft");
    assert_eq!(Draft::all(&after_input(files(), &steps, |_, _| {})).count(), 0);
}
