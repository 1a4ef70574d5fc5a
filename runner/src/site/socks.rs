//! The server's half of a SOCKS 5 handshake (RFC 1928), for connections without authentication.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;

use url::Host;

const VERSION: u8 = 5;
const NO_AUTHENTICATION: u8 = 0;
const CONNECT: u8 = 1;
const IPV4: u8 = 1;
const NAME: u8 = 3;
const IPV6: u8 = 4;
const SUCCEEDED: u8 = 0;
const REFUSED: u8 = 5;

/// The host and port that the client asks for.
pub(super) fn read_destination(client: &mut (impl Read + Write)) -> io::Result<(Host, u16)> {
    let [VERSION] = read(client)? else { return Err(ErrorKind::InvalidData.into()) };
    let _methods = read_counted(client)?;
    client.write_all(&[VERSION, NO_AUTHENTICATION])?;
    let host = match read(client)? {
        [VERSION, CONNECT, _, IPV4] => Host::Ipv4(read::<4>(client)?.into()),
        [VERSION, CONNECT, _, IPV6] => Host::Ipv6(read::<16>(client)?.into()),
        [VERSION, CONNECT, _, NAME] => {
            let name = String::from_utf8(read_counted(client)?).map_err(io::Error::other)?;
            // Chromium sends addresses as names too, and IPv6 ones without brackets.
            name.parse().map(Host::Ipv6).or_else(|_| Host::parse(&name)).map_err(io::Error::other)?
        }
        _ => return Err(ErrorKind::Unsupported.into()),
    };
    Ok((host, u16::from_be_bytes(read(client)?)))
}

pub(super) fn reply(mut client: &TcpStream, is_connected: bool) -> io::Result<()> {
    client.write_all(&[VERSION, if is_connected { SUCCEEDED } else { REFUSED }, 0, IPV4, 0, 0, 0, 0, 0, 0])
}

fn read<const LENGTH: usize>(client: &mut impl Read) -> io::Result<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    client.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn read_counted(client: &mut impl Read) -> io::Result<Vec<u8>> {
    let [length] = read(client)?;
    let mut bytes = vec![0; length.into()];
    client.read_exact(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;

    #[test]
    fn damaged_handshake_gives_a_host_or_an_error() {
        crate::damage::check("\x05\x01\0\x05\x01\0\x03\x0bexample.com\0P\x01\x04[::1] 127.0.0.1", |text| {
            let destination = read_destination(&mut VecDeque::from(text.as_bytes().to_vec()));
            assert!(destination.ok().is_none_or(|(host, _)| Host::parse(&host.to_string()).is_ok()));
        });
    }
}
