package agon.compiler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.StandardLocation;

/** Gives the compiler a class path in memory, and keeps the classes that it writes. */
final class MemoryFileManager extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, byte[]> classPath;
    private final Map<String, MemoryFile> classes = new TreeMap<>();
    /** The path of each class's source. */
    private final Map<String, String> origins = new TreeMap<>();

    MemoryFileManager(JavaFileManager jdk, Map<String, byte[]> classPath) {
        super(jdk);
        this.classPath = classPath;
    }

    Map<String, byte[]> written() {
        Map<String, byte[]> written = new TreeMap<>();
        for (MemoryFile file : classes.values()) {
            written.put(file.getName(), file.bytes());
        }
        return written;
    }

    /** The outermost classes that these sources gave. */
    List<String> classesFrom(List<String> sources) {
        List<String> paths = new ArrayList<>();
        for (Map.Entry<String, String> origin : origins.entrySet()) {
            if (sources.contains(origin.getValue()) && !origin.getKey().contains("$")) {
                paths.add(origin.getKey());
            }
        }
        return paths;
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<Kind> kinds, boolean recurse)
            throws IOException {
        if (location != StandardLocation.CLASS_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }
        String folder = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
        List<JavaFileObject> found = new ArrayList<>();
        for (Map.Entry<String, byte[]> file : classPath.entrySet()) {
            String path = file.getKey();
            if (kinds.contains(Kind.CLASS) && path.endsWith(Kind.CLASS.extension)
                    && path.startsWith(folder)
                    && (recurse || path.indexOf('/', folder.length()) < 0)) {
                found.add(new MemoryFile(path, file.getValue()));
            }
        }
        return found;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        if (file instanceof MemoryFile) {
            String path = file.getName();
            return path.substring(0, path.lastIndexOf('.')).replace('/', '.');
        }
        return super.inferBinaryName(location, file);
    }

    @Override
    public boolean isSameFile(FileObject one, FileObject other) {
        boolean isInMemory = one instanceof MemoryFile || other instanceof MemoryFile;
        return isInMemory ? one == other : super.isSameFile(one, other);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, Kind kind, FileObject source) {
        String path = className.replace('.', '/') + kind.extension;
        MemoryFile file = new MemoryFile(path, new byte[0]);
        classes.put(path, file);
        origins.put(path, source == null ? "" : source.getName());
        return file;
    }
}
