//! Messages over a connection.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use draughts_engine::{Deadline, Fault};

use super::message::{Body, LONGEST_MESSAGE, Message};

/// A write blocks only if the other side has stopped reading.
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(super) struct Link {
    stream: TcpStream,
    unread: Vec<u8>,
}

impl Link {
    pub(super) fn new(stream: TcpStream) -> Result<Self, Fault> {
        let set = stream
            .set_nonblocking(false)
            .and_then(|()| stream.set_nodelay(true));
        set.and_then(|()| stream.set_write_timeout(Some(WRITE_TIMEOUT)))
            .map_err(Fault::new)?;
        let unread = Vec::new();
        Ok(Self { stream, unread })
    }

    pub(super) fn send(&mut self, body: Body) -> Result<(), Fault> {
        let sent = self
            .stream
            .write_all(format!("{}\0", Message(body)).as_bytes());
        sent.map_err(|error| Fault::new(format_args!("the connection failed: {error}")))
    }

    /// The next message, or `None` if the other side has closed the connection.
    pub(super) fn receive(
        &mut self,
        wait: &Deadline<'_>,
        wanted: &str,
    ) -> Result<Option<Body>, Fault> {
        loop {
            let tick = wait.next_wait(wanted)?;
            match self.unread.iter().position(|&byte| byte == 0) {
                Some(0) => _ = self.unread.remove(0),
                Some(end) => {
                    let message = Message::parse(&self.unread[..end]);
                    self.unread.drain(..=end);
                    return Ok(Some(message.map_err(Fault::new)?.0));
                }
                None if self.unread.len() > LONGEST_MESSAGE => {
                    return Err(Fault::new(super::ParseMessageError::too_long()));
                }
                None if !self.fill(tick)? => return Ok(None),
                None => {}
            }
        }
    }

    /// Reads what comes within `time`. False at the end of the stream.
    fn fill(&mut self, time: Duration) -> Result<bool, Fault> {
        let mut buffer = [0; 512];
        let set = self.stream.set_read_timeout(Some(time));
        match set.and_then(|()| self.stream.read(&mut buffer)) {
            Ok(count) => {
                self.unread.extend(&buffer[..count]);
                Ok(count > 0)
            }
            Err(error) => match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => Ok(true),
                ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted => Ok(false),
                _ => Err(Fault::new(format_args!("the connection failed: {error}"))),
            },
        }
    }
}
