//! What a library says about its agents.

use agon_abi::record::{self, AgentInfo, ParamInfo, ParamKind};
use agon_base::Cancel;
use agon_engine::{Package, Plugin};
use agon_games::Values;
use agon_referee::resolve_fields;

use super::fuzz;
use super::mutator::Mutator;
use crate::support::Home;
use crate::support::plugins::c_plugin;

/// As in `blank.c`.
const BLANK: &[u8] = b"write a manifest here";
const ROOM: usize = 8192;

fn sound() -> AgentInfo {
    let kinds = [
        ("text", "a b", ParamKind::Text),
        ("flag", "true", ParamKind::Flag),
        ("depth", "3", ParamKind::Integer { min: 1, max: 9 }),
        ("rate", "0.75", ParamKind::Number { min: 0.5, max: 20.0 }),
        ("mood", "calm", ParamKind::Choice(vec!["calm".into(), "wild".into()])),
    ];
    let params = kinds.map(|(name, default, kind)| ParamInfo {
        name: name.into(),
        help: "Help".into(),
        default: default.into(),
        kind,
    });
    let [name, game, role, author, description] =
        ["my-bot-2", "dilemma", "player", "An author", "It plays"].map(str::to_owned);
    AgentInfo { name, game, role, protocol: 1, author, description, params: params.into() }
}

fn mutated(mutator: &mut Mutator) -> Vec<u8> {
    let mut fields = serde_json::to_value(sound()).expect("it is plain data");
    let by_field = mutator.random.chance(0.7).then(|| {
        let part = *mutator.pick(&["", "/params"]);
        mutator.json(fields.pointer_mut(part).expect("it has that part"));
        Some(record::encode(&serde_json::from_value::<AgentInfo>(fields).ok()?))
    });
    let mut bytes = by_field.flatten().unwrap_or_else(|| {
        let mut bytes = record::encode(&sound());
        mutator.postcard(&mut bytes);
        bytes
    });
    bytes.truncate(ROOM);
    bytes
}

#[test]
fn manifests() {
    let home = Home::new();
    let (engine, mut file) = (home.engine(), c_plugin("tests/plugins/c/blank.c", &[]));
    let at = file.windows(BLANK.len()).position(|bytes| bytes == BLANK).unwrap();
    fuzz("manifests", 300, mutated, |manifest| {
        let entry = [&(manifest.len() as u32).to_ne_bytes()[..], manifest].concat();
        file[at..at + entry.len()].copy_from_slice(&entry);
        let plugin = Package::of_library(&file)
            .and_then(|package| Plugin::open(&engine, package.into(), &Cancel::never()));
        for agent in plugin.map_err(|why| why.to_string())?.agents {
            // A form starts from the defaults, and shows the rest as it is.
            let defaults = Values::defaults(&agent.params);
            assert_eq!(
                resolve_fields("parameter", &agent.params, defaults.iter()).as_ref(),
                Ok(&defaults)
            );
            let params = agent.params.iter().map(|it| format!("{}{}{}", it.key, it.help, it.kind));
            let shown =
                agent.name + &agent.author + &agent.description + &params.collect::<String>();
            assert!(!shown.contains(char::is_control), "{shown:?}");
        }
        Ok(())
    });
}
