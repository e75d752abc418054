//! C programs on our OpenGL. One is also built on Mesa's desktop GL, and draws the same.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Returns the folder with the pictures, and the numbers that the program printed.
fn draw_scenes(name: &str, flags: &[&str]) -> (PathBuf, Vec<(String, f64)>) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    let program = folder.join("scenes");
    stdout_of(
        Command::new("cc")
            .args(["-Wall", "-Werror", "tests/gl/main.c", "-o"])
            .arg(&program)
            .args(flags),
    );
    // Cargo's search path would put the library of an earlier `cargo build` ahead of this one.
    let printed =
        stdout_of(Command::new(program).current_dir(&folder).env_remove("LD_LIBRARY_PATH"));
    let numbers = printed.lines().filter_map(|line| line.split_once(' '));
    (folder, numbers.map(|(label, number)| (label.to_owned(), number.parse().unwrap())).collect())
}

#[test]
#[ignore = "needs Mesa and a C compiler; scripts/test runs it"]
fn our_scenes_and_queries_match_mesas() {
    let beside_test = std::env::current_exe().unwrap().with_file_name("");
    let libraries = beside_test.to_str().unwrap();
    let flags = [
        "-std=c89",
        "-Iinclude",
        "-L",
        libraries,
        &format!("-Wl,-rpath,{libraries}"),
        "-lrejoin_port",
    ];
    let (ours, our_numbers) = draw_scenes("gl-ours", &flags);
    let (mesa, mesa_numbers) = draw_scenes("gl-mesa", &["-DMESA", "-lEGL", "-lGL", "-lGLU"]);

    let mut faults = Vec::new();
    let mut scenes = 0;
    assert_eq!(our_numbers.len(), mesa_numbers.len());
    for (line, ((label, number), (_, expected))) in
        our_numbers.iter().zip(&mesa_numbers).enumerate()
    {
        if (number - expected).abs() > 1e-3 {
            faults.push(format!("line {line}: {label} is {number}, not {expected}"));
        }
        let [Ok(picture), Ok(expected)] =
            [&ours, &mesa].map(|folder| fs::read(folder.join(format!("{label}.bgra"))))
        else {
            continue;
        };
        let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
        let wrong = picture.chunks(4).zip(expected.chunks(4)).filter(differs).count();
        let drawn =
            expected.chunks(4).filter(|pixel| *pixel != &expected[expected.len() - 4..]).count();
        println!("{label}: {wrong} pixels differ, of {drawn} drawn");
        // Rasterisers may end a line a pixel apart, and these scenes are mostly short lines.
        let allowed = if ["lines_and_points", "polygon_modes"].contains(&label.as_str()) {
            drawn / 50
        } else {
            drawn / 100
        };
        if wrong > allowed || drawn == 0 {
            faults.push(format!("{label}: {wrong} of {drawn} pixels differ"));
        }
        scenes += 1;
    }
    assert_eq!(faults, [""; 0]);
    assert_eq!(scenes, 15);
}

#[test]
#[ignore = "needs Mesa and a C compiler; scripts/test runs it"]
fn a_plain_program_draws_is_warned_once_and_exits_without_closing() {
    let libraries = std::env::current_exe().unwrap().with_file_name("");
    for (name, library) in
        [("plain-shared", "librejoin_port.so"), ("plain-static", "librejoin_port.a")]
    {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        stdout_of(
            Command::new("cc")
                .args(["-std=c89", "-Wall", "-Werror", "-Iinclude", "tests/gl/plain.c"])
                .arg(libraries.join(library))
                .args(["-lm", "-o"])
                .arg(&program),
        );
        let run = |frames| {
            let mut command = Command::new("timeout");
            let output = command.arg("60").arg(&program).arg(frames).output().unwrap();
            assert!(output.status.success(), "{name} {frames}: {output:?}");
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
        };
        let [pixels, log] = run("3");
        assert_eq!(pixels, "255 0 255, error 0x502\n".repeat(3));
        assert_eq!(log.matches("glStencilMask: this call is not supported").count(), 1, "{log}");
        assert_eq!(run("0")[0], "");
    }
}

#[test]
#[ignore = "needs GLU and a C compiler; scripts/test runs it"]
fn our_tessellator_covers_what_glus_does() {
    let archive = std::env::current_exe().unwrap().with_file_name("librejoin_port.a");
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tessellating");
    let [ours, glus] =
        [["-Iinclude", archive.to_str().unwrap()], ["-DMESA", "-lGLU"]].map(|flags| {
            let mut cc = Command::new("cc");
            cc.args(["-std=c89", "-Wall", "-Werror", "tests/gl/tessellating.c", "-o"])
                .arg(&program);
            stdout_of(cc.args(flags).arg("-lm"));
            stdout_of(&mut Command::new(&program))
        });
    assert_eq!(ours.lines().count(), glus.lines().count());
    for (line, expected) in ours.lines().zip(glus.lines()) {
        let [ours, glus] = [line, expected].map(|line| line.rsplit_once(" = ").unwrap());
        let error = ours.1.parse::<f64>().unwrap() - glus.1.parse::<f64>().unwrap();
        assert!(ours.0 == glus.0 && error.abs() <= 1e-3, "{line}, not {expected}");
    }
}
