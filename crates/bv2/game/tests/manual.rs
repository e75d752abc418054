//! The manual's reference tables are made from the code's. `REJOIN_UPDATE_DOCS=1` rewrites them.

use std::{env, fs};

use bv2_game::Variables;
use bv2_game::command::SYNTAX;
use bv2_game::variables::{Kind, VARIABLES};

/// Compares the table that ends a page, and starts with the first line of `table`.
fn check(page: &str, table: &str) {
    let path = format!("{}/../../../docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let found = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let prose = found.split(table.lines().next().unwrap()).next().unwrap();
    if env::var_os("REJOIN_UPDATE_DOCS").is_some() {
        fs::write(&path, format!("{prose}{table}")).unwrap();
    } else {
        assert!(found[prose.len()..] == *table, "{page} is stale; run with REJOIN_UPDATE_DOCS=1");
    }
}

#[test]
fn every_variable_is_in_the_manual() {
    let mut table =
        "| Name | Default | Pro | Range | Meaning |\n|---|---|---|---|---|\n".to_owned();
    for variable in &VARIABLES {
        let [default, pro] =
            [Variables::default(), Variables::pro()].map(|all| variable.value(&all));
        let pro = if pro == default { String::new() } else { pro.to_string() };
        let range = match &variable.kind {
            Kind::Bool | Kind::Text => String::new(),
            kind => {
                kind.to_string().trim_start_matches(|c: char| c == ' ' || c.is_alphabetic()).into()
            }
        };
        table += &format!(
            "| `{}` | {default} | {pro} | {range} | {} |\n",
            variable.name,
            variable.help()
        );
    }
    assert_eq!(VARIABLES.len(), 82);
    check("variables.md", &table);
}

#[test]
fn every_command_is_in_the_manual() {
    let rows = SYNTAX.iter().map(|command| {
        format!("| `{}` | {} |\n", [command.word, command.arguments].join(" ").trim(), command.help)
    });
    check("console.md", &format!("| Command | Effect |\n|---|---|\n{}", rows.collect::<String>()));
}
