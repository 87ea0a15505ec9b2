//! The dungeon's scene: the players round a table, their battles, and health over the rounds.

mod cards;
mod choice;
mod table;

use agon_base::text;
use agon_games::dungeon::protocol::{MAX_HEALTH, ROUNDS};
use agon_games::dungeon::{Bout, Dungeon};
use agon_games::{Game, wire};
use egui::{Align2, Rect, Ui, pos2, vec2};

use super::{Pace, Plotted, Scene, Stat, View, debug_drawing};
use crate::{theme, widgets};
use table::LANDED;

const LINE_HEIGHT: f32 = 24.0;
/// The table keeps this much height before the plot gets any.
const LEAST_TABLE_HEIGHT: f32 = 250.0;

pub struct DungeonScene;

impl Scene for DungeonScene {
    type Game = Dungeon;

    const PACE: Pace = Pace { turns_per_second: 1.0, real_time: false };
    const OPENING: &[&str] = &["oracle", "brawler", "turtle", "scholar"];
    const PLOTTED: Plotted = Plotted { figure: "Health", is_secret: false, round: "Game" };

    fn new(_: &Dungeon) -> Self {
        Self
    }

    fn figure(game: &Dungeon, seat: usize) -> Option<f64> {
        Some(game.shown().players()[seat].health.into())
    }

    fn round(game: &Dungeon) -> u32 {
        game.shown().game()
    }

    fn show(&mut self, ui: &mut Ui, view: &View<Dungeon>) -> Option<Vec<u8>> {
        let stage = ui.max_rect().shrink(f32::from(theme::MARGIN) - 4.0);
        let bout = bout_on_show(view);
        let (heading, rest) = stage.split_top_bottom_at_y(stage.top() + LINE_HEIGHT);
        let choice_height = if view.person.is_some() { choice::HEIGHT } else { 0.0 };
        let spare = rest.height() - LINE_HEIGHT - choice_height - LEAST_TABLE_HEIGHT;
        let plot_height = if spare < 60.0 { 0.0 } else { spare.min(stage.height() * 0.22) };
        let (rest, plot) = rest.split_top_bottom_at_y(rest.bottom() - plot_height);
        let (rest, buttons) = rest.split_top_bottom_at_y(rest.bottom() - choice_height);
        let (room, narration) = rest.split_top_bottom_at_y(rest.bottom() - LINE_HEIGHT - 4.0);

        paint_heading(ui, heading, view, bout);
        let places = cards::places(room, bout.players().len());
        table::paint(ui, room, &places, view, bout);
        for (seat, &card) in places.iter().enumerate() {
            cards::paint(ui, card, seat, view, bout);
        }
        paint_narration(ui, narration, view);
        if plot_height > 0.0 {
            paint_plot(ui, plot, bout);
        }
        debug_drawing::paint(ui.painter(), view, |[x, y]| stage.lerp_inside(vec2(x, y)));
        let action = view.person.and_then(|seat| choice::ui(ui, buttons, seat, view, bout));
        action.map(|action| wire::encode(&action))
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
        _ if !bout.is_over() => String::new(),
        (None, &[winner]) => format!("Winner: {}", view.label(winner)),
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

fn paint_plot(ui: &Ui, rect: Rect, bout: &Bout) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    let (corner, font) = (rect.left_top() + vec2(0.0, 2.0), theme::strong(theme::SMALL - 0.5));
    painter.text(corner, Align2::LEFT_TOP, "HEALTH BY ROUND", font, palette.weak);
    let area = Rect::from_min_max(rect.min + vec2(24.0, 27.0), rect.max - vec2(12.0, 20.0));
    let range = Rect::from_min_max(pos2(0.0, 0.0), pos2(ROUNDS as f32, MAX_HEALTH as f32));
    let plot = crate::widgets::Plot::new(ui, area, range);
    let step = if area.height() < 40.0 { 20 } else { 10 };
    (0..=MAX_HEALTH).step_by(step).for_each(|health| plot.level(health as f32));
    (10..=ROUNDS).step_by(10).for_each(|round| plot.tick(round as f32));
    for (seat, stats) in bout.players().iter().enumerate() {
        let last = bout.fell_in(seat).unwrap_or(bout.round());
        let past =
            (0..last).zip(bout.past_health(seat)).map(|(round, health)| (round, health.into()));
        plot.line(
            seat,
            past.chain([(last, stats.health)]).map(|(round, health)| [round as f32, health as f32]),
        );
    }
}
