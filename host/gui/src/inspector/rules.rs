//! A seat's rule system: the facts held, the rules that fired, and why the others did not.

use agon_abi::record::{BookRule, RuleBook, RulePass};
use agon_workbench::trace::{RuleHistory, fact_name};
use egui::{Align2, Color32, Role, Sense, Ui, WidgetInfo, vec2};

use crate::scenes::View;
use crate::{theme, widgets};

const MOST_FACTS: usize = 200;
const MOST_CONDITIONS: usize = 64;
const RULE_HEIGHT: f32 = 31.0;
const CHIP_HEIGHT: f32 = 20.0;
const TINY: f32 = theme::SMALL - 1.5;

#[derive(Default)]
pub struct RulesView {
    /// The book on show, and the turn in which it was sent.
    open: Option<(u32, RuleBook)>,
    /// The most room that the facts have needed. Keeping it stops what is below from jumping.
    facts_height: f32,
}

impl RulesView {
    pub fn show(&mut self, ui: &mut Ui, view: &View, rules: &RuleHistory) -> Option<()> {
        let sent_in = rules.turn_of_book(view.replay, view.turn)?;
        if self.open.as_ref().is_none_or(|(turn, _)| *turn != sent_in) {
            self.open = Some((sent_in, rules.book_at(view.replay, view.turn)?));
        }
        let (_, book) = self.open.as_ref()?;
        let pass = rules.pass_at(view.replay, view.turn)?;

        widgets::section(ui, "Facts");
        let height = ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = CHIP_HEIGHT;
            ui.horizontal_wrapped(|ui| facts_ui(ui, book, &pass));
        });
        let height = height.response.rect.height();
        self.facts_height = self.facts_height.max(height);
        ui.add_space(self.facts_height - height);

        widgets::section(ui, "Rules, in order");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (rule, &unmet) in book.rules.iter().zip(&pass.unmet) {
                rule_ui(ui, book, rule, unmet);
            }
        });
        Some(())
    }
}

fn facts_ui(ui: &mut Ui, book: &RuleBook, pass: &RulePass) {
    let palette = theme::of(ui);
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    let mut facts: Vec<u32> = pass.before.iter().chain(&pass.after).copied().collect();
    facts.sort_unstable();
    facts.dedup();
    if facts.is_empty() {
        widgets::weak(ui, "No fact holds.");
    }
    for fact in facts.into_iter().take(MOST_FACTS) {
        let name = fact_name(book, fact);
        match (pass.before.contains(&fact), pass.after.contains(&fact)) {
            (true, true) => {
                chip_ui(ui, name.to_owned(), "Held before and after the pass", palette.text)
            }
            (false, _) => chip_ui(ui, format!("+ {name}"), "Added in this pass", palette.good),
            (_, false) => chip_ui(ui, format!("− {name}"), "Removed in this pass", palette.bad),
        }
    }
}

fn chip_ui(ui: &mut Ui, name: String, meaning: &str, color: Color32) {
    let font = theme::font(TINY);
    let wanted = ui.painter().layout_no_wrap(name.clone(), font.clone(), color).size().x;
    let width = wanted.min(ui.max_rect().width() - 16.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width + 14.0, CHIP_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Fact {name}")));
    ui.painter().rect_filled(rect, 10, theme::of(ui).hovered);
    let center = (rect.center(), Align2::CENTER_CENTER);
    widgets::cut_text(ui.painter(), center, width + 2.0, &name, font, color);
    response.on_hover_text(format!("{name}\n{meaning}"));
}

fn rule_ui(ui: &mut Ui, book: &RuleBook, rule: &BookRule, unmet: Option<u32>) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), RULE_HEIGHT), Sense::hover());
    let BookRule { name, action, .. } = rule;
    let verdict = match unmet.map(|index| rule.conditions.get(index as usize)) {
        None => "fired".to_owned(),
        Some(Some(&(fact, true))) => format!("needs {}", fact_name(book, fact)),
        Some(Some(&(fact, false))) => format!("blocked by {}", fact_name(book, fact)),
        Some(None) => "did not fire".to_owned(),
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {verdict}")));
    if !ui.is_rect_visible(rect) {
        return;
    }

    let (palette, painter) = (theme::of(ui), ui.painter());
    let dot = rect.left_top() + vec2(9.0, 9.0);
    let (ink, verdict_ink) = if unmet.is_none() {
        painter.rect_filled(rect, theme::RADIUS, palette.accent.gamma_multiply(0.1));
        painter.circle_filled(dot, 3.5, palette.accent);
        (palette.text, palette.accent_text)
    } else {
        painter.circle_stroke(dot, 3.0, (1.0, palette.weak));
        (palette.weak, palette.weak)
    };
    let line = |x: f32, y: f32, words: &str, font, color| {
        let start = (egui::pos2(x, rect.top() + y), Align2::LEFT_CENTER);
        widgets::cut_text(painter, start, rect.right() - x - 4.0, words, font, color)
    };
    let left = dot.x + 10.0;
    let taken = line(left, 9.0, name, theme::strong(TINY + 0.5), ink);
    line(taken.right() + 6.0, 9.0, action, theme::font(TINY + 0.5), ink);
    line(left, 22.5, &verdict, theme::font(TINY), verdict_ink);

    response.on_hover_ui(|ui| {
        let conditions = rule.conditions.iter().take(MOST_CONDITIONS).map(|&(fact, holds)| {
            format!("{}FACT {}", if holds { "" } else { "NO" }, fact_name(book, fact))
        });
        ui.label(format!(
            "{name}: IF {} THEN {action}",
            conditions.collect::<Vec<_>>().join(" AND ")
        ));
    });
}
