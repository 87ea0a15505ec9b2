//! Makes a new agent project: a small working agent, its unit test, and a copy of the SDK.

mod files;
mod game;
mod kinds;
mod name;

use std::env::consts::{DLL_SUFFIX, EXE_SUFFIX};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use agon_base::{Error, Result, Target, text, text_file};
use agon_games::GameInfo;

use self::files::{README, write_project};
pub use self::game::GameStarter;
pub use self::kinds::{Language, Template, templates_of};
use self::name::{CLASS_PLACEHOLDER, PLACEHOLDER};
use crate::c_family;
use crate::carried;
use crate::wasm::{self, PROJECT_FILE};

const GAME_PLACEHOLDER: &str = "my-game";

/// Writes a project into `dir`, which must be new or empty. With no role, it is the game's first
/// that has the template.
pub fn create(
    dir: &Path,
    game: &GameInfo,
    role: Option<&str>,
    language: Language,
    template: Template,
) -> Result<()> {
    Starter::plan(dir, game, role, language, template)?.write()
}

/// Whether a file that is named after its agent lies in the project that was made for it.
pub fn is_in_its_project(file: &Path) -> bool {
    let heading = format!("# {}\n", file.file_stem().unwrap_or_default().display());
    text_file::read(&file.with_file_name(README)).is_ok_and(|readme| readme.starts_with(&heading))
}

/// A project that is yet to be written.
#[derive(Clone, Debug)]
pub struct Starter {
    pub dir: PathBuf,
    /// The agent's name, which comes from the folder's.
    pub agent: String,
    pub game: &'static str,
    /// What the game is called in its templates' names.
    templates: &'static str,
    pub role: &'static str,
    pub language: Language,
    pub template: Template,
    /// What the project asks to be built as. With none, it follows its course, or is native.
    pub target: Option<Target>,
}

impl Starter {
    pub fn plan(
        dir: &Path,
        game: &GameInfo,
        role: Option<&str>,
        language: Language,
        template: Template,
    ) -> Result<Self> {
        let templates = templates_of(game);
        let has_template = |role: &&str| !template.languages(templates, role).is_empty();
        let usual = game.roles.iter().copied().find(has_template);
        let wanted = role.or(usual).unwrap_or(game.role_of(0));
        let mut roles = game.roles.iter().copied();
        let unknown = Error::Invalid(text::unknown("role", wanted, roles.clone()));
        let role = roles.find(|&role| role == wanted).ok_or(unknown)?;
        require_offered(game, role, language, template)?;
        let mut agent = name::of_agent(&files::folder_name(dir)?);
        if language == Language::Java {
            let source =
                carried::template(&format!("java/{}", template.file(templates, role, "java")));
            agent = name::of_class(&agent, source.unwrap_or_default());
        }
        Ok(Self {
            dir: dir.to_owned(),
            agent,
            game: game.name,
            templates,
            role,
            language,
            template,
            target: None,
        })
    }

    /// Gives it the target that was `asked` for, or else the `usual` one, if it is compiled.
    pub fn with_target(self, asked: Option<Target>, usual: Target) -> Result<Self> {
        if asked.is_some() && !self.language.is_compiled() {
            let why = "only a Rust, C or C++ project is built, so only those have a target";
            return Err(Error::Invalid(why.to_owned()));
        }
        let follows = usual != Target::Native && self.language.is_compiled();
        Ok(Self { target: asked.or(follows.then_some(usual)), ..self })
    }

    fn is_wasm(&self) -> bool {
        self.target == Some(Target::Wasm)
    }

    pub fn source_file(&self) -> String {
        self.language.source_file(&self.agent)
    }

    /// The file that Agon loads, within the project: what a build leaves, or else the source.
    pub fn library(&self) -> String {
        match self.language {
            Language::Rust => files::rust_library(&self.agent, self.target),
            Language::C | Language::Cpp if self.is_wasm() => format!("{}.wasm", self.agent),
            Language::C | Language::Cpp if c_family::uses_make() => format!("{}.so", self.agent),
            Language::C | Language::Cpp => format!("{}{DLL_SUFFIX}", self.agent),
            Language::Python | Language::Java | Language::Rules => self.source_file(),
        }
    }

