package probes;

import java.io.IOException;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Scanner;
import robocode.AdvancedRobot;
import robocode.BattleEndedEvent;
import robocode.Bullet;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.Condition;
import robocode.CustomEvent;
import robocode.DeathEvent;
import robocode.HitByBulletEvent;
import robocode.HitWallEvent;
import robocode.MoveCompleteCondition;
import robocode.RobocodeFileOutputStream;
import robocode.RoundEndedEvent;
import robocode.ScannedRobotEvent;
import robocode.StatusEvent;

/** Says when each part of an advanced robot's API takes effect. It loses every round. */
public class Eventful extends AdvancedRobot {
    private static int rounds;

    private Bullet shot;
    private int scans;
    private boolean isChatty = true;

    private void say(String format, Object... values) {
        out.println("> " + getTime() + " " + String.format(Locale.ROOT, format, values));
    }

    @Override
    public void run() {
        say("%s, round %d of %d, run %d", getName(), getRoundNum(), getNumRounds(), ++rounds);
        keepCount();
        if (rounds == 1) {
            stopAndResume();
            raiseCustomEvents();
            shoot();
            sweep();
        }
        isChatty = false;
    }

    private void keepCount() {
        try (Scanner old = new Scanner(getDataFile("count.txt"))) {
            int count = old.hasNextInt() ? old.nextInt() : 0;
            say("count %d, room %d", count, getDataQuotaAvailable());
            try (PrintStream file =
                    new PrintStream(new RobocodeFileOutputStream(getDataFile("count.txt")))) {
                file.print(count + 10);
            }
        } catch (IOException thrown) {
            say("%s", thrown);
        }
    }

    private void stopAndResume() {
        setAdjustRadarForGunTurn(true);
        say("radar for body %b", isAdjustRadarForRobotTurn());
        setAdjustRadarForGunTurn(false);
        setAhead(120);
        setTurnRight(-45);
        setMaxTurnRate(4);
        execute();
        execute();
        stop(true);
        say("stopped with %.3f", getDistanceRemaining());
        resume();
        say("resumed with %.3f and %.3f", getDistanceRemaining(), getTurnRemaining());
        waitFor(new MoveCompleteCondition(this));
        say("at %.3f %.3f", getX(), getY());
    }

    private void raiseCustomEvents() {
        long start = getTime();
        for (int priority : new int[] {15, 60}) {
            addCustomEvent(new Condition("p" + priority, priority) {
                @Override
                public boolean test() {
                    return getTime() == start + (priority == 15 ? 1 : 3) || getTime() == start + 5;
                }
            });
        }
        turnRight(90);
        say("turned to %.3f", getHeading());
    }

    private void shoot() {
        while (getGunHeat() > 0) {
            execute();
        }
        shot = setFireBullet(2);
        say("fired: energy %.1f, heat %.1f, again %s", getEnergy(), getGunHeat(), setFireBullet(1));
        execute();
        execute();
        say("bullet at %.3f %.3f, %b", shot.getX(), shot.getY(), shot.isActive());
    }

    private void sweep() {
        setEventPriority("HitByBulletEvent", 5);
        say("priority %d", getEventPriority("robocode.HitByBulletEvent"));
        turnRadarRight(720);
        back(400);
        turnRadarRight(360);
    }

    @Override
    public void onStatus(StatusEvent event) {
        if (event.getTime() == 0) {
            say("status before run: %.0f, %d waiting", getEnergy(), getAllEvents().size());
        }
    }

    @Override
    public void onCustomEvent(CustomEvent event) {
        say("%s of turn %d begins", event.getCondition().getName(), event.getTime());
        for (int turn = 0; turn < 3; turn++) {
            execute();
        }
        say("%s ends, %d waiting", event.getCondition().getName(), getAllEvents().size());
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent event) {
        if (!isChatty || ++scans > 8) {
            return;
        }
        say("scanned %s at %.3f, %.3f", event.getName(), event.getBearing(), event.getDistance());
        if (scans == 1) {
            throw new IllegalStateException("a handler may fail");
        }
        setInterruptible(scans < 4);
        turnRadarLeft(100);
        say("scan %d ends", scans);
    }

    @Override
    public void onHitWall(HitWallEvent event) {
        say("wall at %.3f, energy %.3f", event.getBearing(), getEnergy());
    }

    @Override
    public void onHitByBullet(HitByBulletEvent event) {
        if (isChatty) {
            say("hit by %s, victim %s", event.getName(), event.getBullet().getVictim());
        }
    }

    @Override
    public void onBulletHit(BulletHitEvent event) {
        say("hit %s, %b", shot.getVictim(), event.getBullet().equals(shot));
    }

    @Override
    public void onBulletMissed(BulletMissedEvent event) {
        say("missed, %b %b", event.getBullet().equals(shot), shot.isActive());
    }

    @Override
    public void onDeath(DeathEvent event) {
        say("died, %d left", getOthers());
        ahead(10);
        say("no call returns after death");
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        say("round %d ended after %d", event.getRound(), event.getTurns());
    }

    @Override
    public void onBattleEnded(BattleEndedEvent event) {
        say("rank %d, score %d", event.getResults().getRank(), event.getResults().getScore());
    }
}
