//! C and C++ games that open files, play sounds, read input and start threads. Each program makes its own checks.
#![cfg(target_os = "linux")]

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

const BY_MACRO: &[&str] = &["-include", "rejoin_redirect.h"];
const BY_LINKER: &[&str] =
    &["-x", "c", "adapter/wrap_files.c", "-x", "none", "-Wl,@adapter/wrap_files.args"];

enum Library {
    Static,
    Shared,
}

/// A built game, in a folder with its assets, beside a file that it must not reach.
struct Game(TempDir);

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{command:?}: {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
}

fn compiler(source: &str, flags: &[&[&str]]) -> Command {
    let mut compiler = Command::new(if source.ends_with(".c") { "cc" } else { "c++" });
    compiler.args(["-Wall", "-Wextra", "-Werror", "-Iinclude", source]).args(flags.concat());
    compiler
}

impl Game {
    fn build(source: &str, flags: &[&[&str]], library: Library) -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(game.path("assets/main/maps")).unwrap();
        for name in [
            "private",
            "assets/main/maps/Zoo.BVM",
            "assets/main/maps/arena.bvm",
            "assets/main/maps/notes.txt",
        ] {
            fs::write(game.path(name), "untouched").unwrap();
        }
        fs::write(game.path("assets/main/game.cfg"), "volume 255\r\nname A\rB\r\n").unwrap();
        fs::copy("../sound/tests/fifth.ogg", game.path("assets/main/music.ogg")).unwrap();
        std::os::unix::fs::symlink("../private", game.path("assets/link")).unwrap();

        let built = env::current_exe().unwrap().ancestors().nth(2).unwrap().display().to_string();
        let library = match library {
            Library::Static => format!("{built}/librejoin_port.a"),
            Library::Shared => format!("{built}/librejoin_port.so"),
        };
        let mut compiler = compiler(source, flags);
        compiler.args([&library, "-Wl,--gc-sections,-S", "-lm", "-ldl", "-lpthread", "-o"]);
        succeed(compiler.arg(game.path("game")));
        game
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, folder: &str, settings: &[(&str, &str)]) {
        let settings = settings.iter().map(|(name, value)| (format!("REJOIN_PORT_{name}"), value));
        succeed(
            Command::new(self.path("game"))
                .current_dir(self.path(folder))
                .env_clear()
                .env("PRIVATE_FILE", self.path("private"))
                .envs(settings),
        );
        assert_eq!(self.text("private"), "untouched");
        for map in ["Zoo.BVM", "arena.bvm", "notes.txt"] {
            assert_eq!(self.text(&format!("assets/main/maps/{map}")), "untouched");
        }
        assert!(self.text("assets/main/game.cfg").starts_with("volume 255\r\n"));
    }

    fn run_keeping_nothing(&self) {
        self.run("assets", &[("STORE", "memory")]);
        assert_eq!(fs::read_dir(self.path("assets")).unwrap().count(), 2);
    }
}

#[test]
#[ignore = "needs a C compiler and the built libraries; scripts/test runs it"]
fn a_c_game_gets_its_files_by_macro() {
    let game = Game::build(
        "tests/files/game.c",
        &[&["-std=gnu89", "-pedantic"], BY_MACRO],
        Library::Shared,
    );
    game.run_keeping_nothing();
    game.run("assets", &[]);
    assert_eq!(game.text("assets/rejoin-store/main--console.log"), "one two three");
    assert_eq!(game.text("assets/rejoin-store/last"), "at exit");
}

