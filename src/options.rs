//! Every option, declared once for its flag, its `REJOIN_*` variable and its key in the file.

use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr};
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;

use bv2_host::{Framings, MasterAddress};
use clap::builder::BoolishValueParser;
use edge::HostName;
use ipnet::IpNet;
use lobby_gamespy::master::RelayPolicy;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::limits::Limits;
use crate::logging::{LogFormat, LogLevel};

/// What one source says. `None` and an empty list leave the choice to the next source.
#[derive(Clone, Debug, Default, clap::Args, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
    /// Configuration file [default: rejoin.toml, if there is one]
    #[arg(long, env = "REJOIN_CONFIG", value_name = "FILE")]
    #[serde(skip_deserializing)]
    pub config: Option<PathBuf>,

    /// An original game folder, for its maps, bv2.cfg and ban list
    #[arg(long, env = "REJOIN_CONTENT", value_name = "DIR")]
    pub content: Option<PathBuf>,

    /// The game to offer at /play, from scripts/build-web [default: the one built in]
    #[arg(long, env = "REJOIN_WEB_MODULE", value_name = "FILE")]
    pub web_module: Option<PathBuf>,

    /// A launch script, run as one session on its sv_port; repeatable [env: REJOIN_SCRIPT]
    #[arg(long, value_name = "FILE")]
    pub script: Vec<PathBuf>,

    /// The address of every listener [default: all interfaces]
    #[arg(long, env = "REJOIN_BIND", value_name = "ADDRESS", help_heading = "Network")]
    pub bind: Option<IpAddr>,

    /// Port of the default game, until another is saved on the admin page; 0 picks a free one [default: 3333]
    #[arg(long, env = "REJOIN_GAME_PORT", value_name = "N", help_heading = "Network")]
    pub game_port: Option<u16>,

    /// Port of the game list, which the original calls the master server [default: 10207]
    #[arg(long, env = "REJOIN_MASTER_PORT", value_name = "N", help_heading = "Network")]
    pub master_port: Option<u16>,

    /// Port for HTTP, and for WebSockets to every session [default: 8080]
    #[arg(long, env = "REJOIN_HTTP_PORT", value_name = "N", help_heading = "Network")]
    pub http_port: Option<u16>,

    /// Which clients the game ports accept: both, babonet or websocket [default: both]
    #[arg(long, env = "REJOIN_GAME_FRAMING", value_name = "WHICH", help_heading = "Network")]
    pub game_framing: Option<Parsed<Framings>>,

    /// Which clients the master port accepts: both, babonet or websocket [default: both]
    #[arg(long, env = "REJOIN_MASTER_FRAMING", value_name = "WHICH", help_heading = "Network")]
    pub master_framing: Option<Parsed<Framings>>,

    /// How long to wait for a WebSocket request before greeting a newcomer as an original client [default: 300]
    #[arg(long, env = "REJOIN_SNIFF_WAIT_MS", value_name = "MS", help_heading = "Network")]
    pub sniff_wait_ms: Option<u16>,

    /// How long other players' gunfire may wait to share a write, which saves CPU; up to 200, and 34 is one tick [default: 34]
    #[arg(long, env = "REJOIN_EFFECTS_WAIT_MS", value_name = "MS", help_heading = "Network")]
    pub effects_wait_ms: Option<u16>,

    /// The most threads that run games [default: one per core]
    #[arg(long, env = "REJOIN_WORKERS", value_name = "N")]
    pub workers: Option<NonZeroUsize>,

    /// The name or address that game lists give out [default: the one that a client reached]
    #[arg(long, env = "REJOIN_PUBLIC_ADDRESS", value_name = "HOST", help_heading = "Game list")]
    pub public_address: Option<Parsed<HostName>>,

    /// Let outside servers put themselves on the game list [default: false]
    #[arg(
        long,
        env = "REJOIN_ACCEPT_REGISTRATIONS",
        value_name = "BOOL",
        help_heading = "Game list"
    )]
    #[arg(num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    pub accept_registrations: Option<bool>,

    /// An outside master to list public sessions on: HOST[:PORT] or a ws:// URL; repeatable
    #[arg(long, env = "REJOIN_REPORT_TO", value_name = "MASTER", help_heading = "Game list")]
    #[arg(value_delimiter = ',')]
    pub report_to: Vec<Parsed<MasterAddress>>,

    /// Answer the Game Browser's search of the local network, on UDP port 11111 [default: true]
    #[arg(long, env = "REJOIN_LAN_DISCOVERY", value_name = "BOOL", help_heading = "Game list")]
    #[arg(num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    pub lan_discovery: Option<bool>,

    /// Your community's name, which heads the public page
    #[arg(long, env = "REJOIN_COMMUNITY_NAME", value_name = "NAME", help_heading = PUBLIC_PAGE)]
    pub community_name: Option<String>,

    /// How players reach you: an e-mail address, a web address or a few words
    #[arg(long, env = "REJOIN_CONTACT", value_name = "TEXT", help_heading = PUBLIC_PAGE)]
    pub contact: Option<String>,

    /// A text file with your privacy notice, for the public page
    #[arg(long, env = "REJOIN_PRIVACY_NOTICE", value_name = "FILE", help_heading = PUBLIC_PAGE)]
    pub privacy_notice: Option<PathBuf>,

    /// Folder for the SQLite database and demos [default: rejoin-data]
    #[arg(long, env = "REJOIN_DATA", value_name = "DIR", help_heading = "Storage")]
    pub data: Option<PathBuf>,

    /// A postgres:// URL; servers that share a database form a cluster [default: SQLite in the data folder]
    #[arg(long, env = "REJOIN_DATABASE", value_name = "URL", help_heading = "Storage")]
    #[arg(hide_env_values = true)]
    pub database: Option<String>,

    /// How long players' addresses are stored [default: 30]
    #[arg(long, env = "REJOIN_KEEP_ADDRESSES_DAYS", value_name = "DAYS", help_heading = "Storage")]
    pub keep_addresses_days: Option<u32>,

    /// A folder for scheduled backups [default: none are made]
    #[arg(long, env = "REJOIN_BACKUP_FOLDER", value_name = "DIR", help_heading = "Storage")]
    pub backup_folder: Option<PathBuf>,

    /// How often a scheduled backup is made [default: 24]
    #[arg(long, env = "REJOIN_BACKUP_EVERY_HOURS", value_name = "HOURS", help_heading = "Storage")]
    pub backup_every_hours: Option<NonZeroU16>,

    /// How many scheduled backups are kept [default: 7]
    #[arg(long, env = "REJOIN_BACKUP_KEEP", value_name = "N", help_heading = "Storage")]
    pub backup_keep: Option<NonZeroU16>,

    /// This node's name in the admin page [default: its public address, or --node-address]
    #[arg(long, env = "REJOIN_NODE_NAME", value_name = "NAME", help_heading = CLUSTER)]
    pub node_name: Option<String>,

    /// Where other nodes reach this one [default: --bind, or our address towards the database]
    #[arg(long, env = "REJOIN_NODE_ADDRESS", value_name = "ADDRESS", help_heading = CLUSTER)]
    pub node_address: Option<IpAddr>,

    /// The port for other nodes, and for nobody else [default: a free one]
    #[arg(long, env = "REJOIN_NODE_PORT", value_name = "N", help_heading = CLUSTER)]
    pub node_port: Option<u16>,

    /// A PEM certificate chain for HTTPS and wss://, read again when it changes
    #[arg(long, env = "REJOIN_TLS_CERT", value_name = "FILE", help_heading = TLS)]
    pub tls_cert: Option<PathBuf>,

    /// The certificate's private key, in PEM
    #[arg(long, env = "REJOIN_TLS_KEY", value_name = "FILE", help_heading = TLS)]
    pub tls_key: Option<PathBuf>,

    /// A name to order a certificate for, which accepts the authority's terms; repeatable
    #[arg(long, env = "REJOIN_ACME_DOMAIN", value_name = "NAME", help_heading = TLS)]
    #[arg(value_delimiter = ',')]
    pub acme_domain: Vec<String>,

    /// Where the certificate authority can write to you
    #[arg(long, env = "REJOIN_ACME_EMAIL", value_name = "ADDRESS", help_heading = TLS)]
    pub acme_email: Option<String>,

    /// The certificate authority's ACME directory [default: Let's Encrypt]
    #[arg(long, env = "REJOIN_ACME_DIRECTORY", value_name = "URL", help_heading = TLS)]
    pub acme_directory: Option<String>,

    /// PEM roots to trust for a private ACME directory [default: the public ones]
    #[arg(long, env = "REJOIN_ACME_CA", value_name = "FILE", help_heading = TLS)]
    pub acme_ca: Option<PathBuf>,

    /// A reverse proxy's address or range, whose X-Forwarded-* headers are believed; repeatable
    #[arg(long, env = "REJOIN_TRUSTED_PROXY", value_name = "RANGE", help_heading = TLS)]
    #[arg(value_delimiter = ',')]
    pub trusted_proxy: Vec<Parsed<AddressRange>>,

    /// Take passwords and tokens over plain HTTP from anywhere, not only from loopback and private addresses [default: false]
    #[arg(long, env = "REJOIN_ALLOW_PLAIN_PASSWORDS", value_name = "BOOL", help_heading = TLS)]
    #[arg(num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    pub allow_plain_passwords: Option<bool>,

    /// An OpenID Connect provider that operators may sign in with
    #[arg(long, env = "REJOIN_OIDC_ISSUER", value_name = "URL", help_heading = OPERATORS)]
    pub oidc_issuer: Option<String>,

    /// This server's client id at the OpenID Connect provider
    #[arg(long, env = "REJOIN_OIDC_CLIENT_ID", value_name = "ID", help_heading = OPERATORS)]
    pub oidc_client_id: Option<String>,

    /// This server's client secret, if the provider gave one
    #[arg(long, env = "REJOIN_OIDC_CLIENT_SECRET", value_name = "TEXT", help_heading = OPERATORS)]
    #[arg(hide_env_values = true)]
    pub oidc_client_secret: Option<String>,

    /// Serve /metrics without credentials [default: false]
    #[arg(long, env = "REJOIN_PUBLIC_METRICS", value_name = "BOOL", help_heading = OPERATORS)]
    #[arg(num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    pub public_metrics: Option<bool>,

    /// The log's format: text or json [default: text]
    #[arg(long, env = "REJOIN_LOG_FORMAT", value_name = "FORMAT", help_heading = OPERATORS)]
    #[arg(hide_possible_values = true)]
    pub log_format: Option<LogFormat>,

    /// How much is logged: warn, info or debug [default: info]
    #[arg(long, env = "REJOIN_LOG_LEVEL", value_name = "LEVEL", help_heading = OPERATORS)]
    #[arg(hide_possible_values = true)]
    pub log_level: Option<LogLevel>,

    /// How long a stop by signal or `quit` waits for matches to end [default: 0]
    #[arg(long, env = "REJOIN_STOP_WAIT_SECONDS", value_name = "SECONDS", help_heading = OPERATORS)]
    pub stop_wait_seconds: Option<u32>,

    /// A TOML file that adds a game to the lobby service; repeatable [env: REJOIN_TITLE]
    #[arg(long, value_name = "FILE", help_heading = "Lobby")]
    pub title: Vec<PathBuf>,

    /// UDP port that tells each game its public address, for NAT traversal [default: 5152]
    #[arg(long, env = "REJOIN_NAT_PORT", value_name = "N", help_heading = "Lobby")]
    pub nat_port: Option<u16>,

    /// UDP ports for the relay, one per join and two for a GameSpy game; 0 takes any free ones [default: 50000-50099]
    #[arg(long, env = "REJOIN_RELAY_PORTS", value_name = "A-B", help_heading = "Lobby")]
    pub relay_ports: Option<Parsed<PortRange>>,

    /// Serve unpatched GameSpy games, on the ports that they know [default: false]
    #[arg(long, env = "REJOIN_GAMESPY", value_name = "BOOL", help_heading = GAMESPY)]
    #[arg(num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    pub gamespy: Option<bool>,

    /// A public list of games: gslist.cfg, or 333networks' JSON; repeatable [env: REJOIN_GAMESPY_LIST]
    #[arg(long, value_name = "FILE", help_heading = GAMESPY)]
    pub gamespy_list: Vec<PathBuf>,

    /// When games are relayed: auto, always or never [default: auto]
    #[arg(long, env = "REJOIN_GAMESPY_RELAY", value_name = "WHEN", help_heading = GAMESPY)]
    pub gamespy_relay: Option<Parsed<RelayPolicy>>,

    /// Another public address of this machine, with which a strict NAT is relayed at the first attempt
    #[arg(long, env = "REJOIN_GAMESPY_SECOND_ADDRESS", value_name = "IPV4", help_heading = GAMESPY)]
    pub gamespy_second_address: Option<Ipv4Addr>,

    /// Answer DNS queries for GameSpy's names on this UDP port, which for consoles is 53
    #[arg(long, env = "REJOIN_GAMESPY_DNS_PORT", value_name = "N", help_heading = GAMESPY)]
    pub gamespy_dns_port: Option<NonZeroU16>,

    /// The HTTP port for the games' messages of the day; they ask only on 80 [default: 80, if it is free]
    #[arg(long, env = "REJOIN_GAMESPY_WEB_PORT", value_name = "N", help_heading = GAMESPY)]
    pub gamespy_web_port: Option<u16>,

    /// The key of the game passwords, which then stays out of backups [default: one in the data folder]
    #[arg(long, env = "REJOIN_GAMESPY_KEY_FILE", value_name = "FILE", help_heading = GAMESPY)]
    pub gamespy_key_file: Option<PathBuf>,

    /// Let Tony Hawk players join a homie directly, which shows them the game's address [default: false]
    #[arg(long, env = "REJOIN_GAMESPY_JOIN_HOMIES", value_name = "BOOL", help_heading = GAMESPY)]
    #[arg(num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    pub gamespy_join_homies: Option<bool>,

    #[arg(skip)]
    #[serde(skip_serializing)]
    pub gamespy_game: Vec<lobby_gamespy::games::Entry>,

    #[arg(skip)]
    pub limits: Option<Limits>,

    /// The configuration file's keys, before they were interpreted.
    #[arg(skip)]
    #[serde(skip)]
    pub as_written: toml::Table,
}

