//! What stands round the tomb: health, the ankh's countdown, the time, and how a game ended.

use agon_games::pyramid::protocol::{Ending, TICKS_PER_SECOND};
use agon_games::pyramid::{HERO, Pyramid};
use egui::{Align2, Rect, StrokeKind, Ui, vec2};

use crate::scenes::View;
use crate::scenes::verdict::{self, Verdict};
use crate::{theme, widgets};

pub fn paint_bars(ui: &Ui, rect: Rect, view: &View<Pyramid>) {
    let (palette, raid) = (theme::of(ui), view.now.shown());
    let settings = raid.settings;
    let seconds = |ticks: u32| ticks as f32 / TICKS_PER_SECOND as f32;
    let (ankh, left) = (seconds(raid.progress.ankh_ticks), seconds(raid.ticks_left()));
    let clock = left.ceil() as u32;
    let bars = [
        (
            "Health",
            raid.health.to_string(),
            raid.health as f32 / settings.health as f32,
            palette.good,
        ),
        (
            "Ankh",
            if ankh > 0.0 { format!("{ankh:.1} s") } else { "none".to_owned() },
            ankh / settings.ankh_seconds.max(1) as f32,
            theme::tomb::ANKH,
        ),
        (
            "Time",
            format!("{}:{:02}", clock / 60, clock % 60),
            left / settings.seconds as f32,
            palette.accent,
        ),
    ];
    let step = (rect.width() + 18.0) / bars.len() as f32;
    for (index, (name, value, share, color)) in bars.into_iter().enumerate() {
        let corner = rect.left_top() + vec2(step * index as f32, 0.0);
        let words = Rect::from_min_size(corner, vec2(step - 18.0, 18.0));
        widgets::row_text(ui, words, (name, palette.weak), (&value, palette.text));
        let bar =
            Rect::from_min_size(words.left_bottom() + vec2(0.0, 2.0), vec2(words.width(), 6.0));
        if index == 0 {
            widgets::stat_bar(ui, ui.scope_id().with(name), bar, share, color);
        } else {
            widgets::bar(ui.painter(), bar, 1.0, palette.border);
            widgets::bar(ui.painter(), bar, share, color);
        }
    }
}

pub fn paint_goal(ui: &Ui, rect: Rect, view: &View<Pyramid>) {
    let raid = view.now.shown();
    let goal = if raid.treasure.is_some() { "Take the treasure" } else { "Reach the exit" };
    let words = match raid.settings.games {
        1 => goal.to_owned(),
        games => format!(
            "Map {} of {games} · {} escaped · {goal}",
            raid.progress.game,
            view.now.escapes()
        ),
    };
    let (end, font) = ((rect.right_center(), Align2::RIGHT_CENTER), theme::font(theme::BODY - 1.0));
    widgets::cut_text(ui.painter(), end, rect.width(), &words, font, theme::of(ui).weak);
}

/// Says how the game ended, or that it waits for a person.
pub fn paint_banner(ui: &Ui, tomb: Rect, view: &View<Pyramid>, is_waiting: bool) {
    let (palette, painter, raid) = (theme::of(ui), ui.painter(), view.now.shown());
    let (title, ink) = match raid.progress.ending {
        _ if view.now.has_failed(HERO) => ("The hero has failed".to_owned(), palette.bad),
        Some(Ending::Escaped) => (format!("Escaped with {} health", raid.health), palette.good),
        Some(Ending::Died) => ("The mummies got the hero".to_owned(), palette.bad),
        Some(Ending::OutOfTime) => ("Out of time".to_owned(), palette.bad),
        None if is_waiting => ("Ready".to_owned(), palette.text),
        None => return,
    };
    let title_font = theme::strong(theme::LARGE);
    let mut center = tomb.center();
    if Verdict::of(view).is_some() {
        verdict::paint(ui, tomb.with_min_y(center.y - verdict::HEIGHT - 4.0), view);
        center.y += 26.0;
    }
    let size = vec2(270.0, if is_waiting { 66.0 } else { 44.0 });
    let banner = Rect::from_center_size(center, size);
    widgets::describe(ui, banner, "banner", &title);
    let edge = (1.0, palette.border);
    painter.rect(
        banner,
        theme::CARD_RADIUS,
        palette.panel.gamma_multiply(0.94),
        edge,
        StrokeKind::Inside,
    );
    painter.text(
        banner.center_top() + vec2(0.0, 22.0),
        Align2::CENTER_CENTER,
        title,
        title_font,
        ink,
    );
    if is_waiting {
        let (at, font) = (banner.center_top() + vec2(0.0, 46.0), theme::font(theme::BODY - 1.0));
        painter.text(
            at,
            Align2::CENTER_CENTER,
            "Press an arrow key to set off",
            font,
            palette.weak,
        );
    }
}
