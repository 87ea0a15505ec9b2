package agon.robocode;

import robocode.exception.DisabledException;

/** Catches a robot that loops without letting a turn pass, before it runs out of time. */
final class CallCounter {
    private static final int FIRST_LIMIT = 10_000;
    /**
     * Robocode applies its limit once in a battle, so a robot that merely makes many calls loses
     * one round. After that, this limit catches only a loop that never ends.
     */
    private static final int LATER_LIMIT = 500_000;

    private int limit = FIRST_LIMIT;
    private int orders;
    private int questions;

    void reset() {
        orders = 0;
        questions = 0;
    }

    void countOrder() {
        if (++orders >= limit) {
            throw tooMany("set");
        }
    }

    void countQuestion() {
        if (++questions >= limit) {
            throw tooMany("get");
        }
    }

    private DisabledException tooMany(String kind) {
        String cause = "it called " + kind + " methods " + limit + " times in one turn. "
                + "A loop must call execute(), or a method that waits, such as ahead()";
        limit = LATER_LIMIT;
        reset();
        return new DisabledException(cause);
    }
}
