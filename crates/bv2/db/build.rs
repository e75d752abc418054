//! Compiles SQLite from the source that `libsqlite3-sys` carries.

fn main() {
    let source = std::env::var("DEP_SQLITE3_INCLUDE").expect("libsqlite3-sys bundles SQLite");
    cc::Build::new().file("src/sqlite.c").include(&source).warnings(false).compile("bv2_sqlite");
    println!("cargo::rustc-env=SQLITE_SOURCE={source}");
    println!("cargo::rerun-if-changed=src/sqlite.c");
}
