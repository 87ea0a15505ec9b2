package agon.robocode;

import agon.host.Host;
import agon.tanks.Messages;
import java.awt.Color;
import java.awt.Graphics2D;
import robocode.Bullet;
import robocode.RobotStatus;
import robocode.ScannedRobotEvent;
import robocode.exception.RobotException;
import robocode.robotinterfaces.peer.IBasicRobotPeer;
import robocode.util.Utils;

/** The calls that every kind of robot has. Angles are radians. */
abstract class BasicPeer implements IBasicRobotPeer {
    final Rounds rounds;
    final Tank tank;
    private final CallCounter calls = new CallCounter();

    BasicPeer(Rounds rounds) {
        this.rounds = rounds;
        tank = rounds.tank();
    }

    /** Forgets whatever lasts for only one round. */
    void beginRound() {
        calls.reset();
    }

    /** Queues an event for each message that came in the last turn. */
    void receiveMessages() {
        // Only a team robot has a handler for them.
    }

    @Override
    public final void getCall() {
        if (!rounds.debug().isPainting()) {
            calls.countQuestion();
        }
    }

    /** Every order begins here. */
    @Override
    public final void setCall() {
        if (rounds.debug().isPainting()) {
            throw new RobotException("onPaint can give no orders, since it does not always run");
        }
        calls.countOrder();
    }

    @Override
    public void execute() {
        if (rounds.debug().isPainting() || rounds.handlers().isTestingCondition()) {
            throw new RobotException("a turn cannot pass inside onPaint or a condition's test()");
        }
        calls.reset();
        rounds.nextTurn();
    }

    @Override
    public void move(double distance) {
        setCall();
        tank.drive(distance);
        do {
            execute();
        } while (tank.distanceLeft() != 0);
    }

    @Override
    public void turnBody(double radians) {
        setCall();
        tank.turnBody(radians);
        do {
            execute();
        } while (tank.bodyTurnLeft() != 0);
    }

    @Override
    public void turnGun(double radians) {
        setCall();
        tank.turnGun(radians);
        do {
            execute();
        } while (tank.gunTurnLeft() != 0);
    }

    /** In the handler of a scan, seeing a tank starts that handler again. */
    @Override
    public void rescan() {
        setCall();
        tank.orders().scan = true;
        Handlers handlers = rounds.handlers();
        boolean wasInterruptible = handlers.isInterruptible();
        boolean restarts = handlers.isHandlingScan();
        if (restarts) {
            handlers.setInterruptible(true);
        }
        execute();
        if (restarts) {
            handlers.setInterruptible(wasInterruptible);
        }
    }

    @Override
    public Bullet fire(double power) {
        Bullet bullet = setFire(power);
        execute();
        return bullet;
    }

    @Override
    public Bullet setFire(double power) {
        setCall();
        if (Double.isNaN(power)) {
            Host.out().println("fire: the power is NaN, so no shot was fired");
            return null;
        }
        if (tank.shotPower() > 0) {
            return null;
        }
        // A shot that will fail is sent too, so that the inspector shows the attempt.
        ScannedRobotEvent scan = rounds.handlers().freshScan(tank.status().getTime());
        tank.orders().fire = power;
        tank.orders().assist = scan == null ? null : seatIn(scan);
        double fired = tank.shotPower();
        return fired > 0 ? rounds.bullets().fire(shotHeading(scan), fired) : null;
    }

    private Integer seatIn(ScannedRobotEvent scan) {
        for (Messages.Event report : tank.seen().tank().events()) {
            if (report instanceof Messages.Event.Scanned scanned
                    && tank.nameOf(scanned.scan().other()).equals(scan.getName())) {
                return scanned.scan().other();
            }
        }
        return null;
    }

    private double shotHeading(ScannedRobotEvent scan) {
        RobotStatus me = tank.status();
        boolean isAssisted = scan != null && !rounds.type().isAdvancedRobot()
                && me.getGunHeadingRadians() == me.getRadarHeadingRadians();
        return isAssisted
                ? Utils.normalAbsoluteAngle(me.getHeadingRadians() + scan.getBearingRadians())
                : me.getGunHeadingRadians();
    }

    @Override
    public void setBodyColor(Color color) {
        tank.livery().paint(Livery.BODY, color);
    }

    @Override
    public void setGunColor(Color color) {
        tank.livery().paint(Livery.GUN, color);
    }

    @Override
    public void setRadarColor(Color color) {
        tank.livery().paint(Livery.RADAR, color);
    }

    @Override
    public void setBulletColor(Color color) {
        tank.livery().paint(Livery.BULLET, color);
    }

    @Override
    public void setScanColor(Color color) {
        tank.livery().paint(Livery.SCAN, color);
    }

    @Override
    public Graphics2D getGraphics() {
        getCall();
        return rounds.debug().graphics();
    }

    @Override
    public void setDebugProperty(String key, String value) {
        if (!rounds.debug().isPainting()) {
            calls.countOrder();
        }
        rounds.debug().setProperty(key, value);
    }

    /** The tank, for a call that only asks. */
    final Tank asked() {
        getCall();
        return tank;
    }

    @Override
    public String getName() {
        return asked().name();
    }

    @Override
    public long getTime() {
        return asked().status().getTime();
    }

    @Override
    public double getEnergy() {
        return asked().energy();
    }

    @Override
    public double getGunHeat() {
        return asked().gunHeat();
    }

    @Override
    public double getX() {
        return asked().status().getX();
    }

    @Override
    public double getY() {
        return asked().status().getY();
    }

    @Override
    public double getVelocity() {
        return asked().status().getVelocity();
    }

    @Override
    public double getBodyHeading() {
        return asked().status().getHeadingRadians();
    }

    @Override
    public double getGunHeading() {
        return asked().status().getGunHeadingRadians();
    }

    @Override
    public double getRadarHeading() {
        return asked().status().getRadarHeadingRadians();
    }

    @Override
    public double getDistanceRemaining() {
        return asked().distanceLeft();
    }

    @Override
    public double getBodyTurnRemaining() {
        return asked().bodyTurnLeft();
    }

    @Override
    public double getGunTurnRemaining() {
        return asked().gunTurnLeft();
    }

    @Override
    public double getRadarTurnRemaining() {
        return asked().radarTurnLeft();
    }

    @Override
    public int getOthers() {
        return asked().status().getOthers();
    }

    @Override
    public int getNumSentries() {
        return asked().status().getNumSentries();
    }

    @Override
    public int getRoundNum() {
        return asked().status().getRoundNum();
    }

    @Override
    public int getNumRounds() {
        return asked().settings().rounds();
    }

    @Override
    public double getBattleFieldWidth() {
        return asked().settings().width();
    }

    @Override
    public double getBattleFieldHeight() {
        return asked().settings().height();
    }

    @Override
    public double getGunCoolingRate() {
        return asked().settings().cooling();
    }

    @Override
    public int getSentryBorderSize() {
        return asked().settings().border();
    }
}
