package agon.robocode;

import agon.tanks.Messages;
import robocode.robotinterfaces.peer.IJuniorRobotPeer;

/** The calls of a {@code JuniorRobot}, which can also drive along a curve. */
final class JuniorPeer extends BasicPeer implements IJuniorRobotPeer {
    /** The degrees of turning that each unit of speed costs. */
    private static final double TURN_LOST_TO_SPEED = 0.75;
    private static final int BRAKING = 2;

    /** A handler may drive a curve within a curve, and then puts back the outer one's limits. */
    private double maxVelocity;
    private double maxTurnRate;

    JuniorPeer(Rounds rounds) {
        super(rounds);
    }

    @Override
    void beginRound() {
        super.beginRound();
        maxVelocity = Messages.MAX_VELOCITY;
        maxTurnRate = Messages.MAX_BODY_RATE;
    }

    /** Turns in step with the distance covered, as fast as the body can follow. */
    @Override
    public void turnAndMove(double distance, double radians) {
        if (distance == 0) {
            turnBody(radians);
            return;
        }
        setCall();
        double length = Math.abs(distance);
        double bend = Math.abs(Math.toDegrees(radians)) / length;
        double speed = Math.min(
                Messages.MAX_VELOCITY, Messages.MAX_BODY_RATE / (bend + TURN_LOST_TO_SPEED));
        double outerVelocity = maxVelocity;
        double outerTurnRate = maxTurnRate;

        limitVelocity(speed);
        tank.drive(distance);
        tank.turnBody(radians);
        for (int left = duration(length, speed); left > 0; left--) {
            limitTurnRate(Angles.degrees(tank.status().getVelocity() * radians / length));
            execute();
        }
        limitVelocity(outerVelocity);
        limitTurnRate(outerTurnRate);
    }

    /**
     * The turns that Robocode allows for a curve, whether or not the tank arrives: one to start,
     * one for each speed on the way up, one for every other speed on the way down, and the rest of
     * the way at full speed.
     */
    private static int duration(double length, double topSpeed) {
        int turns = 1;
        double rest = length;
        for (int speed = 1; speed < topSpeed; speed++) {
            int braking = speed % BRAKING == 1 ? Math.max(speed - BRAKING, 0) : 0;
            rest -= speed + braking;
            if (rest <= 0) {
                return turns;
            }
            turns += braking > 0 ? 2 : 1;
        }
        return turns + (int) (rest / topSpeed + 1);
    }

    private void limitVelocity(double limit) {
        maxVelocity = limit;
        tank.orders().maxVelocity = limit;
    }

    private void limitTurnRate(double degrees) {
        maxTurnRate = degrees;
        tank.orders().maxTurnRate = degrees;
    }
}
