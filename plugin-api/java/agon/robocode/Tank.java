package agon.robocode;

import agon.tanks.Messages;
import agon.tanks.Messages.Observation;
import agon.tanks.Messages.Status;
import agon.tanks.Messages.TeamObservation;
import java.util.List;
import robocode.RobotStatus;

/**
 * The tank as its robot sees it: the last observation, with the orders given since. Angles are
 * radians at this class's edge.
 */
final class Tank {
    /** What is still to be driven and turned, in the messages' units. */
    record Remainders(double distance, double body, double gun, double radar) { }

    static final Remainders AT_REST = new Remainders(0, 0, 0, 0);

    private final Settings settings;
    private final Livery livery = new Livery();
    private TeamObservation seen;
    private List<String> names;
    private RobotStatus status;
    private Orders orders = new Orders();
    private double distanceLeft;
    private double bodyLeft;
    private double gunLeft;
    private double radarLeft;

    Tank(Settings settings) {
        this.settings = settings;
    }

    /** Takes in an observation. Orders that came too late stay, since Robocode only delays them. */
    void observe(TeamObservation observation) {
        seen = observation;
        Observation tank = observation.tank();
        if (tank.turn() == 0) {
            // Small robots compare names with `==`, so the first round's strings serve for all.
            names = names == null ? observation.names() : names;
            takeRemainders(AT_REST);
        }
        if (!reports(Messages.Event.SkippedTurn.class)) {
            orders = new Orders();
        } else if (shotPower() == 0) {
            // It has no bullet, so it must not succeed now that the gun is cooler.
            orders.fire = null;
        }
        Status me = tank.me();
        distanceLeft = orders.ahead != null ? distanceLeft : me.distanceRemaining();
        bodyLeft = turnLeft(orders.turnBody, bodyLeft, me.turnRemaining());
        gunLeft = turnLeft(orders.turnGun, gunLeft, me.gunTurnRemaining());
        radarLeft = turnLeft(orders.turnRadar, radarLeft, me.radarTurnRemaining());
        status = Internals.STATUSES.createStatus(
                me.energy(), me.at().x(), me.at().y(), Angles.radians(me.heading()),
                Angles.radians(me.gunHeading()), Angles.radians(me.radarHeading()), me.velocity(),
                bodyTurnLeft(), radarTurnLeft(), gunTurnLeft(), distanceLeft, me.gunHeat(),
                tank.others(), tank.sentries(), tank.round() - 1, settings.rounds(), tank.turn());
    }

    /** Whether the last observation has an event of this kind. */
    boolean reports(Class<? extends Messages.Event> kind) {
        for (Messages.Event event : seen.tank().events()) {
            if (event.getClass() == kind) {
                return true;
            }
        }
        return false;
    }

    /** In Robocode a turn of NaN moves nothing, and stays NaN until it is replaced. */
    private static double turnLeft(Double unsent, double known, double reported) {
        return unsent != null || Double.isNaN(known) ? known : reported;
    }

    Settings settings() {
        return settings;
    }

    TeamObservation seen() {
        return seen;
    }

    /** The state after the last turn, which no order changes. */
    RobotStatus status() {
        return status;
    }

    Orders orders() {
        return orders;
    }

    Livery livery() {
        return livery;
    }

    String name() {
        return nameOf(seen.seat());
    }

    String nameOf(int seat) {
        return names.get(seat);
    }

    /** The power of the shot that has been ordered, or 0 if there is none or it will fail. */
    double shotPower() {
        if (orders.fire == null || status.getGunHeat() > 0) {
            return 0;
        }
        double allowed = Math.min(Math.max(orders.fire, Messages.MIN_POWER), Messages.MAX_POWER);
        return Math.min(allowed, status.getEnergy());
    }

    /** A shot costs its energy and heats the gun as soon as it is ordered. */
    double energy() {
        return status.getEnergy() - shotPower();
    }

    double gunHeat() {
        double power = shotPower();
        return power > 0 ? robocode.Rules.getGunHeat(power) : status.getGunHeat();
    }

    double distanceLeft() {
        return distanceLeft;
    }

    double bodyTurnLeft() {
        return Angles.radians(bodyLeft);
    }

    double gunTurnLeft() {
        return Angles.radians(gunLeft);
    }

    double radarTurnLeft() {
        return Angles.radians(radarLeft);
    }

    /** The rules ignore this order from a tank with no energy, and the next one too. */
    void drive(double distance) {
        orders.ahead = orZero(distance);
        if (energy() > 0) {
            distanceLeft = distance;
        }
    }

    void turnBody(double radians) {
        double degrees = Angles.degrees(radians);
        orders.turnBody = orZero(degrees);
        if (energy() > 0) {
            bodyLeft = degrees;
        }
    }

    void turnGun(double radians) {
        gunLeft = Angles.degrees(radians);
        orders.turnGun = orZero(gunLeft);
    }

    void turnRadar(double radians) {
        radarLeft = Angles.degrees(radians);
        orders.turnRadar = orZero(radarLeft);
    }

    Remainders remainders() {
        return new Remainders(distanceLeft, bodyLeft, gunLeft, radarLeft);
    }

    void replaceRemainders(Remainders remainders) {
        takeRemainders(remainders);
        orders.ahead = orZero(distanceLeft);
        orders.turnBody = orZero(bodyLeft);
        orders.turnGun = orZero(gunLeft);
        orders.turnRadar = orZero(radarLeft);
    }

    private void takeRemainders(Remainders remainders) {
        distanceLeft = remainders.distance();
        bodyLeft = remainders.body();
        gunLeft = remainders.gun();
        radarLeft = remainders.radar();
    }

    private static double orZero(double amount) {
        return Double.isNaN(amount) ? 0 : amount;
    }
}
