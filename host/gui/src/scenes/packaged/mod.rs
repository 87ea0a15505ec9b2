//! The scene of every game from a file. It paints the frames that the replay holds.

mod choosing;
mod drawing;
mod move_list;

use std::cell::RefCell;
use std::rc::Rc;

use agon_base::text;
use agon_games::package::PackagedGame;
use agon_games::package::frame::Frame;
use agon_games::{Game, wire};
use egui::{Align2, Rect, Ui};

use super::scene::{Pace, Plotted, Scene, Stat, View};
use super::{debug_drawing, verdict};
use crate::sound::{Cue, Passed, Sound};
use crate::{theme, widgets};
use choosing::Choosing;
use drawing::Picture;
use move_list::MoveList;

const MOST_BARS: usize = 8;

pub struct PackagedScene {
    has_secrets: bool,
    /// All that the frames so far have covered, so that the drawing does not jump about.
    extent: Rect,
    shown: RefCell<Option<Rc<Shown>>>,
    choosing: Choosing,
    moves: MoveList,
}

/// One turn's frame for one pair of eyes.
struct Shown {
    turn: u32,
    viewer: Option<usize>,
    picture: Picture,
}

impl PackagedScene {
    fn frame_on_show(&self, view: &View<PackagedGame>) -> Option<Rc<Shown>> {
        let viewer = match view.person {
            _ if view.now.is_solitaire()
                && view.awaited.is_none()
                && view.may_see(view.inspected) =>
            {
                Some(view.inspected)
            }
            person => person,
        };
        let mut shown = self.shown.borrow_mut();
        shown.take_if(|shown| (shown.turn, shown.viewer) != (view.turn, viewer));
        if shown.is_none() {
            let earlier = frame_of(view.before, viewer).filter(|_| view.turn > 0);
            let picture = Picture::new(frame_of(view.now, viewer)?, earlier);
            *shown = Some(Rc::new(Shown { turn: view.turn, viewer, picture }));
        }
        shown.clone()
    }
}

fn frame_of(game: &PackagedGame, viewer: Option<usize>) -> Option<Frame> {
    let mut frames = game.moment().frames.iter();
    let (_, json) = frames.find(|(seat, _)| seat.map(|seat| seat as usize) == viewer)?;
    Some(serde_json::from_str(json).unwrap_or_else(|why| Frame {
        text: format!("The game's drawing cannot be read: {why}"),
        ..Frame::default()
    }))
}

impl Scene for PackagedScene {
    type Game = PackagedGame;

    const PACE: Pace = Pace { turns_per_second: 2.0, real_time: false };
    const OPENING: &[&str] = &[];
    const PLOTTED: Plotted = Plotted { figure: "Score", is_secret: true, round: "Game" };

    fn new(start: &PackagedGame) -> Self {
        Self {
            has_secrets: start.has_secrets(),
            extent: Rect::NOTHING,
            shown: RefCell::default(),
            choosing: Choosing::default(),
            moves: MoveList::default(),
        }
    }

    fn figure(game: &PackagedGame, seat: usize) -> Option<f64> {
        // Even a seat's own score may tell it what the rules hide.
        (!game.has_secrets() || game.is_over()).then(|| game.score(seat))
    }

    fn round(_: &PackagedGame) -> u32 {
        1
    }

    fn absorb(&mut self, game: &PackagedGame) {
        self.moves.absorb(game);
    }

