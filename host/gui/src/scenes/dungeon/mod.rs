//! The dungeon's scene: the players in a torchlit hall, their dice, and the game so far.

mod choice;
mod dice;
mod hall;
mod history;
mod party;

use agon_base::text;
use agon_games::dungeon::protocol::{Action, MAX_HEALTH, Outcome, ROUNDS};
use agon_games::dungeon::{Bout, Dungeon};
use agon_games::{Game, wire};
use egui::{Align2, Rect, Ui, vec2};

use super::{Pace, Pick, Plotted, Scene, Stat, View, brush, debug_drawing, verdict};
use crate::sound::{Cue, Passed, Sound};
use crate::{theme, widgets};
use dice::LANDED;
use hall::Hall;
use history::Move;
use party::Party;

const LINE_HEIGHT: f32 = 24.0;
const GAP: f32 = 8.0;
/// The hall keeps this much room before the history gets any.
const LEAST_HALL: egui::Vec2 = vec2(460.0, 290.0);
const PLOT_HEIGHT: f32 = 124.0;

#[derive(Default)]
pub struct DungeonScene {
    /// One for each turn.
    moves: Vec<Move>,
    pick: Option<Pick>,
}

impl Scene for DungeonScene {
    type Game = Dungeon;

    const PACE: Pace = Pace { turns_per_second: 1.0, real_time: false };
    const OPENING: &[&str] = &["oracle", "brawler", "turtle", "scholar"];
    const PLOTTED: Plotted = Plotted { figure: "Health", is_secret: false, round: "Game" };

    fn new(_: &Dungeon) -> Self {
        Self::default()
    }

    fn absorb(&mut self, game: &Dungeon) {
        self.moves.push(Move::last_of(game));
    }

    fn figure(game: &Dungeon, seat: usize) -> Option<f64> {
        Some(game.shown().players()[seat].health.into())
    }

    fn round(game: &Dungeon) -> u32 {
        game.shown().game()
    }

    fn show(&mut self, ui: &mut Ui, view: &View<Dungeon>) -> Option<Vec<u8>> {
        let stage = ui.max_rect().shrink2(vec2(10.0, 8.0));
        let bout = bout_on_show(view);
        let (heading, rest) = stage.split_top_bottom_at_y(stage.top() + LINE_HEIGHT);
        let choice_height = if view.person.is_some() { choice::HEIGHT } else { 0.0 };
        let (rest, buttons) = rest.split_top_bottom_at_y(rest.bottom() - choice_height);
        let (rest, narration) = rest.split_top_bottom_at_y(rest.bottom() - LINE_HEIGHT - 2.0);
        let (room, moves, plot) = divide(rest);

        paint_heading(ui, heading, view, bout);
        let hall = Hall::new(room, bout.players().len());
        hall.paint(ui, view.position() as f32);
        let shows_turn = view.turn > 0 && bout.game() == view.now.shown().game();
        Party { ui, hall: &hall, view, bout, shows_turn }.paint();
        if shows_turn {
            dice::paint(ui, hall.ring, view);
        }
        brush::frame(ui, room);
        verdict::paint(ui, room.shrink(GAP), view);
        for (seat, place) in hall.places.iter().enumerate() {
            if brush::is_picked(ui, place.figure.rect(), seat) {
                self.pick = Some(Pick { seat, number: None });
            }
        }
        paint_narration(ui, narration, view);
        if let Some(moves) = moves {
            let landed = (view.turn as usize).saturating_sub(usize::from(view.blend < LANDED));
            history::paint_moves(
                ui,
                moves,
                view,
                bout,
                &self.moves[..landed.min(self.moves.len())],
            );
        }
        if let Some(plot) = plot {
            history::paint_health(ui, plot, bout);
        }
        debug_drawing::paint(ui.painter(), view, |[x, y]| stage.lerp_inside(vec2(x, y)));
        let action = view.person.and_then(|seat| choice::ui(ui, buttons, seat, view, bout));
        action.map(|action| wire::encode(&action))
    }

    fn sounds(&self, view: &View<Dungeon>, passed: Passed) -> Vec<Cue> {
        let mut cues = Vec::from_iter(verdict::fanfare(view, passed));
        let Some(turn) = view.now.last_turn() else { return cues };
        let Some((deed, _)) = turn.deed else { return cues };
        let result = match deed.outcome {
            _ if turn.fallen.is_some() => Sound::Explosion,
            Outcome::Won(_) | Outcome::Lost(_) => Sound::Hit,
            Outcome::Passed => Sound::Chime,
            Outcome::Failed | Outcome::Draw => Sound::Thud,
        };
        let mut timed = vec![(0.0, Sound::Dice), (LANDED, result)];
        if matches!(deed.action, Action::Attack(id) if id != deed.by) {
            timed.extend([0.1, 0.25, 0.65, 0.85].map(|blend| (blend, Sound::Footstep)));
        }
        timed.retain(|&(blend, _)| passed.reaches(blend));
        cues.extend(timed.into_iter().map(|(_, sound)| sound.centred()));
        cues
    }

