package agon.host;

import java.io.File;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * A seat's line to Agon. Each method but {@link #next} adds one of the ABI's records to the answer
 * that {@code next} sends. Colours are {@code 0xAARRGGBB}, and places are in the game's coordinates.
 */
public final class Host {
    static final int ACTION = 1;
    static final int LOG = 2;
    static final int WATCH = 3;
    static final int DRAW = 4;
    static final int PANIC = 5;
    static final int REFUSAL = 6;
    static final int AGENT = 7;
    /** These two are no part of the plugin ABI. */
    static final int WARNING = 1000;
    static final int LINKED = 1001;

    private static final LogStream LINES = new LogStream();
    private static final PrintStream OUT = new PrintStream(LINES, false, StandardCharsets.UTF_8);

    private static File dataFolder;

    private Host() { }

    /** Sends the answer to the last message, and blocks until the next one comes. */
    public static Observation next() {
        Reader request = exchange();
        request.number();
        return new Observation(request.flag(), request.bytes());
    }

    static Reader exchange() {
        LINES.endLine();
        return new Reader(Natives.exchange());
    }

    /** The game's action, encoded. */
    public static void action(byte[] action) {
        Natives.emit(ACTION, action);
    }

    /** The seat's log. {@code System.out} and {@code System.err} are this stream too. */
    public static PrintStream out() {
        return OUT;
    }

    /**
     * The one folder that the agent may write to. It starts with the data files that the agent came
     * with, and lasts for the match.
     */
    public static File dataFolder() {
        return dataFolder;
    }

    static void openDataFolder(Class<?> agent) {
        String path = agent.getName().replace('.', '/');
        dataFolder = new File(System.getProperty("user.dir"), "robots/" + path + ".data");
        dataFolder.mkdirs();
    }

    /** Something that the seat survives, as one line. Agon keeps the first 64 of a match. */
    public static void warn(String warning) {
        emitText(WARNING, warning);
    }

    /** Ends the seat with a fault, and never returns. */
    public static void panic(String cause) {
        end(PANIC, cause);
    }

    /** Says why the agent cannot start, and never returns. */
    public static void refuse(String reason) {
        end(REFUSAL, reason);
    }

    /** Shows a named value in the inspector. */
    public static void watch(String name, String value) {
        Natives.emit(WATCH, new Writer().text(name).text(value).toBytes());
    }

    /** Draws a line for one turn. */
    public static void line(int color, double fromX, double fromY, double toX, double toY) {
        draw(new Writer().color(color).number(0).floats(fromX, fromY, toX, toY));
    }

    /** Draws a circle for one turn. */
    public static void circle(int color, double x, double y, double radius) {
        draw(new Writer().color(color).number(1).floats(x, y, radius));
    }

    /** Draws a rectangle for one turn. */
    public static void rect(int color, double minX, double minY, double maxX, double maxY) {
        draw(new Writer().color(color).number(2).floats(minX, minY, maxX, maxY));
    }

    /** Draws text for one turn. */
    public static void text(int color, double x, double y, String text) {
        draw(new Writer().color(color).number(3).floats(x, y).text(text));
    }

    private static void draw(Writer drawing) {
        Natives.emit(DRAW, drawing.toBytes());
    }

    static void emitText(int kind, String text) {
        Natives.emit(kind, text.getBytes(StandardCharsets.UTF_8));
    }

    private static void end(int kind, String text) {
        while (true) {
            emitText(kind, text);
            exchange();
        }
    }
}