    fn show(&mut self, ui: &mut Ui, view: &View<PackagedGame>) -> Option<Vec<u8>> {
        let stage = ui.max_rect().shrink(f32::from(theme::MARGIN) - 4.0);
        let Some(shown) = self.frame_on_show(view) else {
            let has_begun = !view.replay.transcript.is_empty();
            let words =
                if has_begun { "This turn was kept without its drawing" } else { "Starting" };
            let (font, ink) = (theme::font(theme::BODY), theme::of(ui).weak);
            ui.painter().text(stage.center(), Align2::CENTER_CENTER, words, font, ink);
            return None;
        };
        let (picture, frame) = (&shown.picture, &shown.picture.frame);
        self.choosing.follow(view.awaited.map(|seat| (view.turn, seat)));
        let buttons = self.choosing.buttons(frame);

        let (heading, rest) = stage.split_top_bottom_at_y(stage.top() + verdict::HEIGHT + 4.0);
        let row_height = if view.person.is_some() { choosing::ROW_HEIGHT } else { 0.0 };
        let (body, row) = rest.split_top_bottom_at_y(rest.bottom() - row_height);
        let is_long_choice = buttons.len() > choosing::MOST_IN_A_ROW;
        let has_list = frame.shapes.is_empty() || is_long_choice;
        let list_width = if has_list { (0.4 * body.width()).min(320.0) } else { 0.0 };
        let (room, list) = body.split_left_right_at_x(body.right() - list_width);

        let (caption, narration) =
            paint_verdict(ui, heading, view).split_top_bottom_at_fraction(0.45);
        paint_caption(ui, caption, view, frame);
        self.extent = self.extent.union(picture.extent);
        let to_screen = picture.paint(ui, room.shrink(4.0), self.extent, view.blend);
        debug_drawing::paint(ui.painter(), view, |point| to_screen * egui::Pos2::from(point));
        self.moves.paint_last(ui, narration, view);
        let mut chosen = self.choosing.places_ui(ui, room, frame, to_screen);
        if is_long_choice {
            chosen = chosen.or(choosing::list_ui(ui, list, frame, &buttons));
        } else {
            chosen = chosen.or(choosing::row_ui(ui, row, frame, &buttons));
            if has_list {
                self.moves.paint(ui, list, view);
            }
        }
        chosen.map(|index| wire::encode(&index))
    }

    fn has_secrets(&self) -> bool {
        self.has_secrets
    }

    fn sounds(&self, view: &View<PackagedGame>, passed: Passed) -> Vec<Cue> {
        let landing = passed.reaches(0.9).then(|| Sound::Footstep.centred());
        landing.into_iter().chain(verdict::fanfare(view, passed)).collect()
    }

    fn stats(&self, _: &Ui, view: &View<PackagedGame>, seat: usize) -> Vec<Stat> {
        let Some(shown) = self.frame_on_show(view) else { return Vec::new() };
        // Each copy of a solitaire has bars for its one seat.
        let place = match view.now.is_solitaire() {
            true if shown.viewer != Some(seat) => return Vec::new(),
            _ => view.now.place_of(seat).1,
        };
        let bars = shown.picture.frame.bars.iter().filter(|bar| bar.seat == place);
        let stats = bars.take(MOST_BARS).map(|bar| Stat {
            label: text::one_line(&bar.label, 40),
            value: if bar.value.fract() == 0.0 {
                format!("{:.0}", bar.value)
            } else {
                text::score(bar.value)
            },
            share: if bar.most > 0.0 { (bar.value / bar.most).clamp(0.0, 1.0) as f32 } else { 0.0 },
            color: None,
        });
        stats.collect()
    }
}

/// Beside the words, so that it hides none of the last position. Returns the room left for them.
fn paint_verdict(ui: &Ui, heading: Rect, view: &View<PackagedGame>) -> Rect {
    if verdict::Verdict::of(view).is_none() {
        return heading;
    }
    let (words, banner) = heading.split_left_right_at_fraction(0.5);
    verdict::paint(ui, banner, view);
    words
}

fn paint_caption(ui: &Ui, rect: Rect, view: &View<PackagedGame>, frame: &Frame) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    let news = view.awaited.map(|seat| format!("Your turn, seat {}", seat + 1)).unwrap_or_default();
    let (end, font) = ((rect.right_top(), Align2::RIGHT_TOP), theme::strong(theme::BODY));
    let taken = widgets::cut_text(painter, end, rect.width(), &news, font, palette.accent_text);
    widgets::describe(ui, taken, "news", &news);
    let (start, width) = ((rect.left_top(), Align2::LEFT_TOP), taken.left() - rect.left() - 12.0);
    let caption = text::one_line(&frame.caption, 200);
    let font = theme::strong(theme::BODY);
    let written = widgets::cut_text(painter, start, width, &caption, font, palette.text);
    widgets::describe(ui, written, "caption", &caption);
}
