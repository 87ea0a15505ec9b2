//! No agent is blamed for the machine, and none can pass its own failure off as the machine's.

mod measuring;
mod shortages;
mod signals;
