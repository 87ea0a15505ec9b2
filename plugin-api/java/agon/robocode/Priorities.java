package agon.robocode;

import agon.host.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import robocode.Event;

/** The priority of each class of event. A robot's changes last for the match. */
final class Priorities {
    static final int HIGHEST_OF_ROBOT = 99;

    private static final String PACKAGE = "robocode.";
    private static final int OF_INPUT = 98;
    private static final List<String> INPUTS = List.of(
            "KeyPressed", "KeyReleased", "KeyTyped", "MouseClicked", "MouseDragged", "MouseEntered",
            "MouseExited", "MouseMoved", "MousePressed", "MouseReleased", "MouseWheelMoved");

    private final Map<String, Integer> byClass = new HashMap<>();

    Priorities() {
        define("RoundEnded", 110);
        define("BattleEnded", 100);
        define("Win", 100);
        define("SkippedTurn", 100);
        define("Status", 99);
        for (String input : INPUTS) {
            define(input, OF_INPUT);
        }
        define("Custom", 80);
        define("Message", 75);
        define("RobotDeath", 70);
        define("BulletMissed", 60);
        define("BulletHitBullet", 55);
        define("BulletHit", 50);
        define("HitRobot", 40);
        define("HitWall", 30);
        define("HitByBullet", 20);
        define("ScannedRobot", 10);
        define("Paint", 5);
        define("Death", -1);
    }

    private void define(String event, int priority) {
        byClass.put(PACKAGE + event + "Event", priority);
    }

    int of(Class<? extends Event> eventClass) {
        return byClass.get(eventClass.getName());
    }

    /** The class may be named with its package or without. An unknown one gives -1. */
    int get(String eventClass) {
        return byClass.getOrDefault(fullName(eventClass), -1);
    }

    void set(String eventClass, int priority) {
        Integer old = byClass.get(fullName(eventClass));
        if (old == null) {
            Host.out().println("setEventPriority: there is no event called " + eventClass);
        } else if (old < 0 || old > HIGHEST_OF_ROBOT) {
            Host.out().println("setEventPriority: the priority of " + eventClass + " is fixed");
        } else {
            byClass.put(fullName(eventClass), Math.max(0, Math.min(priority, HIGHEST_OF_ROBOT)));
        }
    }

    private static String fullName(String eventClass) {
        return eventClass == null || eventClass.startsWith(PACKAGE)
                ? eventClass : PACKAGE + eventClass;
    }
}
