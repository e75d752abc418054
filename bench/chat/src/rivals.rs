//! Debian's two IRC servers, with every look-up, penalty and limit that would slow them switched off.

use std::fs;
use std::net::{Ipv4Addr, TcpStream};
use std::process::Command;

use anyhow::Result;
use bench_rig::Process;
use gamespy_client::Chat;
use tempfile::TempDir;

const ADDRESS: Ipv4Addr = Ipv4Addr::LOCALHOST;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum Rival {
    Ngircd,
    Inspircd,
}

pub struct Server {
    pub process: Process,
    rival: Rival,
    port: u16,
    _folder: TempDir,
}

impl Rival {
    pub fn start(self) -> Result<Server> {
        let (program, configuration, flags) = match self {
            Self::Ngircd => ("ngircd", include_str!("ngircd.conf"), "--nodaemon"),
            Self::Inspircd => {
                ("inspircd", include_str!("inspircd.conf"), "--nofork --nolog --nopid --runasroot")
            }
        };
        let (folder, port) = (tempfile::tempdir()?, spare_port::reserve());
        let file = folder.path().join("server.conf");
        fs::write(&file, configuration.replace("@port@", &port.to_string()))?;
        let mut command = Command::new(format!("/usr/sbin/{program}"));
        command.current_dir(&folder).args(flags.split(' ')).arg("--config").arg(&file);
        let mut process = Process::spawn(program, &mut command)?;
        process.wait_until(|_| TcpStream::connect((ADDRESS, port)).ok())?;
        Ok(Server { process, rival: self, port, _folder: folder })
    }
}

impl Server {
    pub fn connect(&self) -> Result<Chat> {
        let mut chat = Chat::connect(ADDRESS, self.port)?;
        // ngIRCd lets only ten connections wait, so each is answered before the next comes.
        if let Rival::Ngircd = self.rival {
            chat.send("WHOIS nobody")?;
            chat.until(" 451 ")?;
        }
        Ok(chat)
    }
}
