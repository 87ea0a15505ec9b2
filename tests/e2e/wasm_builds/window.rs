//! The same choices, in the window.

use super::classes::wasm_only;
use super::*;
use crate::support::has_tools;
use crate::support::window::Window;

#[test]
fn a_new_project_is_built_as_a_module_packed_and_switched_to_a_library() {
    if !has_clang() || !has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Workbench");
    window.click("New agent");
    window.click("Language");
    window.click("C");
    window.click("Build as");
    window.click("WebAssembly");
    window.type_into("Folder", &home.path("fresh").to_string_lossy());
    window.click("Create");
    window.wait_for("Inspect fresh.v1");
    assert_is_module(&home, "plugins/fresh.wasm");

    window.click(".wasm…");
    window.give_path(&home.path("mine.wasm"));
    window.wait_for("Fit to enter");
    assert_is_module(&home, "mine.wasm");
    window.click("Close");

    window.click("Build as");
    window.click("Native library");
    window.wait_for("fresh.v2");
    assert!(home.path("plugins/fresh.so").exists() && !home.path("plugins/fresh.wasm").exists());
}

#[test]
fn a_class_is_built_again_when_its_target_changes() {
    if !has_clang() {
        return;
    }
    let home = Home::new();
    home.write("class/one.c", wasm_only("one"));
    home.write("class/two.c", wasm_only("two"));
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.click("Class from a folder");
    window.give_path(&home.path("class"));
    window.wait_for("2 students: 0 entering");
    window.click("Build source as");
    window.click("WebAssembly");
    window.wait_for("2 students: 2 entering");
}
