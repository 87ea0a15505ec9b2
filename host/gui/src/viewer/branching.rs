//! Branch from here: choose who plays on from the turn on show.

use std::sync::Arc;

use agon_base::{Cancel, Result, text};
use agon_engine::Entrant;
use agon_engine::roster::Roster;
use agon_referee::{Patience, Replay, Rules};
use agon_workbench::branch::{Branch, branch};
use agon_workbench::versions;
use egui::{ScrollArea, Ui};

use crate::shell::{Shell, Task};
use crate::{theme, widgets};

const WIDTH: f32 = 460.0;
const MOST_VERSIONS_OFFERED: usize = 10;

pub struct BranchForm {
    pub turn: u32,
    /// Who takes each seat.
    players: Vec<Player>,
    /// Each agent and kept version, with its role.
    offered: Vec<(String, &'static str)>,
    listing: Task<Result<Vec<(String, &'static str)>>>,
    pub preparing: Task<Result<Branch>>,
    pub error: Option<String>,
}

#[derive(Clone)]
enum Player {
    AsRecorded,
    Person,
    Agent(String),
}

impl BranchForm {
    pub fn new(shell: &Shell, rules: &Rules, seats: usize, turn: u32) -> Self {
        let game = rules.info.name;
        let listing = shell.compute(move |shell| {
            let (roster, mut offered) = (shell.roster().unwrap_or_default(), Vec::new());
            for agent in roster.of_game(game).filter(|agent| !agent.is_team()) {
                let kept = versions::history(&shell.engine, game, &agent.declared.name);
                let kept = kept.inspect_err(|why| tracing::warn!("{why}")).unwrap_or_default();
                let kept = kept.iter().rev().take(MOST_VERSIONS_OFFERED).map(|it| it.label());
                let names =
                    [agent.id.clone()].into_iter().chain(kept.filter(|_| !agent.is_bundled()));
                offered.extend(names.map(|name| (name, agent.declared.role)));
            }
            Ok(offered)
        });
        let (players, preparing) = (vec![Player::AsRecorded; seats], Task::default());
        Self { turn, players, offered: Vec::new(), listing, preparing, error: None }
    }

    /// Returns false once it is dismissed.
    pub fn show(&mut self, ui: &Ui, shell: &Shell, rules: &Rules, replay: &Replay) -> bool {
        match self.listing.take() {
            Some(Ok(offered)) => self.offered = offered,
            Some(Err(error)) => self.error = Some(error.to_string()),
            None => {}
        }
        let title = format!("Branch from {} {}", rules.info.turn_name, self.turn);
        widgets::modal(ui, &title, WIDTH, |ui| {
            widgets::weak(ui, "The match so far stays as it is. Choose who plays on in each seat.");
            let area = ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 280.0);
            area.show(ui, |ui| {
                (0..self.players.len()).for_each(|it| self.seat_ui(ui, rules, replay, it))
            });
            self.error.iter().for_each(|error| widgets::problem(ui, error));
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                if widgets::primary_button(ui, "Play on", 110.0).clicked() {
                    let (replay, turn, players) = (replay.clone(), self.turn, self.players.clone());
                    self.preparing =
                        shell.compute(move |shell| prepare(shell, &replay, turn, &players));
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        })
    }

    fn seat_ui(&mut self, ui: &mut Ui, rules: &Rules, replay: &Replay, seat: usize) {
        let recorded =
            format!("{}, as recorded", text::one_line(&replay.spec.seats[seat].label, 40));
        let agents = self.offered.iter().filter(|(_, role)| *role == rules.info.role_of(seat));
        let names = agents.map(|(name, _)| name.as_str());
        let options: Vec<&str> = [&recorded, "You"].into_iter().chain(names).collect();
        let current = match &self.players[seat] {
            Player::AsRecorded => options[0],
            Player::Person => options[1],
            Player::Agent(name) => name,
        };
        let picked = ui.horizontal(|ui| {
            let (_, badge) = ui.allocate_space(egui::vec2(20.0, theme::CONTROL_HEIGHT));
            widgets::side_badge(ui, badge.center(), seat, replay.spec.side_of(seat));
            let name = format!("Player of seat {}", seat + 1);
            widgets::choice(ui, &name, ui.available_width() - 12.0, current, &options)
        });
        match picked.inner {
            Some(0) => self.players[seat] = Player::AsRecorded,
            Some(1) => self.players[seat] = Player::Person,
            Some(agent) => self.players[seat] = Player::Agent(options[agent].to_owned()),
            None => {}
        }
    }
}

fn prepare(shell: &Shell, replay: &Replay, turn: u32, players: &[Player]) -> Result<Branch> {
    let roster: Arc<Roster> = shell.roster().unwrap_or_default();
    let mut newcomers = Vec::new();
    for (seat, player) in players.iter().enumerate() {
        match player {
            Player::AsRecorded => {}
            Player::Person => newcomers.push((seat, Entrant::person())),
            Player::Agent(name) => {
                let entrant = versions::entrant(&shell.engine, &roster, &replay.spec.game, name)?;
                newcomers.push((seat, entrant));
            }
        }
    }
    let patience = Patience::new(Patience::USUAL_SECONDS, &Cancel::never());
    branch(&shell.engine, &roster, replay, turn, &newcomers, &patience)
}
