//! The part of a course that students get: its file with nothing secret in it, and `practice/`.

use std::path::Path;

use agon_base::{Cancel, Error, Result, Target, text, text_file};
use agon_engine::roster::Roster;
use agon_engine::{Engine, game_plugin, load_file};
use agon_games::Kind;
use agon_league::Config;
use agon_referee::Rules;

use crate::archive::Files;
use crate::course::{COURSE_FILE, Course, PRACTICE_FOLDER};
use crate::practice::{Opponent, Practice};

const HEADING: &str = "# The course's rules. Agon follows this file in any project that holds it.\n\
                       # Your teacher uses their own copy, so a change here affects only you.\n";

/// What to do with an opponent that cannot be handed out without its source, such as a rule file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceOpponents {
    LeaveOut,
    Include,
}

#[derive(Debug, Default)]
pub struct Handout {
    /// As the students' course file names them.
    pub opponents: Vec<String>,
    /// What the teacher should know before handing it out.
    pub notes: Vec<String>,
    pub(crate) files: Files,
}

impl Handout {
    pub fn of(
        engine: &Engine,
        course: &Course,
        source_opponents: SourceOpponents,
        cancel: &Cancel,
    ) -> Result<Self> {
        let practice = Practice::scan(engine, Some(course), &[], cancel)?;
        practice.settings(&engine.catalog().latest(&course.config.game)?)?;
        if let Some(problem) = practice.problems.first() {
            return Err(Error::file(&course.path, problem));
        }
        let mut handout = Self::default();
        for opponent in &practice.opponents {
            let Opponent { agent, params, .. } = opponent;
            let place = match &opponent.file {
                None => agent.source.clone(),
                Some(file) if let Some(target) = Target::of_runtime(&agent.runtime) => {
                    if target == Target::Native && course.config.target == Target::Wasm {
                        handout.notes.push(format!(
                            "`{}` is a native library, so it plays only on machines like this one. \
                             Name its source to hand it out as WebAssembly.",
                            agent.id
                        ));
                    }
                    handout.add_library(engine, &practice, opponent, file, cancel)?
                }
                Some(file) if source_opponents == SourceOpponents::Include => {
                    handout.add_source(engine, opponent, file)?
                }
                Some(_) => {
                    handout.notes.push(format!(
                        "`{}` is left out: it is not compiled, so its file is its source. To hand \
                         that out, ask for opponents with their source.",
                        agent.id
                    ));
                    continue;
                }
            };
            handout.opponents.push(format!("{place}:{}{params}", agent.declared.name));
        }
        if course.config.practice.is_none() && !handout.files.is_empty() {
            let note = "The course has no `practice` list, so its house and panel are handed out.";
            handout.notes.push(note.to_owned());
        }
        handout.add_course_file(engine, course)?;
        handout.try_out(engine, course, cancel)?;
        Ok(handout)
    }

    /// Adds the course file and `practice/` to a project.
    pub fn write_into(&self, project: &Path) -> Result<()> {
        self.files.iter().try_for_each(|(name, bytes)| text_file::write(&project.join(name), bytes))
    }

    /// Puts a file in `practice/`, and gives its path. Another of its name moves it to a subfolder.
    fn add_file(&mut self, name: &str, contents: Vec<u8>) -> String {
        // These two would be read as the start of an agent's name, or of its parameters.
        let name = name.replace([':', '@'], "-");
        let (mut place, mut copies) = (format!("{PRACTICE_FOLDER}/{name}"), 1);
        while self.files.get(&place).is_some_and(|earlier| *earlier != contents) {
            copies += 1;
            place = format!("{PRACTICE_FOLDER}/{copies}/{name}");
        }
        self.files.insert(place.clone(), contents);
        place
    }

