//! Everything that is kept of one agent, and finding that from a project or a name.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use agon_base::{Error, RealPath, Result, text};
use agon_engine::Engine;
use agon_tournament::store::{BuildPlace, Draft, KeptVersion, Store, VersionScore};

use super::difference::FileDifference;
use super::kept::VersionShelf;
use super::source::Source;

/// In characters.
pub const LONGEST_NOTE: usize = 200;

/// One state of an agent's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revision {
    Version(u32),
    Draft(u32),
    /// The project's files as they are now.
    OnDisk,
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Version(number) => write!(f, "v{number}"),
            Self::Draft(number) => write!(f, "d{number}"),
            Self::OnDisk => f.write_str("disk"),
        }
    }
}

impl FromStr for Revision {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        // `my-bot.v3` is how the other commands name a version.
        let word = typed.rsplit('.').next().unwrap_or(typed).to_ascii_lowercase();
        let parsed = match word.strip_prefix('d') {
            Some("isk") => Ok(Self::OnDisk),
            Some(number) => number.parse().map(Self::Draft),
            None => word.strip_prefix('v').unwrap_or(typed).parse().map(Self::Version),
        };
        parsed
            .map_err(|_| "expected a version such as v3, a draft such as d1, or `disk`".to_owned())
    }
}

#[derive(Clone, Debug)]
pub struct History {
    pub game: String,
    pub name: String,
    /// Of the project: its `Cargo.toml` or `Makefile`, or else the agent's own file. It is not
    /// known for an agent that only the first release has built.
    pub main_file: Option<PathBuf>,
    /// Oldest first.
    pub versions: Vec<KeptVersion>,
    pub drafts: Vec<Draft>,
    /// The latest comes last.
    pub scores: Vec<VersionScore>,
    /// The version or draft whose source the project has now, if any does.
    pub on_disk: Option<Revision>,
}

impl History {
    /// Of the agent that was last built from a folder or file, or else the agent of that name.
    pub fn find(engine: &Engine, typed: &Path, game: Option<&str>) -> Result<Self> {
        let store = &VersionShelf::open(engine)?.store;
        let (places, mut agents) = (store.build_places()?, store.versioned_agents()?);
        agents.retain(|(own_game, _)| game.is_none_or(|game| game == own_game));
        let here = typed.real_path().map(|path| built_at(&places, &path)).unwrap_or_default();
        let place_among = |places: &[BuildPlace], (game, name): &(String, String)| {
            let place = places.iter().find(|place| place.game == *game && place.name == *name);
            place.map(|place| place.main_file.clone())
        };
        let is_meant = |agent: &&(String, String)| {
            place_among(&here, agent).is_some() || here.is_empty() && typed == Path::new(&agent.1)
        };
        let names = || agents.iter().map(|(_, name)| name.as_str());
        match agents.iter().filter(is_meant).collect::<Vec<_>>()[..] {
            [agent] => {
                let main_file = place_among(&here, agent).or_else(|| place_among(&places, agent));
                Self::read(engine, store, &agent.0, &agent.1, main_file)
            }
            [] if typed.exists() || agents.is_empty() => {
                let mut why = "no version was built from it; `agon dev` keeps them".to_owned();
                if !agents.is_empty() {
                    let names: Vec<_> = names().take(20).collect();
                    why += &format!(". Or name an agent that has some: {}", names.join(", "));
                }
                Err(Error::file(typed, why))
            }
            [] => Err(Error::Invalid(text::unknown("agent", &text::of_path(typed), names()))),
            ref several => {
                let choices = several.iter().map(|(game, name)| format!("`{name} --game {game}`"));
                let choices = choices.collect::<Vec<_>>().join(" or ");
                Err(Error::file(typed, format!("several agents fit; say {choices}")))
            }
        }
    }

    /// Of one agent, as it stands to the project with this main file.
    pub fn of(engine: &Engine, game: &str, name: &str, main_file: PathBuf) -> Result<Self> {
        Self::read(engine, &VersionShelf::open(engine)?.store, game, name, Some(main_file))
    }

    pub(super) fn read(
        engine: &Engine,
        store: &Store,
        game: &str,
        name: &str,
        main_file: Option<PathBuf>,
    ) -> Result<Self> {
        let mut history = Self {
            game: game.to_owned(),
            name: name.to_owned(),
            main_file,
            versions: store.versions(game, name)?,
            drafts: store.drafts(game, name)?,
            scores: store.version_scores(game, name)?,
            on_disk: None,
        };
        if let Some(main_file) = &history.main_file {
            history.on_disk = history.revision_with(&Source::read(engine, main_file).source);
        }
        Ok(history)
    }

    /// The version that was built last.
    pub fn current(&self) -> Option<&KeptVersion> {
        self.versions.iter().max_by_key(|version| version.recency)
    }

    /// A version's score under the latest conditions that any version played under, or else its own
    /// latest.
    pub fn score_of(&self, number: u32) -> Option<&VersionScore> {
        let own = self.scores.iter().filter(|score| score.number == number);
        own.max_by_key(|score| self.is_comparable(score))
    }

