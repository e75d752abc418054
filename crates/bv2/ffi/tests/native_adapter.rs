//! The C++ adapter and the Windows stand-ins, compiled into a program that runs on the headless host.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

const PORT: &str = "../../port/ffi";

/// Standard output and standard error.
fn run(command: &mut Command) -> [String; 2] {
    let output = command.output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?}: {}\n{out}{errors}", output.status);
    [out, errors]
}

fn sources(folder: &str) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "cpp"))
}

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let test = env::current_exe().unwrap();
    let libraries = test.ancestors().nth(2).unwrap().display();
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bv2-adapter");
    let win32 = program.with_extension("o");
    let strict = ["-Wall", "-Wextra", "-Werror"];

    // As installed, the adapter does not lie beside the headers.
    let installed = program.with_extension("c");
    fs::copy(format!("{PORT}/adapter/win32.c"), &installed).unwrap();

    run(Command::new("cc")
        .args(strict)
        .args(["-std=gnu89", "-Wdeclaration-after-statement", "-DREJOIN_WIN32_MAIN", "-c"])
        .arg(format!("-I{PORT}/include"))
        .arg(installed)
        .arg("-o")
        .arg(&win32));
    run(Command::new("c++")
        .args(strict)
        .args(["-std=c++98", "-Iinclude", "-Itests/adapter"])
        .args([format!("-I{PORT}/include"), format!("-I{PORT}/include/win32")])
        .args(sources("adapter").chain(sources("tests/adapter")).chain([win32]))
        .args([&format!("-L{libraries}"), &format!("-Wl,-rpath,{libraries}"), "-lrejoin_bv2", "-o"])
        .arg(&program));
    program
});

fn tell_with(story: &str, script: &str) -> [String; 2] {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("script"), script).unwrap();
    let settings = [("HOST", "headless"), ("GL", "null"), ("FRAMES", "200"), ("SCRIPT", "script")];
    run(Command::new(&*PROGRAM)
        .args(story.split(' '))
        .current_dir(&folder)
        .env_clear()
        .env("HOME", folder.path())
        .envs(settings.map(|(name, value)| (format!("REJOIN_PORT_{name}"), value))))
}

/// The story makes its own checks.
fn tell(story: &str) {
    tell_with(story, "");
}

const INPUT: &str = "
    2 down KeyW
    6 up KeyW
    10 move 10 10
    20 move 30 15
    20 press MouseLeft
    30 wheel -1
    40 text é€漢
    41 press Enter
    50 axis 1 -1
    50 axis 3 0.5
    50 press 264
    60 press Escape";

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn a_game_in_its_own_loop_sees_each_kind_of_input_and_quits() {
    let [out, _] = tell_with("own loop", INPUT);
    let seen: Vec<_> = out.lines().take_while(|line| !line.starts_with("video=")).collect();
    assert_eq!(
        seen.join("; "),
        "W 1; W 2; W 3; click 256 at 30,15 after 20,5; wheel -120; typed 233; typed 128; typed 13; \
         sticks -1 0.5; frames 61"
    );
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn a_game_cut_into_frames_sees_and_draws_the_same() {
    let [whole, _] = tell_with("own loop", INPUT);
    assert!(whole.contains("video="), "{whole}");
    assert_eq!(tell_with("frame by frame", INPUT)[0], whole);
    assert!(tell_with("frame by frame", "")[0].starts_with("frames 200\n"));
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn the_timer_keeps_a_rate_set_before_the_window_opened() {
    tell("ticks");
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn calls_out_of_order_and_wrong_handles_fail_without_harm() {
    tell("misuse");
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn a_tightly_packed_image_is_not_read_past_its_end() {
    tell("tight image");
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn inline_pthreads_finish_at_once_even_if_they_detach_and_exit() {
    tell("threads");
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn the_account_server_is_unreachable() {
    tell("account");
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn md5_gives_the_published_digests() {
    tell("passwords");
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn a_file_written_by_handle_is_read_back_and_listed() {
    tell("files");
}

#[test]
#[ignore = "needs a C++ compiler and the built libraries; scripts/test runs it"]
fn what_windows_would_show_goes_to_standard_error() {
    let [_, errors] = tell_with("small calls", "");
    assert_eq!(errors, "Oh dear: Error 122\nThe game asked to open: readme.txt \n");
}
