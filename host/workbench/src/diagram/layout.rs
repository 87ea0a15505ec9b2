//! Where each state, arrow and label of a diagram goes.
//!
//! The layout library places them in layers. An arrow runs straight through every layer and bends
//! only in the gaps between, where nothing lies. So it meets no label and no state on its way.

use std::collections::BTreeMap;

use agon_base::{Result, catch_panic};
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Size, Vec2};

use super::graph::Graph;
use super::layers::{self, LABEL_GAP, Layers, WantedBox, WantedLink};
use super::lettering;

/// The sizes of the font.
pub const NAME_SIZE: f64 = 12.5;
pub const LABEL_SIZE: f64 = 11.0;
pub const STATE_CORNER: f64 = 8.0;

const STATE_HEIGHT: f64 = 26.0;
const STATE_PADDING: f64 = 13.0;
const NARROWEST_STATE: f64 = 56.0;
const LINE_HEIGHT: f64 = 14.0;
const WIDEST_LABEL: f64 = 96.0;
/// The room for the mark at the left of an initial state, and for a loop at the right of a state.
const START_WIDTH: f64 = 22.0;
const LOOP_WIDTH: f64 = 20.0;
const HEAD_LENGTH: f64 = 7.0;
/// The most room between two arrows where they meet a state.
const PORT_GAP: f64 = 20.0;
const MARGIN: f64 = 4.0;
/// How far a drawn curve may stray from the true one.
const TOLERANCE: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Layout {
    /// Everything lies between the origin and here.
    pub size: Size,
    /// For each node, the box with its name.
    pub states: Vec<Rect>,
    /// For each node that has sub-states, the frame round its own box and theirs.
    pub frames: Vec<Option<Rect>>,
    pub arrows: Vec<Arrow>,
    pub labels: Vec<LabelLine>,
}

/// One arrow stands for all the transitions from one state to another.
#[derive(Clone, Debug)]
pub struct Arrow {
    /// There are none for the mark of an initial state, which begins with a dot.
    pub transitions: Vec<usize>,
    /// At least two, of which the last is the tip.
    pub points: Vec<Point>,
}

/// One line of a transition's label.
#[derive(Clone, Debug)]
pub struct LabelLine {
    pub transition: usize,
    pub text: String,
    pub place: Rect,
}

impl Arrow {
    pub fn head(&self) -> [Point; 3] {
        let tip = self.points[self.points.len() - 1];
        let behind = self.points.iter().rfind(|point| point.distance(tip) >= HEAD_LENGTH - 2.0);
        let back = behind.map_or(Vec2::ZERO, |&point| (point - tip).normalize() * HEAD_LENGTH);
        let across = back.turn_90() * 0.45;
        [tip, tip + back + across, tip + back - across]
    }
}

/// The transitions between one pair of states, with their labels broken into lines.
struct Connection {
    from: usize,
    to: usize,
    transitions: Vec<usize>,
    lines: Vec<(usize, String)>,
}

impl Connection {
    fn label_size(&self) -> Size {
        let widths = self.lines.iter().map(|(_, line)| lettering::width(line, LABEL_SIZE));
        Size::new(widths.fold(0.0, f64::max), self.lines.len() as f64 * LINE_HEIGHT)
    }

    fn lines_from(&self, corner: Point) -> impl Iterator<Item = LabelLine> {
        self.lines.iter().enumerate().map(move |(row, (transition, text))| {
            let origin = corner + Vec2::new(0.0, row as f64 * LINE_HEIGHT);
            let size = (lettering::width(text, LABEL_SIZE), LINE_HEIGHT);
            let place = Rect::from_origin_size(origin, size);
            LabelLine { transition: *transition, text: text.clone(), place }
        })
    }
}

impl Layout {
    /// A large diagram takes seconds.
    pub fn of(graph: &Graph) -> Result<Self> {
        let (loops, links): (Vec<_>, Vec<_>) =
            connections(graph).into_iter().partition(|joined| joined.from == joined.to);
        let nodes = 0..graph.nodes.len();
        let boxes: Vec<_> = nodes.clone().map(|node| wanted_box(graph, node, &loops)).collect();
        let layers = catch_panic(|| layers::place(&boxes, &wanted_links(graph, &links)))?;

        let mut layout = Self {
            size: Size::ZERO,
            states: nodes.map(|node| state_within(graph, node, layers.boxes[node])).collect(),
            frames: layers.frames.clone(),
            arrows: Vec::new(),
            labels: Vec::new(),
        };
        layout.add_links(&links, &layers);
        for connection in &loops {
            layout.add_loop(connection);
        }
        layout.add_start_marks(graph);
        layout.move_to_origin();
        Ok(layout)
    }

