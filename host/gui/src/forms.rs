//! One form for any list of fields: a game's settings, the limits, or an agent's parameters.

use agon_games::{Field, Kind, Values};
use agon_workbench::tune::Range;
use egui::{Slider, SliderClamping, Ui};

use crate::dialog::Dialog;
use crate::shell::{Shell, Task};
use crate::widgets::{
    INPUT_WIDTH, capitalised, choice, primary_button, problem, split_row, text_field, weak,
};

/// For a number beside its slider.
const NUMBER_WIDTH: f32 = 62.0;
const PARAMETER_WIDTH: f32 = 240.0;

/// What the settings of the built-in games, and the limits, are called in a form.
const TITLES: &[(&str, &str)] = &[
    ("ankh-seconds", "An ankh's effect, in seconds"),
    ("border", "Border depth"),
    ("cooling", "Gun cooling"),
    ("darkness", "Sight in the dark"),
    ("decision-seconds", "Seconds for a decision"),
    ("end-chance", "Chance of an early end"),
    ("health", "Starting health"),
    ("height", "Field height"),
    ("inactivity", "Inactivity limit"),
    ("isolation", "Separate processes"),
    ("layout", "Map"),
    ("load", "Saved game"),
    ("load-seconds", "Seconds to load"),
    ("log-kib", "Longest log, in KiB"),
    ("match-seconds", "Seconds for a match"),
    ("memory-mib", "Memory, in MiB"),
    ("reply-kib", "Longest reply, in KiB"),
    ("seconds", "Time limit, in seconds"),
    ("sense", "Mummies' range"),
    ("spread", "Variation in length"),
    ("starts", "Starting places"),
    ("width", "Field width"),
];

/// A field's name in words. An agent or a course's game may mean something else by a key that a
/// built-in game has, so theirs are only spelt out: `turn-limit` is "Turn limit".
pub fn title(field: &Field) -> String {
    let is_built_in = || {
        let mut fields = agon_builtin::catalog().built_in().iter().flat_map(|rules| &rules.fields);
        fields.any(|own| own.key == field.key && own.help == field.help)
    };
    match TITLES.iter().find(|(key, _)| *key == field.key).filter(|_| is_built_in()) {
        Some((_, title)) => (*title).to_owned(),
        None => spelt_out(&field.key),
    }
}

pub fn title_among(key: &str, fields: &[Field]) -> String {
    fields.iter().find(|field| field.key == key).map_or_else(|| spelt_out(key), title)
}

fn spelt_out(key: &str) -> String {
    capitalised(key.replace(['-', '_'], " ").trim())
}

/// A message from the rules, with each `key` in it called what the form calls it.
pub fn in_words(message: &str, fields: &[Field]) -> String {
    fields.iter().fold(message.to_owned(), |message, field| {
        message.replace(&format!("`{}`", field.key), &format!("“{}”", title(field)))
    })
}

/// `changes` holds only what differs from the defaults. Returns whether every value is allowed.
pub fn fields_ui(ui: &mut Ui, shell: &Shell, fields: &[Field], changes: &mut Values) -> bool {
    rows_ui(ui, fields, changes, |ui, field, value| input_ui(ui, shell, field, value))
}

/// The same for an agent's parameters, where a number with a range has a slider.
pub fn parameters_ui(ui: &mut Ui, shell: &Shell, fields: &[Field], changes: &mut Values) -> bool {
    rows_ui(ui, fields, changes, |ui, field, value| {
        parameter_ui(ui, shell, field, value, PARAMETER_WIDTH)
    })
}

/// One parameter's input, in a row that is laid out from the right.
pub fn parameter_ui(ui: &mut Ui, shell: &Shell, field: &Field, value: &mut String, width: f32) {
    let Some(Range::Numbers { low, high, whole }) = Range::declared(field) else {
        return input_ui(ui, shell, field, value);
    };
    text_field(ui, &title(field), value, "", NUMBER_WIDTH);
    let mut number: f64 = value.trim().parse().unwrap_or(low);
    ui.spacing_mut().slider_width = width - NUMBER_WIDTH - ui.spacing().item_spacing.x;
    // A value that is still being typed may be out of range, and is left alone.
    let slider = Slider::new(&mut number, low..=high).clamping(SliderClamping::Edits);
    let slider = if whole { slider.integer() } else { slider };
    let response = ui.add(slider.show_value(false));
    if response.accessible_name(format!("Slider for {}", title(field))).changed() {
        *value = number.to_string();
    }
}

fn rows_ui(
    ui: &mut Ui,
    fields: &[Field],
    changes: &mut Values,
    input_ui: impl Fn(&mut Ui, &Field, &mut String),
) -> bool {
    let mut all_allowed = true;
    for field in fields {
        let mut value = changes.0.get(&field.key).unwrap_or(&field.default).clone();
        let name_ui = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let key = format!("In files and on the command line: {}", field.key);
                ui.label(title(field)).on_hover_text(key);
                weak(ui, &field.help);
            });
        };
        ui.push_id(&field.key, |ui| split_row(ui, name_ui, |ui| input_ui(ui, field, &mut value)));
        if let Err(why) = field.normalize(&value) {
            problem(ui, &in_words(&why, std::slice::from_ref(field)));
            all_allowed = false;
        }
        if value == field.default {
            changes.0.remove(&field.key);
        } else {
            changes.set(&field.key, value);
        }
    }
    all_allowed
}

fn input_ui(ui: &mut Ui, shell: &Shell, field: &Field, value: &mut String) {
    let title = &title(field);
    match &field.kind {
        Kind::Flag => {
            let mut on = field.normalize(value).is_ok_and(|text| text == "true");
            ui.checkbox(&mut on, "").accessible_name(title);
            *value = on.to_string();
        }
        Kind::Choice(words) => {
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            if let Some(picked) = choice(ui, title, INPUT_WIDTH, value, &words) {
                words[picked].clone_into(value);
            }
        }
        Kind::File(words) => file_input_ui(ui, shell, title, words, value),
        _ => drop(text_field(ui, title, value, "", INPUT_WIDTH)),
    }
}

fn file_input_ui(ui: &mut Ui, shell: &Shell, title: &str, words: &[String], value: &mut String) {
    const NONE: &str = "none";
    let mut options: Vec<&str> = words.iter().map(String::as_str).collect();
    if options.is_empty() {
        options.push(NONE);
    }
    options.push("Choose a file…");
    let current =
        std::path::Path::new(value).file_name().map_or(NONE.into(), |it| it.to_string_lossy());
    let id = ui.scope_id().with("chosen file");
    match choice(ui, title, INPUT_WIDTH, &current, &options) {
        Some(last) if last + 1 == options.len() => {
            let task = Dialog::open(&format!("Choose a file for “{title}”")).choose_path(shell);
            ui.data_mut(|data| data.insert_temp(id, task));
        }
        Some(word) => *value = words.get(word).cloned().unwrap_or_default(),
        None => {}
    }
    let task = ui.data(|data| data.get_temp::<Task<std::path::PathBuf>>(id));
    if let Some(path) = task.and_then(|task| task.take()) {
        *value = path.to_string_lossy().into_owned();
    }
}

/// The row under a form. Returns whether the user applied it.
pub fn buttons_ui(ui: &mut Ui, allowed: bool, changes: &mut Values) -> bool {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        let apply = ui.add_enabled_ui(allowed, |ui| primary_button(ui, "Apply and play", 140.0));
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        if ui.button("Reset to defaults").clicked() {
            *changes = Values::default();
        }
        apply.inner.clicked()
    });
    row.inner
}
