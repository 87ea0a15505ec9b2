//! A course in Python, from the kit to the teacher's tournament.

use serde_json::json;

use super::*;
use crate::support::python_with;

fn agent_in_python(class: &str, module: &str) -> String {
    format!(
        "from agon.dilemma import Play, Player\nimport {module}\n\nclass {class}(Player):\n    \
         def act(self, seen):\n        return Play.GIVE if {module}.IS_KIND else Play.TAKE\n"
    )
}

#[test]
fn a_python_project_is_handed_out_developed_packed_and_entered() {
    if python_with("sys").is_none() {
        return;
    }
    let teacher = Home::new();
    teacher.write("week-9.toml", "game = 'dilemma'\nhouse = ['joss']\npractice = ['own/mean.py']");
    teacher.write("own/mean.py", agent_in_python("Mean", "mood"));
    teacher.write("own/mood.py", format!("IS_KIND = False  # {PRIVATE_COMMENT}"));
    let kit = teacher.json("kit week-9.toml --to week-9.zip --lang python");
    assert!(kit["notes"][0].as_str().unwrap().contains("its file is its source"), "{kit}");
    assert!(!holds(&unzip(&teacher.path("week-9.zip")), PRIVATE_COMMENT));

    let home = student_of(&teacher, "--lang python --with-source");
    home.write("week-9/agent.py", agent_in_python("OwnBot", "helper"));
    home.write("week-9/helper.py", "IS_KIND = True");
    home.write("week-9/__pycache__/helper.cpython-311.pyc", "");
    let report = home.json("dev week-9 --once");
    assert!(
        report["agents"][0]["matches"][0]["opponents"].to_string().contains("mean"),
        "{report}"
    );
    let files = json!(["README.md", "agent.py", "helper.py", "pyproject.toml", "test_agent.py"]);
    assert_eq!(home.json("pack week-9 --to student-1.zip")["files"], files);
    for hand_in in ["week-9", "student-1.zip"] {
        assert_eq!(
            home.json(&format!("check {hand_in}"))["files"][0]["agents"][0]["name"],
            "own-bot"
        );
    }

    teacher.write("class/student-1.zip", fs::read(home.path("student-1.zip")).unwrap());
    let table = teacher.json("tournament --config week-9.toml --class class");
    assert_eq!((table["standings"].as_array().unwrap().len(), &table["rejected"]), (2, &json!([])));
}
