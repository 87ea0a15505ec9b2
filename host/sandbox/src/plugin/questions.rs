//! Answers a plugin that asks the rules something, during its own call and on its own time.

use std::sync::OnceLock;

use agon_abi::table::Question;

/// A request's bytes in, the reply's bytes out. The binary supplies it, since this crate knows no
/// game.
pub type Answerer = fn(&[u8]) -> Vec<u8>;

static ANSWERER: OnceLock<Answerer> = OnceLock::new();

/// Call it before the process can become a worker.
pub fn answer_questions_with(answerer: Answerer) {
    ANSWERER.get_or_init(|| answerer);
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
        let reply = answerer(std::slice::from_raw_parts(question.request, question.len));
        if reply.len() <= question.room {
            question.reply.copy_from(reply.as_ptr(), reply.len());
        }
        question.reply_len.write(reply.len());
    }
}
