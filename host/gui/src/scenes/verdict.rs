//! Who has won the match, which a scene may say only once its last turn has played.

use agon_base::text;
use egui::{Align2, Rect, StrokeKind, Ui, vec2};

use super::scene::View;
use crate::sound::{Cue, Passed, Sound};
use crate::{theme, widgets};

/// The part of the last turn after which the result shows.
const REVEALED: f32 = 0.85;
pub const HEIGHT: f32 = 54.0;

pub struct Verdict {
    /// The first seat of the side that ranks above all others, if one does.
    pub winner: Option<usize>,
    title: String,
    detail: String,
}

impl Verdict {
    pub fn of<G: ?Sized>(view: &View<G>) -> Option<Self> {
        let (spec, outcome) = (&view.replay.spec, &view.replay.outcome);
        if !outcome.is_final() || view.turn < outcome.turns || view.blend < REVEALED {
            return None;
        }
        let sides = spec.sides();
        let mut ranked: Vec<_> =
            sides.iter().map(|side| (side, outcome.of_side(spec, side))).collect();
        ranked.sort_by_key(|(_, result)| result.rank);
        let [(first, best), (second, next), ..] = &ranked[..] else { return None };
        let ([high, low], runner_up) =
            ([best.score, next.score].map(text::score), text::one_line(second.label, 24));
        if best.rank == next.rank {
            let title = if sides.len() == 2 { "A draw" } else { "First place is shared" };
            let detail = format!("with a score of {high} each");
            return Some(Self { winner: None, title: title.to_owned(), detail });
        }
        let is_person = !first.is_team && spec.seats[first.seats.start].agent.is_none();
        let verb = if is_person && first.label == "You" { "win" } else { "wins" };
        Some(Self {
            winner: Some(first.seats.start),
            title: format!("{} {verb}", text::one_line(first.label, 28)),
            detail: match next.fault {
                Some(_) => format!("{runner_up} has failed"),
                None => format!("{high} against {low} for {runner_up}"),
            },
        })
    }
}

/// A banner at the top of `room`, if the match is over.
pub fn paint<G: ?Sized>(ui: &Ui, room: Rect, view: &View<G>) {
    let Some(Verdict { title, detail, .. }) = Verdict::of(view) else { return };
    let (palette, painter) = (theme::of(ui), ui.painter());
    let lines = [
        (&title, theme::strong(theme::TITLE - 2.0), palette.accent_text, 19.0),
        (&detail, theme::font(theme::SMALL + 0.5), palette.text, 40.0),
    ];
    let widest = lines.iter().fold(0.0_f32, |widest, (words, font, ink, _)| {
        widest.max(painter.layout_no_wrap((*words).clone(), font.clone(), *ink).size().x)
    });
    let size = vec2((widest + 44.0).min(room.width()), HEIGHT);
    let banner = Align2::CENTER_TOP.align_size_within_rect(size, room);
    painter.rect_filled(banner.translate(vec2(0.0, 3.0)), theme::CARD_RADIUS, palette.shadow);
    painter.rect(
        banner,
        theme::CARD_RADIUS,
        palette.panel,
        (2.0, palette.accent),
        StrokeKind::Inside,
    );
    for (words, font, ink, down) in lines {
        let place = (banner.center_top() + vec2(0.0, down), Align2::CENTER_CENTER);
        widgets::cut_text(painter, place, size.x - 20.0, words, font, ink);
    }
    widgets::describe(ui, banner, "verdict", &format!("{title}, {detail}"));
}

pub fn fanfare<G: ?Sized>(view: &View<G>, passed: Passed) -> Option<Cue> {
    // A presented match has no outcome until the playhead is at its very end.
    (passed.reaches(0.999) && Verdict::of(view).is_some()).then(|| Sound::Fanfare.centred())
}
