//! One C program, built on our library and on Mesa's desktop GL, draws the same.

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
