//! Merges flags, variables, the file and the defaults into what `serve` runs with.

use std::env;
use std::net::IpAddr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use edge::HostName;
use web_admin::program::MAX_STOP_WAIT_SECONDS;

use crate::backup::Schedule;
use crate::logging::{LogFormat, LogLevel};
use crate::options::Options;
use crate::{community, config_file, gamespy, typed, variables};

const DATA_FOLDER: &str = "rejoin-data";
const HTTP_PORT: u16 = 8080;
const MASTER_PORT: u16 = 10207;
const RELAY_PORTS: RangeInclusive<u16> = 50000..=50099;
const KEEP_ADDRESSES_DAYS: u32 = 30;
const MAX_KEEP_ADDRESSES_DAYS: u32 = 36_500;
/// A full game relays positions this often, so a longer wait would save nothing.
const MAX_EFFECTS_WAIT_MS: u16 = 200;
const MAX_NODE_NAME_BYTES: usize = 253;
const TOKEN_VARIABLE: &str = "REJOIN_ADMIN_TOKEN";
const MAX_TOKEN_BYTES: usize = 1024;

/// Everything that `serve` runs with. It is not `Debug`, since it holds secrets.
pub struct Settings {
    /// Its `tls` is left empty, since that needs the database.
    pub edge: edge::Config,
    pub host: bv2_host::Config,
    pub http_port: u16,
    pub master_port: u16,
    pub lan_discovery: bool,
    /// `None` leaves the default session on its own `sv_port`.
    pub game_port: Option<u16>,
    pub content: Option<PathBuf>,
    pub web_module: Option<PathBuf>,
    pub scripts: Vec<PathBuf>,
    pub titles: Vec<PathBuf>,
    /// `None` is the usual port, or a free one if that is taken.
    pub nat_port: Option<u16>,
    pub relay_ports: RangeInclusive<u16>,
    /// `None` without `--gamespy`.
    pub gamespy: Option<gamespy::Settings>,
    pub community: community::Settings,
    pub data: PathBuf,
    /// A PostgreSQL URL. `None` is SQLite in `data`.
    pub database: Option<String>,
    pub keep_addresses_days: u32,
    /// `None` without `--backup-folder`.
    pub backups: Option<Schedule>,
    pub node_name: Option<String>,
    pub node_address: Option<IpAddr>,
    pub node_port: u16,
    pub tls: Option<tls::Source>,
    pub log_format: LogFormat,
    pub log_level: LogLevel,
    pub stop_wait: Duration,
    pub public_metrics: bool,
    pub oidc: Option<oidc::Config>,
    pub admin_token: Option<String>,
    /// What all this was made from, which a reload compares and a backup saves.
    pub options: Options,
}

impl Settings {
    /// `given` holds the flags, and the variables that clap has read.
    pub fn load(mut given: Options) -> anyhow::Result<Self> {
        // These are split as PATH is. clap would split the flag too, and a path may hold any character.
        for (files, variable) in [
            (&mut given.script, "REJOIN_SCRIPT"),
            (&mut given.title, "REJOIN_TITLE"),
            (&mut given.gamespy_list, "REJOIN_GAMESPY_LIST"),
        ] {
            if files.is_empty()
                && let Some(paths) = variables::get(variable)?
            {
                files.extend(env::split_paths(&paths).filter(|path| path != Path::new("")));
            }
        }
        for (key, path) in given.paths() {
            let variable = key.replace('-', "_").to_uppercase();
            *path = typed::path(Path::new(""), path)
                .with_context(|| format!("--{key} or REJOIN_{variable}"))?;
        }
        let file = match &given.config {
            Some(path) => config_file::read(path)?,
            None => config_file::read_default()?,
        };
        Ok(Self { admin_token: admin_token()?, ..given.or(file).try_into()? })
    }
}

impl TryFrom<Options> for Settings {
    type Error = anyhow::Error;

