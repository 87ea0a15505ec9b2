//! Where a bracket's cards and lines go. The window and the SVG export draw the same layout.

use crate::{Card, ResultsTable, Row, Side, Stage};

pub const CARD_WIDTH: f32 = 210.0;
pub const ROW_HEIGHT: f32 = 32.0;
const COLUMN_GAP: f32 = 56.0;
/// A card's note is written in the gap above it.
const CARD_GAP: f32 = 30.0;
const HEADING_HEIGHT: f32 = 46.0;

pub type Point = [f32; 2];

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub size: Point,
    /// Each stage's title, by its top left corner.
    pub headings: Vec<(Point, String)>,
    pub cards: Vec<Placed>,
    /// Each line from a card to the next, and whether someone has come along it yet.
    pub links: Vec<([Point; 4], bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub stage: usize,
    pub card: usize,
    pub corner: Point,
}

impl Card {
    pub fn height(&self) -> f32 {
        self.rows.len() as f32 * ROW_HEIGHT
    }

    /// Byes can leave a tie of the losers' bracket with nobody in it.
    fn is_empty(&self) -> bool {
        self.rows.iter().all(|row| row.side == Side::Bye)
    }

    /// What to write at the end of one of its rows.
    pub fn figure(&self, row: &Row) -> String {
        match row.fault {
            _ if self.matches.is_empty() => String::new(),
            Some(kind) if !row.goes_on => kind.to_string(),
            _ => row.points.to_string(),
        }
    }
}

impl ResultsTable {
    pub fn side_label(&self, side: Side) -> &str {
        match side {
            Side::Entrant(entrant) => self.label(entrant),
            Side::Bye => "bye",
            Side::Unknown => "…",
        }
    }
}

pub fn layout(stages: &[Stage]) -> Layout {
    let mut layout = Layout::default();
    // The middle of each card's right edge, where its line leaves.
    let mut exits: Vec<Vec<Point>> = vec![Vec::new(); stages.len()];
    for lower in [false, true] {
        let top = if lower { layout.size[1] + 2.0 * CARD_GAP } else { 0.0 };
        let band = stages.iter().enumerate().filter(|(_, stage)| stage.lower == lower);
        let mut column = 0;
        for (index, stage) in band {
            // A grand final stands to the right of the losers' bracket that feeds it.
            if sources(stage).any(|(from, _)| stages[from].lower != lower) {
                column = column.max(stages.iter().filter(|it| it.lower).count());
            }
            let left = column as f32 * (CARD_WIDTH + COLUMN_GAP);
            column += 1;
            layout.headings.push(([left, top], stage.title.clone()));
            let mut free = top + HEADING_HEIGHT;
            for (at, card) in stage.cards.iter().enumerate() {
                let feeders = card.rows.iter().filter_map(|row| row.from);
                let feeders = feeders.filter(|&(from, _)| stages[from].lower == lower);
                let levels: Vec<f32> = feeders.map(|(from, card)| exits[from][card][1]).collect();
                let middle = levels.iter().sum::<f32>() / levels.len().max(1) as f32;
                let corner = [left, free.max(middle - card.height() / 2.0)];
                free = corner[1] + card.height() + CARD_GAP;
                exits[index].push([left + CARD_WIDTH, corner[1] + card.height() / 2.0]);
                if !card.is_empty() {
                    layout.cards.push(Placed { stage: index, card: at, corner });
                    let [width, height] = layout.size;
                    layout.size = [width.max(left + CARD_WIDTH), height.max(free - CARD_GAP)];
                }
            }
        }
    }
    for placed in &layout.cards {
        let end = [placed.corner[0], exits[placed.stage][placed.card][1]];
        let bend = end[0] - COLUMN_GAP / 2.0;
        for row in &stages[placed.stage].cards[placed.card].rows {
            let from = row.from.filter(|&(stage, card)| !stages[stage].cards[card].is_empty());
            if let Some(start) = from.map(|(stage, card)| exits[stage][card]) {
                let line = [start, [bend, start[1]], [bend, end[1]], end];
                layout.links.push((line, row.side.entrant().is_some()));
            }
        }
    }
    layout.links.sort_by_key(|(_, taken)| *taken);
    layout
}

fn sources(stage: &Stage) -> impl Iterator<Item = (usize, usize)> {
    stage.cards.iter().flat_map(|card| &card.rows).filter_map(|row| row.from)
}
