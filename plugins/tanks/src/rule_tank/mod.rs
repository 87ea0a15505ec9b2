//! The tank that rules drive: `circler`, `chaser`, and every rule file in a plugin folder.

mod body;

use std::marker::PhantomData;

use agon_sdk::rbs::{self, Parsed, Problem, System};
use agon_sdk::tanks::{Commands, Driver, Observation};
use agon_sdk::{About, Agent, Context, Param, Setup};

use body::Body;

/// The `rules` parameter's default, which stands for the tank's own rules.
const OWN_RULES: &str = "built-in";

/// A bundled rule file.
pub trait RuleFile: 'static {
    const NAME: &str;
    const DESCRIPTION: &str;
    const TEXT: &str;
}

pub struct Circler;

impl RuleFile for Circler {
    const NAME: &str = "circler";
    const DESCRIPTION: &str = "Rules: locks on to a target, circles it and shoots";
    const TEXT: &str = include_str!("../../rules/circler.rules");
}

pub struct Chaser;

impl RuleFile for Chaser {
    const NAME: &str = "chaser";
    const DESCRIPTION: &str = "Rules: chases, shoots and rams one tank until it dies";
    const TEXT: &str = include_str!("../../rules/chaser.rules");
}

pub struct RuleTank<F> {
    system: System,
    body: Body,
    file: PhantomData<F>,
}

impl<F: RuleFile> RuleTank<F> {
    /// The seat of the tank that it has chosen.
    pub fn target(&self) -> Option<u8> {
        self.body.target().map(|target| target.seat)
    }

    fn read(setup: &Setup<Driver>) -> Result<Parsed, Problem> {
        let text: String = setup.param("rules");
        rbs::parse(if text == OWN_RULES { F::TEXT } else { &text }, &body::VOCABULARY)
    }
}

impl<F: RuleFile> Agent for RuleTank<F> {
    type Role = Driver;

    fn about() -> About {
        let rules = Param::text("rules", OWN_RULES, "The text of rules to play instead of its own");
        About::new(F::NAME).author("Agon").description(F::DESCRIPTION).param(rules)
    }

    fn validate(setup: &Setup<Driver>) -> Result<(), String> {
        Self::read(setup).map(drop).map_err(|problem| problem.to_string())
    }

    fn new(setup: &Setup<Driver>, context: &mut Context) -> Self {
        let parsed = Self::read(setup).expect("the rules have been validated");
        parsed.warnings.iter().for_each(|warning| context.log(warning));
        Self {
            system: System::new(parsed.rules),
            body: Body::new(setup.settings),
            file: PhantomData,
        }
    }

    fn act(&mut self, seen: &Observation, context: &mut Context) -> Commands {
        if seen.turn == 0 {
            self.system.facts.clear();
            self.body = Body::new(*self.body.field());
        }
        self.body.sense(seen, &mut self.system.facts);
        self.system.pass(|action, facts| self.body.perform(action, facts));
        self.system.show(context);
        self.body.finish(&self.system.facts, context)
    }
}
