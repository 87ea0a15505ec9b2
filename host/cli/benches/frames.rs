//! How long the window takes to lay out a frame of each screen, with 1,000 entrants and a melee of
//! 16, and whether it then comes to rest. Nothing is painted. An argument gives another number of
//! entrants.

#[path = "../../../tests/e2e/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use more of it")]
mod support;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use egui::{Key, Modifiers, RawInput};

use support::Home;
use support::window::Window;

const TARGET: Duration = Duration::from_millis(8);
const SCREEN: [f32; 2] = [1920.0, 1080.0];
const FRAMES: usize = if cfg!(debug_assertions) { 5 } else { 100 };
/// Animations and work in the background are over well within this.
const SETTLING_TIME: Duration = Duration::from_secs(60);
/// A screen is at rest once nothing has asked for a frame for this long.
const QUIET_TIME: Duration = Duration::from_millis(200);
const RULE_FILE: &str = "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN\n\
                         R2: IF FACT TARGET_FOUND THEN CALL LOCK_TARGET\n";

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Still,
    Playing,
}

struct Bench {
    window: Window,
    /// The screens that missed the target, or never came to rest.
    failures: Vec<String>,
}

fn main() -> Result<()> {
    let entrants: usize = std::env::args().find_map(|text| text.parse().ok()).unwrap_or(1000);
    let home = Home::new();
    play_tournaments(&home, entrants);
    let melee = "strategist walls crazy spin-bot ".repeat(4);
    home.json(&format!("match tanks {melee} --set rounds=1 --seed 1 --replay melee.agon"));
    for student in 0..entrants {
        let rules = format!("{RULE_FILE}# {student}\n");
        home.write(&format!("plugins/tank-{student:04}.rules"), &rules);
        home.write(&format!("class/student-{student:04}/tank.rules"), &rules);
    }
    home.json("list tanks");

    let mut bench = Bench { window: Window::on_replay(&home, "melee.agon"), failures: Vec::new() };
    bench.window.0.set_size(SCREEN.into());
    println!(
        "| Screen | Median | Slowest in 20 | Mean CPU time | Median, of {} ms | When idle |",
        TARGET.as_millis()
    );
    println!("|---|---|---|---|---|---|");
    bench.arena()?;
    bench.help()?;
    bench.tournament_pages()?;
    bench.presenting()?;
    bench.forms(&home)?;
    let is_judged = !cfg!(debug_assertions);
    ensure!(bench.failures.is_empty() || !is_judged, "too slow or restless: {:?}", bench.failures);
    Ok(())
}

fn play_tournaments(home: &Home, entrants: usize) {
    let quick = "--isolation match --set games=1 --seed 1";
    // A round robin would take half a million matches. The gauntlet's opponent is an entrant too.
    for (format, count) in [
        ("--name Knockout --format single-elimination", entrants),
        ("--name League --format gauntlet --panel grudger", entrants - 1),
        ("--name Swiss --format swiss --rounds 2", entrants),
    ] {
        let field: String = ["random ", "joss "].into_iter().cycle().take(count).collect();
        home.json(&format!("tournament dilemma {field} {format} {quick}"));
    }
    home.json(&format!("tournament dilemma --name Evolving {quick}"));
    let melee = "strategist walls crazy spin-bot ".repeat(4);
    home.json(&format!("tournament tanks {melee} --seats 16 --set rounds=1 --seed 1 --name Melee"));
}

/// Unlike the time on the clock, it leaves out a wait for a core while matches play in the background.
fn thread_seconds() -> f64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

impl Bench {
    fn arena(&mut self) -> Result<()> {
        self.window.wait_for("Seat tank-0000");
        self.measure("Arena, a melee of 16", Motion::Playing)?;
        for page in ["Messages", "Totals", "Thinking"] {
            self.window.click(page);
            self.measure(&format!("Arena, the inspector's {page}"), Motion::Playing)?;
        }
        self.window.click("Focus");
        self.measure("Arena, in focus", Motion::Playing)?;
        self.window.click("Leave focus");
        self.window.press(Key::End);
        self.measure("Arena, the result card", Motion::Still)?;
        self.window.click("Seat 1:");
        self.measure("Arena, a seat's menu", Motion::Still)?;
        self.window.press(Key::Escape);
        self.window.click("Settings");
        self.measure("Arena, the settings", Motion::Still)?;
        self.window.click("Cancel");
        Ok(())
    }

    fn help(&mut self) -> Result<()> {
        self.window.press(Key::F1);
        self.measure("Help, the rules", Motion::Still)?;
        for page in ["Keys", "Contents", "The sandbox"] {
            self.window.click(page);
            self.measure(&format!("Help, {page}"), Motion::Still)?;
        }
        self.window.click("Close help");
        Ok(())
    }

