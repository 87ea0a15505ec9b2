//! Places boxes and labelled links in layers, from the top down, with `dugong`, a port of dagre.
//!
//! It gives every label a place of its own in a layer, and every link a place of its own in each
//! layer that it passes.

use std::time::{Duration, Instant};

use agon_base::{Error, Result};
use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, LabelPos, LayoutError, NodeLabel, WorkControl, WorkError};
use kurbo::{Point, Rect, Size};

/// Between a link and its own label. Any other link is at least [`LINK_GAP`] away.
pub const LABEL_GAP: f64 = 4.0;
const LINK_GAP: f64 = 13.0;
const BOX_GAP: f64 = 16.0;
/// Between two layers of boxes, leaving out the labels between them.
const LAYER_GAP: f64 = 38.0;
const MOST_TIME: Duration = Duration::from_secs(30);

pub struct WantedBox {
    pub size: Size,
    /// The frame that it lies in. A frame has the index of its first box.
    pub frame: Option<usize>,
    /// For the first box of a frame, the frame round that one.
    pub outer_frame: Option<usize>,
}

/// Links join two different boxes, and no two have the same ends in the same order.
pub struct WantedLink {
    pub from: usize,
    pub to: usize,
    pub label: Size,
}

pub struct Layers {
    pub boxes: Vec<Rect>,
    /// For each box, the frame that it is the first of.
    pub frames: Vec<Option<Rect>>,
    pub links: Vec<PlacedLink>,
}

pub struct PlacedLink {
    /// Where it passes the middle of each layer between its ends. There is at least one.
    pub waypoints: Vec<Point>,
    pub label: Option<Rect>,
}

type DugongGraph = Graph<NodeLabel, EdgeLabel, GraphLabel>;

fn box_id(index: usize) -> String {
    format!("box {index}")
}

fn frame_id(index: usize) -> String {
    format!("frame {index}")
}

pub fn place(boxes: &[WantedBox], links: &[WantedLink]) -> Result<Layers> {
    let mut graph = graph_of(boxes, links);
    dugong::layout_controlled(&mut graph, &mut Deadline(Instant::now() + MOST_TIME)).map_err(
        |why| match why {
            LayoutError::Work(_) => Error::Invalid(format!(
                "The diagram is too tangled to lay out in {} s.",
                MOST_TIME.as_secs()
            )),
            other => Error::Invalid(format!("The diagram cannot be laid out: {other}.")),
        },
    )?;
    layers_of(&graph, boxes.len(), links)
        .ok_or_else(|| Error::host("The layout library left out a part of the diagram."))
}

fn graph_of(boxes: &[WantedBox], links: &[WantedLink]) -> DugongGraph {
    let options = GraphOptions { multigraph: true, compound: true, ..GraphOptions::default() };
    let mut graph = DugongGraph::new(options);
    graph.set_graph(GraphLabel {
        nodesep: BOX_GAP,
        edgesep: LINK_GAP,
        ranksep: LAYER_GAP,
        ..GraphLabel::default()
    });
    for (index, wanted) in boxes.iter().enumerate() {
        let Size { width, height } = wanted.size;
        graph.set_node(box_id(index), NodeLabel { width, height, ..NodeLabel::default() });
        if wanted.frame == Some(index) {
            graph.set_node(frame_id(index), NodeLabel::default());
        }
        if let Some(outer_frame) = wanted.outer_frame {
            graph.set_parent(frame_id(index), frame_id(outer_frame));
        }
        if let Some(frame) = wanted.frame {
            graph.set_parent(box_id(index), frame_id(frame));
        }
    }
    for link in links {
        let label = EdgeLabel {
            width: link.label.width,
            height: link.label.height,
            labelpos: if link.label.is_zero_area() { LabelPos::C } else { LabelPos::R },
            labeloffset: LABEL_GAP,
            weight: 1.0,
            ..EdgeLabel::default()
        };
        graph.set_edge_with_label(box_id(link.from), box_id(link.to), label);
    }
    graph
}

fn layers_of(graph: &DugongGraph, boxes: usize, links: &[WantedLink]) -> Option<Layers> {
    let place_of = |id: String| {
        let node = graph.node(&id)?;
        Some(Rect::from_center_size((node.x?, node.y?), (node.width, node.height)))
    };
    let placed_link = |link: &WantedLink| {
        let edge = graph.edge(&box_id(link.from), &box_id(link.to), None)?;
        // The first and the last point are on the boxes.
        let between = edge.points.get(1..edge.points.len().checked_sub(1)?)?;
        let waypoints: Vec<_> = between.iter().map(|at| Point::new(at.x, at.y)).collect();
        let center = edge.x.zip(edge.y).filter(|_| !link.label.is_zero_area());
        let label = center.map(|center| Rect::from_center_size(center, link.label));
        (!waypoints.is_empty()).then_some(PlacedLink { waypoints, label })
    };
    Some(Layers {
        boxes: (0..boxes).map(|index| place_of(box_id(index))).collect::<Option<_>>()?,
        frames: (0..boxes).map(|index| place_of(frame_id(index))).collect(),
        links: links.iter().map(placed_link).collect::<Option<_>>()?,
    })
}

struct Deadline(Instant);

impl WorkControl for Deadline {
    fn charge(&mut self, _units: usize) -> Result<(), WorkError> {
        if Instant::now() < self.0 { Ok(()) } else { Err(WorkError::Interrupted) }
    }
}
