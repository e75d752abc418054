//! Hosts of both generations.

use std::net::{Ipv4Addr, SocketAddrV4, UdpSocket};

use anyhow::{Result, bail, ensure};

use crate::{KEY, Report, ipv4, packets, receive, socket};

/// A host of the second generation.
#[derive(Debug)]
pub struct Host {
    /// Its one socket, on which it also plays.
    pub socket: UdpSocket,
    /// Where it reports.
    pub server: SocketAddrV4,
    instance: [u8; 4],
    last_message: [u8; 4],
}

impl Host {
    /// Opens a socket on an `own` address, and gets it listed. A refusal is an error with its text.
    pub fn list(own: Ipv4Addr, server: Ipv4Addr, key: &str, report: &Report) -> Result<Self> {
        let server = SocketAddrV4::new(server, 27900);
        let host = Self {
            socket: socket(own)?,
            server,
            instance: rand::random(),
            last_message: [0xFF; 4],
        };
        host.report(&report.clone().with("statechanged", 3))?;
        loop {
            match host.next()? {
                (0x01, datagram) => host.send(&packets::answer(key, &datagram))?,
                (0x04, datagram) => {
                    bail!("{}", String::from_utf8_lossy(&datagram[8..datagram.len() - 1]))
                }
                (0x0A, _) => return Ok(host),
                _ => {}
            }
        }
    }

    /// Returns its socket's address.
    pub fn address(&self) -> Result<SocketAddrV4> {
        ipv4(self.socket.local_addr()?)
    }

    /// Sends a heartbeat.
    pub fn report(&self, report: &Report) -> Result<()> {
        self.send(&packets::heartbeat(self.instance, report))
    }

    /// Waits for a player's message that it has not had yet, and acknowledges it.
    pub fn next_message(&mut self) -> Result<Vec<u8>> {
        loop {
            let (0x06, datagram) = self.next()? else { continue };
            self.send(&[b"\x07", &datagram[3..11]].concat())?;
            let id = datagram[7..11].try_into()?;
            if std::mem::replace(&mut self.last_message, id) != id {
                return Ok(datagram[11..].into());
            }
        }
    }

    /// Returns the type and the bytes of the server's next datagram. It answers echoes, from anybody.
    pub fn next(&self) -> Result<(u8, Vec<u8>)> {
        loop {
            let (datagram, from) = receive(&self.socket)?;
            let [0xFE, 0xFD, kind, ref rest @ ..] = datagram[..] else { continue };
            if kind == 0x02 {
                self.socket.send_to(&[b"\x05", rest].concat(), from)?;
            } else {
                ensure!(
                    from == self.server && rest.starts_with(&self.instance),
                    "a stray datagram from {from}"
                );
            }
            return Ok((kind, datagram));
        }
    }

    fn send(&self, datagram: &[u8]) -> Result<()> {
        Ok(self.socket.send_to(datagram, self.server).map(drop)?)
    }
}

/// A host of the first generation, whose game has the key of `gmtest`.
#[derive(Debug)]
pub struct OldHost(pub UdpSocket);

impl OldHost {
    /// Sends a heartbeat, and answers its challenge.
    pub fn prove(own: Ipv4Addr, server: Ipv4Addr, game: &str) -> Result<Self> {
        let socket = socket(own)?;
        let heartbeat = format!(r"\heartbeat\{}\gamename\{game}", socket.local_addr()?.port());
        socket.send_to(heartbeat.as_bytes(), (server, 27900))?;
        let (challenge, from) = receive(&socket)?;
        socket.send_to(&packets::old_answer(KEY, &challenge), from)?;
        Ok(Self(socket))
    }

    /// Waits to be asked for its status, and sends its parts in the wrong order.
    pub fn answer(&self, report: &Report) -> Result<()> {
        loop {
            if let (query, from) = receive(&self.0)?
                && query == br"\status\"
            {
                return packets::status(report)
                    .iter()
                    .rev()
                    .try_for_each(|part| Ok(self.0.send_to(part, from).map(drop)?));
            }
        }
    }
}