    /// A score from other conditions than the latest is in brackets.
    pub fn score_in_words(&self, number: u32) -> String {
        match self.score_of(number) {
            Some(score) if self.is_comparable(score) => text::score(score.mean),
            Some(score) => format!("({})", text::score(score.mean)),
            None => String::new(),
        }
    }

    /// What the scores mean.
    pub fn about_scores(&self) -> Option<String> {
        let latest = self.scores.last()?;
        let matches = text::count(latest.matches.into(), "match");
        let mut words = format!("A score is the mean of {matches} {}.", latest.description);
        let mut shown = self.versions.iter().filter_map(|version| self.score_of(version.number));
        if shown.any(|score| !self.is_comparable(score)) {
            words += " One in brackets had other opponents, settings or rules.";
        }
        Some(words)
    }

    /// How the project's files stand to the versions.
    pub fn about_disk(&self) -> Option<String> {
        let current = self.current().filter(|version| version.source.is_some());
        let number = current.filter(|_| self.main_file.is_some())?.number;
        Some(match self.on_disk {
            Some(revision) => format!("The files on disk are those of {revision}."),
            None => format!("The files on disk have changed since v{number}."),
        })
    }

    /// Whether it is from the latest conditions.
    fn is_comparable(&self, score: &VersionScore) -> bool {
        self.scores.last().is_some_and(|latest| latest.conditions == score.conditions)
    }

    /// An empty note takes it away.
    pub fn set_note(&self, engine: &Engine, revision: Revision, note: &str) -> Result<()> {
        let Revision::Version(number) = revision else {
            return Err(Error::Invalid(format!(
                "only a version has a note, and {revision} is none"
            )));
        };
        if note.trim().chars().count() > LONGEST_NOTE {
            return Err(Error::Invalid(format!("a note has at most {LONGEST_NOTE} characters")));
        }
        let version = super::naming::numbered(&self.versions, &self.name, number)?;
        let note = text::one_line(note, LONGEST_NOTE);
        VersionShelf::open(engine)?.store.set_version_note(version, &note)
    }

    pub fn differences(
        &self,
        engine: &Engine,
        from: Revision,
        to: Revision,
    ) -> Result<Vec<FileDifference>> {
        let [from, to] = {
            let store = &VersionShelf::open(engine)?.store;
            [self.source(engine, store, from)?, self.source(engine, store, to)?]
        };
        Ok(from.differences(&to))
    }

    pub(super) fn source(
        &self,
        engine: &Engine,
        store: &Store,
        revision: Revision,
    ) -> Result<Source> {
        let name = &self.name;
        let key = match revision {
            Revision::OnDisk => return Ok(Source::read(engine, self.known_main_file()?).source),
            Revision::Version(number) => {
                let version = super::naming::numbered(&self.versions, name, number)?;
                version.source.as_ref().ok_or_else(|| {
                    let why = "it came as a library, or an earlier Agon kept it";
                    format!("{} has no source: {why}. It can still play", version.label())
                })
            }
            Revision::Draft(number) => {
                let draft = self.drafts.iter().find(|draft| draft.number == number);
                draft.map(|draft| &draft.source).ok_or(format!("`{name}` has no draft {number}"))
            }
        };
        let source = Source::decode(&store.kept_source(key.map_err(Error::Invalid)?)?);
        source.ok_or_else(|| Error::Invalid(format!("the source of {name}.{revision} is damaged")))
    }

    pub(super) fn known_main_file(&self) -> Result<&Path> {
        let why = format!("the project of `{}` is not known until `agon dev` builds it", self.name);
        self.main_file.as_deref().ok_or(Error::Invalid(why))
    }

    pub(super) fn revision_with(&self, source: &Source) -> Option<Revision> {
        let key = source.key();
        let versions = self.versions.iter().filter(|version| version.source.as_ref() == Some(&key));
        let version = versions.max_by_key(|version| version.recency);
        let draft = self.drafts.iter().find(|draft| draft.source == key);
        let version = version.map(|version| Revision::Version(version.number));
        version.or(draft.map(|draft| Revision::Draft(draft.number)))
    }
}

/// The agents of the last build of each project at this folder or file. An agent that has since been
/// renamed is not among them.
fn built_at(places: &[BuildPlace], path: &Path) -> Vec<BuildPlace> {
    let is_here =
        |place: &&BuildPlace| place.main_file == path || place.main_file.parent() == Some(path);
    let is_of_last_build = |place: &&BuildPlace| {
        let last = places.iter().find(|other| other.main_file == place.main_file);
        last.is_some_and(|last| last.hash == place.hash)
    };
    let mut here: Vec<_> =
        places.iter().filter(is_here).filter(is_of_last_build).cloned().collect();
    if here.iter().any(|place| place.main_file.exists()) {
        here.retain(|place| place.main_file.exists());
    }
    here
}
