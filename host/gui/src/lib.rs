//! x
pub fn run(_: agon_engine::Engine, _: Option<agon_referee::Replay>) -> Result<(), String> {
    Err("x".into())
}
