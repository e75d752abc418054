//! The `REJOIN_*` variables, as containers and service managers pass them on.

use std::env;
use std::ffi::{OsStr, OsString};

use anyhow::bail;
use clap::error::{ContextKind, ContextValue};
use clap::{ArgMatches, Command, Parser};

use crate::typed;

/// A variable's value. Container tools pass one that was left blank as empty, and Docker's env files
/// pass `""` with its quotes; both count as unset.
pub fn get(name: impl AsRef<OsStr>) -> anyhow::Result<Option<OsString>> {
    let Some(value) = env::var_os(&name) else { return Ok(None) };
    let text = value.to_string_lossy();
    if matches!(text.trim(), "" | "\"\"" | "''") {
        return Ok(None);
    }
    match typed::slip(&text) {
        Some(slip) => bail!("{} {slip}", name.as_ref().display()),
        None => Ok(Some(value)),
    }
}

/// Parses the command line, and reads each flag's variable as [`get`] does.
pub fn parse<Cli: Parser>() -> anyhow::Result<Cli> {
    let matches = with_usable_variables(Cli::command()).try_get_matches();
    let matches = matches.unwrap_or_else(|error| blame_variable(error).exit());
    check_variables(&Cli::command(), &matches)?;
    Ok(Cli::from_arg_matches(&matches)?)
}

fn with_usable_variables(command: Command) -> Command {
    let is_unusable =
        |name: &OsStr| env::var_os(name).is_some() && !matches!(get(name), Ok(Some(_)));
    let usable = command.mut_args(|option| match option.get_env().is_some_and(is_unusable) {
        true => option.env(None),
        false => option,
    });
    usable.mut_subcommands(with_usable_variables)
}

/// A bad variable matters only to a subcommand that reads it, and only if no flag beats it.
fn check_variables(command: &Command, matches: &ArgMatches) -> anyhow::Result<()> {
    for option in command.get_arguments() {
        if let Some(name) = option.get_env()
            && !matches.contains_id(option.get_id().as_str())
        {
            get(name)?;
        }
    }
    let chosen = |(name, matches)| Some((command.find_subcommand(name)?, matches));
    match matches.subcommand().and_then(chosen) {
        Some((command, matches)) => check_variables(command, matches),
        None => Ok(()),
    }
}

/// clap names only the flag, even if nobody has typed one.
fn blame_variable(mut error: clap::Error) -> clap::Error {
    let Some(ContextValue::String(usage)) = error.get(ContextKind::InvalidArg) else {
        return error;
    };
    let flag = usage.split([' ', '[']).next().unwrap_or_default();
    let name = flag.replacen("--", "REJOIN_", 1).replace('-', "_").to_uppercase();
    let is_typed = env::args_os().any(|word| word.to_string_lossy().starts_with(flag));
    if !is_typed && env::var_os(&name).is_some() {
        let tip = format!("that value comes from the variable {name}");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
