//! Where `tracing`'s events go: to a file in the home, and with `-v` to standard error too.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use agon_base::text;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{Layer, fmt};

const FILE_NAME: &str = "agon.log";
/// A longer file is put aside, in the place of the one that was put aside before.
const MOST_BYTES: u64 = 1 << 20;

pub fn start(home: Option<&Path>, verbosity: u8) {
    let level = [Level::INFO, Level::DEBUG, Level::TRACE][usize::from(verbosity.min(2))];
    let ours = Targets::new().with_target("agon", level).with_default(Level::WARN);
    let to_file = home.map(|home| home.join(FILE_NAME)).map(|path| {
        fmt::layer().with_writer(move || LogFile(path.clone())).with_filter(ours.clone())
    });
    let to_terminal =
        (verbosity > 0).then(|| fmt::layer().with_writer(|| Terminal).with_filter(ours));
    tracing_subscriber::registry().with(to_file).with(to_terminal).init();

    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        tracing::error!("{panic}");
        print_panic(panic);
    }));
}

/// Each write is one event. An event may quote an agent, so it is kept to one harmless line.
fn as_line(event: &[u8]) -> String {
    text::one_line(&String::from_utf8_lossy(event), 4000) + "\n"
}

struct Terminal;

impl Write for Terminal {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        io::stderr().write_all(as_line(event).as_bytes()).map(|()| event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Opened for each event, since several copies of Agon share it and the home may not exist yet.
struct LogFile(PathBuf);

impl LogFile {
    fn append(&self, line: &str) -> io::Result<()> {
        if self.0.metadata().is_ok_and(|file| file.len() > MOST_BYTES) {
            std::fs::rename(&self.0, self.0.with_extension("old.log"))?;
        }
        OpenOptions::new().create(true).append(true).open(&self.0)?.write_all(line.as_bytes())
    }
}

impl Write for LogFile {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        // A log that cannot be written must stop nothing, and there is nowhere to say so.
        self.append(&as_line(event)).ok();
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
