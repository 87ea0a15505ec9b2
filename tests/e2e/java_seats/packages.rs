//! Robots as people have them: in a tree, as classes, and in a jar.

use std::process::Command;

use super::support::*;
use crate::classes::zip_of;
use crate::support::has_tools;

const HELPER: &str =
    "package ab.util;\npublic class Words { public static String of() { return \"caf\u{e9}\"; } }";

fn greeter(name: &str) -> String {
    robot("package ab; import ab.util.*;", name, "out.println(Words.of());")
}

#[test]
fn a_tree_plays_by_its_folder_and_an_error_names_its_line() {
    let Some(home) = java_home() else { return };
    let windows_1252: Vec<u8> = HELPER.replace('\n', "\r\n").chars().map(|c| c as u8).collect();
    home.write("tree/src/ab/util/Words.java", windows_1252);
    home.write("tree/src/ab/Greeter (1).java", format!("\u{feff}{}", greeter("Greeter")));
    assert_eq!(log_of_sound(&home, "tree", SHORT), "café");

    home.write("tree/src/ab/Other.java", robot("package ab;", "Other", "ahead(\"far\");"));
    let broken = home.run("match tanks tree:Other walls");
    broken.assert_fails(1, &["Other.java:4: incompatible types"]);
    home.run("match tanks tree/src/ab/util/Words.java walls")
        .assert_fails(1, &["defines no robot"]);
}

#[test]
fn classes_and_jars_are_listed_as_their_robots_and_no_helper_is() {
    let Some(home) = java_home().filter(|_| has_tools(&["javac"])) else { return };
    let doctor = home.json("doctor");
    let java = doctor["interpreters"].as_array().unwrap().iter().find(|it| it["runtime"] == "java");
    let robocode = java.unwrap()["packages"][0].as_str().unwrap().split_once(" from ").unwrap().1;
    let reads = "try { out.println(new java.util.Scanner(getDataFile(\"w.txt\")).next()); } \
                 catch (Exception failed) { out.println(failed); }";
    let sources = [
        home.write("src/Words.java", HELPER),
        home.write("src/Greeter.java", greeter("Greeter")),
        home.write("src/Parent.java", greeter("Parent")),
        home.write("src/Reads.java", robot("package ab;", "Reads", reads)),
    ];
    let mut javac = Command::new("javac");
    javac.args(["-encoding", "UTF-8", "-cp", robocode, "-d"]).arg(home.path("built")).args(sources);
    assert!(javac.status().unwrap().success());
    let class = |name: &str| {
        let path = format!("ab/{name}.class");
        (path.clone(), std::fs::read(home.path("built").join(path)).unwrap())
    };
    let text = |path: &str, text: &str| (path.to_owned(), text.as_bytes().to_vec());
    for (path, bytes) in [class("Parent"), class("util/Words")] {
        home.write(&format!("plugins/{path}"), bytes);
    }
    let jar = zip_of(&[
        class("Greeter"),
        class("Parent"),
        class("Reads"),
        class("util/Words"),
        text("ab/Greeter.properties", "robot.classname=ab.Greeter\nrobot.author.name=Ann"),
        text("ab/Reads.properties", "robot.classname=ab.Reads"),
        text("ab/Reads.data/w.txt", "weights"),
        text("../outside.txt", ""),
    ]);
    home.write("plugins/ab.Greeter_1.0.jar", &jar);
    home.write("plugins/cut.jar", &jar[..jar.len() / 2]);
    home.write("plugins/bomb.jar", zip_of(&[("ab/A.data/zeros".to_owned(), vec![0; 33 << 20])]));

    let listed = home.json("list");
    let agents = listed["agents"].as_array().unwrap().iter().filter(|it| it["runtime"] == "java");
    let mut agents: Vec<_> = agents.map(|it| format!("{} {}", it["name"], it["author"])).collect();
    agents.sort();
    assert_eq!(agents, [r#""Greeter" "Ann""#, r#""Parent" """#, r#""Reads" """#]);
    let reasons: Vec<_> =
        listed["rejected"].as_array().unwrap().iter().map(|it| it.to_string()).collect();
    assert!(
        matches!(&reasons[..], [bomb, cut] if bomb.contains("32 MiB") && cut.contains("cut short")),
        "{reasons:?}"
    );
    assert_eq!(log_of_sound(&home, "Parent", SHORT), "café");
    assert_eq!(log_of_sound(&home, "Reads", SHORT), "weights");
}