    fn try_from(options: Options) -> anyhow::Result<Self> {
        let (tls, oidc, database) = (tls(&options)?, oidc(&options)?, database(&options)?);
        let gamespy = gamespy::Settings::from_options(&options)?;
        let community = community::Settings::from_options(&options)?;
        let (backups, source) = (Schedule::from_options(&options)?, options.clone());
        let stop_wait_seconds = options.stop_wait_seconds.unwrap_or(0);
        ensure!(
            stop_wait_seconds <= MAX_STOP_WAIT_SECONDS,
            "--stop-wait-seconds is at most {MAX_STOP_WAIT_SECONDS}"
        );
        let keep_addresses_days = options.keep_addresses_days.unwrap_or(KEEP_ADDRESSES_DAYS);
        ensure!(
            keep_addresses_days <= MAX_KEEP_ADDRESSES_DAYS,
            "--keep-addresses-days is at most {MAX_KEEP_ADDRESSES_DAYS}"
        );
        ensure!(
            options.effects_wait_ms.is_none_or(|wait| wait <= MAX_EFFECTS_WAIT_MS),
            "--effects-wait-ms is at most {MAX_EFFECTS_WAIT_MS}"
        );
        let node_name = typed::text("--node-name", &options.node_name)?;
        ensure!(
            node_name.as_ref().is_none_or(|name| {
                name.len() <= MAX_NODE_NAME_BYTES && !name.contains(char::is_control)
            }),
            "--node-name takes up to {MAX_NODE_NAME_BYTES} bytes, without control characters"
        );
        ensure!(
            options.node_address.is_none_or(|address| !address.is_unspecified()),
            "--node-address is what other nodes dial, so it must name one address of this machine"
        );
        let public_address = options.public_address.map(|host| host.0);
        ensure!(
            !matches!(public_address, Some(HostName::Address(any)) if any.is_unspecified()),
            "--public-address is what players dial; to listen on every interface, leave out --bind"
        );
        let data = options.data.unwrap_or(DATA_FOLDER.into());
        let (default, limits) = (bv2_host::Config::default(), options.limits.unwrap_or_default());
        let [sniff_wait, effects_wait] = [options.sniff_wait_ms, options.effects_wait_ms]
            .map(|ms| ms.map(|ms| Duration::from_millis(ms.into())));
        Ok(Self {
            edge: edge::Config {
                bind: options.bind.map(|address| address.to_canonical()),
                public_address,
                tls: None,
                trusted_proxies: options.trusted_proxy.iter().map(|range| range.0.0).collect(),
                allow_plain_passwords: options.allow_plain_passwords.unwrap_or_default(),
                connections: limits.connections,
                connections_per_address: limits.connections_per_address,
                handshake_time: Duration::from_secs(limits.handshake_seconds.get().into()),
            },
            host: bv2_host::Config {
                game_framings: options.game_framing.map_or(default.game_framings, |f| f.0),
                master_framings: options.master_framing.map_or(default.master_framings, |f| f.0),
                sniff_wait: sniff_wait.unwrap_or(default.sniff_wait),
                effects_wait: effects_wait.unwrap_or(default.effects_wait),
                accept_registrations: options.accept_registrations.unwrap_or_default(),
                report_to: options.report_to.into_iter().map(|master| master.0).collect(),
                workers: options.workers,
                demos: Some(data.join("demos")),
                demo_megabytes: limits.demo_megabytes.get(),
                send_queue_bytes: limits.send_queue_bytes,
                registrations: limits.registrations,
                registrations_per_address: limits.registrations_per_address,
            },
            http_port: options.http_port.unwrap_or(HTTP_PORT),
            master_port: options.master_port.unwrap_or(MASTER_PORT),
            lan_discovery: options.lan_discovery.unwrap_or(true),
            game_port: options.game_port,
            content: options.content,
            web_module: options.web_module,
            scripts: options.script,
            titles: options.title,
            nat_port: options.nat_port,
            relay_ports: options.relay_ports.map_or(RELAY_PORTS, |range| range.0.0),
            gamespy,
            community,
            data,
            database,
            keep_addresses_days,
            backups,
            node_name,
            node_address: options.node_address,
            node_port: options.node_port.unwrap_or(0),
            tls,
            log_format: options.log_format.unwrap_or_default(),
            log_level: options.log_level.unwrap_or_default(),
            stop_wait: Duration::from_secs(stop_wait_seconds.into()),
            public_metrics: options.public_metrics.unwrap_or_default(),
            oidc,
            admin_token: None,
            options: source,
        })
    }
}

