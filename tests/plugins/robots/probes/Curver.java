package probes;

import robocode.JuniorRobot;

/** Drives curves of several sizes, fires in the middle of one, and hits a wall unharmed. */
public class Curver extends JuniorRobot {
    private void say(String what) {
        out.println("> " + what + " " + robotX + " " + robotY + " " + heading + " " + energy);
    }

    @Override
    public void run() {
        for (int length : new int[] {2, 9, 30, 100, 250}) {
            fire(0.5);
            turnAheadRight(length, 70);
            say("ahead");
            turnBackLeft(length / 2, 5);
            say("back");
        }
        ahead(2000);
        say("end");
        doNothing(100_000);
    }

    @Override
    public void onHitWall() {
        say("wall at " + hitWallBearing);
    }
}
