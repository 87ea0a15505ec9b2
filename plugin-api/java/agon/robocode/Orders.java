package agon.robocode;

import agon.host.Writer;
import agon.tanks.Messages.Colors;
import agon.tanks.Messages.Commands;
import agon.tanks.Messages.Message;
import agon.tanks.Messages.TeamCommands;
import java.util.ArrayList;
import java.util.List;

/** What a robot has asked for since its last turn, in the messages' units. Null is no change. */
final class Orders {
    Double ahead;
    Double turnBody;
    Double turnGun;
    Double turnRadar;
    Double fire;
    Integer assist;
    boolean scan;
    Double maxVelocity;
    Double maxTurnRate;
    Boolean adjustGunForBody;
    Boolean adjustRadarForBody;
    Boolean adjustRadarForGun;
    boolean disable;
    Colors colors;
    final List<Message> messages = new ArrayList<>();

    byte[] encode(boolean isBasic) {
        Commands commands = new Commands(
                ahead, turnBody, turnGun, turnRadar, fire, scan, maxVelocity, maxTurnRate,
                adjustGunForBody, adjustRadarForBody, adjustRadarForGun, isBasic, assist);
        Writer out = new Writer();
        new TeamCommands(commands, isBasic && isCompound(), disable, messages, colors).write(out);
        return out.toBytes();
    }

    /** Whether this is more than one plain call, as a junior robot's curves and shots are. */
    private boolean isCompound() {
        boolean hasCall = ahead != null || turnBody != null || turnGun != null || turnRadar != null;
        return maxVelocity != null || maxTurnRate != null || fire != null && (hasCall || scan);
    }
}
