package agon.robocode;

import agon.host.Failures;
import agon.host.Host;
import agon.tanks.Messages;
import agon.tanks.Messages.Message;
import agon.tanks.Messages.Received;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import robocode.MessageEvent;
import robocode.robotinterfaces.peer.ITeamRobotPeer;

/** The calls of a {@code TeamRobot}. Its messages are objects, in Java's own serial form. */
final class TeamPeer extends AdvancedPeer implements ITeamRobotPeer {
    TeamPeer(Rounds rounds) {
        super(rounds);
    }

    /** Null for a robot that is in no team. */
    @Override
    public String[] getTeammates() {
        List<Integer> team = asked().seen().team();
        if (team.isEmpty()) {
            return null;
        }
        List<String> others = new ArrayList<>();
        for (int seat : team) {
            if (seat != tank.seen().seat()) {
                others.add(tank.nameOf(seat));
            }
        }
        return others.toArray(new String[0]);
    }

    @Override
    public boolean isTeammate(String name) {
        for (int seat : asked().seen().team()) {
            if (tank.nameOf(seat).equals(name)) {
                return true;
            }
        }
        return tank.name().equals(name);
    }

    @Override
    public void broadcastMessage(Serializable message) throws IOException {
        sendMessage(null, message);
    }

    /** It goes to each member whose name begins so, and so to all robots of a class. */
    @Override
    public void sendMessage(String name, Serializable message) throws IOException {
        setCall();
        byte[] data = serialize(message);
        List<Integer> team = tank.seen().team();
        if (name == null && !team.isEmpty()) {
            post(new Message(null, data));
        }
        for (Integer seat : team) {
            if (name != null && tank.nameOf(seat).startsWith(name)) {
                post(new Message(seat, data));
            }
        }
    }

    private static byte[] serialize(Serializable message) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
            objects.writeObject(message);
        }
        if (bytes.size() > Messages.LONGEST_MESSAGE) {
            throw new IOException("this message takes " + bytes.size() + " bytes, and the limit is "
                    + Messages.LONGEST_MESSAGE);
        }
        return bytes.toByteArray();
    }

    private void post(Message message) throws IOException {
        List<Message> posted = tank.orders().messages;
        int total = message.data().length;
        for (Message earlier : posted) {
            total += earlier.data().length;
        }
        if (posted.size() >= Messages.MOST_MESSAGES || total > Messages.MOST_BYTES_IN_A_TURN) {
            throw new IOException("a robot can send " + Messages.MOST_MESSAGES + " messages in a "
                    + "turn, with " + Messages.MOST_BYTES_IN_A_TURN + " bytes in all");
        }
        posted.add(message);
    }

    @Override
    void receiveMessages() {
        for (Received received : tank.seen().messages()) {
            String sender = tank.nameOf(received.sender());
            try (ObjectInputStream in = new Letter(received.data(), rounds.type().loader())) {
                MessageEvent event = new MessageEvent(sender, (Serializable) in.readObject());
                rounds.inbox().add(event, tank.status().getTime());
            } catch (IOException | ClassNotFoundException thrown) {
                String cause = Failures.explain(thrown);
                Host.warn("could not read a message from " + sender + ": " + cause);
            }
        }
    }

    @Override
    public List<MessageEvent> getMessageEvents() {
        return waiting(MessageEvent.class);
    }

    /** Reads a message as the receiver's own classes, which the peer's loader cannot see. */
    private static final class Letter extends ObjectInputStream {
        private final ClassLoader loader;

        Letter(byte[] data, ClassLoader loader) throws IOException {
            super(new ByteArrayInputStream(data));
            this.loader = loader;
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass described)
                throws IOException, ClassNotFoundException {
            try {
                return Class.forName(described.getName(), false, loader);
            } catch (ClassNotFoundException perhapsPrimitive) {
                return super.resolveClass(described);
            }
        }
    }
}
