//! Turns the name of a folder, which may be anything, into names that Agon and cargo accept.

/// What the templates call the agent.
pub(super) const PLACEHOLDER: &str = "my-agent";
pub(super) const CLASS_PLACEHOLDER: &str = "MyAgent";

/// Leaves room for a prefix within the 64 characters of an agent's name.
const LONGEST: usize = 48;

/// Crates that every Rust build already has, and words that cannot name one.
const RESERVED: [&str; 8] =
    ["alloc", "core", "crate", "proc-macro", "self", "std", "super", "test"];

/// Kebab-case: `My Bot`, `my_bot` and `MyBot` are all `my-bot`.
pub(super) fn of_agent(folder: &str) -> String {
    let mut spaced = String::new();
    let mut after_lower_case = false;
    for c in folder.chars() {
        if after_lower_case && c.is_ascii_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        after_lower_case = c.is_ascii_lowercase();
    }
    let mut name = spaced.split_whitespace().collect::<Vec<_>>().join("-");
    name.truncate(LONGEST);
    match name.trim_end_matches('-') {
        "" => PLACEHOLDER.to_owned(),
        name => name.to_owned(),
    }
}

/// The agent's name, unless cargo would refuse it or take it for one of the SDK's dependencies.
pub(super) fn of_package(agent: &str, lock_file: &str) -> String {
    let is_dependency = lock_file.replace('_', "-").contains(&format!("name = \"{agent}\""));
    let is_taken = RESERVED.contains(&agent) || (is_dependency && agent != PLACEHOLDER);
    if is_taken || agent.starts_with(|c: char| c.is_ascii_digit()) {
        format!("agent-{agent}")
    } else {
        agent.to_owned()
    }
}

/// A Java class's name for an agent: `my-bot` is `MyBot`. It hides no class that the template uses.
pub(super) fn of_class(agent: &str, template: &str) -> String {
    let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let name: String = agent.split('-').map(capitalised).collect();
    let is_used = template.split(|c: char| !c.is_alphanumeric()).any(|word| word == name);
    if name.starts_with(|c: char| c.is_ascii_digit()) || (is_used && name != CLASS_PLACEHOLDER) {
        format!("My{name}")
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carried::LOCK_FILE;

    #[test]
    fn any_folder_gives_a_valid_name() {
        for folder in ["My Bot", "my_bot", "MyBot", "--my\"bot$", ".my.bot"] {
            assert_eq!(of_agent(folder), "my-bot");
        }
        assert_eq!(of_agent("робот"), "my-agent");
        assert_eq!(of_agent(&"abc ".repeat(40)), ["abc"; 12].join("-"));
    }

    #[test]
    fn a_class_avoids_the_names_that_java_cannot_take() {
        let template = "public class MyAgent extends Robot {}";
        let names =
            ["my-bot-2", "my-agent", "robot", "2048"].map(|agent| of_class(agent, template));
        assert_eq!(names, ["MyBot2", "MyAgent", "MyRobot", "My2048"]);
    }

    #[test]
    fn a_package_avoids_the_names_that_cargo_cannot_take() {
        for taken in ["2048", "test", "serde", "agon-sdk", "abi-stable"] {
            assert_eq!(of_package(taken, LOCK_FILE), format!("agent-{taken}"));
        }
        for free in ["my-agent", "bot-2"] {
            assert_eq!(of_package(free, LOCK_FILE), free);
        }
    }
}