fn tls(options: &Options) -> anyhow::Result<Option<tls::Source>> {
    let files = match (options.tls_cert.clone(), options.tls_key.clone()) {
        (Some(certificate), Some(key)) => Some(tls::Files { certificate, key }),
        (Some(_), None) => bail!("--tls-cert needs --tls-key"),
        (None, Some(_)) => bail!("--tls-key needs --tls-cert"),
        (None, None) => None,
    };
    let email = typed::text("--acme-email", &options.acme_email)?;
    let directory = typed::text("--acme-directory", &options.acme_directory)?;
    let domains = options.acme_domain.iter().map(|name| name.trim().to_owned());
    let domains: Vec<_> = domains.filter(|name| !name.is_empty()).collect();
    if domains.is_empty() {
        ensure!(email.is_none(), "--acme-email needs --acme-domain");
        ensure!(directory.is_none(), "--acme-directory needs --acme-domain");
        ensure!(options.acme_ca.is_none(), "--acme-ca needs --acme-domain");
        return Ok(files.map(tls::Source::Files));
    }
    ensure!(files.is_none(), "--tls-cert and --acme-domain both give a certificate; choose one");
    ensure!(options.acme_ca.is_none() || directory.is_some(), "--acme-ca needs --acme-directory");
    Ok(Some(tls::Source::Acme(tls::Acme {
        domains,
        email,
        directory: directory.unwrap_or(tls::LETS_ENCRYPT.into()),
        ca: options.acme_ca.clone(),
    })))
}

fn oidc(options: &Options) -> anyhow::Result<Option<oidc::Config>> {
    let client_secret = typed::text("--oidc-client-secret", &options.oidc_client_secret)?;
    let issuer = typed::text("--oidc-issuer", &options.oidc_issuer)?;
    match (issuer, typed::text("--oidc-client-id", &options.oidc_client_id)?) {
        (Some(issuer), Some(client_id)) => {
            Ok(Some(oidc::Config { issuer, client_id, client_secret }))
        }
        (Some(_), None) => bail!("--oidc-issuer needs --oidc-client-id"),
        (None, Some(_)) => bail!("--oidc-client-id needs --oidc-issuer"),
        (None, None) if client_secret.is_some() => {
            bail!("--oidc-client-secret needs --oidc-issuer and --oidc-client-id")
        }
        (None, None) => Ok(None),
    }
}

/// The URL is checked here, because clap would quote it and its password.
fn database(options: &Options) -> anyhow::Result<Option<String>> {
    let url = typed::text("--database", &options.database)?;
    let is_postgres =
        |url: &str| matches!(url.split_once("://"), Some(("postgres" | "postgresql", _)));
    ensure!(
        url.as_deref().is_none_or(is_postgres),
        "--database takes a postgres:// URL; leave it out to use SQLite in the --data folder"
    );
    url.as_deref().map(store::Store::check_url).transpose()?;
    Ok(url)
}

