//! The kinds of file that a diagram is saved as.

use std::path::Path;

use agon_base::{Error, Result};

use super::figures::figures;
use super::graph::Graph;
use super::layout::Layout;
use super::{dot, png, svg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagramFormat {
    Svg,
    Png,
    Dot,
}

impl DiagramFormat {
    pub const ALL: [Self; 3] = [Self::Svg, Self::Png, Self::Dot];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Dot => "dot",
        }
    }

    pub fn of_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let found =
            Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        found.ok_or_else(|| Error::file(path, "a diagram's name must end in .svg, .png or .dot"))
    }

    /// The file's contents. A large diagram takes seconds.
    pub fn encode(self, graph: &Graph) -> Result<Vec<u8>> {
        if self == Self::Dot {
            return Ok(dot::dot(graph).into());
        }
        let layout = Layout::of(graph)?;
        let figures = figures(graph, &layout);
        if self == Self::Png {
            png::png(layout.size, &figures)
        } else {
            Ok(svg::svg(&graph.name, layout.size, &figures).into())
        }
    }
}
