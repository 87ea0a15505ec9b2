//! Checks what a plugin says about its agents. None of it is trusted.

use agon_abi::record::{AgentInfo, ParamInfo, ParamKind};
use agon_base::text;
use agon_games::{Field, Kind, package};
use agon_referee::Rules;

use crate::Catalog;

const MOST_AGENTS: usize = 1000;
const MOST_PARAMS: usize = 64;
const LONGEST_NAME: usize = 64;

/// An agent as its plugin declares it.
#[derive(Clone, Debug, PartialEq)]
pub struct Declared {
    pub name: String,
    pub game: &'static str,
    pub role: &'static str,
    pub protocol: u32,
    pub author: String,
    pub description: String,
    pub params: Vec<Field>,
}

pub(crate) fn check(catalog: &Catalog, infos: Vec<AgentInfo>) -> Result<Vec<Declared>, String> {
    match infos.len() {
        0 => return Err("it exports no agents".to_owned()),
        1..=MOST_AGENTS => {}
        _ => return Err(format!("it exports more than {MOST_AGENTS} agents")),
    }
    let mut agents: Vec<Declared> = Vec::new();
    for info in infos {
        let name = text::one_line(&info.name, LONGEST_NAME);
        let agent = check_agent(catalog, info).map_err(|why| format!("agent `{name}`: {why}"))?;
        if agents.iter().any(|other| other.name == agent.name && other.game == agent.game) {
            return Err(format!("it exports two agents named `{name}`"));
        }
        agents.push(agent);
    }
    Ok(agents)
}

fn check_agent(catalog: &Catalog, mut info: AgentInfo) -> Result<Declared, String> {
    // A course may ask for a name such as `MyBot_12345678`, which is as safe to type and to print.
    info.name = info.name.replace(' ', "-");
    let is_safe = info.name.starts_with(char::is_alphanumeric)
        && info.name.chars().all(|c| c.is_alphanumeric() || "-_.'".contains(c));
    if !is_safe || info.name.chars().count() > LONGEST_NAME {
        return Err(format!(
            "a name has letters, digits, `-` and `_`, best in kebab-case like `my-bot-2`, and at \
             most {LONGEST_NAME} characters"
        ));
    }
    Declared::of(catalog, info)
}

impl Declared {
    /// Checks everything but the name, which for a data file is not the plugin's own choice.
    pub(crate) fn of(catalog: &Catalog, info: AgentInfo) -> Result<Self, String> {
        let (game, role) = game_and_role(catalog, &info)?;
        if info.params.len() > MOST_PARAMS {
            return Err(format!("it has more than {MOST_PARAMS} parameters"));
        }
        let mut params: Vec<Field> = Vec::new();
        for param in info.params {
            let field = check_param(param)?;
            if params.iter().any(|other| other.key == field.key) {
                return Err(format!("it has two parameters named `{}`", field.key));
            }
            params.push(field);
        }
        Ok(Self {
            name: info.name,
            game,
            role,
            protocol: info.protocol,
            author: text::one_line(&info.author, 80),
            description: text::one_line(&info.description, 300),
            params,
        })
    }

    /// Whether it is one of the bundled agents that play every packaged game, or all that they can.
    pub(crate) fn is_for_any_game(&self) -> bool {
        [package::ANY_GAME, package::ANY_GAME_WITHOUT_SECRETS].contains(&self.game)
    }

    /// Leaves out those with only one choice, by which an agent tells the game what it is.
    pub fn settable_params(&self) -> Vec<Field> {
        let is_fixed =
            |field: &Field| matches!(&field.kind, Kind::Choice(words) if words.len() == 1);
        self.params.iter().filter(|field| !is_fixed(field)).cloned().collect()
    }

    pub(crate) fn of_team(rules: &Rules, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            game: rules.info.name,
            role: rules.info.role_of(0),
            protocol: rules.info.protocol,
            author: String::new(),
            description: String::new(),
            params: Vec::new(),
        }
    }

    /// The record that gives this declaration again.
    pub(crate) fn to_info(&self) -> AgentInfo {
        AgentInfo {
            name: self.name.clone(),
            game: self.game.to_owned(),
            role: self.role.to_owned(),
            protocol: self.protocol,
            author: self.author.clone(),
            description: self.description.clone(),
            params: self.params.iter().map(param_info).collect(),
        }
    }
}

