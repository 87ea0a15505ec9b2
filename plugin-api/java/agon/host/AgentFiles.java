package agon.host;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The files that an agent came with, in memory. Each has the path that it would have in a jar, such
 * as {@code sample/Walls.class} or {@code sample/Walls.data/rule.txt}.
 */
public final class AgentFiles {
    private final SortedMap<String, byte[]> files;

    AgentFiles(Map<String, byte[]> files) {
        this.files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
    }

    /** Every file, by its path. */
    public SortedMap<String, byte[]> all() {
        return files;
    }

    /** What an agent's data folder holds as a match starts, by the path within that folder. */
    public SortedMap<String, byte[]> dataOf(Class<?> agent) {
        String folder = agent.getName().replace('.', '/') + ".data/";
        SortedMap<String, byte[]> data = new TreeMap<>();
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            if (file.getKey().startsWith(folder)) {
                data.put(file.getKey().substring(folder.length()), file.getValue());
            }
        }
        return data;
    }
}
