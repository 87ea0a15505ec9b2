package agon.robocode;

import agon.host.Failures;
import agon.host.Host;
import java.lang.reflect.InvocationTargetException;
import net.sf.robocode.peer.IRobotStatics;
import robocode.robotinterfaces.IAdvancedRobot;
import robocode.robotinterfaces.IBasicRobot;
import robocode.robotinterfaces.IJuniorRobot;
import robocode.robotinterfaces.IPaintRobot;
import robocode.robotinterfaces.ITeamRobot;

/** A robot's class. The interfaces that it has decide which calls and events it gets. */
final class RobotClass implements IRobotStatics {
    private final Class<? extends IBasicRobot> type;
    private final boolean isAdvanced;

    RobotClass(Class<? extends IBasicRobot> type) {
        this.type = type;
        isAdvanced = IAdvancedRobot.class.isAssignableFrom(type);
    }

    ClassLoader loader() {
        return type.getClassLoader();
    }

    /** Runs the static initialisers, which may be slow, before any turn is being timed. */
    void initialise() {
        try {
            Class.forName(type.getName(), true, loader());
        } catch (ClassNotFoundException | Error thrown) {
            fail(thrown);
        }
    }

    /** A new robot, for one round. One that cannot be made ends the seat, as in Robocode. */
    IBasicRobot instantiate() {
        try {
            return type.getConstructor().newInstance();
        } catch (InvocationTargetException thrown) {
            fail(thrown);
        } catch (ReflectiveOperationException thrown) {
            Host.panic(type.getName()
                    + " must be a public class, with a public constructor that takes nothing");
        }
        throw new AssertionError("a panic never returns");
    }

    private void fail(Throwable thrown) {
        Host.panic("could not be made: " + Failures.explain(thrown));
    }

    BasicPeer newPeer(Rounds rounds) {
        if (isTeamRobot()) {
            return new TeamPeer(rounds);
        }
        if (isAdvancedRobot()) {
            return new AdvancedPeer(rounds);
        }
        boolean isJunior = IJuniorRobot.class.isAssignableFrom(type);
        return isJunior ? new JuniorPeer(rounds) : new StandardPeer(rounds);
    }

    @Override
    public boolean isInteractiveRobot() {
        return false;
    }

    @Override
    public boolean isPaintRobot() {
        return IPaintRobot.class.isAssignableFrom(type);
    }

    @Override
    public boolean isAdvancedRobot() {
        return isAdvanced;
    }

    @Override
    public boolean isTeamRobot() {
        return ITeamRobot.class.isAssignableFrom(type);
    }
}
