package agon.host;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The files that an agent came with, in memory. Each has the path that it would have in a jar, such
 * as {@code sample/Walls.class} or {@code sample/Walls.data/rule.txt}.
 */
public final class AgentFiles {
    private final List<String> entries;
    private final SortedMap<String, byte[]> files;

    public AgentFiles(List<String> entries, Map<String, byte[]> files) {
        this.entries = entries;
        this.files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
    }

    static AgentFiles read(byte[] encoded) {
        Reader reader = new Reader(encoded);
        return new AgentFiles(reader.texts(), reader.files());
    }

    byte[] toBytes() {
        return new Writer().texts(entries).files(files).toBytes();
    }

    /** The paths of the sources or classes that may be agents. The others only help these. */
    public List<String> entries() {
        return entries;
    }

    /** Every file, by its path. */
    public SortedMap<String, byte[]> all() {
        return files;
    }
}
