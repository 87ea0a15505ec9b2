package agon.robocode;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Composite;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Paint;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.font.FontRenderContext;
import java.awt.geom.AffineTransform;
import java.util.HashMap;
import java.util.Map;

/**
 * The settings of a {@code Graphics2D}. Only the colour, the opacity and the transform change a
 * debug drawing. The rest are kept because robots save them and put them back.
 */
abstract class PenState extends PixelCalls implements Cloneable {
    /** The size of a letter of debug text, roughly. */
    static final int LETTER_WIDTH = 7;
    static final int LETTER_HEIGHT = 12;

    private static final int OPACITY_SHIFT = 24;
    private static final int WITHOUT_OPACITY = 0xffffff;

    private AffineTransform transform = new AffineTransform();
    private Map<RenderingHints.Key, Object> hints = new HashMap<>();
    private Color color;
    private Color background;
    private Composite composite;
    private Stroke stroke;
    private Shape clip;
    private Font font;

    /** The colour to draw in, as {@code 0xAARRGGBB}. */
    final int ink() {
        int argb = color == null ? ~0 : color.getRGB();
        float share = composite instanceof AlphaComposite alpha ? alpha.getAlpha() : 1;
        int opacity = Math.round((argb >>> OPACITY_SHIFT) * share);
        return opacity << OPACITY_SHIFT | argb & WITHOUT_OPACITY;
    }

    /** From the robot's coordinates to the field's. It is not a copy. */
    final AffineTransform placing() {
        return transform;
    }

    @Override
    public PenState create() {
        try {
            PenState copy = (PenState) clone();
            copy.transform = getTransform();
            copy.hints = new HashMap<>(hints);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    @Override
    public Color getColor() {
        return color == null ? Color.WHITE : color;
    }

    @Override
    public void setColor(Color newColor) {
        color = newColor == null ? color : newColor;
    }

    @Override
    public Paint getPaint() {
        return getColor();
    }

    @Override
    public void setPaint(Paint paint) {
        if (paint instanceof Color plain) {
            color = plain;
        }
    }

    @Override
    public Color getBackground() {
        return background;
    }

    @Override
    public void setBackground(Color newBackground) {
        background = newBackground;
    }

    @Override
    public Composite getComposite() {
        return composite == null ? AlphaComposite.SrcOver : composite;
    }

    @Override
    public void setComposite(Composite newComposite) {
        composite = newComposite;
    }

    @Override
    public Stroke getStroke() {
        return stroke == null ? new BasicStroke() : stroke;
    }

    @Override
    public void setStroke(Stroke newStroke) {
        stroke = newStroke;
    }

    @Override
    public Font getFont() {
        return font == null ? new Font(Font.DIALOG, Font.PLAIN, LETTER_HEIGHT) : font;
    }

    @Override
    public void setFont(Font newFont) {
        font = newFont;
    }

    @Override
    public FontMetrics getFontMetrics(Font measured) {
        return EvenMetrics.of(measured);
    }

    @Override
    public FontRenderContext getFontRenderContext() {
        return new FontRenderContext(null, false, false);
    }

    @Override
    public Object getRenderingHint(RenderingHints.Key key) {
        return hints.get(key);
    }

    @Override
    public void setRenderingHint(RenderingHints.Key key, Object value) {
        hints.put(key, value);
    }

    @Override
    public RenderingHints getRenderingHints() {
        return new RenderingHints(hints);
    }

    @Override
    public void setRenderingHints(Map<?, ?> newHints) {
        hints.clear();
        addRenderingHints(newHints);
    }

    @Override
    public void addRenderingHints(Map<?, ?> more) {
        for (Map.Entry<?, ?> hint : more.entrySet()) {
            hints.put((RenderingHints.Key) hint.getKey(), hint.getValue());
        }
    }

    @Override
    public Shape getClip() {
        return clip;
    }

    @Override
    public Rectangle getClipBounds() {
        return clip == null ? null : clip.getBounds();
    }

    @Override
    public void setClip(Shape newClip) {
        clip = newClip;
    }

    @Override
    public void setClip(int x, int y, int width, int height) {
        clip = new Rectangle(x, y, width, height);
    }

    @Override
    public void clip(Shape shape) {
        clip = clip == null || shape == null
                ? shape : clip.getBounds().intersection(shape.getBounds());
    }

    @Override
    public void clipRect(int x, int y, int width, int height) {
        clip(new Rectangle(x, y, width, height));
    }

    @Override
    public boolean hit(Rectangle area, Shape shape, boolean onStroke) {
        return transform.createTransformedShape(shape).intersects(area);
    }

    @Override
    public AffineTransform getTransform() {
        return new AffineTransform(transform);
    }

    @Override
    public void setTransform(AffineTransform newTransform) {
        transform.setTransform(newTransform);
    }

    @Override
    public void transform(AffineTransform more) {
        transform.concatenate(more);
    }

    @Override
    public void translate(int x, int y) {
        transform.translate(x, y);
    }

    @Override
    public void translate(double x, double y) {
        transform.translate(x, y);
    }

    @Override
    public void rotate(double radians) {
        transform.rotate(radians);
    }

    @Override
    public void rotate(double radians, double x, double y) {
        transform.rotate(radians, x, y);
    }

    @Override
    public void scale(double x, double y) {
        transform.scale(x, y);
    }

    @Override
    public void shear(double x, double y) {
        transform.shear(x, y);
    }

    /** Agon chooses the font, so every letter is taken to be as wide as every other. */
    private static final class EvenMetrics extends FontMetrics {
        private static final long serialVersionUID = 1;

        private EvenMetrics(Font measured) {
            super(measured);
        }

        static FontMetrics of(Font measured) {
            return new EvenMetrics(measured);
        }

        @Override
        public int charWidth(char letter) {
            return LETTER_WIDTH;
        }

        @Override
        public int charWidth(int codePoint) {
            return LETTER_WIDTH;
        }

        @Override
        public int charsWidth(char[] letters, int from, int count) {
            return count * LETTER_WIDTH;
        }
    }
}
