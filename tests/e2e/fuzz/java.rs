//! Java sources, classes and jars, as far as the host reads them: for what must be packed with them.

use agon_base::LoadError;

use super::fuzz;
use super::mutator::Mutator;
use crate::classes::zip_of;
use crate::support::Home;

const SOURCE: &str = r#"package ab; /* import secret.*; */
import static ab.util.Gun.*; // Secret
public class Bot extends Base { char quote = '\''; String text = """
    é\" Secret""", file = "w.txt"; }
"#;

/// A class with no members, which extends `parent`.
fn class(name: &str, parent: &str) -> Vec<u8> {
    let mut bytes = b"\xca\xfe\xba\xbe\0\0\0\x34\0\x07\x07\0\x03\x07\0\x04".to_vec();
    for text in [name, parent] {
        bytes.extend([1, 0, text.len() as u8].into_iter().chain(text.bytes()));
    }
    // A long, which takes two places; its access, itself, its parent, and four empty lists.
    bytes.extend(b"\x05\0\0\0\0\0\0\0\x07\0\x21\0\x01\0\x02\0\0\0\0\0\0\0\0");
    bytes
}

/// Whatever the file says, nothing outside its own tree is taken along.
fn finds_companions(
    home: &Home,
    engine: &agon_engine::Engine,
    file: &str,
    bytes: &[u8],
) -> Result<(), String> {
    let found = engine.runtimes().companions(&home.write(file, bytes));
    for (name, file) in &found {
        let is_plain = |part| matches!(part, std::path::Component::Normal(_));
        assert!(
            file.starts_with(home.path("work")) && name.components().all(is_plain),
            "{found:?}"
        );
    }
    let has_parent = found.iter().any(|(name, _)| name.ends_with("Base.class"));
    has_parent.then_some(()).ok_or_else(|| "it does not use its parent".to_owned())
}

#[test]
fn sources_and_classes() {
    let home = Home::new();
    let engine = home.engine();
    home.write("work/ab/Base.class", class("ab/Base", "robocode/Robot"));
    home.write("work/ab/util/Gun.java", "package ab.util; class Gun {}");
    home.write("secret/Secret.java", "package secret; class Secret {}");
    let source = |mutator: &mut Mutator| mutator.text(SOURCE);
    fuzz("Java sources", 500, source, |text| {
        finds_companions(&home, &engine, "work/ab/Bot.java", text.as_bytes())
    });
    let compiled = |mutator: &mut Mutator| {
        let mut bytes = class("ab/Other", "ab/Base");
        mutator.postcard(&mut bytes);
        bytes
    };
    fuzz("Java classes", 500, compiled, |bytes| {
        finds_companions(&home, &engine, "work/ab/Other.class", bytes)
    });
}

#[test]
fn jars() {
    let home = Home::new();
    // With no Robocode, a jar that is read to its end is only `Missing` that.
    let mut options = agon_engine::Options::new(home.path(""), agon_builtin::catalog(), &[]);
    options.add_java(Some(home.path("absent")), &[]);
    let member = zip_of(&[("ab/Bot.class".to_owned(), class("ab/Bot", "robocode/Robot"))]);
    let sound =
        zip_of(&[("bot.jar".to_owned(), member), ("ab/Bot.data/w".to_owned(), vec![7; 99])]);
    // Each of these endings states one entry too many, and has the whole list read again.
    let entries: Vec<_> = (0..4000).map(|name: u32| (name.to_string(), Vec::new())).collect();
    let mut endless = zip_of(&entries);
    let mut ending = endless.split_off(endless.len() - 22);
    (ending[8], ending[10]) = (ending[8] + 1, ending[10] + 1);
    let file = home.write("endless.jar", [endless, ending.repeat(500_000)].concat());
    let refusal = options.runtimes.for_file(&file).pack(&file, 32 << 20).unwrap_err();
    assert!(refusal.to_string().contains("cannot be read as a jar"), "{refusal}");

    let make = |mutator: &mut Mutator| {
        let mut bytes = sound.clone();
        mutator.postcard(&mut bytes);
        bytes
    };
    fuzz("jars", 500, make, |bytes| {
        let file = home.write("team.jar", bytes);
        match options.runtimes.for_file(&file).pack(&file, 1 << 20) {
            Err(LoadError::Missing(_)) => Ok(()),
            Err(LoadError::Rejected(why)) => Err(why),
            other => panic!("{other:?}"),
        }
    });
}