/// The token has no flag, since that would show in the list of processes.
fn admin_token() -> anyhow::Result<Option<String>> {
    let Some(token) = variables::get(TOKEN_VARIABLE)? else {
        return Ok(None);
    };
    let fits_a_header = |token: &String| {
        token.len() <= MAX_TOKEN_BYTES && token.bytes().all(|byte| byte.is_ascii_graphic())
    };
    token.into_string().ok().filter(fits_a_header).map(Some).with_context(|| {
        format!("{TOKEN_VARIABLE} takes up to {MAX_TOKEN_BYTES} ASCII characters, without spaces")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config_file::parse;

    fn error(text: &str) -> String {
        let settings = parse(Path::new("rejoin.toml"), text).and_then(Settings::try_from);
        settings.err().expect(text).to_string()
    }

    #[test]
    fn paths_in_the_file_start_at_the_file() {
        let text = "content = 'game'\nscript = ['ctf.cfg']\n[limits]\nconnections = 5";
        let settings =
            Settings::try_from(parse(Path::new("etc/rejoin.toml"), text).unwrap()).unwrap();

        assert_eq!(settings.content.as_deref(), Some(Path::new("etc/game")));
        assert_eq!(settings.scripts, [Path::new("etc/ctf.cfg")]);
        assert_eq!(settings.edge.connections, 5);
    }

    #[test]
    fn a_mistake_is_reported_with_its_line_and_key() {
        for (text, expected) in [
            (
                "\r\nhtp-port = 1",
                "rejoin.toml:2: htp-port: unknown field `htp-port`, expected one of",
            ),
            ("http-port = 70000", "rejoin.toml:1: http-port: invalid value: integer `70000`"),
            ("game-framing = 'udp'", "rejoin.toml:1: game-framing: expected both, babonet or"),
            ("relay-ports = '9-1'", "rejoin.toml:1: relay-ports: expected two ports"),
            ("[limits]\nconnections = 0", "rejoin.toml:2: connections: invalid value: integer `0`"),
        ] {
            assert!(error(text).starts_with(expected), "{}", error(text));
        }
    }

    #[test]
    fn options_that_go_together_are_refused_apart() {
        for (text, expected) in [
            ("tls-cert = 'c'", "--tls-cert needs --tls-key"),
            ("tls-key = 'k'", "--tls-key needs --tls-cert"),
            ("tls-cert = 'c'\ntls-key = 'k'\nacme-domain = ['a.test']", "choose one"),
            ("acme-email = 'ada@a.test'", "--acme-email needs --acme-domain"),
            ("acme-domain = ['a.test']\nacme-ca = 'ca'", "--acme-ca needs --acme-directory"),
            ("oidc-issuer = 'https://a.test'", "--oidc-issuer needs --oidc-client-id"),
            ("oidc-client-secret = 's'", "--oidc-client-secret needs --oidc-issuer"),
            ("trusted-proxy = ['nginx']", "expected an address or a range"),
            ("trusted-proxy = ['10.0.0.5/8']", "10.0.0.5 to trust that one address, or 10.0.0.0/8"),
            ("trusted-proxy = ['::ffff:10.0.0.0/8']", "expected an address or a range"),
            ("trusted-proxy = ['0.0.0.0']", "no proxy connects from 0.0.0.0"),
            ("public-address = '0.0.0.0'", "--public-address is what players dial"),
            ("gamespy-dns-port = 53", "--gamespy-dns-port needs --gamespy"),
            ("gamespy = true\nbind = '::1'", "GameSpy's protocols have no IPv6"),
            ("gamespy = true\ngamespy-second-address = '0.0.0.0'", "one address of this machine"),
            (
                "gamespy = true\nbind = '192.0.2.1'\ngamespy-second-address = '192.0.2.1'",
                "must differ",
            ),
            ("gamespy = true\ngamespy-dns-port = 27900", "one of the games' own ports"),
            ("gamespy-relay = 'yes'", "expected auto, always or never"),
            ("relay-ports = '0-100'", "cannot start a range"),
            ("database = 'postgres://ada:${PASSWORD}@db'", "--database names a variable"),
            ("database = 'postgres://ada:a#b@db'", "percent-encoded"),
            ("node-address = '0.0.0.0'", "--node-address is what other nodes dial"),
            ("backup-folder = 'b'\ndatabase = 'postgres://db/rejoin'", "pg_dump"),
            ("backup-folder = 'b'\nbackup-keep = 0", "expected a number from 1"),
            ("stop-wait-seconds = 86401", "--stop-wait-seconds is at most 86400"),
            ("database = 'mysql://db'", "--database takes a postgres:// URL"),
        ] {
            assert!(error(text).contains(expected), "{}", error(text));
        }
    }

    #[test]
    fn a_range_is_the_same_however_it_is_spelt() {
        let text = "trusted-proxy = ['::ffff:10.0.0.0/104', ' 10.1.2.3 ', '[::1]']\n\
                    relay-ports = '50 - 60'";
        let settings = Settings::try_from(parse(Path::new("rejoin.toml"), text).unwrap()).unwrap();

        let ranges = ["10.0.0.0/8", "10.1.2.3/32", "::1/128"].map(|range| range.parse().unwrap());
        assert_eq!(settings.edge.trusted_proxies, ranges);
        assert_eq!(settings.relay_ports, 50..=60);
    }

    #[test]
    fn a_broken_line_is_not_quoted() {
        assert!(!error("database = \"postgres://ada:hunter2@db").contains("hunter2"));
        assert!(!error("database = 'mysql://ada:hunter2@db'").contains("hunter2"));
    }
}
