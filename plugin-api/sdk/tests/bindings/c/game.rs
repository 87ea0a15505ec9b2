//! A game's header: its constants, settings, messages, and a table of functions for each role.

use agon_games::{GameInfo, Kind};
use serde_reflection::Format;

use super::types::{Header, c_name, constant};
use crate::schema::{GameSchema, plugin_api};

/// `data` holds tables of the game's data, which follow the types that they use.
pub fn header(game: &GameSchema, records: &Header, data: &str) -> String {
    let GameInfo { name, title, .. } = game.info;
    let mut made = GameHeader { header: Header::new(&game.messages), info: &game.info };
    made.header.build_on(records);
    made.constants(&game.constants);
    made.settings();
    made.header.declare_traced();
    made.header.api += data;
    for (role, seen, action) in &game.roles {
        made.declare_role(role, (role, game.first_protocol), seen, action);
    }
    for (type_name, role, seen, action) in &game.latest_roles {
        made.declare_role(type_name, (role, game.info.protocol), seen, action);
    }
    let planning = format!("{name}_planning.h");
    let has_planning = plugin_api().join("include/agon").join(&planning).exists();
    let last = if has_planning { format!("#include \"{planning}\"\n\n") } else { String::new() };
    let about = format!("{title}: what an agent is told, and what it answers.");
    made.header.render(name, &about, "../agon.h", &last)
}

struct GameHeader<'a> {
    header: Header<'a>,
    info: &'a GameInfo,
}

impl GameHeader<'_> {
    fn constants(&mut self, constants: &[(&str, String)]) {
        for (name, value) in constants {
            let comment = self.header.comment(name, "");
            self.header.api +=
                &format!("{comment}#define {} {value}\n", constant(self.info.name, name));
        }
        if !constants.is_empty() {
            self.header.api += "\n";
        }
    }

    /// Settings travel as text under their keys, so they come from the game's fields.
    fn settings(&mut self) {
        let game = self.info.name;
        let (mut members, mut reads) = (String::new(), String::new());
        for field in self.info.settings.iter().filter(|field| field.is_told_to_agents()) {
            let name = c_name(&field.key);
            let text = format!("agon_lookup(given, {:?}, {:?})", field.key, field.default);
            let set = |value: &str| format!("it.{name} = {value};");
            let (member, read) = match &field.kind {
                Kind::File(_) => continue,
                Kind::Flag => (format!("bool {name}"), set(&format!("agon_is_true({text})"))),
                Kind::Integer(_) => (format!("int64_t {name}"), set(&format!("atoll({text})"))),
                Kind::Number(_) => (format!("double {name}"), set(&format!("atof({text})"))),
                Kind::Text | Kind::Choice(_) => (format!("const char *{name}"), set(&text)),
                Kind::Numbers(count, _) => (
                    format!("double {name}[{count}]"),
                    format!("agon_parse_numbers({text}, it.{name}, {count});"),
                ),
            };
            members += &format!("    // {}.\n    {member};\n", field.help);
            reads += &format!("    {read}\n");
        }
        self.header.api += &format!(
            "typedef struct {game}_settings {{\n{members}}} {game}_settings;\n\n\
             // The defaults, for a test.\nstatic inline {game}_settings {game}_default_settings(void);\n\n"
        );
        self.header.glue += &format!(
            "static inline {game}_settings {game}_settings_from(agon_text_text_list given) {{\n    \
             {game}_settings it = AGON_ZERO;\n{reads}    return it;\n}}\n\n\
             AGON_SETTINGS_GLUE({game})\n\n"
        );
    }

    fn declare_role(
        &mut self,
        type_name: &str,
        (role, protocol): (&str, u32),
        seen: &Format,
        action: &Format,
    ) {
        let game = self.info.name;
        let (seen, action) = (self.header.declare(seen).codec, self.header.declare(action).codec);
        let name = format!("{game}_{}", c_name(type_name));
        self.header.api += &format!(
            "\
// An agent in the role `{role}`. Export it with AGON_EXPORT({name}_entry(&agent)).
typedef struct {name} {{
    agon_about about;
    // Optional. Returns the agent's own state, which the other two receive as `self`.
    void *(*create)(const {game}_settings *settings, agon_context *context);
    {action} (*act)(void *self, const {seen} *seen, agon_context *context);
    // Optional. Sees an observation that needs no answer.
    void (*notice)(void *self, const {seen} *seen, agon_context *context);
}} {name};

"
        );
        self.header.glue +=
            &format!("AGON_ROLE_GLUE({name}, {game}, {role:?}, {protocol}, {seen}, {action})\n\n");
    }
}
