//! The windows around the field: narration, each side's electricity and bag, the result, and saving.

use agon_base::text;
use agon_builtin::comprpg::show;
use agon_games::comprpg::protocol::Side;
use agon_games::comprpg::{Battle, CompRpg, Step, describe_turn, save};
use egui::{Align2, Rect, Ui, vec2};

use super::console;
use super::moment::Moment;
use crate::dialog::save_as;
use crate::scenes::View;
use crate::shell::Shell;
use crate::theme::comprpg as colors;
use crate::widgets;

pub const NARRATION_HEIGHT: f32 = 66.0;
pub const PARTY_HEIGHT: f32 = 46.0;

pub fn paint_narration(ui: &Ui, rect: Rect, heading: &str, story: &str) {
    let rect = console::window(ui.painter(), rect);
    let (top, rest) = rect.split_top_bottom_at_y(rect.top() + 20.0);
    console::line(ui.painter(), top, Align2::LEFT_CENTER, heading, 12.0, colors::GOLD);
    console::paragraph(ui.painter(), rest.with_min_y(rest.top() + 1.0), story, colors::TEXT);
    console::caption(ui, rest, story);
}

pub fn heading(view: &View<CompRpg>) -> String {
    let ((game, games), battle) = (view.now.game_of_games(), view.now.battle());
    let turn = match view.now.last_step() {
        Some(Step::List { .. }) if view.awaited.is_none() || battle.ending().is_some() => {
            battle.history.len().div_ceil(2) as u32
        }
        _ => battle.turn(),
    };
    format!("Game {game} of {games} · Turn {turn}")
}

pub fn story(view: &View<CompRpg>, moment: &Moment) -> String {
    let mover = name(view, moment.mover);
    match view.now.last_step() {
        Some(Step::Setup) => {
            let [left, right] = moment.to.each_ref().map(|side| {
                side.active.iter().map(|it| it.name()).collect::<Vec<_>>().join(" and ")
            });
            format!("{left} face {right}!")
        }
        Some(Step::List { was_valid: false, .. }) => {
            format!("{mover} gave an invalid list, which counts as a pass.")
        }
        Some(Step::List { .. }) => {
            describe_turn(moment.deeds).unwrap_or(format!("{mover} passed."))
        }
        None if view.now.battle().is_in_setup() => {
            "The teams are drawn, and both go shopping.".to_owned()
        }
        None => "The saved game resumes.".to_owned(),
    }
}

fn name(view: &View<CompRpg>, seat: usize) -> String {
    text::one_line(view.label(seat), 28)
}

/// `electricity` is what the side has, less any orders that a person has given.
pub fn paint_party(
    ui: &Ui,
    rect: Rect,
    view: &View<CompRpg>,
    seat: usize,
    side: &Side,
    electricity: u32,
) {
    let painter = ui.painter();
    let (top, bottom) = console::window(painter, rect).split_top_bottom_at_fraction(0.52);
    widgets::seat_badge(ui, top.left_center() + vec2(7.0, 0.5), seat);
    let top = top.with_min_x(top.left() + 21.0);
    let is_open = view.may_see(seat);
    let bag = if is_open { text::count(side.items.len() as u64, "item") } else { String::new() };
    let bag = console::line(painter, top, Align2::RIGHT_CENTER, &bag, 11.0, colors::FAINT);
    let room = top.with_max_x(bag.left() - 6.0);
    console::line(painter, room, Align2::LEFT_CENTER, view.label(seat), 13.0, colors::TEXT);

    let start = side.starting_electricity;
    let figures = if is_open { format!("{electricity}/{start}") } else { "hidden".to_owned() };
    let label =
        console::line(painter, bottom, Align2::LEFT_CENTER, "Electricity", 10.5, colors::FAINT);
    let value = console::line(painter, bottom, Align2::RIGHT_CENTER, &figures, 11.0, colors::GOLD);
    let bar = Rect::from_x_y_ranges(
        label.right() + 6.0..=value.left() - 6.0,
        bottom.shrink(4.5).y_range(),
    );
    console::gauge(
        painter,
        bar,
        if is_open { electricity as f32 } else { 0.0 },
        start,
        colors::GOLD,
    );

    let items = if is_open { show::items(side) } else { "hidden".to_owned() };
    let words = format!("{}. Electricity: {figures}. Items: {items}.", view.label(seat));
    console::caption(ui, rect, &words).on_hover_text(words);
}

/// How the game ended, once its last turn has played.
pub fn paint_result(ui: &Ui, field: Rect, view: &View<CompRpg>) {
    let game = view.now;
    let outcome = &view.replay.outcome;
    let is_last = outcome.is_final() && view.turn == outcome.turns;
    let failed = outcome.seats.iter().position(|seat| seat.fault.is_some()).filter(|_| is_last);
    let (title, how) = match (game.battle().ending(), failed) {
        _ if view.blend < 0.9 => return,
        (Some(ending), _) => {
            let winner = ending.winner.map(|player| game.player_of(player));
            let title = match winner {
                None => "Draw",
                Some(seat) if view.replay.spec.seats[1 - seat].agent.is_none() => "Defeat",
                Some(_) => "Victory!",
            };
            let how = ending.describe(|player| name(view, game.player_of(player)));
            (title, how.replacen("You wins", "You win", 1))
        }
        (None, Some(seat)) => ("Conceded", format!("{} has failed.", name(view, seat))),
        (None, None) => return,
    };
    let banner =
        Align2::CENTER_TOP.align_size_within_rect(vec2(field.width().min(340.0), 62.0), field);
    let (top, bottom) = console::window(ui.painter(), banner).split_top_bottom_at_fraction(0.6);
    console::shout(ui.painter(), top.center(), title, 24.0, colors::GOLD);
    console::line(ui.painter(), bottom, Align2::CENTER_CENTER, &how, 13.0, colors::TEXT);
    console::caption(ui, banner, &how);
}

pub fn save_button_ui(ui: &Ui, rect: Rect, view: &View<CompRpg>, shell: &Shell) {
    if console::button(ui, rect, "Save game", None) {
        // A person between two games wants to come back to the next one.
        let battle: &Battle =
            if view.awaited.is_some() { view.now.coming().0 } else { view.now.battle() };
        let (name, text) = (format!("turn-{}.save", battle.turn()), save::write(battle));
        save_as(shell, "Save the game", &name, move || Ok(text.into_bytes()));
    }
}
