//! A child process that is talked to in lines, and can neither block us nor outlive us.

use std::io::{self, BufReader, Read, Write};
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::line::read_line;
use crate::{Deadline, Fault};

/// How long a child has to exit by itself.
const GRACE: Duration = Duration::from_millis(500);
/// How many of its lines may wait to be read before it is made to wait.
const BACKLOG: usize = 32;
/// How many bytes are kept of the end of its standard error.
const LAST_WORDS: usize = 200;

#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    watchdog: Option<Child>,
    /// Threads do the writing and reading, since a pipe has no timeout.
    input: Option<Sender<String>>,
    output: Receiver<io::Result<String>>,
    last_words: Arc<Mutex<Vec<u8>>>,
}

impl Process {
    pub(super) fn spawn(words: &[String], folder: Option<&Path>) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(locate(Path::new(program), folder)?);
        command.args(arguments).stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let mut watchdog = watch(&mut command);
        let child = command.spawn().inspect_err(|_| dismiss(&mut watchdog))?;

        let ((input, to_write), (read, output)) = (mpsc::channel(), mpsc::sync_channel(BACKLOG));
        let mut process = Self {
            child,
            watchdog,
            input: Some(input),
            output,
            last_words: Arc::default(),
        };
        let child = &mut process.child;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        thread::Builder::new().spawn(move || {
            (to_write.iter()).try_for_each(|text: String| stdin.write_all(text.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            let mut stdout = BufReader::new(stdout);
            loop {
                let mut line = String::new();
                match read_line(&mut stdout, &mut line) {
                    Ok(true) => read.send(Ok(line)).ok()?,
                    Ok(false) => return None,
                    Err(error) => return read.send(Err(error)).ok(),
                }
            }
        })?;
        let last_words = process.last_words.clone();
        thread::Builder::new().spawn(move || keep_end(stderr, &last_words))?;
        Ok(process)
    }

    /// Sends one or more lines. If the child has gone, the next read says so.
    pub(super) fn send(&self, lines: impl std::fmt::Display) {
        if let Some(input) = &self.input {
            let _ = input.send(format!("{lines}\n"));
        }
    }

    pub(super) fn read(&mut self, wait: &Deadline<'_>, wanted: &str) -> Result<String, Fault> {
        loop {
            match self.output.recv_timeout(wait.next_wait(wanted)?) {
                Ok(line) => return line.map_err(Fault::new),
                // A child of its own may be holding the pipe open.
                Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(None)) => {}
                Err(_) => return Err(self.departure()),
            }
        }
    }

    /// Asks the child to exit, and gives it a moment to.
    pub(super) fn quit(mut self) {
        self.send("quit");
        self.input = None;
        self.exit_status();
    }

    fn exit_status(&mut self) -> Option<std::process::ExitStatus> {
        let started = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if started.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                status => return status.ok()?,
            }
        }
    }

    fn departure(&mut self) -> Fault {
        let Some(status) = self.exit_status() else {
            return Fault::new("it closed its output");
        };
        // The thread that reads standard error lets go of the buffer when it has read it all.
        let started = Instant::now();
        while Arc::strong_count(&self.last_words) > 1 && started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        let words = self
            .last_words
            .lock()
            .map(|words| words.clone())
            .unwrap_or_default();
        match String::from_utf8_lossy(&words).trim().lines().next_back() {
            Some(line) => Fault::new(format_args!("it exited ({status}), saying: {line}")),
            None => Fault::new(format_args!("it exited ({status})")),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        dismiss(&mut self.watchdog);
        let _ = self.child.wait();
    }
}

/// A relative path is looked for in the child's folder, then in ours. A bare name is left to `PATH`.
pub(super) fn locate(program: &Path, folder: Option<&Path>) -> io::Result<path::PathBuf> {
    match folder {
        Some(folder) if !folder.is_dir() => Err(io::Error::other("its dir is not a folder")),
        Some(folder) if program.components().count() > 1 => {
            let inside = Some(folder.join(program)).filter(|inside| inside.exists());
            path::absolute(inside.as_deref().unwrap_or(program))
        }
        _ => Ok(program.into()),
    }
}

/// Puts the command in a new process group, led by a watchdog that kills the group when its input
/// ends. We hold that pipe, so it ends however we die, and the child's own children go too.
#[cfg(unix)]
fn watch(command: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;

    const SCRIPT: &str = "trap '' HUP INT TERM; read -r line; kill -s KILL -- -$$";
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).process_group(0).env_clear();
    shell
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let watchdog = shell.spawn().ok()?;
    command.process_group(watchdog.id().cast_signed());
    Some(watchdog)
}

#[cfg(not(unix))]
fn watch(_: &mut Command) -> Option<Child> {
    None
}

/// Waiting for the watchdog closes its input, so it kills its group.
fn dismiss(watchdog: &mut Option<Child>) {
    if let Some(watchdog) = watchdog {
        let _ = watchdog.wait();
    }
}

fn keep_end(mut stream: impl Read, end: &Mutex<Vec<u8>>) -> Option<()> {
    let mut buffer = [0; 8192];
    loop {
        let count = stream.read(&mut buffer).ok().filter(|&count| count > 0)?;
        let mut end = end.lock().ok()?;
        end.extend(&buffer[..count]);
        let excess = end.len().saturating_sub(LAST_WORDS);
        end.drain(..excess);
    }
}

/// The words of a command. `None` if it has none, or a quote is left open. A backslash is itself, as
/// in `C:\engines\scan.exe`, except before a space or a quote.
pub(super) fn words(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut letters = command.chars().peekable();
    while let Some(c) = letters.next() {
        let is_escaped = |&next: &char| match quote {
            None => matches!(next, ' ' | '"' | '\''),
            Some(open) => open == '"' && next == '"',
        };
        match c {
            '\\' => word
                .get_or_insert_default()
                .push(letters.next_if(is_escaped).unwrap_or(c)),
            '"' | '\'' if quote.is_none_or(|open| open == c) => {
                quote = quote.xor(Some(c));
                word.get_or_insert_default();
            }
            _ if c.is_whitespace() && quote.is_none() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    (quote.is_none() && !words.is_empty()).then_some(words)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_command_keeps_the_backslashes_of_a_path() {
        for (command, words) in [
            (
                r"C:\engines\scan.exe hub",
                &[r"C:\engines\scan.exe", "hub"][..],
            ),
            (
                r#""C:\Program Files\scan.exe" ''"#,
                &[r"C:\Program Files\scan.exe", ""],
            ),
            (
                r"\\server\scan ./my\ scan",
                &[r"\\server\scan", "./my scan"],
            ),
            (r#"sh -c "echo \"a\"""#, &["sh", "-c", r#"echo "a""#]),
        ] {
            assert_eq!(super::words(command).unwrap(), words);
        }
        assert_eq!(super::words("'open"), None);
    }
}
