//! Pipes pictures to ffmpeg, which makes an MP4 of them in a scratch folder.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::process::{Child, Stdio};

use agon_base::{Error, Result, os, text, tool};
use tempfile::TempDir;

use super::picture::Picture;
use super::request::Size;

const FILM: &str = "film.mp4";
const LOG: &str = "log.txt";
const NOT_INSTALLED: &str = "an MP4 needs ffmpeg, which is not on the path. Install it (`sudo apt \
    install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`), or make a .gif, which needs nothing";

/// What every player takes: even sides, 4:2:0 colour, and the index at the front. The codec is left
/// to ffmpeg, which takes H.264 if it has it. `-q:v` is for when it has only MPEG-4.
const OUTPUT_OPTIONS: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 \
    -pix_fmt yuv420p -colorspace bt709 -q:v 3 -movflags +faststart";

/// Dropping it ends ffmpeg.
pub struct Mp4 {
    ffmpeg: Child,
    folder: TempDir,
}

impl Mp4 {
    pub fn start(size: Size, rate: u32) -> Result<Self> {
        let folder = os::private_folder("agon-film").map_err(Error::host)?;
        let log = File::create(folder.path().join(LOG)).map_err(Error::host)?;
        let input = format!("-loglevel error -f rawvideo -pix_fmt rgb24 -s {size} -r {rate} -i -");
        let mut command = tool::command("ffmpeg");
        command
            .args(input.split(' '))
            .args(OUTPUT_OPTIONS.split(' '))
            .arg(folder.path().join(FILM));
        match command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log).spawn() {
            Ok(ffmpeg) => Ok(Self { ffmpeg, folder }),
            Err(why) if why.kind() == ErrorKind::NotFound => Err(Error::host(NOT_INSTALLED)),
            Err(why) => Err(Error::Host(format!("ffmpeg cannot be run: {why}"))),
        }
    }

    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        match self.ffmpeg.stdin.as_mut().map(|input| input.write_all(&picture.rgb)) {
            Some(Ok(())) => Ok(()),
            _ => Err(self.wait().err().unwrap_or_else(|| Error::host("ffmpeg stopped early"))),
        }
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.wait()?;
        let film = fs::read(self.folder.path().join(FILM));
        film.map_err(|why| Error::Host(format!("ffmpeg made no film: {why}")))
    }

    /// Closes its input, and fails with its last words if it does.
    fn wait(&mut self) -> Result<()> {
        let status = self.ffmpeg.wait().map_err(Error::host)?;
        if status.success() {
            return Ok(());
        }
        let log = fs::read(self.folder.path().join(LOG)).unwrap_or_default();
        let said = text::one_line(String::from_utf8_lossy(&log).trim(), 400);
        Err(Error::Host(format!("ffmpeg failed ({status}): {said}")))
    }
}

impl Drop for Mp4 {
    fn drop(&mut self) {
        if let Err(why) = self.ffmpeg.kill().and_then(|()| self.ffmpeg.wait()) {
            tracing::warn!("ffmpeg may still be running: {why}");
        }
    }
}