    fn add_links(&mut self, links: &[Connection], layers: &Layers) {
        let layer_key = |middle: f64| (middle * 8.0).round() as i64;
        let mut half_heights = BTreeMap::new();
        for place in layers.boxes.iter().chain(layers.links.iter().flat_map(|link| &link.label)) {
            let tallest = half_heights.entry(layer_key(place.center().y)).or_insert(0.0);
            *tallest = f64::max(*tallest, place.height() / 2.0);
        }
        let half_height = |middle: f64| half_heights.get(&layer_key(middle)).copied();

        let ports = self.ports(links, layers);
        for ((link, placed), [start, tip]) in links.iter().zip(&layers.links).zip(ports) {
            let onward = (tip.y - start.y).signum();
            let edge_of_layer = |node: usize, side: f64| {
                let middle = self.states[node].center().y;
                middle + side * half_height(middle).unwrap_or_default()
            };
            let mut corners = vec![start, Point::new(start.x, edge_of_layer(link.from, onward))];
            for waypoint in &placed.waypoints {
                if let Some(reach) = half_height(waypoint.y) {
                    let reach = Vec2::new(0.0, onward * reach);
                    corners.extend([*waypoint - reach, *waypoint + reach]);
                }
            }
            let before_head = edge_of_layer(link.to, -onward) - onward * (HEAD_LENGTH - 1.0);
            corners.extend([Point::new(tip.x, before_head), tip]);

            let points = flattened(&through(&corners));
            self.arrows.push(Arrow { transitions: link.transitions.clone(), points });
            if let Some(label) = placed.label {
                self.labels.extend(link.lines_from(label.origin()));
            }
        }
    }

    /// Where each link leaves its source and meets its target. Those on one side of a state are
    /// spread along it, in the order in which they come.
    fn ports(&self, links: &[Connection], layers: &Layers) -> Vec<[Point; 2]> {
        let mut sides: BTreeMap<(usize, bool), Vec<_>> = BTreeMap::new();
        for (index, (link, placed)) in links.iter().zip(&layers.links).enumerate() {
            let nearest = [placed.waypoints[0], placed.waypoints[placed.waypoints.len() - 1]];
            for (end, node) in [link.from, link.to].into_iter().enumerate() {
                let is_below = nearest[end].y > self.states[node].center().y;
                sides.entry((node, is_below)).or_default().push((nearest[end].x, index, end));
            }
        }
        let mut ports = vec![[Point::ZERO; 2]; links.len()];
        for ((node, is_below), mut ends) in sides {
            ends.sort_by(|one, other| one.0.total_cmp(&other.0));
            let state = self.states[node];
            let (left, right) = (state.x0 + STATE_CORNER, state.x1 - STATE_CORNER);
            let gap = PORT_GAP.min((right - left) / ends.len() as f64);
            let mut least = left;
            for (order, &(wanted, link, end)) in ends.iter().enumerate() {
                let most = right - gap * (ends.len() - 1 - order) as f64;
                let x = wanted.max(least).min(most);
                ports[link][end] = Point::new(x, if is_below { state.y1 } else { state.y0 });
                least = x + gap;
            }
        }
        ports
    }

    fn add_loop(&mut self, connection: &Connection) {
        let state = self.states[connection.from];
        let side = Point::new(state.x1, state.center().y);
        let (rise, bulge) = (Vec2::new(0.0, 6.0), Vec2::new(LOOP_WIDTH * 1.3, 0.0));
        let mut path = BezPath::new();
        path.move_to(side - rise);
        path.curve_to(side - rise * 2.0 + bulge, side + rise * 2.0 + bulge, side + rise);
        let transitions = connection.transitions.clone();
        self.arrows.push(Arrow { transitions, points: flattened(&path) });
        let offset = Vec2::new(LOOP_WIDTH + LABEL_GAP, -connection.label_size().height / 2.0);
        self.labels.extend(connection.lines_from(side + offset));
    }

    fn add_start_marks(&mut self, graph: &Graph) {
        for node in (0..graph.nodes.len()).filter(|&node| graph.is_initial(node)) {
            let tip = Point::new(self.states[node].x0, self.states[node].center().y);
            let points = vec![tip - Vec2::new(START_WIDTH - 4.0, 0.0), tip];
            self.arrows.push(Arrow { transitions: Vec::new(), points });
        }
    }

