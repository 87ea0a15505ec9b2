//! Lays a diagram out in a given width: states on a grid, a frame round each parent's sub-states,
//! and transitions bent to miss the states between. General graph layouts grow sideways, and the
//! inspector is narrow.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::graph::{Edge, Graph};

const PILL_HEIGHT: f32 = 26.0;
const FRAME_PADDING: f32 = 10.0;
const TITLE_HEIGHT: f32 = 24.0;
/// Segments in a transition's curve.
const SEGMENTS: u16 = 48;
/// Larger diagrams keep their declared order, since trying others would be slow.
const MOST_NODES_TO_REORDER: usize = 16;
const MOST_EDGES_TO_REORDER: usize = 48;

/// The size of a state, and the gaps between states.
#[derive(Clone, Copy)]
pub struct Spacing {
    pub pill_width: f32,
    pub gap: Vec2,
}

pub struct Layout {
    pub size: Vec2,
    /// For each node: its pill, or the frame round its sub-states.
    pub boxes: Vec<Rect>,
    /// For each edge: at least two points, from its source to its arrowhead.
    pub curves: Vec<Vec<Pos2>>,
}

impl Layout {
    pub fn new(graph: &Graph, width: f32, spacing: Spacing) -> Self {
        let mut order: Vec<usize> = (0..graph.nodes.len()).collect();
        let mut best = Self::in_order(graph, &order, width, spacing);
        let mut least = best.untidiness(graph);
        let is_small =
            order.len() <= MOST_NODES_TO_REORDER && graph.edges.len() <= MOST_EDGES_TO_REORDER;
        let movable = if is_small { 1..order.len() } else { 0..0 };
        let pairs = movable.clone().flat_map(|a| (a + 1..movable.end).map(move |b| (a, b)));
        for (a, b) in pairs.clone().chain(pairs) {
            order.swap(a, b);
            let tried = Self::in_order(graph, &order, width, spacing);
            match tried.untidiness(graph) {
                untidiness if untidiness < least - 1.0 => (best, least) = (tried, untidiness),
                _ => order.swap(a, b),
            }
        }
        for edge in &graph.edges {
            best.curves.push(best.route(graph, edge));
        }
        best
    }

    /// Where a node's name goes.
    pub fn title(&self, graph: &Graph, node: usize) -> Rect {
        let whole = self.boxes[node];
        let strip = Rect::from_min_size(whole.min, vec2(whole.width() / 2.0, TITLE_HEIGHT));
        if graph.is_group(node) { strip } else { whole }
    }

    fn in_order(graph: &Graph, order: &[usize], width: f32, spacing: Spacing) -> Self {
        let boxes = vec![Rect::NOTHING; order.len()];
        let mut layout = Self { size: vec2(width, 0.0), boxes, curves: Vec::new() };
        // The margin leaves room for strokes, and for a loop over the top row.
        let area = Rect::from_min_max(pos2(2.0, 12.0), pos2(width - 2.0, 12.0));
        layout.size.y = layout.place(graph, order, None, area, spacing) + 4.0;
        layout
    }

    /// Places a parent's children from the top of an area down, and returns where they end.
    fn place(
        &mut self,
        graph: &Graph,
        order: &[usize],
        parent: Option<usize>,
        area: Rect,
        spacing: Spacing,
    ) -> f32 {
        let Spacing { pill_width, gap } = spacing;
        let columns = ((area.width() + gap.x) / (pill_width + gap.x)).clamp(2.0, 3.0) as usize;
        let pill_width = pill_width.min((area.width() - gap.x) / 2.0).max(PILL_HEIGHT);
        let children: Vec<usize> =
            order.iter().copied().filter(|&at| graph.nodes[at].parent == parent).collect();
        let runs = children.chunk_by(|&a, &b| !graph.is_group(a) && !graph.is_group(b));
        let mut top = area.top();
        for row in runs.flat_map(|run| run.chunks(if run.len() == 4 { 2 } else { columns })) {
            for (column, &node) in row.iter().enumerate() {
                self.boxes[node] = if graph.is_group(node) {
                    let inner =
                        area.shrink2(vec2(FRAME_PADDING, 0.0)).with_min_y(top + TITLE_HEIGHT + 4.0);
                    let bottom = self.place(graph, order, Some(node), inner, spacing);
                    area.with_min_y(top).with_max_y(bottom + FRAME_PADDING)
                } else {
                    let share =
                        if row.len() == 1 { 0.5 } else { column as f32 / (row.len() - 1) as f32 };
                    let left = area.left() + share * (area.width() - pill_width);
                    Rect::from_min_size(pos2(left, top), vec2(pill_width, PILL_HEIGHT))
                };
            }
            top = self.boxes[row[0]].bottom() + gap.y;
        }
        top - gap.y
    }

