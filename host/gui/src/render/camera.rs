//! Moves forward through a replay, and takes pictures of its scene with a caption below.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use agon_base::{Cancel, Error, Result, text};
use agon_games::Events;
use agon_referee::{Cursor, Patience, Replay, Rules};
use egui::{Align2, Rect, Ui, UiBuilder, vec2};

use super::headless::Headless;
use super::picture::Picture;
use super::request::{RenderOptions, Size};
use crate::scenes::{self, AnyScene, View, magnifier};
use crate::{theme, widgets};

const CAPTION_HEIGHT: f32 = 26.0;

pub struct Camera<'a> {
    rules: &'a Rules,
    replay: Cow<'a, Replay>,
    scene: Box<dyn AnyScene>,
    before: Cursor,
    now: Cursor,
    seat: usize,
    headless: Headless,
    cancel: Cancel,
}

impl<'a> Camera<'a> {
    /// The scene is shown every turn up to the last of `turns`, and the camera stands before the first.
    pub fn new(
        rules: &'a Rules,
        replay: &'a Replay,
        turns: &RangeInclusive<u32>,
        Size { width, height }: Size,
        options: &RenderOptions,
        cancel: &Cancel,
    ) -> Result<Self> {
        let patience = Patience::new(options.patience, cancel);
        let mut ahead = Cursor::start(rules, replay)?;
        let mut scene = (scenes::of(rules).create)(ahead.game());
        let mut start = ahead.clone();
        while ahead.turn() < *turns.end() {
            patience.check(ahead.turn(), *turns.end())?;
            if ahead.turn() + 1 == *turns.start() {
                start = ahead.clone();
            }
            play_one(&mut ahead, replay)?;
            scene.absorb(ahead.game());
        }

        let room = vec2(width as f32, height as f32);
        let scale = magnifier::scale_to_fill(room, CAPTION_HEIGHT);
        let replay = if options.seat.is_some() {
            Cow::Borrowed(replay)
        } else {
            // With no notes, there are no drawings.
            Cow::Owned(replay.without_notes())
        };
        Ok(Self {
            rules,
            replay,
            scene,
            before: start.clone(),
            now: start,
            seat: options.seat.unwrap_or(0),
            headless: Headless::new([width, height], scale, options.is_light),
            cancel: cancel.clone(),
        })
    }

    /// `position` is in turns, and never goes back: at 2.25, turn 3 is a quarter played. `seconds` is
    /// the film's time, and `speed` how many times faster than usual it runs.
    pub fn picture(&mut self, position: f64, seconds: f64, speed: f64) -> Result<Picture> {
        self.move_to(position.ceil() as u32)?;
        let view = View {
            before: self.before.game(),
            now: self.now.game(),
            turn: self.now.turn(),
            blend: (1.0 + position - position.ceil()) as f32,
            replay: &self.replay,
            person: None,
            has_secrets: self.scene.has_secrets(),
            awaited: None,
            inspected: self.seat,
            shell: None,
        };
        Ok(self.headless.picture(seconds, |ui| {
            let whole = ui.max_rect();
            let (top, caption) = whole.split_top_bottom_at_y(whole.bottom() - CAPTION_HEIGHT);
            let mut stage = ui.new_child(UiBuilder::new().max_rect(top));
            stage.shrink_clip_rect(top);
            self.scene.show(&mut stage, &view);
            paint_caption(ui, caption, self.rules, &view, speed);
        }))
    }

    fn move_to(&mut self, turn: u32) -> Result<()> {
        self.cancel.check()?;
        while self.now.turn() < turn {
            self.cancel.check()?;
            if self.now.turn() + 1 == turn {
                self.before = self.now.clone();
            }
            play_one(&mut self.now, &self.replay)?;
        }
        if turn == self.replay.outcome.turns && self.replay.outcome.is_final() {
            // There is no turn left, so this applies only the faults that came after the last.
            self.now.advance(&self.replay, &mut Events::default())?;
        }
        Ok(())
    }
}

fn play_one(cursor: &mut Cursor, replay: &Replay) -> Result<()> {
    if cursor.advance(replay, &mut Events::default())? {
        return Ok(());
    }
    Err(Error::Invalid(format!("its actions stop at turn {}, before the end", cursor.turn())))
}

/// Says what the timeline and the inspector would: the game, who plays, and the turn.
fn paint_caption(ui: &Ui, rect: Rect, rules: &Rules, view: &View, speed: f64) {
    let (palette, painter, font) = (theme::of(ui), ui.painter(), theme::font(theme::SMALL));
    painter.rect_filled(rect, 0, palette.panel);
    painter.hline(rect.x_range(), rect.top() + 0.5, (1.0, palette.border));
    let rect = rect.shrink2(vec2(12.0, 0.0));
    let mut place = format!("{} {}", rules.info.turn_name, text::thousands(view.turn.into()));
    if speed >= 1.05 {
        let decimals = usize::from(speed < 9.95);
        place = format!("{speed:.decimals$}× speed · {place}");
    }
    let place =
        painter.text(rect.right_center(), Align2::RIGHT_CENTER, place, font.clone(), palette.weak);
    let (start, strong) = ((rect.left_center(), Align2::LEFT_CENTER), theme::strong(theme::SMALL));
    let room = rect.width() * 0.35;
    let title =
        widgets::cut_text(painter, start, room, rules.info.title, strong, palette.accent_text);
    let sides = view.replay.spec.sides();
    let names = match &sides[..] {
        [one, other] => {
            format!("{} against {}", text::one_line(one.label, 40), text::one_line(other.label, 40))
        }
        _ => sides.iter().map(|side| text::one_line(side.label, 24)).collect::<Vec<_>>().join(", "),
    };
    let start = (title.right_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER);
    widgets::cut_text(painter, start, place.left() - start.0.x - 10.0, &names, font, palette.text);
}
