//! `build.rs`, on a toy workspace and a toolchain that lacks the WebAssembly target at first.
//! `scripts/test-install` does the real thing, slowly.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use tempfile::TempDir;

const ADD_TARGET: &str = "rustup target add wasm32-unknown-unknown";

const MANIFEST: &str = r#"
    package = { name = "rejoin", edition = "2024" }
    build-dependencies.flate2 = "1"
    workspace.members = ["client"]
    profile.web.inherits = "release"
"#;
const CLIENT_MANIFEST: &str = r#"
    package = { name = "bv2-web", edition = "2024" }
    lib.crate-type = ["cdylib"]
"#;
const SERVER: &str = r#"fn main() {
    let module = include_bytes!(concat!(env!("OUT_DIR"), "/game.wasm.gz"));
    print!("{}", if module.is_empty() { "no game" } else { "game" });
}"#;
const CLIENT: &str = "#[unsafe(no_mangle)] pub extern \"C\" fn start() -> u32 { 1 }";

struct Toy(TempDir);

impl Toy {
    fn new() -> Self {
        let toy = Self(TempDir::with_prefix("a toy ").unwrap());
        for (name, text) in [
            ("Cargo.toml", MANIFEST),
            ("Cargo.lock", include_str!("../../Cargo.lock")),
            ("build.rs", include_str!("../../build.rs")),
            ("src/main.rs", SERVER),
            ("client/Cargo.toml", CLIENT_MANIFEST),
            ("client/src/lib.rs", CLIENT),
            ("sysroot/lib/rustlib/components", ""),
        ] {
            toy.write(name, text);
        }
        let host = real_target(&rustc_print(&["host-tuple"]));
        symlink(&host, toy.path("sysroot/lib/rustlib").join(host.file_name().unwrap())).unwrap();
        let rustc = Path::new(&rustc_print(&["sysroot"])).join("bin/rustc");
        toy.program("rustc", &format!("exec {rustc:?} --sysroot {:?} \"$@\"", toy.path("sysroot")));
        toy.program("rustup", "echo 'no network' >&2; exit 1");
        toy
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn program(&self, name: &str, script: &str) {
        let name = format!("bin/{name}");
        self.write(&name, &format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(self.path(&name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn go_online(&self) {
        let (from, to) = (real_target("wasm32-unknown-unknown"), self.path("sysroot/lib/rustlib"));
        self.program(
            "rustup",
            &format!("[ \"rustup $*\" = '{ADD_TARGET}' ] && ln -s {from:?} {to:?}"),
        );
    }

    /// Standard output and standard error of a command that succeeds.
    fn shell(&self, line: &str) -> (String, String) {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("PATH=\"$PWD/bin:$PATH\"; {line}")]).current_dir(&self.0);
        shell.env("RUSTC", self.path("bin/rustc")).env("CARGO_TARGET_DIR", self.path("target"));
        let output = shell.env_remove("CARGO_NET_OFFLINE").output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(output.status.success(), "{line}: {errors}");
        (out, errors)
    }

    fn module_built_at(&self) -> SystemTime {
        let module = self.path("target/web-module/wasm32-unknown-unknown/web/bv2_web.wasm");
        module.metadata().unwrap().modified().unwrap()
    }
}

fn rustc_print(what: &[&str]) -> String {
    let output = Command::new("rustc").arg("--print").args(what).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim_end().into()
}

fn real_target(name: &str) -> PathBuf {
    Path::new(&rustc_print(&["target-libdir", "--target", name])).parent().unwrap().into()
}

#[test]
#[ignore = "needs the WebAssembly target; scripts/test installs it"]
fn without_the_target_the_build_names_a_command_after_which_it_has_the_game() {
    let toy = Toy::new();
    let (program, build) = toy.shell("cargo run --offline");
    assert_eq!(program, "no game");
    assert!(build.contains(ADD_TARGET), "{build}");

    let (_, again) = toy.shell("cargo run --offline");
    assert!(again.contains(ADD_TARGET) && !again.contains("Compiling"), "{again}");

    toy.go_online();
    toy.shell(ADD_TARGET);
    let (program, build) = toy.shell("cargo run --offline");
    assert_eq!(program, "game");
    assert!(!build.contains(ADD_TARGET), "{build}");
}

#[test]
#[ignore = "needs the WebAssembly target; scripts/test installs it"]
fn the_first_build_adds_the_target_and_only_a_change_to_the_client_builds_the_module_again() {
    let toy = Toy::new();
    toy.go_online();
    assert_eq!(toy.shell("cargo run --offline").0, "game");
    let first = toy.module_built_at();
    assert!(!toy.shell("cargo build --offline").1.contains("Compiling"));

    toy.write("src/main.rs", &format!("{SERVER} // Changed."));
    for line in [
        "cargo build --offline",
        "cargo clippy --offline -- -D warnings",
        "CARGO_PROFILE_RELEASE_DEBUG=true cargo build --offline --release",
        "RUSTFLAGS=-Clink-arg=-Wl,-S cargo build --offline --target $(rustc --print host-tuple)",
    ] {
        toy.shell(line);
        assert_eq!(toy.module_built_at(), first, "{line}");
    }
    assert_eq!(toy.shell("find target -name web-module").0, "target/web-module\n");

    for (file, text) in [
        ("client/src/lib.rs", CLIENT.replace('1', "2")),
        ("client/Cargo.toml", CLIENT_MANIFEST.replace("2024", "2021")),
    ] {
        let before = toy.module_built_at();
        toy.write(file, &text);
        toy.shell("cargo build --offline");
        assert!(toy.module_built_at() > before, "{file}");
    }

    toy.write("client/src/lib.rs", "broken");
    assert!(toy.shell("! cargo build --offline").1.contains("client/src/lib.rs:1"));
    assert_eq!(toy.shell("REJOIN_WITHOUT_GAME=1 cargo run --offline").0, "no game");
}