    /// Long transitions are untidy, and so are those that would run over a state.
    fn untidiness(&self, graph: &Graph) -> f32 {
        let of_edge = |edge: &Edge| {
            let line = self.curve(graph, edge, 0.0);
            line[0].distance(line[line.len() - 1]) + 30.0 * self.collisions(graph, edge, &line)
        };
        graph.edges.iter().map(of_edge).sum::<f32>() + self.size.y
    }

    /// How many of a curve's points lie on other states, or outside the picture.
    fn collisions(&self, graph: &Graph, edge: &Edge, curve: &[Pos2]) -> f32 {
        let others = (0..self.boxes.len()).filter(|&at| at != edge.from && at != edge.to);
        let obstacles: Vec<Rect> = others.map(|at| self.title(graph, at).expand(3.0)).collect();
        let picture = Rect::from_min_size(Pos2::ZERO, self.size);
        let collides =
            |&&at: &&Pos2| !picture.contains(at) || obstacles.iter().any(|it| it.contains(at));
        curve.iter().filter(collides).count() as f32
    }

    /// The straightest curve that misses other states and does not lie along an earlier curve.
    fn route(&self, graph: &Graph, edge: &Edge) -> Vec<Pos2> {
        if edge.from == edge.to {
            let center = self.boxes[edge.from].right_top() - vec2(22.0, 0.0);
            let around = |step: u16| Vec2::angled(std::f32::consts::PI * f32::from(step) / -12.0);
            return (0..=12).map(|step| center + 9.0 * around(step)).collect();
        }
        let is_two_way = graph.edges.iter().any(|it| (it.from, it.to) == (edge.to, edge.from));
        let bends = [0.0, 9.0, -9.0, 24.0, -24.0, 48.0, -48.0, 90.0, -90.0, 150.0, -150.0];
        let rated = bends[usize::from(is_two_way)..].iter().map(|&bend: &f32| {
            let curve = self.curve(graph, edge, bend);
            let middle = curve[curve.len() / 2];
            let alongside = self.curves.iter().filter(|it| it[it.len() / 2].distance(middle) < 5.0);
            let parallel = alongside.filter(|it| is_parallel(it, &curve)).count() as f32;
            (bend.abs() + 100.0 * (self.collisions(graph, edge, &curve) + parallel), curve)
        });
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(Vec::new, |(_, curve)| curve)
    }

    /// A parabola between two nodes, without the parts inside them.
    fn curve(&self, graph: &Graph, edge: &Edge, bend: f32) -> Vec<Pos2> {
        let [source, target] = [(edge.from, edge.to), (edge.to, edge.from)].map(|(node, other)| {
            if graph.contains(node, other) { self.title(graph, node) } else { self.boxes[node] }
        });
        let facing = |own: Rect, other: Rect| {
            // A frame is joined at its near side, and a pill along its middle line.
            let core = own.shrink(PILL_HEIGHT / 2.0 - 1.0);
            if own.height() > PILL_HEIGHT + 1.0 {
                core.clamp(other.center())
            } else {
                own.center().lerp(core.clamp(other.center()), 0.5)
            }
        };
        let (from, to) = (facing(source, target), facing(target, source));
        let control = from.lerp(to, 0.5) + bend * (to - from).normalized().rot90();
        let at = |t: f32| from.lerp(control, t).lerp(control.lerp(to, t), t);
        let exit = |rect: Rect, mut inside: f32, mut outside: f32| {
            for _ in 0..10 {
                let middle = (inside + outside) / 2.0;
                *if rect.expand(1.5).contains(at(middle)) { &mut inside } else { &mut outside } =
                    middle;
            }
            outside
        };
        let (first, last) = (exit(source, 0.0, 1.0), exit(target, 1.0, 0.0));
        let share = |step: u16| f32::from(step) / f32::from(SEGMENTS);
        (0..=SEGMENTS).map(|step| at(first + (last - first) * share(step))).collect()
    }
}

fn is_parallel(a: &[Pos2], b: &[Pos2]) -> bool {
    let direction = |curve: &[Pos2]| (curve[curve.len() - 1] - curve[0]).normalized();
    direction(a).dot(direction(b)).abs() > 0.95
}

/// The three corners of the arrowhead at a curve's end.
pub fn arrowhead(curve: &[Pos2]) -> [Pos2; 3] {
    let tip = curve[curve.len() - 1];
    let back = (curve[curve.len() - 2] - tip).normalized();
    [tip, tip + 7.0 * back + 3.2 * back.rot90(), tip + 7.0 * back - 3.2 * back.rot90()]
}
