//! Opens a file of any kind: a replay, a battle, a game's own file, or an agent.

use std::path::{Path, PathBuf};

use agon_base::Cancel;
use agon_builtin::tanks::BattleFile;
use agon_engine::roster::Roster;
use agon_engine::teams::FoundAgent;
use agon_engine::{install, replay_file};

use crate::model::setup::{MatchSetup, SeatChoice};
use crate::scenes;
use crate::shell::{Request, Shell, name_of};

/// Does the natural thing with a dropped or picked file. It reads the disk, so it belongs in
/// [`Shell::spawn`].
pub fn open_file(shell: &Shell, path: PathBuf) -> agon_base::Result<()> {
    let name = name_of(&path);
    if replay_file::is_replay(&path)
        || path.extension().is_some_and(|extension| extension == replay_file::EXTENSION)
    {
        shell.request(Request::Watch(
            Box::new(replay_file::open(shell.engine.catalog(), &path)?),
            name,
        ));
    } else if BattleFile::is_named_like_one(&path) {
        open_battle(shell, &path)?;
    } else if agon_class::Download::is_surely(&path) || agon_class::Gradebook::could_be(&path) {
        shell.request(Request::Class(path));
    } else if let Some(sheet) = scenes::open(&path) {
        shell.request(Request::Sheet(sheet?));
    } else {
        shell.request(Request::Notice(match install(&shell.engine, &path)? {
            None => format!("Copied {name} to the plugin folder"),
            Some(kept) => format!("Replaced {name}. The earlier file is {}", kept.display()),
        }));
    }
    Ok(())
}

fn open_battle(shell: &Shell, path: &Path) -> agon_base::Result<()> {
    let battle = BattleFile::read(path)?;
    let roster = shell.roster().map_or_else(|| Roster::scan(&shell.engine).map(Into::into), Ok)?;
    let seated = battle.seat(&shell.engine, &roster, &Cancel::never())?;
    let choice_of = |FoundAgent { agent, file }| {
        // One from the plugin folders is reloaded when it changes.
        let is_same = |listed: &&agon_engine::Agent| {
            listed.hash == agent.hash && listed.declared.name == agent.declared.name
        };
        match roster.agents.iter().find(is_same) {
            Some(listed) => SeatChoice::of(&listed.qualified_name()),
            None => SeatChoice {
                file,
                members: agent.members.iter().map(|member| member.agent.id.clone()).collect(),
                ..SeatChoice::of(&agent.declared.name)
            },
        }
    };
    let seats = seated.agents.into_iter().map(choice_of).collect();
    let setup = MatchSetup { seats, settings: seated.settings, seed: String::new() };
    shell.request(Request::SetUp(BattleFile::game(), setup));
    let notes: String = seated.notes.iter().map(|note| format!(". {note}")).collect();
    shell.request(Request::Notice(format!("Opened {}{notes}", name_of(path))));
    Ok(())
}
