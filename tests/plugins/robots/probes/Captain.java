package probes;

import java.io.IOException;
import java.io.Serializable;
import robocode.MessageEvent;
import robocode.TeamRobot;

/** Sends to all, to one, to a class and to itself, and says what comes back. */
public class Captain extends TeamRobot {
    /** A message that only the team's own classes can read. */
    record Order(int number) implements Serializable { }

    @Override
    public void run() {
        String[] mates = getTeammates();
        out.println("> " + getEnergy() + " " + getOthers() + " " + String.join("/", mates));
        out.println("> " + isTeammate(mates[0]) + " " + isTeammate("sample.Fire"));
        try {
            String[] recipients = {null, mates[1], "probes.Mate", getName(), "sample.Fire"};
            for (int number = 0; number < recipients.length; number++) {
                sendMessage(recipients[number], new Order(number));
                execute();
                execute();
                execute();
            }
            broadcastMessage(new byte[40_000]);
        } catch (IOException tooLong) {
            out.println("> refused");
        }
    }

    @Override
    public void onMessageReceived(MessageEvent event) {
        Object said = event.getMessage() instanceof Order own ? own.number() : event.getMessage();
        out.println("> " + getTime() + " " + event.getSender() + ": " + said);
    }
}
