//! Writes a GIF in which each frame holds only what has changed, in colours of its own.

use std::ops::Range;

use agon_base::{Error, Result};
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::palette::PaletteMaker;
use super::picture::Picture;
use super::request::Size;

const MOST_BYTES: usize = 256 << 20;
/// Pictures are compared in runs of this many pixels, and most runs have not changed.
const RUN: usize = 16;
/// A pixel keeps its colour until a channel is further off than this, which nobody can see.
const UNSEEN_CHANGE: u8 = 3;

pub struct AnimatedGif {
    encoder: Encoder<Vec<u8>>,
    palette_maker: PaletteMaker,
    previous: Option<Picture>,
    /// Not yet written, since it stays for longer if the next picture is the same.
    pending: Option<Frame<'static>>,
}

impl AnimatedGif {
    pub fn new(size: Size) -> Result<Self> {
        let encoder = Encoder::new(Vec::new(), size.width as u16, size.height as u16, &[]);
        let mut encoder = encoder.map_err(Error::host)?;
        encoder.set_repeat(Repeat::Infinite).map_err(Error::host)?;
        Ok(Self { encoder, palette_maker: PaletteMaker::new(), previous: None, pending: None })
    }

    /// `delay` is how long it stays, in hundredths of a second.
    pub fn add(&mut self, mut picture: Picture, delay: u16) -> Result<()> {
        let has_changed =
            |y: &usize| self.previous.as_ref().is_none_or(|old| old.row(*y) != picture.row(*y));
        let (top, bottom) =
            ((0..picture.height).find(has_changed), (0..picture.height).rfind(has_changed));
        if let (Some(top), Some(bottom)) = (top, bottom) {
            self.write_pending()?;
            self.pending = Some(self.frame(&mut picture, top..bottom + 1));
            self.previous = Some(picture);
        }
        if let Some(frame) = &mut self.pending {
            frame.delay = frame.delay.saturating_add(delay);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.write_pending()?;
        self.encoder.into_inner().map_err(Error::host)
    }

    fn write_pending(&mut self) -> Result<()> {
        let Some(frame) = self.pending.take() else { return Ok(()) };
        self.encoder.write_frame(&frame).map_err(Error::host)?;
        if self.encoder.get_ref().len() > MOST_BYTES {
            return Err(Error::Invalid(format!(
                "the GIF would pass the limit of {} MiB; make it smaller or shorter, or an MP4",
                MOST_BYTES >> 20
            )));
        }
        Ok(())
    }

    /// These rows of the picture, transparent wherever they look as before. The picture is left as
    /// the film will show it, so that small changes cannot add up unseen.
    fn frame(&mut self, picture: &mut Picture, rows: Range<usize>) -> Frame<'static> {
        let mut changes: Vec<(usize, u32)> = Vec::new();
        let span = 3 * picture.width * rows.start..3 * picture.width * rows.end;
        let old = self.previous.as_ref().map(|old| old.rgb[span.clone()].as_chunks::<3>().0);
        for (run, pixels) in picture.rgb[span].as_chunks_mut::<3>().0.chunks_mut(RUN).enumerate() {
            let old = old.map(|old| &old[RUN * run..][..pixels.len()]);
            if old.is_some_and(|old| old.as_flattened() == pixels.as_flattened()) {
                continue;
            }
            for (x, color) in pixels.iter_mut().enumerate() {
                match old {
                    Some(old) if looks_the_same(old[x], *color) => *color = old[x],
                    _ => changes.push((RUN * run + x, self.palette_maker.count(*color))),
                }
            }
        }
        let palette = self.palette_maker.finish();
        let mut indices = vec![0; rows.len() * picture.width];
        for (at, color) in changes {
            indices[at] = palette.index_of[color as usize];
        }
        Frame {
            top: rows.start as u16,
            width: picture.width as u16,
            height: rows.len() as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(0),
            palette: Some(palette.rgb),
            buffer: indices.into(),
            ..Frame::default()
        }
    }
}

fn looks_the_same([red, green, blue]: [u8; 3], other: [u8; 3]) -> bool {
    red.abs_diff(other[0]) <= UNSEEN_CHANGE
        && green.abs_diff(other[1]) <= UNSEEN_CHANGE
        && blue.abs_diff(other[2]) <= UNSEEN_CHANGE
}
