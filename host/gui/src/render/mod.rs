//! Pictures and films, drawn by the window's own scenes with no display or graphics card.

mod animated_gif;
mod camera;
pub(crate) mod chart;
pub(crate) mod dialog;
mod film;
mod headless;
mod mp4;
mod palette;
mod picture;
mod raster;
mod request;

pub use film::{Rendered, closing_moments, picture_of, render};
pub use picture::Picture;
pub use raster::rasterise;
pub use request::{Format, RenderOptions, Size};
