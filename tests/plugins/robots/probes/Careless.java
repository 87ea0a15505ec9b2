package probes;

import robocode.AdvancedRobot;
import robocode.SkippedTurnEvent;

/** Makes another of the usual mistakes in each round. */
public class Careless extends AdvancedRobot {
    private static volatile long work;

    @Override
    public void run() {
        out.println("> round " + getRoundNum());
        switch (getRoundNum()) {
            case 0 -> throw new IllegalStateException("in run");
            case 1 -> forgetToExecute();
            case 2 -> catchEverything();
            default -> thinkTooLong();
        }
    }

    private void forgetToExecute() {
        while (true) {
            setAhead(10);
        }
    }

    private void catchEverything() {
        while (true) {
            try {
                execute();
            } catch (Throwable caught) {
                work++;
            }
        }
    }

    private void thinkTooLong() {
        double from = getY();
        for (int step = 0; step < 30_000_000; step++) {
            work++;
        }
        ahead(20);
        out.println("> drove " + Math.round(getY() - from));
    }

    @Override
    public void onSkippedTurn(SkippedTurnEvent event) {
        out.println("> skipped " + event.getSkippedTurn());
    }
}
