package agon.robocode;

import agon.host.Failures;
import agon.host.Host;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import robocode.Condition;
import robocode.CustomEvent;
import robocode.Event;
import robocode.ScannedRobotEvent;
import robocode.exception.EventInterruptedException;
import robocode.robotinterfaces.IBasicRobot;

/**
 * Hands events to one round's robot.
 *
 * <p>A handler may block, and then {@link #runDue} is entered again from inside it. Only an event
 * of higher priority may run there. One of the same priority abandons the handler if that is
 * interruptible, and otherwise waits, with everything behind it.
 */
final class Handlers {
    private static final int NONE_RUNNING = Integer.MIN_VALUE;
    /** Some robots get this in every turn, and a new stack trace costs more than the turn. */
    private static final Error INTERRUPTION = new EventInterruptedException(0);

    private final IBasicRobot robot;
    private final RobotClass type;
    private final Inbox inbox;
    private final List<Condition> conditions = new ArrayList<>();
    private final BitSet interruptible = new BitSet();
    private int runningPriority = NONE_RUNNING;
    private Event lastHanded;
    private boolean isTestingCondition;

    Handlers(IBasicRobot robot, RobotClass type, Inbox inbox) {
        this.robot = robot;
        this.type = type;
        this.inbox = inbox;
    }

    void addCondition(Condition condition) {
        conditions.add(condition);
    }

    void removeCondition(Condition condition) {
        conditions.remove(condition);
    }

    boolean isTestingCondition() {
        return isTestingCondition;
    }

    /** Queues a custom event for each condition that holds. */
    void testConditions(long now) {
        if (conditions.isEmpty()) {
            return;
        }
        isTestingCondition = true;
        try {
            // A test may add or remove conditions.
            for (Condition condition : new ArrayList<>(conditions)) {
                if (condition.test()) {
                    inbox.addAtOwnPriority(new CustomEvent(condition), now);
                }
            }
        } finally {
            isTestingCondition = false;
        }
    }

    /** Runs the waiting events that may interrupt whatever is running. */
    void runDue() {
        for (Event next = inbox.peek(); next != null; next = inbox.peek()) {
            if (next.getPriority() > runningPriority) {
                runNext();
            } else if (next.getPriority() == runningPriority && isInterruptible()) {
                throw INTERRUPTION;
            } else {
                return;
            }
        }
    }

    /** Runs the first waiting event, whatever else is running. False if there is none. */
    boolean runNext() {
        if (inbox.peek() == null) {
            return false;
        }
        int outerPriority = runningPriority;
        Event event = inbox.take();
        runningPriority = event.getPriority();
        lastHanded = event;
        try {
            Internals.EVENTS.dispatch(event, robot, type, null);
        } catch (EventInterruptedException abandoned) {
            lastHanded = null;
        } catch (Exception thrown) {
            Host.warn("carried on after an exception in a handler: " + Failures.explain(thrown));
        } finally {
            setInterruptible(false);
            runningPriority = outerPriority;
        }
        return true;
    }

    /** Whether the running handler starts again when another event of its priority comes. */
    boolean isInterruptible() {
        return runningPriority >= 0 && interruptible.get(runningPriority);
    }

    void setInterruptible(boolean isOn) {
        if (runningPriority >= 0 && runningPriority <= Priorities.HIGHEST_OF_ROBOT) {
            interruptible.set(runningPriority, isOn);
        }
    }

    boolean isHandlingScan() {
        return runningPriority == inbox.priorities().of(ScannedRobotEvent.class);
    }

    /** The last event handed over, if it is a scan from this turn. Aim assist needs one. */
    ScannedRobotEvent freshScan(long now) {
        return lastHanded instanceof ScannedRobotEvent scan && scan.getTime() == now ? scan : null;
    }
}