#[test]
#[ignore = "needs a C compiler and the built libraries; scripts/test runs it"]
fn a_c_game_gets_its_files_at_link_time_and_the_static_library_keeps_the_real_ones() {
    for flags in [&["-O0"][..], &["-O2", "-D_FILE_OFFSET_BITS=64", "-D_FORTIFY_SOURCE=2"]] {
        let game = Game::build("tests/files/game.c", &[flags, BY_LINKER], Library::Static);
        game.run_keeping_nothing();
        game.run("", &[("ASSETS", "assets"), ("STORE", "saves")]);
        assert_eq!(game.text("saves/main--maps--Caf_C3_A9_20two.bvm"), "map");
    }
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn cpp_streams_work_by_macro_with_any_store() {
    for standard in ["-std=c++98", "-std=c++20"] {
        let game =
            Game::build("tests/files/streams.cpp", &[&[standard], BY_MACRO], Library::Shared);
        game.run_keeping_nothing();
        game.run("assets", &[]);
        assert_eq!(game.text("assets/rejoin-store/main--game.cfg"), "volume 70\nlast");
    }
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn the_real_cpp_streams_work_at_link_time() {
    let game = Game::build(
        "tests/files/streams.cpp",
        &[&["-static-libstdc++"], BY_LINKER],
        Library::Shared,
    );
    game.run_keeping_nothing();
    game.run("assets", &[]);
    assert_eq!(game.text("assets/rejoin-store/main--game.cfg"), "volume 70\nlast");
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn std_filesystem_works_at_link_time() {
    let flags: &[&[&str]] = &[&["-static-libstdc++"], BY_LINKER];
    let game = Game::build("tests/files/filesystem.cpp", flags, Library::Shared);
    game.run_keeping_nothing();
    game.run("assets", &[]);
    assert_eq!(game.text("assets/rejoin-store/main--maps--notes.txt"), "level 2");
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn wide_streams_convert_through_their_locale_as_the_real_ones_do() {
    for flags in [[&["-std=c++11"], BY_MACRO], [&["-static-libstdc++"], BY_LINKER]] {
        let game = Game::build("tests/files/wide.cpp", &flags, Library::Shared);
        game.run_keeping_nothing();
        game.run("assets", &[]);
        assert_eq!(game.text("assets/rejoin-store/scores.txt"), "Åsa Łukasz 700\n");
    }
}

#[test]
#[ignore = "needs a C compiler and the built libraries; scripts/test runs it"]
fn glob_lists_both_layers_at_link_time() {
    for flags in [&["-O0"], &["-D_FILE_OFFSET_BITS=64"]] {
        Game::build("tests/files/glob.c", &[flags, BY_LINKER], Library::Shared)
            .run_keeping_nothing();
    }
}

#[test]
#[ignore = "needs a C++ compiler; scripts/test runs it"]
fn what_no_macro_can_redirect_does_not_compile_unless_allowed() {
    for source in ["tests/files/filesystem.cpp", "tests/files/glob.c"] {
        let mut check = compiler(source, &[&["-fsyntax-only"], BY_MACRO]);
        let refused = check.output().unwrap();
        assert!(!refused.status.success());
        assert!(String::from_utf8_lossy(&refused.stderr).contains("Link with wrap_files.c"));
        succeed(check.arg("-DREJOIN_ALLOW_MACHINE_FILES"));
    }
    for standard in ["-std=c++17", "-std=c++20"] {
        succeed(&mut compiler(
            "tests/files/bystander.cpp",
            &[&[standard, "-fsyntax-only"], BY_MACRO],
        ));
    }
}

#[test]
#[ignore = "needs a C compiler and the built libraries; scripts/test runs it"]
fn open_rename_and_their_kin_reach_only_the_games_files() {
    let large = &["-O2", "-D_FILE_OFFSET_BITS=64", "-D_FORTIFY_SOURCE=2", "-D_GNU_SOURCE"];
    for (flags, library) in [
        ([&["-std=gnu89", "-pedantic"], BY_MACRO], Library::Shared),
        ([large, BY_MACRO], Library::Shared),
        ([&["-O2", "-D_FORTIFY_SOURCE=2"], BY_LINKER], Library::Shared),
        ([large, BY_LINKER], Library::Static),
    ] {
        let game = Game::build("tests/files/posix.c", &flags, library);
        game.run_keeping_nothing();
        game.run("assets", &[]);
        assert_eq!(game.text("assets/rejoin-store/saves--slot"), "level 2");
    }
}

#[test]
#[ignore = "needs a C compiler and the built libraries; scripts/test runs it"]
fn a_c_game_plays_sounds_and_its_mistakes_are_harmless() {
    Game::build("tests/sound/game.c", &[&["-std=c89", "-pedantic"]], Library::Shared)
        .run("assets", &[("HOST", "headless")]);
}

#[test]
#[ignore = "needs a C compiler and the built libraries; scripts/test runs it"]
fn a_callback_supplies_a_stream() {
    Game::build("tests/sound/streams.c", &[&["-std=c89", "-pedantic"]], Library::Shared)
        .run("", &[]);
}

#[test]
#[ignore = "needs a C compiler and the built libraries; scripts/test runs it"]
fn mounted_paths_land_in_the_assets_and_the_store() {
    for (flags, library) in [(BY_MACRO, Library::Shared), (BY_LINKER, Library::Static)] {
        let game = Game::build("tests/files/mounts.c", &[flags], library);
        game.run("assets", &[("MOUNTS", " /usr/share/games/x/ = main ; nonsense; ~/=home\\")]);
        assert_eq!(game.text("assets/rejoin-store/home--.x--save"), "level 2");
    }
}

#[test]
#[ignore = "needs a C compiler and the built libraries; scripts/test runs it"]
fn events_come_in_order_and_the_latest_are_kept() {
    let game = Game::build("tests/host/events.c", &[], Library::Shared);
    let first = "down KeyB,down KeyA,up KeyB,down KeyB,text é,move 7 0,down MouseLeft,move 9 0,wheel -1,up KeyA";
    let first: String = first.split(',').map(|line| format!("1 {line}\n")).collect();
    fs::write(game.path("script"), format!("{first}2 text {}\n2 up KeyB", "x".repeat(1030)))
        .unwrap();
    game.run("", &[("GL", "null"), ("SCRIPT", "script")]);
}

#[test]
#[ignore = "needs a C compiler, Mesa and the built libraries; scripts/test runs it"]
fn the_screenshot_is_the_last_frame_presented_however_the_game_ends() {
    let game = Game::build("tests/host/leaving.c", &[], Library::Shared);
    for (leave, frames) in [("close", "3"), ("close", "100"), ("exit", "100")] {
        game.run("", &[("LEAVE", leave), ("FRAMES", frames), ("SCREENSHOT", "last.png")]);
        let [last, third] = ["last.png", "third.png"].map(|it| fs::read(game.path(it)).unwrap());
        assert_eq!(last, third, "{leave} {frames}");
        fs::remove_file(game.path("last.png")).unwrap();
    }
}

#[test]
#[ignore = "needs a C compiler and the built libraries; scripts/test runs it"]
fn windows_threads_run_beside_their_creator_and_sleep_passes_time() {
    let flags = &["-O2", "-Iinclude/win32", "adapter/win32.c"];
    Game::build("tests/host/windows.c", &[flags], Library::Shared).run("", &[]);
}
