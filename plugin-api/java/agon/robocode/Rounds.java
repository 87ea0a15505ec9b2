package agon.robocode;

import agon.host.Failures;
import agon.host.Host;
import agon.host.Observation;
import agon.host.Reader;
import agon.host.Start;
import agon.tanks.Messages;
import agon.tanks.Messages.TeamObservation;
import robocode.StatusEvent;
import robocode.exception.AbortedException;
import robocode.exception.DeathException;
import robocode.exception.WinException;
import robocode.robotinterfaces.IBasicRobot;

/** Runs a new robot in each round of a match, and trades its orders for observations. */
final class Rounds {
    /** A robot that has caught the end of its round this often will never let it through. */
    private static final int MOST_ENDINGS_CAUGHT = 20;

    private final RobotClass type;
    private final Tank tank;
    private final Bullets bullets;
    private final Inbox inbox = new Inbox();
    private final DebugOutput debug;
    private final BasicPeer peer;
    private Handlers handlers;
    /** False once the tank is dead or the round is over. */
    private boolean isAsked;
    private int turnsOfEndedRounds;
    private int endingsThrown;

    Rounds(RobotClass type, Start start) {
        this.type = type;
        tank = new Tank(Settings.of(start.settings()));
        bullets = new Bullets(tank);
        debug = new DebugOutput(start.recording());
        peer = type.newPeer(this);
    }

    RobotClass type() {
        return type;
    }

    Tank tank() {
        return tank;
    }

    Bullets bullets() {
        return bullets;
    }

    Inbox inbox() {
        return inbox;
    }

    Handlers handlers() {
        return handlers;
    }

    DebugOutput debug() {
        return debug;
    }

    /** Plays the match, and never returns: Agon ends the process. */
    void play() {
        DataFolder.install();
        type.initialise();
        receive();
        playFromThisRound();
    }

    private void playFromThisRound() {
        while (true) {
            playRound();
            awaitNextRound();
        }
    }

    private void playRound() {
        IBasicRobot robot = type.instantiate();
        handlers = new Handlers(robot, type, inbox);
        endingsThrown = 0;
        inbox.clear();
        bullets.beginRound();
        debug.beginRound(robot);
        peer.beginRound();
        try {
            robot.setOut(Host.out());
            robot.setPeer(peer);
            deliverEvents();
            Runnable steps = robot.getRobotRunnable();
            if (steps != null) {
                steps.run();
            }
            while (true) {
                peer.execute();
            }
        } catch (Throwable thrown) {
            report(thrown);
            tank.orders().disable = true;
        }
    }

    /** Lets a turn pass, and runs the handlers that are then due. */
    void nextTurn() {
        if (!isAsked) {
            throw ending();
        }
        debug.show(tank.status().getTime());
        answer();
        deliverEvents();
    }

    private void answer() {
        if (isAsked) {
            tank.livery().addChangeTo(tank.orders());
            Host.action(tank.orders().encode(!type.isAdvancedRobot()));
        }
        receive();
    }

    private void receive() {
        Observation next = Host.next();
        isAsked = next.asked();
        TeamObservation seen = TeamObservation.read(new Reader(next.bytes()));
        tank.observe(seen);
        if (!isAsked && tank.reports(Messages.Event.RoundEnded.class)) {
            turnsOfEndedRounds += seen.tank().turn();
        }
    }

    private void deliverEvents() {
        long now = tank.status().getTime();
        inbox.dropStale(now);
        inbox.add(new StatusEvent(tank.status()), now);
        for (Messages.Event report : tank.seen().tank().events()) {
            inbox.add(News.translate(report, tank, bullets, turnsOfEndedRounds), now);
        }
        queueResults();
        peer.receiveMessages();
        bullets.moveThoseInFlight();
        handlers.testConditions(now);
        if (isAsked) {
            handlers.runDue();
        } else {
            runLastEvents();
        }
    }

    private void queueResults() {
        Messages.Results results = tank.seen().results();
        if (results != null) {
            inbox.add(News.battleEnded(tank.name(), results), tank.status().getTime());
        }
    }

    /** No turn follows, so each event is handled as far as its first blocking call. */
    private void runLastEvents() {
        boolean hasMore = true;
        while (hasMore) {
            endingsThrown = 0;
            try {
                hasMore = handlers.runNext();
            } catch (Throwable thrown) {
                report(thrown);
            }
        }
    }

    /** What unwinds the robot's stack when it asks for a turn that will not come. */
    private Error ending() {
        if (++endingsThrown > MOST_ENDINGS_CAUGHT) {
            // It loops round `catch (Throwable ...)`, so the match goes on above its frames.
            awaitNextRound();
            playFromThisRound();
        }
        if (tank.reports(Messages.Event.Death.class)) {
            return new DeathException();
        }
        boolean hasWon = tank.reports(Messages.Event.Win.class);
        return hasWon ? new WinException() : new AbortedException();
    }

    private void report(Throwable thrown) {
        boolean isEnding = thrown instanceof DeathException || thrown instanceof WinException
                || thrown instanceof AbortedException;
        if (isEnding && !isAsked) {
            return;
        }
        String effect = isAsked ? "was disabled for the round: " : "failed as its round ended: ";
        Host.warn(effect + Failures.explain(thrown));
    }

    /** A robot that is dead or disabled hears nothing more, other than the match's results. */
    private void awaitNextRound() {
        inbox.dropOrdinary();
        runLastEvents();
        if (tank.reports(Messages.Event.Win.class)) {
            bullets.endThoseInFlight();
        }
        do {
            answer();
            queueResults();
            runLastEvents();
        } while (tank.status().getTime() > 0);
    }
}
