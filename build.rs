//! Builds the game for the browser with a cargo of its own, and hands the module to the program.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;

const WASM: &str = "wasm32-unknown-unknown";
const OPT_OUT: &str = "REJOIN_WITHOUT_GAME";

fn main() -> ExitCode {
    let file = Path::new(&from_cargo("OUT_DIR")).join("game.wasm.gz");
    let Err(why) = compressed_module().and_then(|module| fs::write(file, module)) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("Cannot build the game for the browser: {why}");
    eprintln!("To build the server without it, set {OPT_OUT}=1.");
    ExitCode::FAILURE
}

/// Empty stands for a server without the game.
fn compressed_module() -> io::Result<Vec<u8>> {
    println!("cargo::rerun-if-env-changed={OPT_OUT}");
    if env::var_os(OPT_OUT).is_some_and(|value| !value.is_empty() && value != "0") {
        return Ok(Vec::new());
    }
    if !obtain_target()? {
        println!(
            "cargo::warning=This server will lack the game at /play, because Rust's WebAssembly \
             target cannot be had. Run `rustup target add {WASM}`, and build again."
        );
        return Ok(Vec::new());
    }
    let module = build_module()?;
    watch_sources(&module)?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&fs::read(module)?)?;
    gzip.finish()
}

/// Whether the toolchain has the target, after asking rustup for it if need be.
fn obtain_target() -> io::Result<bool> {
    let mut rustc = Command::new(from_cargo("RUSTC"));
    let library = run(rustc.args(["--print", "target-libdir", "--target", WASM]))?;
    let library = Path::new(library.trim_end());
    if !library.is_dir() && env::var_os("CARGO_NET_OFFLINE").is_none_or(|value| value != "true") {
        let mut rustup = Command::new("rustup");
        if let Err(why) = run(rustup.args(["target", "add", WASM]).env("RUSTUP_AUTO_INSTALL", "0"))
        {
            eprintln!("rustup did not add the target: {why}");
        }
    }
    if !library.is_dir() {
        // The folder of all targets, since cargo takes a missing path for a changed one every time.
        library.ancestors().nth(2).into_iter().for_each(watch);
    }
    Ok(library.is_dir())
}

fn build_module() -> io::Result<PathBuf> {
    let folder = module_folder();
    let mut cargo = Command::new(from_cargo("CARGO"));
    cargo.args(["build", "--locked", "--package", "bv2-web", "--profile", "web", "--target", WASM]);
    cargo.env("CARGO_TARGET_DIR", &folder).env("CARGO_BUILD_BUILD_DIR", &folder);

    // Flags, lints and profiles that are meant for the server would break the module, or have it
    // built again for each command. An empty value overrides cargo's configuration files too.
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env(name, "");
    }
    let inherited = ["CARGO_CFG_", "CARGO_FEATURE_", "CARGO_INCREMENTAL", "CARGO_PROFILE_"];
    for (name, _) in env::vars_os() {
        if inherited.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    run(&mut cargo)?;
    Ok(folder.join(WASM).join("web/bv2_web.wasm"))
}

/// `target/web-module`, which every profile and platform shares, and the outer cargo does not lock.
fn module_folder() -> PathBuf {
    // OUT_DIR lies under target/[PLATFORM/]PROFILE/build.
    let out = PathBuf::from(from_cargo("OUT_DIR"));
    let mut above_profile = out.ancestors().skip_while(|folder| !folder.ends_with("build")).skip(2);
    let target = above_profile.find(|folder| !folder.ends_with(from_cargo("TARGET")));
    target.unwrap_or(&out).join("web-module")
}

/// Watches the files that cargo lists beside the module, and the manifests above them.
fn watch_sources(module: &Path) -> io::Result<()> {
    let root = PathBuf::from(from_cargo("CARGO_MANIFEST_DIR"));
    // It is a rule for make, `module: source source`, with a backslash before a name's own spaces.
    let rule = fs::read_to_string(module.with_extension("d"))?.replace("\\ ", "\0");
    let mut files = BTreeSet::from(["Cargo.lock".into()]);
    for source in rule.trim_end().split(' ').skip(1) {
        let source = PathBuf::from(source.replace('\0', " "));
        // A generated source is newer than the start of this script, which would then run again.
        if source.starts_with(module_folder()) {
            continue;
        }
        let source = source.strip_prefix(&root).unwrap_or(&source);
        let manifests = source.ancestors().map(|folder| folder.join("Cargo.toml"));
        files.extend(manifests.filter(|manifest| manifest.is_file()).chain([source.into()]));
    }
    files.iter().map(PathBuf::as_path).for_each(watch);
    Ok(())
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// What the command prints, or else its complaints.
fn run(command: &mut Command) -> io::Result<String> {
    let output = command.output()?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false => Err(io::Error::other(format!("\n{}", String::from_utf8_lossy(&output.stderr)))),
    }
}

fn from_cargo(variable: &str) -> OsString {
    env::var_os(variable).expect("cargo sets it for build scripts")
}
