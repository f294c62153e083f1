//! Where the other side is.

use std::io::{self, ErrorKind};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::Duration;
use std::{fmt, thread};

use draughts_engine::{Deadline, Fault, Stop};

/// How long a refused connection is tried again, for a program that is still starting.
const RETRYING: Duration = Duration::from_secs(3);

/// An address to connect to, or to listen on.
///
/// ```
/// use draughts_arena::dxp::Endpoint;
///
/// assert_eq!(Endpoint::listen("27531").unwrap().to_string(), "127.0.0.1:27531");
/// assert!(Endpoint::connect("localhost:http").is_none());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    address: String,
    is_listening: bool,
}

impl Endpoint {
    /// Reads `HOST:PORT`, or a port of the loopback address.
    pub fn connect(text: &str) -> Option<Self> {
        Self::read(text, false)
    }

    /// Reads a port of the loopback address, or `HOST:PORT` to listen on another.
    pub fn listen(text: &str) -> Option<Self> {
        Self::read(text, true)
    }

    fn read(text: &str, is_listening: bool) -> Option<Self> {
        let (host, port) = text.rsplit_once(':').unwrap_or(("127.0.0.1", text));
        let is_host = !host.is_empty() && host.chars().all(|c| c.is_ascii_graphic());
        let port: u16 = port.parse().ok().filter(|_| is_host)?;
        let address = format!("{host}:{port}");
        Some(Self {
            address,
            is_listening,
        })
    }

    /// Whether the other side is to connect to us.
    pub fn is_listening(&self) -> bool {
        self.is_listening
    }

    /// Starts to listen on the address.
    ///
    /// # Errors
    /// If it is in use, or is not this machine's.
    pub fn bind(&self) -> Result<TcpListener, Fault> {
        let listener = TcpListener::bind(&self.address);
        listener.map_err(|error| Fault::new(format_args!("cannot listen on {self}: {error}")))
    }

    /// Connects to the address. A refusal is tried again for three seconds.
    ///
    /// # Errors
    /// If nobody answers there.
    pub fn dial(&self, stop: &Stop) -> Result<TcpStream, Fault> {
        let wait = Deadline::new(RETRYING, stop);
        let attempt = || {
            let mut last = Err(ErrorKind::AddrNotAvailable.into());
            for address in self.address.to_socket_addrs()? {
                last = last.or_else(|_| TcpStream::connect_timeout(&address, RETRYING));
            }
            last
        };
        loop {
            let error: io::Error = match attempt() {
                Ok(stream) => return Ok(stream),
                Err(error) => error,
            };
            match wait.next_wait("connection") {
                Ok(pause) if error.kind() == ErrorKind::ConnectionRefused => thread::sleep(pause),
                _ => {
                    return Err(Fault::new(format_args!(
                        "cannot connect to {self}: {error}"
                    )));
                }
            }
        }
    }
}

/// The next connection to a listener.
pub(super) fn accept(listener: &TcpListener, wait: &Deadline<'_>) -> Result<TcpStream, Fault> {
    listener.set_nonblocking(true).map_err(Fault::new)?;
    loop {
        match listener.accept() {
            Ok((stream, _)) => return Ok(stream),
            Err(_) => thread::sleep(wait.next_wait("connection")?),
        }
    }
}

/// `HOST:PORT`.
impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.address)
    }
}
