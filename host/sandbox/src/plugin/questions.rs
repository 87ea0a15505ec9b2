//! Answers a plugin that asks the rules something, during its own call and on its own time.
//!
//! The built-in rules are in the worker's own binary. A packaged game is in another process, so a
//! question about one goes by way of the host.

use std::cell::{Cell, RefCell};
use std::sync::OnceLock;
use std::time::Duration;

use agon_abi::record;
use agon_abi::table::Question;

use super::answer::Answer;
use crate::protocol::Request;

/// The smallest limit on a reply, which a question travels as.
const LONGEST_RELAYED: usize = 1024;

/// What came of a question.
#[derive(Debug, Default)]
pub struct Answered {
    pub reply: Vec<u8>,
    /// What a seat whose time is not measured pays for another process's work.
    pub price: Duration,
}

/// The binary supplies it, since this crate knows no game.
pub type Answerer = fn(&[u8]) -> Answered;

/// Sends an answer to the host, and replaces the bytes with its next request.
type Exchange = Box<dyn FnMut(&Answer, &mut Vec<u8>)>;

static ANSWERER: OnceLock<Answerer> = OnceLock::new();

thread_local! {
    static EXCHANGE: RefCell<Option<Exchange>> = const { RefCell::new(None) };
    /// Whether the host is waiting for a decision, and so may expect a question.
    static IS_DECIDING: Cell<bool> = const { Cell::new(false) };
}

/// Call it before the process can become a worker.
pub fn answer_questions_with(answerer: Answerer) {
    ANSWERER.get_or_init(|| answerer);
}

pub(crate) fn relay_through(exchange: impl FnMut(&Answer, &mut Vec<u8>) + 'static) {
    EXCHANGE.set(Some(Box::new(exchange)));
}

pub(super) fn note_request(request: &Request) {
    IS_DECIDING.set(matches!(
        request,
        Request::Decide { asked: true, .. } | Request::Serve { is_quick: true, .. }
    ));
}

/// Waits for the host's reply. That is empty where the host takes no questions.
pub fn ask_host(question: &[u8]) -> Answered {
    let mut request = Vec::new();
    if IS_DECIDING.get() && question.len() <= LONGEST_RELAYED {
        EXCHANGE.with_borrow_mut(|exchange| {
            if let Some(exchange) = exchange {
                exchange(&Answer::asking(question), &mut request);
            }
        });
    }
    match record::decode(&request) {
        Some(Request::Told { reply, price }) => Answered { reply: reply.to_vec(), price },
        _ => Answered::default(),
    }
}

/// # Safety
/// `record` must hold a [`Question`] whose pointers are valid.
pub(super) unsafe fn answer(record: &[u8]) {
    let Some(answerer) = ANSWERER.get().filter(|_| record.len() >= size_of::<Question>()) else {
        return;
    };
    // SAFETY: the record is long enough, and the caller vouches for its pointers.
    unsafe {
        let question = record.as_ptr().cast::<Question>().read_unaligned();
        let reply = answerer(std::slice::from_raw_parts(question.request, question.len)).reply;
        if !reply.is_empty() && reply.len() <= question.room {
            question.reply.copy_from(reply.as_ptr(), reply.len());
        }
        question.reply_len.write(reply.len());
    }
}
