package agon.robocode;

import agon.tanks.Messages;
import java.util.ArrayList;
import java.util.List;
import robocode.Bullet;
import robocode.RobotStatus;

/** The {@link Bullet} objects of a round. A robot keeps its own, and watches them move and end. */
final class Bullets {
    private static final int SEAT_BITS = 5;
    private static final int NUMBER_BITS = 16;

    private final Tank tank;
    /** The rules count a tank's shots from 1 in each round, in this order. */
    private final List<Bullet> fired = new ArrayList<>();

    Bullets(Tank tank) {
        this.tank = tank;
    }

    void beginRound() {
        fired.clear();
    }

    /** The bullet of the shot that has just been ordered. */
    Bullet fire(double heading, double power) {
        RobotStatus me = tank.status();
        int id = idOf(tank.seen().seat(), fired.size() + 1);
        Bullet bullet =
                new Bullet(heading, me.getX(), me.getY(), power, tank.name(), null, true, id);
        fired.add(bullet);
        return bullet;
    }

    /** In Robocode a survivor sees these land, in the turns that follow the end of the round. */
    void endThoseInFlight() {
        for (Messages.Bullet flying : tank.seen().bullets()) {
            ended(flying, null);
        }
    }

    void moveThoseInFlight() {
        for (Messages.Bullet flying : tank.seen().bullets()) {
            Internals.BULLETS.update(of(flying), flying.at().x(), flying.at().y(), null, true);
        }
    }

    /** Anybody's bullet, as it ended. The victim is null unless it hit a tank. */
    Bullet ended(Messages.Bullet report, String victim) {
        Bullet bullet = of(report);
        Internals.BULLETS.update(bullet, report.at().x(), report.at().y(), victim, false);
        return bullet;
    }

    private Bullet of(Messages.Bullet report) {
        if (report.owner() == tank.seen().seat() && report.number() <= fired.size()) {
            return fired.get(report.number() - 1);
        }
        return new Bullet(
                Angles.radians(report.heading()), report.at().x(), report.at().y(), report.power(),
                tank.nameOf(report.owner()), null, true, idOf(report.owner(), report.number()));
    }

    /** Bullets are equal if their ids are, and robots keep them in maps from round to round. */
    private int idOf(int owner, int number) {
        return ((tank.status().getRoundNum() << SEAT_BITS | owner) << NUMBER_BITS) + number;
    }
}