    fn take_pick(&mut self) -> Option<Pick> {
        self.pick.take()
    }

    fn has_secrets(&self) -> bool {
        false
    }

    fn is_out(&self, view: &View<Dungeon>, seat: usize) -> bool {
        !bout_on_show(view).players()[seat].is_alive()
    }

    fn stats(&self, _: &Ui, view: &View<Dungeon>, seat: usize) -> Vec<Stat> {
        let health = bout_on_show(view).players()[seat].health;
        let mut value = if health > 0 { format!("{health} health") } else { "out".to_owned() };
        if view.now.settings().games > 1 || view.now.is_over() {
            value += &format!(" · {}", text::score(view.now.score(seat)));
        }
        let share = health as f32 / MAX_HEALTH as f32;
        vec![Stat { label: String::new(), value, share, color: None }]
    }
}

/// The room for the hall, and for the moves and the plot if there is any: beside it, or else below.
fn divide(rect: Rect) -> (Rect, Option<Rect>, Option<Rect>) {
    let spare = rect.size() - LEAST_HALL;
    if spare.x >= 190.0 {
        let (hall, side) = rect.split_left_right_at_x(rect.right() - spare.x.min(228.0) - GAP);
        let side = side.with_min_x(side.left() + GAP);
        if side.height() < 2.8 * PLOT_HEIGHT {
            return (hall, Some(side), None);
        }
        let (moves, plot) = side.split_top_bottom_at_y(side.bottom() - PLOT_HEIGHT);
        (hall, Some(moves.with_max_y(moves.bottom() - GAP)), Some(plot))
    } else if spare.y >= 100.0 {
        let (hall, below) = rect.split_top_bottom_at_y(rect.bottom() - spare.y.min(150.0));
        let (moves, plot) = below.with_min_y(below.top() + GAP).split_left_right_at_fraction(0.54);
        (hall, Some(moves), Some(plot.with_min_x(plot.left() + GAP)))
    } else {
        (rect, None, None)
    }
}

/// Stats change when the dice land, and a person about to open a new game sees that one.
fn bout_on_show<'a>(view: &View<'a, Dungeon>) -> &'a Bout {
    match view.awaited {
        Some(_) => view.now.current(),
        None if view.blend < LANDED => view.before.current(),
        None => view.now.shown(),
    }
}

fn paint_heading(ui: &Ui, rect: Rect, view: &View<Dungeon>, bout: &Bout) {
    let palette = theme::of(ui);
    let last_turn = view.now.last_turn().filter(|_| view.awaited.is_none());
    let round = format!("Round {} of {ROUNDS}", last_turn.map_or(bout.round(), |turn| turn.round));
    let place = match view.now.settings().games {
        1 => round,
        games => format!("Game {} of {games} · {round}", bout.game()),
    };
    let winners: Vec<usize> = (0..bout.players().len()).filter(|&it| bout.place(it) == 1).collect();
    let news = match (view.awaited, &winners[..]) {
        (Some(seat), _) => format!("Your turn, seat {}", seat + 1),
        _ if !bout.is_over() || view.now.is_over() => String::new(),
        (None, &[winner]) => format!("{} takes the game", view.label(winner)),
        (None, _) => "First place is shared".to_owned(),
    };
    let (painter, font) = (ui.painter(), theme::font(theme::BODY - 1.0));
    let place = painter.text(rect.left_top(), Align2::LEFT_TOP, place, font, palette.weak);
    let (end, width) = ((rect.right_top(), Align2::RIGHT_TOP), rect.right() - place.right() - 12.0);
    widgets::cut_text(painter, end, width, &news, theme::strong(theme::BODY), palette.accent_text);
    widgets::describe(ui, rect, "news", &news);
}

fn paint_narration(ui: &Ui, rect: Rect, view: &View<Dungeon>) {
    if view.blend < LANDED {
        return;
    }
    let name = |seat| match view.replay.spec.seats.get(seat) {
        Some(agon_referee::SeatSpec { agent: Some(_), label }) => text::one_line(label, 24),
        _ => format!("Seat {}", seat + 1),
    };
    let (center, font) = ((rect.center(), Align2::CENTER_CENTER), theme::font(theme::BODY - 1.0));
    let line = view.now.describe(name);
    widgets::cut_text(ui.painter(), center, rect.width(), &line, font, theme::of(ui).text);
    widgets::describe(ui, rect, "narration", &line);
}
