package agon.robocode;

import agon.host.Host;
import java.io.File;
import java.util.List;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.Condition;
import robocode.Event;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.StatusEvent;
import robocode.robotinterfaces.peer.IAdvancedRobotPeer;

/** The calls of an {@code AdvancedRobot}: orders that do not wait, its events, and data files. */
class AdvancedPeer extends StandardPeer implements IAdvancedRobotPeer {
    private Condition awaited;

    AdvancedPeer(Rounds rounds) {
        super(rounds);
    }

    @Override
    void beginRound() {
        super.beginRound();
        awaited = null;
    }

    /** As in Robocode, a turn that begins with the awaited condition already true also scans. */
    @Override
    public void execute() {
        if (awaited != null && !rounds.debug().isPainting() && awaited.test()) {
            awaited = null;
            tank.orders().scan = true;
        }
        super.execute();
    }

    @Override
    public void waitFor(Condition condition) {
        setCall();
        awaited = condition;
        do {
            execute();
        } while (!condition.test());
        awaited = null;
    }

    @Override
    public void setMove(double distance) {
        setCall();
        tank.drive(distance);
    }

    @Override
    public void setTurnBody(double radians) {
        setCall();
        tank.turnBody(radians);
    }

    @Override
    public void setTurnGun(double radians) {
        setCall();
        tank.turnGun(radians);
    }

    @Override
    public void setTurnRadar(double radians) {
        setCall();
        tank.turnRadar(radians);
    }

    @Override
    public void setMaxTurnRate(double radians) {
        setCall();
        if (isNumber(radians, "setMaxTurnRate")) {
            tank.orders().maxTurnRate = Angles.degrees(radians);
        }
    }

    @Override
    public void setMaxVelocity(double limit) {
        setCall();
        if (isNumber(limit, "setMaxVelocity")) {
            tank.orders().maxVelocity = limit;
        }
    }

    private static boolean isNumber(double limit, String call) {
        if (Double.isNaN(limit)) {
            Host.out().println(call + ": the limit is NaN, so the old one stays");
        }
        return !Double.isNaN(limit);
    }

    @Override
    public boolean isAdjustGunForBodyTurn() {
        getCall();
        return adjustsGunForBody;
    }

    @Override
    public boolean isAdjustRadarForGunTurn() {
        getCall();
        return adjustsRadarForGun;
    }

    @Override
    public boolean isAdjustRadarForBodyTurn() {
        getCall();
        return adjustsRadarForBody == null ? adjustsRadarForGun : adjustsRadarForBody;
    }

    @Override
    public File getDataDirectory() {
        getCall();
        return Host.dataFolder();
    }

    @Override
    public File getDataFile(String name) {
        getCall();
        return DataFolder.file(name);
    }

    @Override
    public long getDataQuotaAvailable() {
        getCall();
        return DataFolder.room();
    }

    @Override
    public void setInterruptible(boolean interruptible) {
        setCall();
        rounds.handlers().setInterruptible(interruptible);
    }

    @Override
    public void setEventPriority(String eventClass, int priority) {
        setCall();
        rounds.inbox().priorities().set(eventClass, priority);
    }

    @Override
    public int getEventPriority(String eventClass) {
        getCall();
        return rounds.inbox().priorities().get(eventClass);
    }

    @Override
    public void addCustomEvent(Condition condition) {
        setCall();
        rounds.handlers().addCondition(condition);
    }

    @Override
    public void removeCustomEvent(Condition condition) {
        setCall();
        rounds.handlers().removeCondition(condition);
    }

    @Override
    public void clearAllEvents() {
        setCall();
        rounds.inbox().dropOrdinary();
    }

    final <T extends Event> List<T> waiting(Class<T> type) {
        getCall();
        return rounds.inbox().all(type);
    }

    @Override
    public List<Event> getAllEvents() {
        return waiting(Event.class);
    }

    @Override
    public List<StatusEvent> getStatusEvents() {
        return waiting(StatusEvent.class);
    }

    @Override
    public List<BulletMissedEvent> getBulletMissedEvents() {
        return waiting(BulletMissedEvent.class);
    }

    @Override
    public List<BulletHitBulletEvent> getBulletHitBulletEvents() {
        return waiting(BulletHitBulletEvent.class);
    }

    @Override
    public List<BulletHitEvent> getBulletHitEvents() {
        return waiting(BulletHitEvent.class);
    }

    @Override
    public List<HitByBulletEvent> getHitByBulletEvents() {
        return waiting(HitByBulletEvent.class);
    }

    @Override
    public List<HitRobotEvent> getHitRobotEvents() {
        return waiting(HitRobotEvent.class);
    }

    @Override
    public List<HitWallEvent> getHitWallEvents() {
        return waiting(HitWallEvent.class);
    }

    @Override
    public List<RobotDeathEvent> getRobotDeathEvents() {
        return waiting(RobotDeathEvent.class);
    }

    @Override
    public List<ScannedRobotEvent> getScannedRobotEvents() {
        return waiting(ScannedRobotEvent.class);
    }
}
