import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleErrorEvent;
import robocode.control.events.TurnEndedEvent;

/**
 * Times Robocode, with no window, on the battles of `speed.rs`, and prints a line for each run.
 * The arguments are `duel` or `melee` and, for a quick trial, the rounds in a battle.
 */
final class TimeRobocode {
    private static final String VERSION = "1.9.3.9";
    private static final String DUEL = "sample.Walls,sample.SpinBot";
    private static final String MELEE =
            DUEL + ",sample.Crazy,sample.Tracker,sample.RamFire,sample.Corners";
    private static final int DUEL_ROUNDS = 60;
    private static final int MELEE_ROUNDS = 25;
    private static final int TIMED_RUNS = 3;

    /** Counts every turn, the winner's idle ones at the end of a round included. */
    private static final class TurnCounter extends BattleAdaptor {
        private volatile long turns;

        @Override
        public void onTurnEnded(TurnEndedEvent event) {
            turns++;
        }

        @Override
        public void onBattleError(BattleErrorEvent event) {
            fail(event.getError());
        }
    }

    public static void main(String[] arguments) {
        String work = arguments.length > 0 ? arguments[0] : "";
        boolean isDuel = work.equals("duel");
        if (!isDuel && !work.equals("melee")) {
            fail("say `duel` or `melee`");
        }
        int rounds = isDuel ? DUEL_ROUNDS : MELEE_ROUNDS;
        if (arguments.length > 1) {
            rounds = Integer.parseInt(arguments[1]);
        }

        RobocodeEngine.setLogMessagesEnabled(false);
        RobocodeEngine engine = new RobocodeEngine(new File(System.getProperty("WORKINGDIRECTORY")));
        if (!engine.getVersion().equals(VERSION)) {
            fail("this is Robocode " + engine.getVersion() + ", and the peer is " + VERSION);
        }
        BattleSpecification battle = battle(engine, isDuel ? DUEL : MELEE, rounds);

        // The first run lets the just-in-time compiler do its work.
        engine.runBattle(battle, true);
        for (int run = 0; run < TIMED_RUNS; run++) {
            double speed = turnsPerCpuSecond(engine, battle);
            System.out.printf(Locale.ROOT, "%s turns/cpu-s=%.0f%n", work, speed);
        }
        engine.close();
        // Robocode leaves threads running.
        System.exit(0);
    }

    private static BattleSpecification battle(RobocodeEngine engine, String names, int rounds) {
        RobotSpecification[] robots = engine.getLocalRepository(names);
        if (robots.length != names.split(",").length) {
            fail("Robocode does not have all of " + names);
        }
        return new BattleSpecification(rounds, new BattlefieldSpecification(800, 600), robots);
    }

    private static double turnsPerCpuSecond(RobocodeEngine engine, BattleSpecification battle) {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        TurnCounter counter = new TurnCounter();
        engine.addBattleListener(counter);
        long nanosecondsBefore = system.getProcessCpuTime();
        engine.runBattle(battle, true);
        double cpuSeconds = (system.getProcessCpuTime() - nanosecondsBefore) / 1e9;
        engine.removeBattleListener(counter);
        return counter.turns / cpuSeconds;
    }

    private static void fail(String reason) {
        System.err.println("error: " + reason);
        System.exit(1);
    }
}
