//! Two classes of one name, which differ, in one program.

use std::path::Path;
use std::process::Command;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn run_linked(name: &str, flags: &[&str]) -> String {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let engine = program.with_extension("o");
    let compiler = || {
        let mut command = Command::new("c++");
        command.args(["-std=c++98", "-Wall", "-Wextra", "-Werror", "-Iinclude"]).args(flags);
        command
    };
    output(
        compiler()
            .args(["-DREJOIN_MODULE=engine", "-c", "tests/link/engine.cpp", "-o"])
            .arg(&engine),
    );
    output(compiler().arg("tests/link/game.cpp").arg(&engine).arg("-o").arg(&program));
    output(&mut Command::new(program))
}

#[test]
#[ignore = "needs a C++ compiler; scripts/test runs it"]
fn each_module_keeps_its_own_class_and_calls_still_cross() {
    for (name, flags) in [("renamed", &["-O0"][..]), ("renamed-optimised", &["-O2"])] {
        assert_eq!(run_linked(name, flags), "game=0 engine=1 overload=1 doubled=2");
    }
}

#[test]
#[ignore = "needs a C++ compiler; scripts/test runs it"]
fn without_renaming_the_engine_silently_gets_the_games_class() {
    assert_eq!(
        run_linked("merged", &["-O0", "-DNO_RENAMING"]),
        "game=0 engine=0 overload=0 doubled=2"
    );
}
