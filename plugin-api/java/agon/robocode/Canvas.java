package agon.robocode;

import agon.host.Host;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Arc2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.FlatteningPathIterator;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.text.AttributedCharacterIterator;
import java.text.CharacterIterator;

/**
 * A {@link Graphics2D} that draws on the field, as the seat's debug drawing. That has lines,
 * circles, rectangles and text, so a filled shape shows as its outline, and a curve as short lines.
 */
final class Canvas extends PenState {
    /** How far a line may stray from the curve that it stands for. */
    private static final double FLATNESS = 0.5;
    /** A curve is halved at most this often, however large it is. */
    private static final int MOST_HALVINGS = 5;
    private static final int QUARTER_TURN = 90;

    private final boolean isRecording;

    private Canvas(boolean isRecording) {
        this.isRecording = isRecording;
    }

    /** Its type is the general one, so that a seat that never draws never loads this class. */
    static Graphics2D blank(boolean isRecording) {
        return new Canvas(isRecording);
    }

    @Override
    public void draw(Shape shape) {
        if (!isRecording) {
            return;
        }
        boolean isOnlyMoved = (placing().getType() & ~AffineTransform.TYPE_TRANSLATION) == 0;
        double x = placing().getTranslateX();
        double y = placing().getTranslateY();
        if (isOnlyMoved && shape instanceof Ellipse2D oval && oval.getWidth() == oval.getHeight()) {
            double radius = oval.getWidth() / 2;
            if (radius >= 0) {
                Host.circle(ink(), x + oval.getCenterX(), y + oval.getCenterY(), radius);
            }
        } else if (isOnlyMoved && shape instanceof Rectangle2D box) {
            double left = x + box.getX();
            double bottom = y + box.getY();
            Host.rect(ink(), left, bottom, left + box.getWidth(), bottom + box.getHeight());
        } else {
            trace(shape);
        }
    }

    private void trace(Shape shape) {
        PathIterator curves = shape.getPathIterator(placing());
        PathIterator path = new FlatteningPathIterator(curves, FLATNESS, MOST_HALVINGS);
        double[] start = new double[2];
        double[] from = start;
        for (; !path.isDone(); path.next()) {
            double[] to = new double[2];
            int step = path.currentSegment(to);
            if (step == PathIterator.SEG_MOVETO) {
                start = to;
            } else {
                to = step == PathIterator.SEG_CLOSE ? start : to;
                Host.line(ink(), from[0], from[1], to[0], to[1]);
            }
            from = to;
        }
    }

    @Override
    public void fill(Shape shape) {
        draw(shape);
    }

    /** Robocode's text starts at the point, and the debug drawing's is centred on it. */
    @Override
    public void drawString(String text, float x, float y) {
        if (isRecording) {
            Point2D at = placing().transform(new Point2D.Double(x, y), null);
            double width = text.length() * LETTER_WIDTH;
            Host.text(ink(), at.getX() + width / 2, at.getY() + LETTER_HEIGHT / 2.0, text);
        }
    }

    @Override
    public void drawString(String text, int x, int y) {
        drawString(text, (float) x, (float) y);
    }

    @Override
    public void drawString(AttributedCharacterIterator text, float x, float y) {
        StringBuilder plain = new StringBuilder();
        for (char next = text.first(); next != CharacterIterator.DONE; next = text.next()) {
            plain.append(next);
        }
        drawString(plain.toString(), x, y);
    }

    @Override
    public void drawString(AttributedCharacterIterator text, int x, int y) {
        drawString(text, (float) x, (float) y);
    }

    @Override
    public void drawLine(int fromX, int fromY, int toX, int toY) {
        draw(new Line2D.Double(fromX, fromY, toX, toY));
    }

    @Override
    public void drawRect(int x, int y, int width, int height) {
        draw(new Rectangle2D.Double(x, y, width, height));
    }

    @Override
    public void fillRect(int x, int y, int width, int height) {
        drawRect(x, y, width, height);
    }

    @Override
    public void drawRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {
        draw(new RoundRectangle2D.Double(x, y, width, height, arcWidth, arcHeight));
    }

    @Override
    public void fillRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {
        drawRoundRect(x, y, width, height, arcWidth, arcHeight);
    }

    @Override
    public void drawOval(int x, int y, int width, int height) {
        draw(new Ellipse2D.Double(x, y, width, height));
    }

    @Override
    public void fillOval(int x, int y, int width, int height) {
        drawOval(x, y, width, height);
    }

    /** As in Robocode, these two take headings: 0 is up, and they go clockwise. */
    @Override
    public void drawArc(int x, int y, int width, int height, int start, int extent) {
        draw(new Arc2D.Double(x, y, width, height, start - QUARTER_TURN, extent, Arc2D.OPEN));
    }

    @Override
    public void fillArc(int x, int y, int width, int height, int start, int extent) {
        draw(new Arc2D.Double(x, y, width, height, start - QUARTER_TURN, extent, Arc2D.PIE));
    }

    @Override
    public void drawPolyline(int[] xs, int[] ys, int count) {
        draw(polyline(xs, ys, count));
    }

    @Override
    public void drawPolygon(int[] xs, int[] ys, int count) {
        if (count > 0) {
            Path2D outline = polyline(xs, ys, count);
            outline.closePath();
            draw(outline);
        }
    }

    @Override
    public void fillPolygon(int[] xs, int[] ys, int count) {
        drawPolygon(xs, ys, count);
    }

    private static Path2D polyline(int[] xs, int[] ys, int count) {
        Path2D path = new Path2D.Double();
        for (int point = 0; point < count; point++) {
            if (point == 0) {
                path.moveTo(xs[point], ys[point]);
            } else {
                path.lineTo(xs[point], ys[point]);
            }
        }
        return path;
    }
}
