//! The bundled agents of the prisoner's dilemma.

mod chance;
mod classic;
mod coalition;
mod learner;
mod reactive;
mod stateful;

use chance::*;
use classic::Classic;
use reactive::*;
use stateful::*;

/// Exports the agents, and lists them once more for the learner's tests.
macro_rules! agents {
    ($($agent:ty),+ $(,)?) => {
        agon_sdk::export!($($agent),+);

        #[cfg(test)]
        const SEATERS: &[fn(agon_sdk::testing::Trial) -> agon_sdk::testing::Trial] =
            &[$(agon_sdk::testing::Trial::seat::<$agent>),+];
    };
}

agents! {
    learner::Learner,
    coalition::Coalition,
    Classic<Cooperator>,
    Classic<Defector>,
    Classic<Alternator>,
    Classic<TitForTat>,
    Classic<SuspiciousTitForTat>,
    Classic<TitFor2Tats>,
    Classic<TwoTitsForTat>,
    Classic<Bully>,
    Classic<Grudger>,
    Classic<WinStayLoseShift>,
    Classic<Prober>,
    Classic<HardProber>,
    Classic<SoftGoByMajority>,
    Classic<HardGoByMajority>,
    Classic<Handshake>,
    Classic<SoftGrudger>,
    Classic<Gradual>,
    Classic<OmegaTft>,
    Classic<ContriteTitForTat>,
    Classic<CoinFlip>,
    Classic<Joss>,
    Classic<GenerousTitForTat>,
    Classic<ZdExtort2>,
    Classic<ZdGtft2>,
    Classic<AwesomeBot>,
}
