//! A player's own program, as a process that reads updates and answers with lines.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_LINE: u64 = 4096;

/// Dropping it ends the process, and on Unix whatever that has started.
pub struct Program {
    child: Child,
    updates: Sender<String>,
    answers: Receiver<String>,
}

impl Program {
    /// Each pipe has a thread, so that a program that doesn't read or write holds nothing up.
    pub fn start(words: &[String]) -> io::Result<Self> {
        let (name, args) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(name);
        command
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;

        let (updates, unsent) = mpsc::channel::<String>();
        thread::spawn(move || {
            unsent
                .iter()
                .try_for_each(|line| input.write_all(line.as_bytes()))
        });
        let (answer, answers) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            let mut line = Vec::new();
            while let Ok(1..) = output
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                && answer
                    .send(String::from_utf8_lossy(&line).trim().to_owned())
                    .is_ok()
            {
                line.clear();
            }
        });
        Ok(Self {
            child,
            updates,
            answers,
        })
    }

    /// A program that has ended is noticed when its answer is due.
    pub fn tell(&self, update: &serde_json::Value) {
        self.updates.send(format!("{update}\n")).ok();
    }

    /// Or else what it has done instead.
    pub fn answer(&mut self) -> Result<String, String> {
        self.answers
            .recv_timeout(PATIENCE)
            .map_err(|error| match error {
                RecvTimeoutError::Timeout => format!(
                    "it gave no answer in {} s. Does it flush its output?",
                    PATIENCE.as_secs()
                ),
                RecvTimeoutError::Disconnected => {
                    // The pipe closes a moment before the process is gone.
                    thread::sleep(Duration::from_millis(10));
                    match self.child.try_wait() {
                        Ok(Some(status)) => format!("it ended ({status})."),
                        _ => "it closed its output.".to_owned(),
                    }
                }
            })
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Ok(group) = i32::try_from(self.child.id()) {
            nix::sys::signal::killpg(nix::unistd::Pid::from_raw(group), nix::sys::signal::SIGKILL)
                .ok();
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