    fn move_to_origin(&mut self) {
        let labels = self.labels.iter_mut().map(|line| &mut line.place);
        let mut places: Vec<&mut Rect> =
            self.states.iter_mut().chain(self.frames.iter_mut().flatten()).chain(labels).collect();
        let points: Vec<&mut Point> =
            self.arrows.iter_mut().flat_map(|arrow| &mut arrow.points).collect();
        let whole = places.iter().fold(*places[0], |whole, place| whole.union(**place));
        let whole = points.iter().fold(whole, |whole, point| whole.union_pt(**point));
        let whole = whole.inflate(MARGIN, MARGIN);

        let shift = Affine::translate(-whole.origin().to_vec2());
        for place in &mut places {
            **place = shift.transform_rect_bbox(**place);
        }
        for point in points {
            *point = shift * *point;
        }
        self.size = whole.size();
    }
}

fn connections(graph: &Graph) -> Vec<Connection> {
    let mut all: Vec<Connection> = Vec::new();
    for (transition, edge) in graph.edges.iter().enumerate() {
        let (from, to) = (edge.from, edge.to);
        let index = all.iter().position(|known| (known.from, known.to) == (from, to));
        let index = index.unwrap_or_else(|| {
            all.push(Connection { from, to, transitions: Vec::new(), lines: Vec::new() });
            all.len() - 1
        });
        let connection = &mut all[index];
        let is_alternative = !connection.lines.is_empty() && !edge.label.is_empty();
        let label = format!("{}{}", if is_alternative { "or " } else { "" }, edge.label);
        let lines = lettering::wrap(&label, LABEL_SIZE, WIDEST_LABEL);
        connection.lines.extend(lines.into_iter().map(|line| (transition, line)));
        connection.transitions.push(transition);
    }
    all
}

fn state_width(graph: &Graph, node: usize) -> f64 {
    let name = lettering::width(&graph.nodes[node].name, NAME_SIZE);
    (name + 2.0 * STATE_PADDING).max(NARROWEST_STATE)
}

fn start_width(graph: &Graph, node: usize) -> f64 {
    if graph.is_initial(node) { START_WIDTH } else { 0.0 }
}

/// A state with its start mark, its loop and the loop's label. The library cannot end a link at a
/// frame, so a parent's name is a box too, in its own frame.
fn wanted_box(graph: &Graph, node: usize, loops: &[Connection]) -> WantedBox {
    let mut size = Size::new(start_width(graph, node) + state_width(graph, node), STATE_HEIGHT);
    if let Some(own) = loops.iter().find(|connection| connection.from == node) {
        size.width += LOOP_WIDTH + LABEL_GAP + own.label_size().width;
        size.height = size.height.max(own.label_size().height);
    }
    let parent = graph.nodes[node].parent;
    if graph.is_group(node) {
        WantedBox { size, frame: Some(node), outer_frame: parent }
    } else {
        WantedBox { size, frame: parent, outer_frame: None }
    }
}

fn state_within(graph: &Graph, node: usize, whole: Rect) -> Rect {
    let corner = (whole.x0 + start_width(graph, node), whole.center().y - STATE_HEIGHT / 2.0);
    Rect::from_origin_size(corner, (state_width(graph, node), STATE_HEIGHT))
}

/// The links, and after them an unseen one that keeps each parent's name above its first sub-state.
fn wanted_links(graph: &Graph, links: &[Connection]) -> Vec<WantedLink> {
    let wanted =
        |link: &Connection| WantedLink { from: link.from, to: link.to, label: link.label_size() };
    let mut all: Vec<_> = links.iter().map(wanted).collect();
    for from in 0..graph.nodes.len() {
        if let Some(to) = graph.children(Some(from)).next()
            && !links.iter().any(|link| (link.from, link.to) == (from, to))
        {
            all.push(WantedLink { from, to, label: Size::ZERO });
        }
    }
    all
}

/// A path that is upright at each corner.
fn through(corners: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(corners[0]);
    for pair in corners.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let middle = from.midpoint(to).y;
        if (from.x - to.x).abs() < TOLERANCE {
            path.line_to(to);
        } else {
            path.curve_to(Point::new(from.x, middle), Point::new(to.x, middle), to);
        }
    }
    path
}

fn flattened(path: &BezPath) -> Vec<Point> {
    let mut points = Vec::new();
    kurbo::flatten(path, TOLERANCE, |element: PathEl| points.extend(element.end_point()));
    points.dedup_by(|next, last| next.distance(*last) < TOLERANCE);
    points
}
