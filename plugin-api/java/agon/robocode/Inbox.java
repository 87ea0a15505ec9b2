package agon.robocode;

import java.util.ArrayList;
import java.util.List;
import robocode.Event;

/** The events that wait for their handlers: oldest first, and then by priority. */
final class Inbox {
    /** An event this many turns old is dropped, unless it is one that a robot must hear of. */
    private static final int LIFE = 2;
    private static final int CAPACITY = 256;

    private final Priorities priorities = new Priorities();
    private final List<Event> waiting = new ArrayList<>();

    Priorities priorities() {
        return priorities;
    }

    /** Adds an event, at the priority that its class has now. */
    void add(Event event, long now) {
        if (!Internals.EVENTS.isCriticalEvent(event)) {
            Internals.EVENTS.setPriority(event, priorities.of(event.getClass()));
        }
        addAtOwnPriority(event, now);
    }

    void addAtOwnPriority(Event event, long now) {
        if (waiting.size() > CAPACITY && !Internals.EVENTS.isCriticalEvent(event)) {
            return;
        }
        Internals.EVENTS.setTime(event, now);
        // The order of scans is not transitive, so a library's sort could refuse it.
        int place = waiting.size();
        while (place > 0 && waiting.get(place - 1).compareTo(event) > 0) {
            place--;
        }
        waiting.add(place, event);
    }

    /** The next event, or null. */
    Event peek() {
        return waiting.isEmpty() ? null : waiting.get(0);
    }

    Event take() {
        return waiting.remove(0);
    }

    void dropStale(long now) {
        dropUpTo(now - LIFE);
    }

    /** Leaves only deaths, wins, skipped turns and the ends of rounds. */
    void dropOrdinary() {
        dropUpTo(Long.MAX_VALUE);
    }

    private void dropUpTo(long time) {
        for (int place = waiting.size() - 1; place >= 0; place--) {
            Event event = waiting.get(place);
            if (event.getTime() <= time && !Internals.EVENTS.isCriticalEvent(event)) {
                waiting.remove(place);
            }
        }
    }

    void clear() {
        waiting.clear();
    }

    <T extends Event> List<T> all(Class<T> type) {
        List<T> found = new ArrayList<>();
        for (Event event : waiting) {
            if (type.isInstance(event)) {
                found.add(type.cast(event));
            }
        }
        return found;
    }
}
