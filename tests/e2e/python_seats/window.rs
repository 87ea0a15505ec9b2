//! Python agents in the window.

use super::support::*;
use crate::support::Home;
use crate::support::window::Window;

#[test]
fn a_dropped_folder_plays_and_saving_its_module_plays_again() {
    if !has_python() {
        return;
    }
    let home = Home::new();
    home.write("desktop/mine/plan.py", "NAME = 'GIVE'");
    home.write("desktop/mine/bot.py", bot("import plan", "Play[plan.NAME]"));
    let mut window = Window::open(&home);
    window.play_flat_out();
    window.drop_file(&home.path("desktop/mine"));
    window.click("Seat cooperator");
    window.click("Seat bot");
    window.wait_for("Inspect bot rank 1 · 2.000");

    home.write("plugins/mine/plan.py", "NAME = 'TAKE'");
    window.wait_for("Inspect bot rank 1 · 3.000");
    home.write("plugins/mine/plan.py", "NAME = (");
    window.wait_for("plan.py, line 1: SyntaxError");
    home.write("plugins/mine/plan.py", "NAME = 'NEITHER'");
    window.wait_for("bot.py, line 6: KeyError");
}
