import robocode.HitWallEvent;
import robocode.Robot;
import robocode.ScannedRobotEvent;

/** A tank that patrols, and fires at whatever its radar sees. It runs in Robocode too. */
public class MyAgent extends Robot {
    private static final double CLOSE = 200;

    /** Called as each round starts. Each call in it takes as many turns as the move needs. */
    @Override
    public void run() {
        while (true) {
            ahead(150);
            // The radar is on the gun, so turning the gun looks all round.
            turnGunRight(360);
            turnRight(60);
        }
    }

    /** Called when the radar, and so the gun, passes over another tank. */
    @Override
    public void onScannedRobot(ScannedRobotEvent enemy) {
        // A strong shot is slow, so it is best from close by.
        fire(enemy.getDistance() < CLOSE ? 3 : 1);
    }

    /** Called when this tank drives into a wall. */
    @Override
    public void onHitWall(HitWallEvent wall) {
        out.println("Hit a wall in turn " + getTime());
        turnRight(wall.getBearing() + 180);
    }
}
