//! C programs on our OpenGL. One is also built on Mesa's desktop GL, and draws the same.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, thread};

/// The side of a scene's picture, in pixels.
const SIDE: usize = 128;

/// Runs a command to success, and returns its standard output and its standard error.
fn run(command: &mut Command) -> Result<[String; 2], String> {
    // Cargo's search path would put the library of an earlier `cargo build` ahead of this one.
    let output = command.env_remove("LD_LIBRARY_PATH").output().unwrap();
    let [printed, log] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    match output.status.success() {
        true => Ok([printed, log]),
        false => Err(format!("{command:?}: {}\n{log}", output.status)),
    }
}

/// Builds a program of `tests/gl` in a folder of its own.
fn build(folder: &str, source: &str, flags: &[&str]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    fs::create_dir_all(&folder).unwrap();
    let program = folder.join(source);
    let mut cc = Command::new("cc");
    cc.args(["-std=c89", "-Wall", "-Werror", &format!("tests/gl/{source}.c"), "-o"]);
    run(cc.arg(&program).args(flags).arg("-lm")).unwrap_or_else(|error| panic!("{error}"));
    program
}

fn build_on_ours(folder: &str, source: &str, library: &str, flags: &[&str]) -> PathBuf {
    let libraries = std::env::current_exe().unwrap().with_file_name("");
    let library = libraries.join(library);
    let search = format!("-Wl,-rpath,{}", libraries.display());
    build(folder, source, &[&["-Iinclude", library.to_str().unwrap(), &search], flags].concat())
}

/// What a scene printed, as lines of `label = number`, and what it drew.
struct Outcome {
    printed: String,
    picture: Vec<[u8; 4]>,
}

fn draw(program: &Path, scene: &str) -> Result<Outcome, String> {
    let folder = program.parent().unwrap();
    let [printed, _] = run(Command::new(program).arg(scene).current_dir(folder))?;
    let bytes = fs::read(folder.join(format!("{scene}.bgra"))).unwrap();
    assert_eq!(bytes.len(), SIDE * SIDE * 4);
    Ok(Outcome { printed, picture: bytes.as_chunks().0.to_vec() })
}

fn wrong_numbers(ours: &str, mesas: &str) -> Vec<String> {
    let parse = |line: &str| {
        let (label, number) = line.rsplit_once(" = ").unwrap();
        (label.to_owned(), number.parse::<f64>().unwrap())
    };
    let mut faults = Vec::new();
    for ((label, number), (wanted, expected)) in
        ours.lines().map(parse).zip(mesas.lines().map(parse))
    {
        if label != wanted {
            faults.push(format!("`{label}` was printed in place of `{wanted}`"));
            return faults;
        }
        if (number - expected).abs() > 1e-3 || number.is_nan() {
            faults.push(format!("{label} is {number}, not {expected}"));
        }
    }
    if ours.lines().count() != mesas.lines().count() {
        faults.push("the counts of numbers differ".to_owned());
    }
    faults
}

fn wrong_picture(scene: &str, ours: &[[u8; 4]], mesas: &[[u8; 4]]) -> Option<String> {
    // A channel may be off by `slack`, and one drawn pixel in `share` by more.
    let (slack, share) = match scene {
        // Rasterisers may end a line a pixel apart, and these scenes are mostly short lines.
        "lines_and_points" | "polygon_modes" => (8, 50),
        // OpenGL leaves the filter of a smooth edge open. A hard edge is off by up to 115.
        "smooth_lines" | "smooth_points" => (32, 100),
        _ => (8, 100),
    };
    let differ =
        |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > slack);
    let wrong = ours.iter().zip(mesas).filter(differ).count();
    let drawn = mesas.iter().filter(|&pixel| Some(pixel) != mesas.last()).count();
    println!("{scene}: {wrong} pixels differ, of {drawn} drawn");
    (wrong > drawn / share || drawn == 0).then(|| format!("{wrong} of {drawn} pixels differ"))
}

#[test]
#[ignore = "needs Mesa and a C compiler; scripts/test runs it"]
fn our_scenes_and_queries_match_mesas() {
    let ours = build_on_ours("gl-ours", "main", "librejoin_port.so", &[]);
    let mesa = build("gl-mesa", "main", &["-DMESA", "-lEGL", "-lGL", "-lGLU"]);
    let [scenes, _] = run(&mut Command::new(&mesa)).unwrap();
    assert_ne!(scenes, "");

    let mut faults = Vec::new();
    for scene in scenes.lines() {
        let (outcome, expected) = thread::scope(|scope| {
            let expected = scope.spawn(|| draw(&mesa, scene).unwrap());
            (draw(&ours, scene), expected.join().unwrap())
        });
        let mut note = |fault| faults.push(format!("{scene}: {fault}"));
        match outcome {
            Ok(Outcome { printed, picture }) => wrong_picture(scene, &picture, &expected.picture)
                .into_iter()
                .chain(wrong_numbers(&printed, &expected.printed))
                .for_each(note),
            Err(crash) => note(crash),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs Mesa and a C compiler; scripts/test runs it"]
fn a_plain_program_draws_is_warned_once_and_exits_without_closing() {
    for library in ["librejoin_port.so", "librejoin_port.a"] {
        let program = build_on_ours("gl-plain", "plain", library, &[]);
        let play =
            |frames| run(Command::new("timeout").arg("60").arg(&program).arg(frames)).unwrap();
        let [pixels, log] = play("3");
        assert_eq!(pixels, "255 0 255, error 0x504\n".repeat(3));
        assert_eq!(log.matches("glPopMatrix: ").count(), 1, "{log}");
        let named = "glEnable: GL_FRAGMENT_PROGRAM_ARB is not supported here (GL_INVALID_ENUM)";
        assert_eq!(log.matches(named).count(), 1, "{log}");
        assert_eq!(play("0")[0], "");
    }
}

#[test]
#[ignore = "needs Mesa and a C compiler; scripts/test runs it"]
fn each_kind_of_context_is_adopted_and_calls_without_one_are_logged_once() {
    let program = build_on_ours("gl-adopting", "adopting", "librejoin_port.so", &["-lEGL"]);
    for kind in ["es", "core", "compatibility"] {
        let [_, log] = run(Command::new(&program).arg(kind)).unwrap();
        let about_calls = |line: &&str| {
            ["glClear", "glRect", "glGenLists"].iter().any(|call| line.contains(call))
        };
        let warnings: Vec<_> = log.lines().filter(about_calls).collect();
        assert!(
            matches!(warnings[..], [line] if line.contains("glClear") && line.contains("context")),
            "{log}"
        );
    }
}

#[test]
#[ignore = "needs GLU and a C compiler; scripts/test runs it"]
fn our_tessellator_covers_what_glus_does() {
    let programs = [
        build_on_ours("glu-ours", "tessellating", "librejoin_port.so", &[]),
        build("glu-mesa", "tessellating", &["-lGLU"]),
    ];
    let [[ours, _], [mesas, _]] = programs.map(|program| run(&mut Command::new(program)).unwrap());
    assert_ne!(mesas, "");
    assert_eq!(wrong_numbers(&ours, &mesas), [""; 0]);
}
