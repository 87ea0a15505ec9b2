//! What an agent in another language may ask the rules, in order to look ahead.
//!
//! A request is a name, `GAME.question`, and then the arguments. A reply is a `Result` whose error
//! is a sentence. Compiled plugins ask these, so a game's question never changes once released.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::wire;

/// An encoded `Ok`, or why there is no answer.
pub type Answer = Result<Vec<u8>, String>;

/// Answers a request through `answer`, which is given the game, the question and the arguments.
pub fn reply(request: &[u8], answer: impl FnOnce(&str, &str, &[u8]) -> Answer) -> Vec<u8> {
    let attempt = std::panic::AssertUnwindSafe(|| {
        let (name, given): (&str, _) =
            postcard::take_from_bytes(request).map_err(|_| UNREADABLE.to_owned())?;
        let (game, question) = name.split_once('.').ok_or(UNREADABLE)?;
        answer(game, question, given)
    });
    // An agent may make up any state, such as one whose numbers overflow.
    let answer = std::panic::catch_unwind(attempt);
    let answer = answer.unwrap_or_else(|_| Err("no game can reach this state".to_owned()));
    answer.unwrap_or_else(|why| wire::encode(&Err::<(), _>(why)))
}

const UNREADABLE: &str = "the rules cannot read the question";

pub fn unknown(question: &str) -> Answer {
    Err(format!("the rules have no `{question}`"))
}

/// Decodes the arguments for `work`, and encodes what it gives.
pub fn on<A: DeserializeOwned, R: Serialize>(given: &[u8], work: impl FnOnce(A) -> R) -> Answer {
    try_on(given, |arguments| Ok(work(arguments)))
}

pub fn try_on<A: DeserializeOwned, R: Serialize>(
    given: &[u8],
    work: impl FnOnce(A) -> Result<R, String>,
) -> Answer {
    let arguments = wire::decode(given).ok_or(UNREADABLE)?;
    Ok(wire::encode(&Ok::<R, ()>(work(arguments)?)))
}