    pub fn write(&self) -> Result<()> {
        let Self { agent, templates: game, role, language, template, .. } = self;
        let source = self.source_file();
        let extension = source.rsplit('.').next().unwrap_or_default();
        let mut own = vec![
            (&*source, self.filled_in(&template.file(game, role, extension), agent)?),
            (README, self.readme()),
        ];
        own.extend(self.target.map(|target| (PROJECT_FILE, wasm::project_file_text(target))));
        let sdk = match language {
            Language::Rust => {
                own.extend(files::for_cargo(agent));
                carried::rust_sdk()
            }
            Language::C | Language::Cpp => {
                own.push(("Makefile", self.filled_in("Makefile", agent)?));
                own.push((
                    ".gitignore",
                    "*.so\n*.dll\n*.dylib\n*.wasm\n*.test\n*.exe\n*.dSYM\n".to_owned(),
                ));
                [carried::c_sdk(), carried::rules_for_c_tests(game)].concat()
            }
            Language::Python => {
                let tests = self.filled_in(&template.file(game, role, "test.py"), agent)?;
                own.push(("test_agent.py", tests));
                own.push(("pyproject.toml", self.filled_in("pyproject.toml", agent)?));
                own.push((".gitignore", "__pycache__/\n".to_owned()));
                carried::python_sdk()
            }
            Language::Java => {
                own.push((".gitignore", "*.class\n".to_owned()));
                Vec::new()
            }
            Language::Rules => Vec::new(),
        };
        write_project(&self.dir, sdk, own)
    }

    fn filled_in(&self, file: &str, name: &str) -> Result<String> {
        let Some(template) = carried::template(&format!("{}/{file}", self.language.key())) else {
            let (language, game) = (self.language.title(), self.game);
            return Err(Error::Invalid(format!("there is no {language} template for {game}")));
        };
        let placeholder =
            if self.language == Language::Java { CLASS_PLACEHOLDER } else { PLACEHOLDER };
        Ok(template.replace(GAME_PLACEHOLDER, self.game).replace(placeholder, name))
    }

    fn readme(&self) -> String {
        let Self { agent, game, templates, role, language, .. } = self;
        let reference = match language {
            Language::Java | Language::Rules => String::new(),
            Language::Rust => "`cargo doc -p agon-sdk --no-deps --open` shows its reference".into(),
            Language::Python if game != templates => {
                "`agon/game/_player.py` declares `State`".into()
            }
            Language::Python => format!("`agon/{game}/messages.py` declares the game's types"),
            Language::C | Language::Cpp => {
                format!("`agon/include/agon/{templates}.h` declares the game's types")
            }
        };
        let last = if *language == Language::Java {
            "It is written against Robocode's API, so a copy in Robocode's `robots` folder runs there."
                .to_owned()
        } else if reference.is_empty() {
            "Agon's manual lists every fact and action, in its page on rule files.".to_owned()
        } else {
            format!("`agon/` is a copy of the SDK. {reference}.")
        };
        format!(
            "# {agent}\n\nAn Agon agent: the {role} in {game}. Its code is in `{}`.\n\n{}\n{last}\n",
            self.source_file(),
            files::table_of(&self.next_steps()),
        )
    }

    /// Commands to run in the project's folder, each with what it does.
    pub fn next_steps(&self) -> Vec<(String, &'static str)> {
        let (mut steps, mut on_save) = (Vec::new(), "Replays it on each save");
        let lacks_make =
            matches!(self.language, Language::C | Language::Cpp) && !c_family::uses_make();
        if let Some(build) = self.language.build_command() {
            let build = match build {
                _ if self.is_wasm() => "agon pack --target wasm",
                _ if lacks_make => "agon dev . --once",
                usual => usual,
            };
            steps.push((build.to_owned(), "Builds the agent"));
            on_save = "Rebuilds and replays it on each save";
        }
        if lacks_make {
            let program = format!("{}.test{EXE_SUFFIX}", self.agent);
            let build = c_family::test_build_command(&self.source_file(), &program);
            steps.push((build, "Builds its unit test"));
            steps.push((format!(".{MAIN_SEPARATOR}{program}"), "Runs that"));
        } else if let Some(test) = self.language.test_command() {
            steps.push((test.to_owned(), "Runs its unit test"));
        }
        steps.extend([
            (format!("agon check {}", self.library()), "Says whether it is fit to enter"),
            ("agon dev .".to_owned(), on_save),
        ]);
        steps
    }
}

/// The error lists the starters that there are.
fn require_offered(
    info: &GameInfo,
    role: &str,
    language: Language,
    template: Template,
) -> Result<()> {
    let (name, game) = (info.name, templates_of(info));
    if template.languages(game, role).contains(&language) {
        return Ok(());
    }
    let offers = Template::offered(game, role).into_iter().map(|offered| {
        let languages = offered.languages(game, role).into_iter().map(Language::key);
        format!("`{}` in {}", offered.key(), languages.collect::<Vec<_>>().join(", "))
    });
    Err(Error::Invalid(format!(
        "the {role} in {name} has no `{}` template in {}. It has {}",
        template.key(),
        language.key(),
        offers.collect::<Vec<_>>().join("; ")
    )))
}
