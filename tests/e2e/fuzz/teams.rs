//! Team files, battle files, teams' packages, and the answers of a team's members.

use agon_base::Cancel;
use agon_builtin::catalog;
use agon_builtin::tanks::BattleFile;
use agon_engine::roster::Roster;
use agon_engine::teams::{TEAM, TeamFile, assemble_among};
use agon_engine::{Entrant, Package, Plugin, Settings};
use agon_games::{Event, Events, Move, Seed};

use super::fuzz;
use super::mutator::Mutator;
use super::texts::one_of;
use crate::support::Home;

#[test]
fn team_files() {
    let home = Home::new();
    let roster = Roster::bundled(&home.engine()).unwrap();
    let agents: Vec<_> = roster.agents.iter().collect();
    let samples = [
        "#A team\nteam.members=wingman@tank=droid,sample.Walls*, \\\n  fire\nteam.author.name=Zo\\u00eb",
        "team.description=\\  Two\\nlines\nrobocode.version=1.1.2\nteam.members : sample.SpinBot 1.2",
    ];
    fuzz("team files", 1000, one_of(&samples), |text| {
        let file = TeamFile::parse("a.team".as_ref(), text)?;
        let team = assemble_among(&file, catalog(), &agents).map_err(|why| why.to_string())?;
        assert_eq!(team.members.len(), file.members.len());
        assert!(!team.declared.description.contains(char::is_control));
        Ok(())
    });
}

#[test]
fn battle_files() {
    let home = Home::new();
    let (engine, rules) = (home.engine(), &catalog().latest("tanks").unwrap());
    let roster = Roster::bundled(&engine).unwrap();
    let samples = ["#Battle\nrobocode.battleField.width=400\nrobocode.battle.gunCoolingRate=0.1
        robocode.battle.initialPositions=(50,50,0),(?,?,?),,(390.5,1,-720),(60,60)
        robocode.battle.hideEnemyNames=true"];
    fuzz("battle files", 1000, one_of(&samples), |text| {
        let battle = BattleFile::parse(&home.path("a.battle"), text)?;
        let seated =
            battle.seat(&engine, &roster, &Cancel::never()).map_err(|why| why.to_string())?;
        // Whatever a battle gives must be settings under which a match starts.
        let settings = Settings::new(rules, seated.settings.iter()).unwrap();
        roster.prepare(&settings, Seed(1), vec![Entrant::person(); 5]).unwrap();
        Ok(())
    });
}

#[test]
fn team_packages() {
    let home = Home::new();
    let engine = home.engine();
    let team = Roster::bundled(&engine).unwrap().entrant("tanks", "squad").unwrap();
    let sound = team.plugin.unwrap().package.contents().unwrap();
    // The rest is a library, whose reader has a fuzzer of its own.
    let (head, library) =
        sound.split_at(sound.windows(4).position(|bytes| bytes == b"\x7fELF").unwrap());
    let make = |mutator: &mut Mutator| {
        let mut head = head.to_vec();
        mutator.postcard(&mut head);
        head
    };
    fuzz("team packages", 100, make, |head| {
        let package = Package::new(TEAM, String::new(), &[head, library].concat()).unwrap();
        let plugin = Plugin::open(&engine, package.into(), &Cancel::never());
        plugin.map(drop).map_err(|why| why.to_string())
    });
}

#[test]
fn answers_in_a_team() {
    let home = Home::new();
    let (roster, rules) =
        (Roster::bundled(&home.engine()).unwrap(), &catalog().latest("tanks").unwrap());
    let squads = vec![roster.entrant("tanks", "squad").unwrap(); 2];
    let spec = roster.prepare(&Settings::new(rules, []).unwrap(), Seed(1), squads).unwrap().spec;
    let mut game = spec.start(rules).unwrap();
    fuzz(
        "answers in a team",
        3000,
        |mutator| Seed(mutator.random.bits().into()),
        |&seed| {
            if game.is_over() {
                game = spec.start(rules).unwrap();
            }
            let (mut mutator, mut answers) = (Mutator::new(seed), vec![Vec::new(); 6]);
            for (seat, answer) in answers.iter_mut().enumerate() {
                game.observe(seat, &mut Vec::new());
                game.random_action(seat, &mut mutator.random, answer);
            }
            let seat = mutator.random.below(6);
            mutator.postcard(&mut answers[seat]);
            let mut events = Events::default();
            game.step(
                &answers.iter().map(|answer| Move::Answer(answer)).collect::<Vec<_>>(),
                &mut events,
            );
            let warning = events.drain().find(|event| matches!(event, Event::Warning { .. }));
            warning.map_or(Ok(()), |warning| Err(format!("{warning:?}")))
        },
    );
}
