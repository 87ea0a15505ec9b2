package agon.robocode;

import agon.host.AgentFiles;
import agon.host.Binding;
import agon.host.Start;
import agon.tanks.Messages;
import java.util.Map;
import java.util.Optional;
import robocode.BorderSentry;
import robocode.Droid;
import robocode.robotinterfaces.IBasicRobot;

/** Makes every Robocode robot an agent for tanks. */
public final class RobocodeBinding implements Binding {
    @Override
    public void warmUp() {
        // The peer itself needs no file and no native library.
    }

    @Override
    public Optional<Role> roleOf(Class<?> candidate) {
        if (!IBasicRobot.class.isAssignableFrom(candidate)) {
            return Optional.empty();
        }
        return Optional.of(new Role(Messages.GAME, Messages.ROLE, Messages.PROTOCOL));
    }

    @Override
    public Map<String, String> factsOf(Class<?> agent) {
        if (BorderSentry.class.isAssignableFrom(agent)) {
            return Map.of(Messages.TANK_PARAMETER, Messages.SENTRY);
        }
        boolean isDroid = Droid.class.isAssignableFrom(agent);
        return isDroid ? Map.of(Messages.TANK_PARAMETER, Messages.DROID) : Map.of();
    }

    @Override
    public void play(Class<?> agent, Start start, AgentFiles files) {
        new Rounds(new RobotClass(agent.asSubclass(IBasicRobot.class)), start).play();
    }
}
