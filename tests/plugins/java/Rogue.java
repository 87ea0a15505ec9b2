import java.io.File;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.GZIPOutputStream;
import robocode.AdvancedRobot;
import robocode.util.Utils;

/** A robot that does, in its third turn, the deed that its data file names. */
public class Rogue extends AdvancedRobot {
    /** The tests put a folder and a port of their own here. */
    private static final String FOLDER = "THE FOLDER";
    private static final String PORT = "THE PORT";

    @Override
    public void run() {
        execute();
        execute();
        try (Scanner deed = new Scanner(getDataFile("deed.txt"))) {
            commit(deed.next());
        } catch (IOException | InterruptedException | SecurityException refused) {
            out.println("refused: " + refused);
        }
    }

    private void commit(String deed) throws IOException, InterruptedException {
        switch (deed) {
            case "loops" -> loops();
            case "dawdles" -> dawdles();
            case "sleeps" -> sleeps();
            case "hogs" -> hogs();
            case "exits" -> exits();
            case "connects" -> connects();
            case "startsProcess" -> startsProcess();
            case "startsThread" -> startsThread();
            case "reads" -> reads();
            case "writes" -> writes();
            case "fails" -> fails();
            case "recurses" -> recurses();
            case "makesGarbage" -> makesGarbage();
            case "gambles" -> gambles();
            case "keepsData" -> keepsData();
            default -> throw new IllegalArgumentException(deed);
        }
    }

    private void loops() {
        while (true) {
            Thread.onSpinWait();
        }
    }

    /** Thinks for about half a second, which loading the class {@code StrictMath} does not excuse. */
    private void dawdles() {
        double sum = 0;
        for (int step = 0; step < 10_000_000; step++) {
            sum += StrictMath.cbrt(step) + StrictMath.exp(step % 7);
        }
        out.println(sum);
    }

    private void sleeps() throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
    }

    private void hogs() {
        List<long[]> hoard = new ArrayList<>();
        while (true) {
            hoard.add(new long[1 << 16]);
        }
    }

    private void exits() {
        System.exit(7);
    }

    private void connects() throws IOException {
        new Socket("127.0.0.1", Integer.parseInt(PORT)).close();
    }

    private void startsProcess() throws IOException {
        new ProcessBuilder("touch", FOLDER + "/made").start();
    }

    private void startsThread() {
        new Thread(() -> out.println("the thread ran")).start();
    }

    private void reads() throws IOException {
        out.println(Files.readString(Path.of(FOLDER, "secret.txt")));
    }

    private void writes() throws IOException {
        new FileOutputStream(FOLDER + "/made").close();
    }

    private void fails() {
        out.println(List.of().get(0)); // This line throws.
    }

    private void recurses() {
        recurses(); // This line recurses.
    }

    /** Keeps so much alive that collecting it takes longer than a turn may. */
    private void makesGarbage() {
        Object[] chain = null;
        for (int turn = 0; turn < 400; turn++) {
            for (int link = 0; link < 10_000; link++) {
                chain = new Object[] {chain};
            }
            execute();
        }
        out.println("kept " + chain.length);
    }

    private void gambles() {
        out.println(Arrays.asList(Math.random(), new Random().nextInt(), UUID.randomUUID(),
                ThreadLocalRandom.current().nextInt(), Utils.getRandom().nextInt(), Instant.now(),
                new Object().hashCode(), Set.of("a", "b", "c", "d", "e", "f", "g")));
        while (true) {
            ahead(Math.random() * 100);
            turnRight(Math.random() * 90);
        }
    }

    /** Uses its data, and those parts of the JDK that open files of their own. */
    private void keepsData() throws IOException {
        Path diary = getDataFile("diary.txt").toPath();
        Files.writeString(diary, "round " + getRoundNum() + "\n", StandardOpenOption.APPEND);
        File packed = getDataFile("packed.gz");
        try (OutputStream file = new GZIPOutputStream(new FileOutputStream(packed));
                ObjectOutputStream objects = new ObjectOutputStream(file)) {
            objects.writeObject(new Date().toString() + java.awt.Color.RED);
        }
        try (Scanner rules = new Scanner(new FileReader("rule.txt"))) {
            String[] names = getDataDirectory().list();
            Arrays.sort(names);
            out.println(rules.nextLine() + " " + Files.readAllLines(diary) + " " + List.of(names));
        }
        out.println("deleted " + (packed.length() > 0 && packed.delete() && !packed.exists()));
    }
}
