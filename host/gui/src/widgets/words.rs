//! Single lines of text: cut or shrunk to fit, in any script, and seeds that fold away.

use std::borrow::Cow;

use agon_games::Seed;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, RichText, Ui};

use crate::theme;

/// Text shrinks to this share of its size before it is cut.
const SMALLEST_SHARE: f32 = 0.55;
const DIGITS_OF_A_FOLDED_SEED: usize = 6;

/// Paints one line, cut with an ellipsis at `width`, and returns where it went.
pub fn cut_text(
    painter: &Painter,
    (at, anchor): (Pos2, Align2),
    width: f32,
    text: &str,
    font: FontId,
    color: Color32,
) -> Rect {
    let mut job = LayoutJob::simple_singleline(in_visual_order(text).into_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    let galley = painter.layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}

/// The same for large type, which is made smaller rather than cut. At its smallest it may take two
/// lines, which are about as high as one was.
pub fn fitted_text(
    painter: &Painter,
    (at, anchor): (Pos2, Align2),
    width: f32,
    text: &str,
    mut font: FontId,
    color: Color32,
) -> Rect {
    let needed = painter.layout_no_wrap(text.to_owned(), font.clone(), color).size().x + 2.0;
    if needed > width {
        // Whole sizes only, so that the font atlas does not fill.
        font.size = (font.size * (width / needed).max(SMALLEST_SHARE)).floor().max(1.0);
    }
    let mut job =
        LayoutJob::simple(in_visual_order(text).into_owned(), font, color, width.max(0.0));
    job.wrap.max_rows = 2;
    let mut galley = painter.layout_job(job.clone());
    if galley.elided {
        job.wrap.break_anywhere = true;
        galley = painter.layout_job(job);
    }
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}

/// egui shapes each word of Arabic or Hebrew, but sets the words from left to right. This puts each
/// run of them in the order in which they are read.
fn in_visual_order(text: &str) -> Cow<'_, str> {
    let is_leftward = |word: &str| {
        let letter = word.chars().find(|c| c.is_alphabetic());
        matches!(
            letter,
            Some('\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        )
    };
    if text.is_ascii() {
        return text.into();
    }
    let mut words: Vec<&str> = text.split(' ').collect();
    for run in words.chunk_by_mut(|one, next| is_leftward(one) && is_leftward(next)) {
        run.reverse();
    }
    words.join(" ").into()
}

pub fn capitalised(words: &str) -> String {
    let mut chars = words.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A seed's first digits. A click copies all of it.
pub fn folded_seed(ui: &mut Ui, seed: Seed) {
    let whole = seed.to_string();
    let words = format!("seed {}", agon_base::text::one_line(&whole, DIGITS_OF_A_FOLDED_SEED));
    let label = egui::Label::new(RichText::new(words).size(theme::SMALL + 0.5).weak());
    let response = ui.add(label.sense(egui::Sense::click()));
    if response.on_hover_text(format!("{whole}\nClick to copy it")).clicked() {
        ui.ctx().copy_text(whole);
    }
}

#[cfg(test)]
mod tests {
    use super::in_visual_order;

    #[test]
    fn only_words_that_run_leftward_change_places() {
        assert_eq!(in_visual_order("Team ليلى حداد wins"), "Team حداد ليلى wins");
        assert_eq!(in_visual_order("Zoë 王 小明"), "Zoë 王 小明");
    }
}
