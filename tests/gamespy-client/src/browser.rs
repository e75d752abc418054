//! The clients of the two lists.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddrV4, TcpStream};

use anyhow::{Result, ensure};
use lobby_gamespy::wire::enctype_2;
use lobby_gamespy::wire::proof::{proof, proof_for_enctype_2};

use crate::Way;
use crate::list::Reply;
use crate::packets::{self, Wish};

/// A connection to the list on port 28910.
#[derive(Debug)]
pub struct Browser {
    /// What the server sends.
    pub reply: Reply<TcpStream>,
    stream: TcpStream,
}

impl Browser {
    /// Asks for a list, and reads it.
    pub fn open(server: Ipv4Addr, wish: &Wish<'_>) -> Result<Self> {
        let mut stream = Way::from(server).connect(28910)?;
        stream.write_all(&wish.encode())?;
        Ok(Self { reply: Reply::read(stream.try_clone()?, wish)?, stream })
    }

    /// Asks for all that is known of a host.
    pub fn ask_for_details(&mut self, host: SocketAddrV4) -> Result<()> {
        Ok(self.stream.write_all(&packets::request(1, &packets::address(host)))?)
    }

    /// Sends a host a message as the SDK may: on a connection of its own, in pieces, and closing at once.
    pub fn tell(server: Ipv4Addr, host: SocketAddrV4, payload: &[u8]) -> Result<()> {
        let mut stream = Way::from(server).connect(28910)?;
        stream.set_nodelay(true)?;
        let message = packets::request(2, &[&packets::address(host), payload].concat());
        let pieces =
            [&Wish { options: Wish::NO_LIST, ..Wish::ALL }.encode(), &message[..9], &message[9..]];
        Ok(pieces.iter().try_for_each(|piece| stream.write_all(piece))?)
    }
}

/// Asks the legacy list for `wish`, which starts at `\list\`. With a `key` it asks for enctype 2.
pub fn legacy_list(
    server: Ipv4Addr,
    asking: &str,
    key: Option<&str>,
    wish: &str,
) -> Result<Vec<u8>> {
    let (mut stream, mut greeting, mut reply) =
        (Way::from(server).connect(28900)?, [0; 64], Vec::new());
    ensure!(
        stream.read(&mut greeting)? == 21 && greeting.starts_with(br"\basic\\secure\"),
        "a bad greeting"
    );
    let proof = match key {
        Some(key) => proof_for_enctype_2(key.as_bytes(), &greeting[15..21]),
        None => proof(crate::KEY.as_bytes(), &greeting[15..21]),
    };
    let enctype = if key.is_some() { r"\enctype\2" } else { "" };
    let hello = format!(
        r"\gamename\{asking}\gamever\2\location\0\validate\{proof}{enctype}\final\\queryid\1.1\"
    );
    stream.write_all(format!(r"{hello}{wish}\final\").as_bytes())?;
    stream.read_to_end(&mut reply)?;
    let Some(key) = key else { return Ok(reply) };
    ensure!(reply.len() > 9 && reply[0] == 8 ^ 0xEC, "a bad header");
    let seed = std::array::from_fn(|at| reply[1 + at] ^ key.as_bytes().get(at).unwrap_or(&0));
    Ok(reply[9..].iter().zip(enctype_2::stream(seed)).map(|(byte, pad)| byte ^ pad).collect())
}