const CLUSTER: &str = "Cluster, on PostgreSQL";
const PUBLIC_PAGE: &str = "The public page";
const TLS: &str = "TLS and proxies";
const GAMESPY: &str = "GameSpy";
const OPERATORS: &str = "Operators";

impl Options {
    /// Each path that is given, with its key.
    pub fn paths(&mut self) -> impl Iterator<Item = (&'static str, &mut PathBuf)> {
        let lists = [
            ("config", self.config.as_mut_slice()),
            ("content", self.content.as_mut_slice()),
            ("web-module", self.web_module.as_mut_slice()),
            ("script", self.script.as_mut_slice()),
            ("privacy-notice", self.privacy_notice.as_mut_slice()),
            ("data", self.data.as_mut_slice()),
            ("backup-folder", self.backup_folder.as_mut_slice()),
            ("tls-cert", self.tls_cert.as_mut_slice()),
            ("tls-key", self.tls_key.as_mut_slice()),
            ("acme-ca", self.acme_ca.as_mut_slice()),
            ("title", self.title.as_mut_slice()),
            ("gamespy-list", self.gamespy_list.as_mut_slice()),
            ("gamespy-key-file", self.gamespy_key_file.as_mut_slice()),
        ];
        lists.into_iter().flat_map(|(key, paths)| paths.iter_mut().map(move |path| (key, path)))
    }

