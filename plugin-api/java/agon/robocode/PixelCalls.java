package agon.robocode;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.GraphicsConfiguration;
import java.awt.Image;
import java.awt.font.GlyphVector;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ImageObserver;
import java.awt.image.RenderedImage;
import java.awt.image.renderable.RenderableImage;

/** The calls of {@link Graphics2D} that need pixels. The debug drawing has none, so they pass. */
abstract class PixelCalls extends Graphics2D {
    @Override
    public boolean drawImage(Image image, int x, int y, ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(Image image, int x, int y, Color behind, ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(
            Image image, int x, int y, int width, int height, ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(
            Image image, int x, int y, int width, int height, Color behind,
            ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(
            Image image, int x1, int y1, int x2, int y2, int u1, int v1, int u2, int v2,
            ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(
            Image image, int x1, int y1, int x2, int y2, int u1, int v1, int u2, int v2,
            Color behind, ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(Image image, AffineTransform transform, ImageObserver observer) {
        return true;
    }

    @Override
    public void drawImage(BufferedImage image, BufferedImageOp filter, int x, int y) { }

    @Override
    public void drawRenderedImage(RenderedImage image, AffineTransform transform) { }

    @Override
    public void drawRenderableImage(RenderableImage image, AffineTransform transform) { }

    @Override
    public void drawGlyphVector(GlyphVector glyphs, float x, float y) { }

    @Override
    public void copyArea(int x, int y, int width, int height, int byX, int byY) { }

    @Override
    public void clearRect(int x, int y, int width, int height) { }

    @Override
    public void setPaintMode() { }

    @Override
    public void setXORMode(Color color) { }

    @Override
    public void dispose() { }

    @Override
    public GraphicsConfiguration getDeviceConfiguration() {
        return null;
    }
}
