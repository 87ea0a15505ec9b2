package agon.robocode;

import robocode.robotinterfaces.peer.IStandardRobotPeer;

/** The calls of a {@code Robot}: stopping, a radar of its own, and the adjust flags. */
class StandardPeer extends BasicPeer implements IStandardRobotPeer {
    boolean adjustsGunForBody;
    boolean adjustsRadarForGun;
    /** Null until it is set, and until then it follows the flag above. */
    Boolean adjustsRadarForBody;

    private boolean isStopped;
    /** As in Robocode, this outlives the round, and the next round begins as if stopped. */
    private Tank.Remainders saved = Tank.AT_REST;

    StandardPeer(Rounds rounds) {
        super(rounds);
    }

    @Override
    void beginRound() {
        super.beginRound();
        isStopped = true;
        adjustsGunForBody = false;
        adjustsRadarForGun = false;
        adjustsRadarForBody = null;
    }

    /** Saves the remainders, unless it has already stopped, and clears them. */
    public void setStop(boolean overwrite) {
        setCall();
        if (overwrite || !isStopped) {
            saved = tank.remainders();
        }
        isStopped = true;
        tank.replaceRemainders(Tank.AT_REST);
    }

    /** Restores what a stop saved. */
    public void setResume() {
        setCall();
        if (isStopped) {
            isStopped = false;
            tank.replaceRemainders(saved);
        }
    }

    @Override
    public void stop(boolean overwrite) {
        setStop(overwrite);
        execute();
    }

    @Override
    public void resume() {
        setResume();
        execute();
    }

    @Override
    public void turnRadar(double radians) {
        setCall();
        tank.turnRadar(radians);
        do {
            execute();
        } while (tank.radarTurnLeft() != 0);
    }

    @Override
    public void setAdjustGunForBodyTurn(boolean adjust) {
        setCall();
        adjustsGunForBody = adjust;
        tank.orders().adjustGunForBody = adjust;
    }

    @Override
    public void setAdjustRadarForGunTurn(boolean adjust) {
        setCall();
        adjustsRadarForGun = adjust;
        tank.orders().adjustRadarForGun = adjust;
    }

    @Override
    public void setAdjustRadarForBodyTurn(boolean adjust) {
        setCall();
        adjustsRadarForBody = adjust;
        tank.orders().adjustRadarForBody = adjust;
    }
}
