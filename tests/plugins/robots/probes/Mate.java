package probes;

import java.io.IOException;
import robocode.Droid;
import robocode.MessageEvent;
import robocode.TeamRobot;

/** Answers each of the captain's orders. */
public class Mate extends TeamRobot implements Droid {
    @Override
    public void onMessageReceived(MessageEvent event) {
        int number = ((Captain.Order) event.getMessage()).number();
        try {
            sendMessage(event.getSender(), "got " + number + " with " + getEnergy());
        } catch (IOException thrown) {
            out.println("> " + thrown);
        }
    }
}
