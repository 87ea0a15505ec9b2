//! What the host and the zygote agree on. The host sends a `Launch`, with the descriptors of a channel
//! and of the libraries. The zygote answers with a process id, or an error number negated.

/// The zygote is the host's own binary, started under this name.
pub(super) const ZYGOTE_NAME: &str = "agon-zygote";

/// The most libraries in one worker.
pub(super) const MOST_GUESTS: usize = 64;
