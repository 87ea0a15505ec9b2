package agon.robocode;

import agon.host.Host;
import java.awt.Graphics2D;
import java.util.LinkedHashMap;
import java.util.Map;
import robocode.robotinterfaces.IBasicRobot;
import robocode.robotinterfaces.IPaintEvents;
import robocode.robotinterfaces.IPaintRobot;

/**
 * A robot's drawings and debug properties.
 *
 * <p>A match must go the same way whether or not it is recorded. So {@code onPaint} runs outside
 * the queue of events, where it holds up no other, and nothing that it throws counts.
 */
final class DebugOutput {
    private final boolean isRecording;
    private final Map<String, String> properties = new LinkedHashMap<>();
    private IBasicRobot robot;
    private Graphics2D graphics;
    private boolean isPainting;
    private boolean hasReportedFailure;

    DebugOutput(boolean isRecording) {
        this.isRecording = isRecording;
    }

    void beginRound(IBasicRobot newRobot) {
        robot = newRobot;
        properties.clear();
    }

    Graphics2D graphics() {
        if (graphics == null) {
            graphics = Canvas.blank(isRecording);
        }
        return graphics;
    }

    /** A property shows in every turn, until its value is null or empty. */
    void setProperty(String key, String value) {
        if (value == null || value.isEmpty()) {
            properties.remove(key);
        } else if (isRecording && key != null) {
            properties.put(key, value);
        }
    }

    boolean isPainting() {
        return isPainting;
    }

    /** Adds this turn's output to the answer. */
    void show(long turn) {
        if (!isRecording) {
            return;
        }
        if (turn > 0 && robot instanceof IPaintRobot painter) {
            paint(painter);
        }
        for (Map.Entry<String, String> property : properties.entrySet()) {
            Host.watch(property.getKey(), property.getValue());
        }
    }

    private void paint(IPaintRobot painter) {
        isPainting = true;
        try {
            IPaintEvents listener = painter.getPaintEventListener();
            if (listener != null) {
                listener.onPaint(graphics());
            }
        } catch (Throwable thrown) {
            if (!hasReportedFailure) {
                hasReportedFailure = true;
                Host.out().println("onPaint failed. Later failures are not logged.");
                thrown.printStackTrace(Host.out());
            }
        } finally {
            isPainting = false;
            // Each turn's drawing starts with no transform.
            graphics = null;
        }
    }
}
