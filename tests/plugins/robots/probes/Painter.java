package probes;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import robocode.AdvancedRobot;

/** Draws one of each shape, and then tries to give an order while it paints. */
public class Painter extends AdvancedRobot {
    @Override
    public void run() {
        setDebugProperty("kept", "yes");
        setDebugProperty("removed", "soon");
        execute();
        setDebugProperty("removed", null);
        getGraphics().setColor(Color.RED);
        getGraphics().drawLine(1, 2, 3, 4);
    }

    @Override
    public void onPaint(Graphics2D graphics) {
        graphics.setColor(new Color(0, 255, 0, 128));
        graphics.setStroke(new BasicStroke(2));
        graphics.setFont(new Font(Font.DIALOG, Font.BOLD, 10));
        graphics.translate(100, 200);
        graphics.fillOval(-10, -10, 20, 20);
        graphics.drawRect(0, 0, 30, 40);
        graphics.drawString("ab", -graphics.getFontMetrics().stringWidth("ab") / 2, -6);
        graphics.rotate(Math.PI / 2);
        graphics.drawLine(0, 0, 50, 0);
        setAhead(100);
    }
}
