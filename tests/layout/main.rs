//! Checks that imports point one way: between crates by the stated order, and between the files of each host crate.

mod circles;
mod crates;
mod examples;
mod modules;

use std::path::Path;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in tests/layout")
}

#[test]
fn crates_depend_on_each_other_in_the_stated_order() {
    let problems = crates::against_the_order(repository());
    assert!(problems.is_empty(), "\n{}\n", problems.join("\n"));
}

#[test]
fn no_module_imports_one_that_imports_it_back() {
    let mut found = Vec::new();
    for folder in crates::under(repository(), "host") {
        for root_file in crates::root_files(repository(), &folder) {
            found.extend(circles::find(repository(), &root_file));
        }
    }
    assert!(found.is_empty(), "\n{}\n", found.join("\n\n"));
}
