package probes;

import java.util.Locale;
import robocode.RateControlRobot;

/** Moves each part at a rate, and has no team. */
public class Rater extends RateControlRobot {
    @Override
    public void run() {
        out.println("> alone " + (getTeammates() == null) + " " + isTeammate(getName()));
        setTurnRate(3);
        setGunRotationRate(-7);
        setRadarRotationRate(50);
        for (double velocity : new double[] {5, -3.5, 0}) {
            setVelocityRate(velocity);
            for (int turn = 0; turn < 12; turn++) {
                execute();
            }
            out.printf(Locale.ROOT, "> %.3f %.3f %.3f %.3f %.3f%n",
                    getX(), getY(), getHeading(), getGunHeading(), getRadarHeading());
        }
    }
}
