//! Two versions of one match next to each other, on one timeline.

use agon_abi::record::{CurrentState, Watch, kind};
use agon_base::{Result, text};
use agon_referee::{Difference, Replay, first_difference};
use agon_workbench::trace::decoded;
use egui::{Frame, Label, Margin, Panel, RichText, ScrollArea, Ui, UiBuilder};

use super::{Playhead, Viewer, stage};
use crate::result_card::MatchOnShow;
use crate::scenes::{self, View};
use crate::shell::Shell;
use crate::{theme, widgets};

const GAP: f32 = 16.0;
const THOUGHTS_HEIGHT: f32 = 96.0;
const MOST_THOUGHTS: usize = 40;

pub struct SideBySide {
    sides: [Viewer; 2],
    /// The seat of the agent whose versions these are.
    seat: usize,
    difference: Option<Difference>,
    /// What each version chose there, in words.
    choices: [Option<String>; 2],
    playhead: Playhead,
}

impl SideBySide {
    /// It opens at the first turn in which the two differ.
    pub fn new(shell: &Shell, before: Replay, after: Replay, seat: usize) -> Result<Self> {
        let difference = first_difference(&before, &after);
        let sides = [Viewer::new(shell, before, None)?, Viewer::new(shell, after, None)?];
        let choices =
            sides.each_ref().map(|side| difference?.choice_in(&side.rules, side.replay()));
        let playhead = Playhead::default();
        let mut both = Self { sides, seat, difference, choices, playhead };
        both.go_to_difference();
        Ok(both)
    }

    fn go_to_difference(&mut self) {
        let last = self.sides[self.longer()].replay().outcome.turns;
        self.playhead.position = self.difference.map_or(0, |it| it.turn.min(last)).into();
        self.playhead.playing = false;
    }

    fn longer(&self) -> usize {
        let [before, after] = self.sides.each_ref().map(|side| side.replay().outcome.turns);
        usize::from(after >= before)
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, speed: &mut usize) {
        for side in &mut self.sides {
            side.read_ahead();
            if !side.reader.is_caught_up() {
                ui.ctx().request_repaint();
            }
        }
        let (longer, mut jump) = (&self.sides[self.longer()], false);
        let pace = scenes::of(&longer.rules).pace;
        self.playhead.handle_keys(ui, &longer.reader);
        self.playhead.advance(ui, &longer.reader, pace.turns_per_second, *speed);

        super::timeline_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            self.playhead.track_ui(ui, &longer.reader, &longer.history);
            let controls =
                |ui: &mut Ui| self.playhead.controls_ui(ui, &longer.rules, &longer.reader, speed);
            widgets::split_row(ui, controls, |ui| {
                if let Some(Difference { turn, .. }) = self.difference {
                    let label = format!("First difference: {} {turn}", longer.rules.info.turn_name);
                    jump = ui.button(label).clicked();
                }
            });
        });
        if jump {
            self.go_to_difference();
        }
        let room = ui.available_rect_before_wrap();
        let middle = room.center().x;
        let halves = [room.with_max_x(middle - GAP / 2.0), room.with_min_x(middle + GAP / 2.0)];
        let is_there = self.difference.is_some_and(|it| it.turn == self.playhead.turn());
        for (index, when) in ["Before", "After"].into_iter().enumerate() {
            let (side, half) = (&mut self.sides[index], halves[index]);
            let choice = self.choices[index].as_deref().filter(|_| is_there);
            side.playhead.position = self.playhead.position.min(side.reader.len().into());
            if !side.reader.seek(side.playhead.turn()) {
                ui.ctx().request_repaint();
            }
            let mut column = ui.new_child(UiBuilder::new().id_salt(when).max_rect(half));
            side_ui(&mut column, shell, side, self.seat, when, choice);
            let is_at_end = side.playhead.is_at_end(&side.reader) && !is_there;
            let (rules, replay, scene) =
                (&side.rules, &side.reader.replay, half.with_min_y(half.top() + 24.0));
            if let Some(turn) =
                side.card.show(&column, shell, &MatchOnShow { rules, replay, is_at_end, scene })
            {
                (self.playhead.position, self.playhead.playing) = (turn.into(), true);
            }
        }
    }
}

fn side_ui(
    ui: &mut Ui,
    shell: &Shell,
    side: &mut Viewer,
    seat: usize,
    when: &str,
    choice: Option<&str>,
) {
    let ([before, now], replay) = (side.reader.states(), &side.reader.replay);
    let view = View {
        before,
        now,
        turn: side.reader.turn(),
        blend: side.playhead.blend(),
        replay,
        person: None,
        has_secrets: side.scene.has_secrets(),
        awaited: None,
        inspected: seat,
        shell: Some(shell),
    };
    let title = RichText::new(format!("{when}: {}", view.label(seat)));
    let title = Label::new(title.font(theme::strong(theme::BODY))).truncate();
    let score = format!("final score {}", text::score(replay.outcome.seats[seat].score));
    widgets::split_row(ui, |ui| drop(ui.add(title)), |ui| drop(widgets::weak(ui, score)));

    let frame = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
    let height = (ui.available_height() * 0.2).min(THOUGHTS_HEIGHT).round();
    let panel = Panel::bottom(format!("thoughts {when}")).exact_size(height).frame(frame);
    panel.resizable(false).show_separator_line(false).show(ui, |ui| {
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        area.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            choice.iter().for_each(|choice| widgets::warning(ui, &format!("Chose: {choice}")));
            thoughts_ui(ui, &view, seat);
        });
    });
    stage::show(ui, &mut *side.scene, &view);
}

/// What happened in the turn, and what the agent showed of its reasons.
fn thoughts_ui(ui: &mut Ui, view: &View, seat: usize) {
    let fault = view.replay.outcome.seats[seat].fault.as_ref();
    if let Some(fault) = fault.filter(|it| it.turn.min(view.replay.outcome.turns) <= view.turn) {
        widgets::problem(ui, &fault.message);
    }
    let notes = view.replay.notes_at(view.turn).iter().filter(|it| usize::from(it.seat) == seat);
    let thoughts = notes.flat_map(|note| {
        let states = decoded::<CurrentState>(note, kind::STATE);
        let watches = decoded::<Watch>(note, kind::WATCH);
        (states.map(|it| format!("{}: {}", it.machine, it.name)))
            .chain(watches.map(|it| format!("{}: {}", it.name, it.value)))
            .chain(note.log.lines().map(str::to_owned))
    });
    let thoughts: Vec<_> =
        thoughts.take(MOST_THOUGHTS).map(|it| text::one_line(&it, 200)).collect();
    if !thoughts.is_empty() {
        ui.label(RichText::new(thoughts.join(" · ")).font(theme::mono()));
    }
    widgets::weak(ui, view.now.narrate());
}
