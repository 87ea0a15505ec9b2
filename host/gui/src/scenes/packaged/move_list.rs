//! The moves that have been made, in the game's own words. In a game with secrets a person sees only
//! their own, since a move may be a secret too.

use agon_base::text;
use agon_games::package::PackagedGame;
use egui::{Align2, Rect, Ui, pos2, vec2};

use crate::scenes::scene::View;
use crate::{theme, widgets};

const ROW_HEIGHT: f32 = 21.0;

#[derive(Default)]
pub struct MoveList(Vec<Played>);

struct Played {
    turn: u32,
    seat: usize,
    words: String,
}

impl MoveList {
    pub fn absorb(&mut self, game: &PackagedGame) {
        let (tables, seats) = game.layout();
        for (seat, words) in game.moment().played.iter().take(tables * seats) {
            let (turn, seat) = (game.turns_played(), *seat as usize);
            self.0.extend((seat < tables * seats).then(|| Played {
                turn,
                seat,
                words: text::one_line(words, 120),
            }));
        }
    }

    /// From the turn on show backwards.
    fn latest_first(&self, view: &View<PackagedGame>) -> impl Iterator<Item = &Played> {
        self.0[..self.0.partition_point(|played| played.turn <= view.turn)].iter().rev()
    }

    pub fn paint_last(&self, ui: &Ui, rect: Rect, view: &View<PackagedGame>) {
        let last = self.latest_first(view).take_while(|played| played.turn == view.turn);
        let sentence = |played: &Played| {
            let who = text::one_line(view.label(played.seat), 24);
            let by_chance = if view.now.has_failed(played.seat) { " (at random)" } else { "" };
            format!("{who}: {}{by_chance}", played.words_for(view))
        };
        let mut sentences: Vec<String> = last.map(sentence).collect();
        sentences.reverse();
        let (line, font) = (sentences.join(" · "), theme::font(theme::BODY - 1.0));
        let start = (rect.left_top(), Align2::LEFT_TOP);
        widgets::cut_text(ui.painter(), start, rect.width(), &line, font, theme::of(ui).text);
        widgets::describe(ui, rect, "narration", &line);
    }

    pub fn paint(&self, ui: &Ui, list: Rect, view: &View<PackagedGame>) {
        let (palette, painter) = (theme::of(ui), ui.painter());
        painter.rect_filled(list, theme::RADIUS, palette.panel);
        let inside = list.shrink2(vec2(10.0, 8.0));
        let small = theme::strong(theme::SMALL - 0.5);
        painter.text(inside.left_top(), Align2::LEFT_TOP, "MOVES", small, palette.weak);
        let rows = (inside.height() / ROW_HEIGHT - 1.0).max(0.0) as usize;
        for (row, played) in self.latest_first(view).take(rows).enumerate() {
            let y = inside.top() + ROW_HEIGHT * (row as f32 + 1.5);
            let (turn, font) = (pos2(inside.left() + 24.0, y), theme::font(theme::SMALL));
            painter.text(turn, Align2::RIGHT_CENTER, played.turn, font.clone(), palette.weak);
            widgets::seat_badge(ui, turn + vec2(15.0, 0.0), played.seat);
            let (start, width) =
                ((turn + vec2(30.0, 0.0), Align2::LEFT_CENTER), inside.width() - 54.0);
            widgets::cut_text(painter, start, width, played.words_for(view), font, palette.text);
        }
    }
}

impl Played {
    fn words_for(&self, view: &View<PackagedGame>) -> &str {
        if view.may_see(self.seat) { &self.words } else { "a move" }
    }
}