/// An agent of a packaged game loads whether or not its game is there yet.
fn game_and_role(
    catalog: &Catalog,
    info: &AgentInfo,
) -> Result<(&'static str, &'static str), String> {
    let is_built_in = catalog.latest_built_in(&info.game).is_some();
    if info.protocol == package::PROTOCOL && is_built_in {
        return Err(format!("{} is built in, so its agents use that game's own role", info.game));
    } else if info.protocol == package::PROTOCOL {
        return Ok((package::interned(&text::one_line(&info.game, LONGEST_NAME)), package::ROLE));
    }
    let game = &catalog.latest(&info.game).map_err(|why| why.0)?.info;
    let role = game.roles.iter().find(|&&role| role == info.role);
    let role = role.ok_or_else(|| text::unknown("role", &info.role, game.roles.iter().copied()))?;
    if !catalog.serves(game.name, role, info.protocol) {
        return Err(format!(
            "it was built for version {} of the {} messages, and this Agon has version {}",
            info.protocol, game.name, game.protocol
        ));
    }
    Ok((game.name, role))
}

fn param_info(field: &Field) -> ParamInfo {
    let kind = match &field.kind {
        Kind::Flag => ParamKind::Flag,
        Kind::Integer(range) => ParamKind::Integer { min: *range.start(), max: *range.end() },
        Kind::Number(range) => ParamKind::Number { min: *range.start(), max: *range.end() },
        Kind::Choice(words) => ParamKind::Choice(words.clone()),
        // The last two are for games' settings alone.
        Kind::Text | Kind::Numbers(..) | Kind::File(_) => ParamKind::Text,
    };
    let Field { key, help, default, .. } = field.clone();
    ParamInfo { name: key, help, default, kind }
}

fn check_param(param: ParamInfo) -> Result<Field, String> {
    if !is_name(&param.name, &['-', '_']) {
        let name = text::one_line(&param.name, LONGEST_NAME);
        return Err(format!("the parameter `{name}` needs a lower-case name, like `max-depth`"));
    }
    let kind = match param.kind {
        ParamKind::Text => Kind::Text,
        ParamKind::Flag => Kind::Flag,
        ParamKind::Integer { min, max } => Kind::Integer(min..=max),
        ParamKind::Number { min, max } => Kind::Number(min..=max),
        ParamKind::Choice(words) => {
            Kind::Choice(words.iter().map(|word| text::one_line(word, LONGEST_NAME)).collect())
        }
    };
    let mut field = Field::new(&param.name, "", kind, &text::one_line(&param.help, 300));
    let default = field.normalize(&param.default);
    field.default =
        default.map_err(|why| format!("the default of {}", text::one_line(&why, 300)))?;
    Ok(field)
}

fn is_name(name: &str, separators: &[char]) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    name.len() <= LONGEST_NAME && name.split(separators).all(is_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(infos: Vec<AgentInfo>) -> Result<Vec<Declared>, String> {
        let dilemma = agon_referee::Rules::of::<agon_games::dilemma::Dilemma>();
        super::check(&Catalog::new([dilemma]), infos)
    }

    fn sound() -> AgentInfo {
        let kind = ParamKind::Integer { min: 1, max: 9 };
        let depth =
            ParamInfo { name: "depth".into(), help: String::new(), default: "3".into(), kind };
        AgentInfo {
            name: "my-bot-2".into(),
            game: "dilemma".into(),
            role: "player".into(),
            protocol: 1,
            author: "A\x1b[31m".into(),
            description: String::new(),
            params: vec![depth],
        }
    }

    #[test]
    fn an_authors_text_is_made_harmless() {
        assert_eq!(check(vec![sound()]).unwrap()[0].author, "A\u{fffd}[31m");
    }

    #[test]
    fn each_flaw_has_its_own_reason() {
        type Flaw = fn(&mut AgentInfo);
        let flaws: [(Flaw, &str); 9] = [
            (|it| it.name = "a".repeat(65), "at most 64 characters"),
            (|it| it.params = vec![it.params[0].clone(); 65], "more than 64 parameters"),
            (|it| it.name = "my:bot".into(), "kebab-case"),
            (|it| it.name = "../x".into(), "kebab-case"),
            (|it| it.game = "dilema".into(), "nearest: `dilemma`"),
            (|it| it.role = "hero".into(), "unknown role"),
            (|it| it.protocol = 2, "version 2 of the dilemma messages"),
            (|it| it.params[0].default = "12".into(), "the default of `depth` must be"),
            (|it| it.params.push(it.params[0].clone()), "two parameters"),
        ];
        for (flaw, reason) in flaws {
            let mut info = sound();
            flaw(&mut info);
            let refusal = check(vec![info]).unwrap_err();
            assert!(refusal.contains(reason), "{refusal}");
        }
        assert!(check(vec![sound(), sound()]).unwrap_err().contains("two agents"));
        assert!(check(Vec::new()).unwrap_err().contains("no agents"));
        assert!(check(vec![sound(); 1001]).unwrap_err().contains("more than 1000 agents"));
    }
}