    /// What is set, as a file would say it from any folder. Its `config` names the real file.
    pub fn to_table(&self) -> anyhow::Result<toml::Table> {
        let mut options = self.clone();
        for (_, path) in options.paths() {
            *path = std::path::absolute(&path)?.to_string_lossy().into_owned().into();
        }
        let mut table = toml::Table::try_from(options)?;
        table.retain(|_, value| value.as_array().is_none_or(|list| !list.is_empty()));
        table.extend(self.as_written.clone().remove_entry("gamespy-game"));
        Ok(table)
    }

    /// Fills the gaps in `self` from `weaker`.
    pub fn or(self, weaker: Self) -> Self {
        fn list<T>(stronger: Vec<T>, weaker: Vec<T>) -> Vec<T> {
            if stronger.is_empty() { weaker } else { stronger }
        }
        Self {
            config: self.config.or(weaker.config),
            content: self.content.or(weaker.content),
            web_module: self.web_module.or(weaker.web_module),
            script: list(self.script, weaker.script),
            bind: self.bind.or(weaker.bind),
            game_port: self.game_port.or(weaker.game_port),
            master_port: self.master_port.or(weaker.master_port),
            http_port: self.http_port.or(weaker.http_port),
            game_framing: self.game_framing.or(weaker.game_framing),
            master_framing: self.master_framing.or(weaker.master_framing),
            sniff_wait_ms: self.sniff_wait_ms.or(weaker.sniff_wait_ms),
            effects_wait_ms: self.effects_wait_ms.or(weaker.effects_wait_ms),
            workers: self.workers.or(weaker.workers),
            public_address: self.public_address.or(weaker.public_address),
            accept_registrations: self.accept_registrations.or(weaker.accept_registrations),
            report_to: list(self.report_to, weaker.report_to),
            lan_discovery: self.lan_discovery.or(weaker.lan_discovery),
            community_name: self.community_name.or(weaker.community_name),
            contact: self.contact.or(weaker.contact),
            privacy_notice: self.privacy_notice.or(weaker.privacy_notice),
            data: self.data.or(weaker.data),
            database: self.database.or(weaker.database),
            keep_addresses_days: self.keep_addresses_days.or(weaker.keep_addresses_days),
            backup_folder: self.backup_folder.or(weaker.backup_folder),
            backup_every_hours: self.backup_every_hours.or(weaker.backup_every_hours),
            backup_keep: self.backup_keep.or(weaker.backup_keep),
            node_name: self.node_name.or(weaker.node_name),
            node_address: self.node_address.or(weaker.node_address),
            node_port: self.node_port.or(weaker.node_port),
            tls_cert: self.tls_cert.or(weaker.tls_cert),
            tls_key: self.tls_key.or(weaker.tls_key),
            acme_domain: list(self.acme_domain, weaker.acme_domain),
            acme_email: self.acme_email.or(weaker.acme_email),
            acme_directory: self.acme_directory.or(weaker.acme_directory),
            acme_ca: self.acme_ca.or(weaker.acme_ca),
            trusted_proxy: list(self.trusted_proxy, weaker.trusted_proxy),
            allow_plain_passwords: self.allow_plain_passwords.or(weaker.allow_plain_passwords),
            oidc_issuer: self.oidc_issuer.or(weaker.oidc_issuer),
            oidc_client_id: self.oidc_client_id.or(weaker.oidc_client_id),
            oidc_client_secret: self.oidc_client_secret.or(weaker.oidc_client_secret),
            public_metrics: self.public_metrics.or(weaker.public_metrics),
            log_format: self.log_format.or(weaker.log_format),
            log_level: self.log_level.or(weaker.log_level),
            stop_wait_seconds: self.stop_wait_seconds.or(weaker.stop_wait_seconds),
            title: list(self.title, weaker.title),
            nat_port: self.nat_port.or(weaker.nat_port),
            relay_ports: self.relay_ports.or(weaker.relay_ports),
            gamespy: self.gamespy.or(weaker.gamespy),
            gamespy_list: list(self.gamespy_list, weaker.gamespy_list),
            gamespy_relay: self.gamespy_relay.or(weaker.gamespy_relay),
            gamespy_second_address: self.gamespy_second_address.or(weaker.gamespy_second_address),
            gamespy_dns_port: self.gamespy_dns_port.or(weaker.gamespy_dns_port),
            gamespy_web_port: self.gamespy_web_port.or(weaker.gamespy_web_port),
            gamespy_key_file: self.gamespy_key_file.or(weaker.gamespy_key_file),
            gamespy_join_homies: self.gamespy_join_homies.or(weaker.gamespy_join_homies),
            gamespy_game: list(self.gamespy_game, weaker.gamespy_game),
            limits: self.limits.or(weaker.limits),
            as_written: weaker.as_written,
        }
    }
}