    /// A package has only the part of a library that is loaded, without its debug information.
    fn add_library(
        &mut self,
        engine: &Engine,
        practice: &Practice,
        opponent: &Opponent,
        file: &Path,
        cancel: &Cancel,
    ) -> Result<String> {
        let loaded = load_file(engine, &practice.roster.agents, file, cancel);
        let (package, version) = loaded.map_err(|why| why.at(file))?;
        let is_named = |name: &String| {
            let mut named = practice.opponents.iter().map(|other| &other.agent);
            named.any(|other| other.hash == version.hash && other.declared.name == *name)
        };
        let names: Vec<_> = version.agents.iter().map(|agent| &agent.declared.name).collect();
        let first_named = names.iter().find(|name| is_named(name));
        let stem = first_named.copied().unwrap_or(&opponent.agent.declared.name).replace('/', "-");
        let mut contents = package.contents().map_err(|why| why.at(file))?;
        let place = if Target::of_runtime(&opponent.agent.runtime) == Some(Target::Wasm) {
            // A module's package has lost its names and debug information already.
            self.add_file(&format!("{stem}.wasm"), contents)
        } else {
            forget_sections(&mut contents);
            self.add_file(&format!("{stem}.{}", Target::Native.extension()), contents)
        };
        for other in names.iter().filter(|name| !is_named(name)) {
            let note = format!("{place} also holds `{other}`, which students can therefore play.");
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        Ok(place)
    }

    fn add_source(&mut self, engine: &Engine, opponent: &Opponent, file: &Path) -> Result<String> {
        let files = engine.runtimes().files_of(file);
        let mut place = String::new();
        if let [(name, _)] = &files[..] {
            place = self.add_file(&agon_base::text::with_slashes(name), read(file)?);
        } else {
            // Its modules get a folder of their own, since another opponent's may have their names.
            let folder = format!("{PRACTICE_FOLDER}/opponent-{}", self.opponents.len() + 1);
            for (name, original) in &files {
                place = format!("{folder}/{}", agon_base::text::with_slashes(name));
                self.files.insert(place.clone(), read(original)?);
            }
        }
        self.notes.push(format!("Students can read the source of `{}`.", opponent.agent.id));
        Ok(place)
    }

    /// Gives the path of the game's own file. Its modules lie beside it.
    fn add_game(&mut self, engine: &Engine, rules: &Rules, file: &Path) -> Result<String> {
        let (mut place, most_bytes) = (String::new(), engine.options().most_library_bytes);
        for (name, original) in engine.runtimes().files_of(file) {
            place = format!("{PRACTICE_FOLDER}/game/{}", text::with_slashes(&name));
            let contents = text_file::read_bytes(&original, most_bytes);
            self.files.insert(place.clone(), contents.map_err(|why| why.at(&original))?);
        }
        let package =
            &game_plugin(rules).ok_or_else(|| Error::file(file, "it is no game"))?.package;
        self.notes.push(match Target::of_runtime(&package.runtime) {
            None => format!("Students get the game, and can read its source, as {place}."),
            Some(Target::Wasm) => format!("Students get the game, as {place}."),
            Some(Target::Native) => {
                let mut contents = package.contents().map_err(|why| why.at(file))?;
                forget_sections(&mut contents);
                self.files.insert(place.clone(), contents);
                "The game is a native library, so it plays only on machines like this one. \
                 `agon pack --target wasm` builds one that plays everywhere."
                    .to_owned()
            }
        });
        Ok(place)
    }

    /// It is written afresh, since a comment in the teacher's own could hold anything.
    fn add_course_file(&mut self, engine: &Engine, course: &Course) -> Result<()> {
        let mut config = Config {
            seed: None,
            agents: Vec::new(),
            house: Vec::new(),
            panel: Vec::new(),
            practice: Some(self.opponents.clone()),
            ..course.config.clone()
        };
        let rules = engine.catalog().latest(&config.game)?;
        if let Some(file) = engine.catalog().packaged_game(&config.game).and_then(|game| game.path)
        {
            config.game = self.add_game(engine, &rules, &file)?;
        } else if rules.package.is_some() {
            let note = "Students need OpenSpiel in their Python: `pip install open-spiel`.";
            self.notes.push(note.to_owned());
        }
        for field in &rules.fields {
            if let Kind::File(words) = &field.kind
                && let Some(value) = config.settings.0.get_mut(&field.key)
                && !value.is_empty()
                && !words.contains(value)
            {
                let file = Path::new(value);
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                *value = self.add_file(&name, read(file)?);
                self.notes.push(format!("Students get the course's `{}`, as {value}.", field.key));
            }
        }
        let text = format!("{HEADING}{}", without_defaults(&config).map_err(Error::host)?);
        self.files.insert(COURSE_FILE.to_owned(), text.into_bytes());
        Ok(())
    }

    /// Loads it as a student will, with none of the teacher's plugins or files around it.
    fn try_out(&self, engine: &Engine, original: &Course, cancel: &Cancel) -> Result<()> {
        let folder = tempfile::tempdir().map_err(Error::host)?;
        self.write_into(folder.path()).map_err(Error::host)?;
        // The copy of its game must not take the original's place.
        let engine = &engine.with_only_game(&engine.catalog().latest(&original.config.game)?);
        let course = Course::read(engine, &folder.path().join(COURSE_FILE))?;
        let practice = Practice::among(engine, Some(&course), &Roster::bundled(engine)?, cancel)?;
        let Some(problem) = practice.problems.first() else { return Ok(()) };
        let problem = problem.replace(&format!("{}/", text::of_path(folder.path())), "");
        Err(Error::file(&original.path, format!("once it is handed out, {problem}")))
    }
}

/// A library's table of sections is not loaded, so it was cut off. Its header must not point there.
fn forget_sections(library: &mut [u8]) {
    if !library.starts_with(b"\x7fELF") {
        return;
    }
    // In a 64-bit ELF header: the table's offset, then its length and the index of its names.
    for field in [0x28..0x30, 0x3c..0x40] {
        library.get_mut(field).unwrap_or_default().fill(0);
    }
}

fn read(file: &Path) -> Result<Vec<u8>> {
    text_file::read_bytes(file, text_file::MOST_BYTES).map_err(|why| why.at(file))
}

fn without_defaults(config: &Config) -> Result<String, toml::ser::Error> {
    let defaults = toml::Table::try_from(Config::default())?;
    let mut table = toml::Table::try_from(config)?;
    table.retain(|key, value| defaults.get(key) != Some(value));
    toml::to_string_pretty(&table)
}
