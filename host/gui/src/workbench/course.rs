//! Follows the `course.toml` of the open project: its settings, seats and practice opponents.

use std::path::Path;
use std::sync::Arc;

use agon_base::{Cancel, Result, text};
use agon_course::{Course, Practice};
use agon_engine::Engine;
use agon_engine::roster::Roster;
use egui::Ui;

use super::contest::opponents_key;
use crate::model::preferences::WorkbenchChoices;
use crate::shell::{Shell, Stop, Task};
use crate::widgets;

#[derive(Default)]
pub struct Following {
    /// The window's roster when the course was last read. A build changes it, and so does a plugin.
    read_with: Option<Arc<Roster>>,
    reading: Task<Result<Option<Followed>>>,
    stop: Stop,
    /// `None` until the course has been looked for.
    found: Option<Result<Option<Followed>>>,
    /// The course's, with what the user has changed since. `None` with no course.
    pub choices: Option<WorkbenchChoices>,
}

struct Followed {
    title: String,
    practice: Practice,
    choices: WorkbenchChoices,
}

impl Following {
    pub fn keep_up(&mut self, shell: &Shell, project: &Path) {
        if let Some(found) = self.reading.take() {
            let earlier = self.followed().map(|followed| followed.choices.clone());
            self.found = Some(found);
            let now = self.followed().map(|followed| followed.choices.clone());
            if now != earlier {
                self.choices = now;
            }
        }
        let Some(roster) = shell.roster() else { return };
        if self.read_with.as_ref().is_none_or(|known| !Arc::ptr_eq(known, &roster)) {
            (self.read_with, self.stop) = (Some(roster.clone()), Stop::default());
            let (project, cancel) = (project.to_owned(), self.stop.flag());
            self.reading = shell
                .compute(move |shell| Followed::find(&shell.engine, &project, &roster, &cancel));
        }
    }

    fn followed(&self) -> Option<&Followed> {
        self.found.as_ref()?.as_ref().ok()?.as_ref()
    }

    /// The window's, with the course's opponents. `None` until it is known whether there is a course.
    pub fn roster(&self) -> Option<Arc<Roster>> {
        self.found.as_ref()?;
        self.followed().map(|followed| followed.practice.roster.clone()).or(self.read_with.clone())
    }

    pub fn show(&self, ui: &mut Ui, choices: &mut WorkbenchChoices) {
        if let Some(Err(error)) = &self.found {
            widgets::problem(ui, &format!("The course is not followed. {error}"));
        }
        let Some(followed) = self.followed() else { return };
        let course_s =
            WorkbenchChoices { agent: choices.agent.clone(), ..followed.choices.clone() };
        if *choices == course_s {
            widgets::weak(ui, format!("Following {}", followed.title));
        } else if widgets::small_link(ui, "Go back to the course's matches").clicked() {
            *choices = course_s;
        }
        for problem in followed.practice.problems.iter().take(3) {
            widgets::warning(ui, problem);
        }
    }
}

impl Followed {
    fn find(
        engine: &Engine,
        project: &Path,
        roster: &Roster,
        cancel: &Cancel,
    ) -> Result<Option<Self>> {
        let Some(course) = Course::find(engine, None, project)? else { return Ok(None) };
        let practice = Practice::among(engine, Some(&course), roster, cancel)?;
        let rules = &engine.catalog().latest(&course.config.game)?;
        let game = rules.info.name;
        let opponents_of =
            |role: &&str| (opponents_key(game, role), practice.names_against(rules, role));
        let choices = WorkbenchChoices {
            opponents: rules.info.roles.iter().map(opponents_of).collect(),
            seats: [(game.to_owned(), practice.seats)].into(),
            settings: [(game.to_owned(), course.config.settings)].into(),
            ..WorkbenchChoices::default()
        };
        let title = text::one_line(course.config.name.as_deref().unwrap_or("course.toml"), 60);
        Ok(Some(Self { title, practice, choices }))
    }
}
