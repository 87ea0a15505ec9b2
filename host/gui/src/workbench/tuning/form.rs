//! What to tune: a range for each ticked parameter, a value for each other one, and the budget.

use std::collections::BTreeMap;

use agon_base::{Error, Result, text};
use agon_engine::Entrant;
use agon_games::{Field, Values};
use agon_workbench::tune::{
    Range, TuningPlan, USUAL_BUDGET, dimensions, parameters_of, usual_keys, with_values,
};
use egui::Ui;

use crate::shell::Shell;
use crate::{forms, widgets};

pub struct TuningForm {
    fields: Vec<Field>,
    /// By key. They outlast an edit that leaves the declaration as it was.
    choices: BTreeMap<String, ParameterChoice>,
    budget: String,
    always_search: bool,
}

struct ParameterChoice {
    is_tuned: bool,
    /// As typed. Empty is the declared one.
    range: String,
    /// What it plays with while it is not tuned.
    value: String,
}

impl Default for TuningForm {
    fn default() -> Self {
        Self {
            fields: Vec::new(),
            choices: BTreeMap::new(),
            budget: USUAL_BUDGET.to_string(),
            always_search: false,
        }
    }
}

impl TuningForm {
    /// Follows the agent's declarations. Returns whether there are any.
    pub fn keep_up(&mut self, agent: &Entrant) -> bool {
        let fields = parameters_of(agent);
        if fields != self.fields {
            let usual = usual_keys(agent);
            for field in fields.iter().filter(|field| !self.fields.contains(field)) {
                let (is_tuned, value) = (usual.contains(&field.key), field.default.clone());
                let choice = ParameterChoice { is_tuned, range: String::new(), value };
                self.choices.insert(field.key.clone(), choice);
            }
            self.fields = fields;
        }
        !self.fields.is_empty()
    }

    /// The agent with its fixed values, and the plan for the rest.
    pub fn request(&self, agent: &Entrant) -> Result<(Entrant, TuningPlan)> {
        let (mut fixed, mut parameters) = (Values::default(), Vec::new());
        for field in &self.fields {
            let choice = &self.choices[&field.key];
            if choice.is_tuned {
                parameters.push(format!("{}={}", field.key, choice.range));
                continue;
            }
            let value = field.normalize(&choice.value).map_err(Error::Invalid)?;
            if value != field.default {
                fixed.set(&field.key, value);
            }
        }
        if parameters.is_empty() {
            return Err(Error::Invalid("Tick a parameter to tune.".to_owned()));
        }
        let count = dimensions(agent, &parameters)?.len();
        let budget = self.budget.trim().replace(',', "").parse().unwrap_or(0);
        let always_search = self.always_search;
        let plan = TuningPlan { parameters, budget, always_search, ..TuningPlan::default() };
        plan.check(count)?;
        Ok((with_values(agent, &fixed), plan))
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::section(ui, "Parameters");
        widgets::weak(ui, "A ticked one is tuned within its range. The others keep one value.");
        let mut tuned = 0;
        for field in &self.fields {
            let Some(choice) = self.choices.get_mut(&field.key) else { continue };
            ui.push_id(&field.key, |ui| choice.show(ui, shell, field));
            tuned += usize::from(choice.is_tuned);
        }
        widgets::section(ui, "Effort");
        widgets::split_row(
            ui,
            |ui| drop(ui.label("Matches").on_hover_text("About how many choose the winner")),
            |ui| {
                drop(widgets::text_field(ui, "Budget", &mut self.budget, "", widgets::INPUT_WIDTH))
            },
        );
        if tuned <= 2 {
            ui.checkbox(&mut self.always_search, "Search instead of sweeping");
        }
    }
}

impl ParameterChoice {
    fn show(&mut self, ui: &mut Ui, shell: &Shell, field: &Field) {
        let (was_tuned, title) = (self.is_tuned, forms::title(field));
        let name_ui = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            let default = text::one_line(&field.default, 40);
            let help = format!("{}\n{} (default {default})", field.key, field.help);
            let tick = ui.checkbox(&mut self.is_tuned, &title).on_hover_text(help);
            tick.accessible_name(format!("Tune {title}"));
        };
        widgets::split_row(ui, name_ui, |ui| {
            if !was_tuned {
                return forms::parameter_ui(
                    ui,
                    shell,
                    field,
                    &mut self.value,
                    widgets::INPUT_WIDTH,
                );
            }
            let declared = Range::declared(field).map(|range| range.to_string());
            let hint = declared.unwrap_or_else(|| "a range, like 0..10".to_owned());
            let name = format!("Range of {title}");
            widgets::text_field(ui, &name, &mut self.range, &hint, widgets::INPUT_WIDTH);
        });
    }
}
