//! Python files, as far as the host reads them: for what they import.

use agon_base::RealPath;

use super::fuzz;
use super::mutator::Mutator;
use crate::support::Home;

const SOURCE: &str = r#"'''A "bot", which does not
import secret'''
from . import (other, helper)  # import secret
print 'é\'', "\\"; import numpy as \
    np
"#;

#[test]
fn imports() {
    let home = Home::new();
    let (engine, helper) = (home.engine(), home.write("work/helper.py", "import bot"));
    home.write("secret.py", "");
    let helper = helper.real_path().unwrap();
    let make = |mutator: &mut Mutator| mutator.text(SOURCE);
    fuzz("imports", 1000, make, |text| {
        match &engine.runtimes().companions(&home.write("work/bot.py", text))[..] {
            [] => Err("it imports no neighbour".to_owned()),
            found => {
                assert_eq!(found, [("helper.py".into(), helper.clone())]);
                Ok(())
            }
        }
    });
}