/// A value that the file spells exactly as its flag does, and that spelling.
#[derive(Clone, Debug)]
pub struct Parsed<T>(pub T, String);

impl<T: FromStr> FromStr for Parsed<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        Ok(Self(text.trim().parse()?, text.trim().to_owned()))
    }
}

impl<T> Serialize for Parsed<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.1.serialize(output)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(source)? {
            toml::Value::String(text) => text,
            toml::Value::Integer(number) => number.to_string(),
            // The value's own complaint says more, if it has one.
            other => {
                let complaint = other.to_string().parse::<T>().err().filter(|_| other.is_bool());
                let complaint =
                    complaint.map_or("expected one value, in quotes".into(), |it| it.to_string());
                return Err(serde::de::Error::custom(complaint));
            }
        };
        text.parse().map_err(serde::de::Error::custom)
    }
}

/// One address, or a range in CIDR notation.
#[derive(Clone, Debug)]
pub struct AddressRange(pub IpNet);

impl FromStr for AddressRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const EXPECTED: &str = "expected an address or a range, such as 10.0.0.0/8";
        const MAPPED_PREFIX_BITS: u8 = 96;

        let (address, bits) = text.split_once('/').map_or((text, None), |(a, b)| (a, Some(b)));
        let written: IpAddr = address.trim_matches(['[', ']']).parse().map_err(|_| EXPECTED)?;
        // Clients' addresses are compared in this form, so `::ffff:10.0.0.1` would match none.
        let address = written.to_canonical();
        let Some(bits) = bits else {
            let nobody = || format!("no proxy connects from {address}; name its own address");
            return (!address.is_unspecified()).then(|| Self(address.into())).ok_or_else(nobody);
        };
        let dropped = if address == written { 0 } else { MAPPED_PREFIX_BITS };
        let bits = bits.parse::<u8>().ok().and_then(|bits| bits.checked_sub(dropped));
        let range = bits.and_then(|bits| IpNet::new(address, bits).ok()).ok_or(EXPECTED)?;
        match range.trunc() {
            whole if whole == range => Ok(Self(range)),
            whole => Err(format!(
                "write {address} to trust that one address, or {whole} to trust the whole range"
            )),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PortRange(pub std::ops::RangeInclusive<u16>);

impl FromStr for PortRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(0), Ok(1..)) => Err("0 stands for any free port, so it cannot start a range"),
            (Ok(first), Ok(last)) if first <= last => Ok(Self(first..=last)),
            _ => Err("expected two ports, the lower first, such as 50000-50099"),
        }
    }
}
