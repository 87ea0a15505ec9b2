//! Which of an edit's matches are listed, and in what order.

use agon_workbench::changes::Rematch;
use agon_workbench::scores::lead;
use egui::Ui;

use crate::widgets;

const ANY_OPPONENT: &str = "Any opponent";
const KINDS: [(Kind, &str); 5] = [
    (Kind::All, "Every match"),
    (Kind::Changed, "Played differently"),
    (Kind::Better, "Scored more"),
    (Kind::Worse, "Scored less"),
    (Kind::Fault, "With a fault"),
];
const ORDERS: [(Order, &str); 5] = [
    (Order::AsPlayed, "As played"),
    (Order::LowestScore, "Lowest score first"),
    (Order::HighestScore, "Highest score first"),
    (Order::LargestDrop, "Largest drop first"),
    (Order::LargestGain, "Largest gain first"),
];

#[derive(Default)]
pub struct RematchFilter {
    opponent: Option<String>,
    kind: Kind,
    order: Order,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    All,
    Changed,
    Better,
    Worse,
    Fault,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Order {
    #[default]
    AsPlayed,
    LowestScore,
    HighestScore,
    LargestDrop,
    LargestGain,
}

impl RematchFilter {
    /// Shows its controls, and returns the indices of the matches to list.
    pub fn show(&mut self, ui: &mut Ui, rematches: &[Rematch]) -> Vec<usize> {
        let mut opponents: Vec<&str> =
            rematches.iter().flat_map(|rematch| &rematch.opponents).map(String::as_str).collect();
        opponents.sort_unstable();
        opponents.dedup();
        opponents.insert(0, ANY_OPPONENT);
        ui.horizontal_wrapped(|ui| {
            let current = self.opponent.as_deref().unwrap_or(ANY_OPPONENT);
            if let Some(index) =
                widgets::choice(ui, "Filter by opponent", 150.0, current, &opponents)
            {
                self.opponent = (index > 0).then(|| opponents[index].to_owned());
            }
            widgets::choose_among(ui, "Filter by result", 150.0, &mut self.kind, &KINDS);
            widgets::choose_among(ui, "Sort matches", 160.0, &mut self.order, &ORDERS);
        });

        let mut listed: Vec<usize> =
            (0..rematches.len()).filter(|&index| self.passes(&rematches[index])).collect();
        let key = |index: usize| self.sort_key(&rematches[index]);
        listed.sort_by(|&one, &other| key(one).total_cmp(&key(other)));
        listed
    }

    fn passes(&self, rematch: &Rematch) -> bool {
        let is_of_kind = match self.kind {
            Kind::All => true,
            Kind::Changed => rematch.difference.is_some(),
            Kind::Better => gain(rematch) > 0.0,
            Kind::Worse => gain(rematch) < 0.0,
            Kind::Fault => rematch.after.outcome.fault.is_some(),
        };
        is_of_kind && self.opponent.as_ref().is_none_or(|name| rematch.opponents.contains(name))
    }

    fn sort_key(&self, rematch: &Rematch) -> f64 {
        match self.order {
            Order::AsPlayed => 0.0,
            Order::LowestScore => rematch.after.outcome.score,
            Order::HighestScore => -rematch.after.outcome.score,
            Order::LargestDrop => gain(rematch),
            Order::LargestGain => -gain(rematch),
        }
    }
}

fn gain(rematch: &Rematch) -> f64 {
    let before = rematch.before.as_ref();
    before.map_or(0.0, |before| lead(rematch.after.outcome.score, before.outcome.score))
}