    fn tournament_pages(&mut self) -> Result<()> {
        self.window.click("Tournaments");
        for (name, sections) in [
            (
                "Knockout",
                &["Bracket", "Standings", "Marks", "Cross-table", "Matches", "Faults"][..],
            ),
            ("League", &["Standings", "Marks"]),
            ("Swiss", &["Bracket", "Standings"]),
            ("Evolving", &["Evolution"]),
        ] {
            self.window.open_results(&format!("{name}, finished"));
            for section in sections {
                self.window.click(section);
                self.measure(&format!("{name}, {section}"), Motion::Still)?;
            }
        }
        self.window.click("Knockout, finished");
        self.window.click("Fit");
        self.measure("Knockout, the whole bracket", Motion::Still)?;
        self.window.click("Hide the results");
        self.measure("Knockout, hidden", Motion::Still)
    }

    fn presenting(&mut self) -> Result<()> {
        for (name, body) in [("Knockout", "bracket"), ("League", "table"), ("Melee", "table")] {
            self.window.click(&format!("{name}, finished"));
            self.window.click("Present…");
            self.window.wait_for("Start presenting");
            self.measure(&format!("Present {name}, the dialog"), Motion::Still)?;
            self.window.click("Start presenting");
            self.window.press(Key::Space);
            self.measure(&format!("Present {name}, the {body}"), Motion::Still)?;
            self.window.press(Key::W);
            self.window.wait_for("Score of ");
            self.measure(&format!("Present {name}, a match"), Motion::Playing)?;
            self.window.until("the podium", |window| {
                window.0.key_press_modifiers(Modifiers::SHIFT, Key::Space);
                window.shows("The podium").then_some(())
            });
            self.measure(&format!("Present {name}, the podium"), Motion::Still)?;
            self.window.press(Key::Escape);
        }
        Ok(())
    }

    fn forms(&mut self, home: &Home) -> Result<()> {
        self.window.click("Agents");
        self.measure("Agents", Motion::Still)?;
        self.window.type_into("Search the agents", "tank");
        self.window.press(Key::Escape);
        self.measure("Agents, searched", Motion::Still)?;

        self.window.click("Tournaments");
        self.window.click("New tournament");
        self.window.click("Format");
        self.window.click("single elimination");
        self.window.click("Game");
        self.window.click("Tanks");
        self.window.wait_for("tank-0000");
        self.window.click("Only mine");
        self.window.wait_for("about ");
        self.measure("New tournament", Motion::Still)?;
        self.window.click("Class from a folder");
        self.window.give_path(&home.path("class"));
        self.window.wait_for(" entering");
        self.measure("New tournament, a class", Motion::Still)?;

        self.window.click("Workbench");
        self.measure("Workbench, with no project", Motion::Still)?;
        home.json("new project --game tanks --lang rules");
        self.window.click("Open a project…");
        self.window.give_path(&home.path("project"));
        self.window.click("Seats");
        self.window.click("Melees of 16");
        self.window.wait_for("Inspect ");
        self.measure("Workbench, a melee of 16", Motion::Playing)?;
        for page in ["What changed", "Comparison", "Tuning"] {
            self.window.click(page);
            self.measure(&format!("Workbench, {page}"), Motion::Playing)?;
        }
        Ok(())
    }

    /// The harness reads every widget's label, as a screen reader would, so frames are run without it.
    fn measure(&mut self, screen: &str, motion: Motion) -> Result<()> {
        self.window.0.run_steps(2);
        let context = self.window.0.ctx.clone();
        let app = self.window.0.state_mut().as_mut().context("the window has not opened")?;
        context.disable_accesskit();
        let mut frame = || {
            let started = Instant::now();
            context.run_ui(RawInput::default(), |ui| app.show(ui)).textures_delta.clear();
            started.elapsed()
        };
        let (started, mut rests) = (Instant::now(), false);
        while motion == Motion::Still && !rests && started.elapsed() < SETTLING_TIME {
            frame();
            if !context.has_requested_repaint() {
                std::thread::sleep(QUIET_TIME);
                rests = !context.has_requested_repaint();
            }
        }
        let cpu_before = thread_seconds();
        let mut times: Vec<Duration> = (0..FRAMES).map(|_| frame()).collect();
        let cpu_ms = (thread_seconds() - cpu_before) * 1e3 / FRAMES as f64;
        context.enable_accesskit();
        times.sort();

        let (median, slow) = (times[FRAMES / 2], times[FRAMES * 19 / 20]);
        let idle = match motion {
            Motion::Playing => "",
            Motion::Still if rests => "no frames",
            Motion::Still => "RESTLESS",
        };
        let [median_ms, slow_ms] = [median, slow].map(|time| time.as_secs_f64() * 1e3);
        let share = 100.0 * median.div_duration_f64(TARGET);
        println!(
            "| {screen} | {median_ms:.2} ms | {slow_ms:.2} ms | {cpu_ms:.2} ms | {share:.0}% | {idle} |"
        );
        if median > TARGET || (motion == Motion::Still && !rests) {
            self.failures.push(screen.to_owned());
        }
        Ok(())
    }
}
