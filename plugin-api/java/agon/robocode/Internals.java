package agon.robocode;

import java.lang.reflect.Method;
import net.sf.robocode.security.IHiddenBulletHelper;
import net.sf.robocode.security.IHiddenEventHelper;
import net.sf.robocode.security.IHiddenStatusHelper;
import robocode.Bullet;
import robocode.Event;
import robocode.RobotStatus;

/**
 * The parts of {@code robocode.jar} that are kept from robots, and that its own host reaches by
 * reflection too. Its {@code HiddenAccess} is of no use here, since it exits without the rest of
 * Robocode.
 */
final class Internals {
    static final IHiddenEventHelper EVENTS =
            (IHiddenEventHelper) helper(Event.class, "createHiddenHelper");
    static final IHiddenBulletHelper BULLETS =
            (IHiddenBulletHelper) helper(Bullet.class, "createHiddenHelper");
    static final IHiddenStatusHelper STATUSES =
            (IHiddenStatusHelper) helper(RobotStatus.class, "createHiddenSerializer");

    private Internals() { }

    private static Object helper(Class<?> owner, String factory) {
        try {
            Method method = owner.getDeclaredMethod(factory);
            method.setAccessible(true);
            return method.invoke(null);
        } catch (ReflectiveOperationException thrown) {
            throw new IllegalStateException(
                    "this robocode.jar is not from Robocode 1.9 to 1.11", thrown);
        }
    }
}
