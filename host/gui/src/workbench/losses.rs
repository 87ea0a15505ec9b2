//! Where it loses: a comparison's row for each opponent, and the worst losses, which open.

use std::sync::Arc;

use agon_base::{Cancel, text};
use agon_workbench::compare::{ComparisonState, Loss, MOST_LOSSES, OpponentRow};
use egui::{RichText, Ui};

use crate::shell::{Request, Shell};
use crate::widgets::{ListCell, ListColumn, ListRow, SortedList};
use crate::{theme, widgets};

const LOST_COLUMN: usize = 3;
const MARGIN_COLUMN: usize = 3;

pub struct WhereItLoses {
    /// Part of an opponent's name.
    filter: String,
    opponents: SortedList,
    losses: SortedList,
}

impl Default for WhereItLoses {
    fn default() -> Self {
        Self {
            filter: String::new(),
            opponents: SortedList { column: LOST_COLUMN, is_descending: true },
            losses: SortedList { column: MARGIN_COLUMN, is_descending: true },
        }
    }
}

impl WhereItLoses {
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, standing: &ComparisonState) {
        let title = RichText::new("Where it loses").font(theme::strong(theme::LARGE));
        widgets::split_row(
            ui,
            |ui| drop(ui.label(title)),
            |ui| {
                if let Some(worst) = standing.worst_loss()
                    && ui.button("Watch the worst loss").on_hover_text(worst.describe()).clicked()
                {
                    watch(shell, worst);
                }
                widgets::text_field(ui, "Filter", &mut self.filter, "Filter by opponent", 150.0);
            },
        );
        let wanted = self.filter.trim().to_lowercase();
        let mut rows = standing.hardest_first();
        rows.retain(|row| row.opponent.to_lowercase().contains(&wanted));
        if rows.is_empty() {
            widgets::weak(ui, "No opponent has such a name.");
            return;
        }
        let clicked = ui.scope(|ui| self.opponents_ui(ui, standing, &rows)).inner;
        if let Some(worst) = clicked.and_then(|index| rows[index].losses.first()) {
            watch(shell, worst);
        }

        let losses: Vec<_> = rows.iter().flat_map(|row| &row.losses).collect();
        if losses.is_empty() {
            widgets::weak(ui, format!("{} lost none of these matches.", standing.names[0]));
            return;
        }
        widgets::section(ui, "Worst losses");
        widgets::weak(ui, format!("Up to {MOST_LOSSES} to each opponent. Click one to watch it."));
        if let Some(index) = ui.scope(|ui| self.losses_ui(ui, &losses)).inner {
            watch(shell, losses[index]);
        }
    }

    fn opponents_ui(
        &mut self,
        ui: &mut Ui,
        standing: &ComparisonState,
        rows: &[&OpponentRow],
    ) -> Option<usize> {
        let mut columns = columns(&[
            ("Opponent", 2.4),
            ("Won", 0.9),
            ("Drawn", 1.0),
            ("Lost", 0.9),
            ("Score", 1.1),
            ("Theirs", 1.1),
        ]);
        if !standing.opponents.is_empty() {
            columns.extend(self::columns(&[("Lost before", 1.5), ("Score before", 1.6)]));
        }
        let bad = theme::of(ui).bad;
        let count = |count: u32| ListCell::number(count.into(), count.to_string());
        let score = |score: f64| ListCell::number(score, text::score(score));
        let list_row = |row: &&OpponentRow| {
            let [own, before] = &row.records;
            let lost = ListCell { color: (own.lost > own.won).then_some(bad), ..count(own.lost) };
            let mut cells =
                vec![ListCell::text(&row.opponent), count(own.won), count(own.drawn), lost];
            cells.extend(own.mean_scores().unwrap_or_default().map(score));
            if let Some([earlier, _]) = before.mean_scores() {
                cells.extend([count(before.lost), score(earlier)]);
            }
            let hint = if own.lost > 0 { ". Click to watch the worst" } else { "" };
            let label =
                format!("Against {}: lost {} of {}{hint}", row.opponent, own.lost, own.meetings());
            ListRow { label, cells }
        };
        self.opponents.show(
            ui,
            "opponents",
            &columns,
            &rows.iter().map(list_row).collect::<Vec<_>>(),
        )
    }

    fn losses_ui(&mut self, ui: &mut Ui, losses: &[&Arc<Loss>]) -> Option<usize> {
        let columns =
            columns(&[("Opponent", 2.4), ("Seat", 0.9), ("Result", 4.1), ("Behind by", 3.1)]);
        let bad = theme::of(ui).bad;
        let list_row = |loss: &&Arc<Loss>| {
            let margin = match loss.fault {
                Some(_) => {
                    ListCell { color: Some(bad), ..ListCell::number(f64::INFINITY, "a fault") }
                }
                None => ListCell::number(loss.margin(), text::score(loss.margin())),
            };
            let cells = vec![
                ListCell::text(&loss.opponent),
                ListCell::number(loss.seat as f64, (loss.seat + 1).to_string()),
                ListCell::number(loss.scores[0], loss.result()),
                margin,
            ];
            ListRow { label: format!("Watch the loss of {}", loss.describe()), cells }
        };
        self.losses.show(ui, "losses", &columns, &losses.iter().map(list_row).collect::<Vec<_>>())
    }
}

fn columns(titles: &[(&str, f32)]) -> Vec<ListColumn> {
    titles.iter().map(|&(title, share)| ListColumn { title: title.to_owned(), share }).collect()
}

fn watch(shell: &Shell, loss: &Arc<Loss>) {
    let loss = loss.clone();
    shell.spawn(move |shell| {
        let replay = loss.replay(&shell.engine, &Cancel::never())?;
        shell.request(Request::Watch(Box::new(replay), format!("a loss to {}", loss.opponent)));
        Ok(())
    });
}
