package agon.robocode;

import agon.host.Host;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import net.sf.robocode.core.ContainerBase;
import net.sf.robocode.security.IThreadManagerBase;

/**
 * A robot's data files, under Robocode's quota. The folder is in the seat's memory, so what is
 * written there lasts for the match.
 */
final class DataFolder extends ContainerBase implements IThreadManagerBase {
    private static final long QUOTA = 200_000;

    private DataFolder() { }

    /** {@code RobocodeFileOutputStream} asks Robocode's container for its streams. */
    static void install() {
        ContainerBase.instance = new DataFolder();
    }

    /** As in Robocode, asking for a file makes an empty one if there is none. */
    static File file(String name) {
        if (name.contains("..")) {
            throw new SecurityException("the name of a data file cannot hold `..`: " + name);
        }
        File file = new File(Host.dataFolder(), name.replace("*", ""));
        try {
            file.createNewFile();
        } catch (IOException thrown) {
            Host.out().println("getDataFile: " + name + " cannot be made: " + thrown.getMessage());
        }
        return file;
    }

    /** The bytes that may still be written. */
    static long room() {
        long room = QUOTA;
        for (File file : Host.dataFolder().listFiles()) {
            room -= file.length();
        }
        return room;
    }

    @Override
    protected <T> T getBaseComponent(Class<T> wanted) {
        return wanted == IThreadManagerBase.class ? wanted.cast(this) : null;
    }

    @Override
    public boolean isSafeThread() {
        return false;
    }

    @Override
    public FileOutputStream createRobotFileStream(String path, boolean append) throws IOException {
        return new Rationed(path, append);
    }

    /** A stream that may write as much as there was room for when it was opened. */
    private static final class Rationed extends FileOutputStream {
        private long left = room();

        Rationed(String path, boolean append) throws IOException {
            super(path, append);
        }

        @Override
        public void write(int next) throws IOException {
            take(1);
            super.write(next);
        }

        @Override
        public void write(byte[] bytes) throws IOException {
            write(bytes, 0, bytes.length);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            take(count);
            super.write(bytes, from, count);
        }

        private void take(int count) throws IOException {
            if (count > left) {
                throw new IOException("a robot's data files may hold " + QUOTA + " bytes in all");
            }
            left -= count;
        }
    }
}
