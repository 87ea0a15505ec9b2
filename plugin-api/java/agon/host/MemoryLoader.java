package agon.host;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.Map;

/** Loads classes and resources from memory. One holds the bindings, and its child the agent. */
final class MemoryLoader extends ClassLoader {
    /** The name of the agent's loader, by which a stack trace tells the agent's own frames. */
    static final String AGENT = "agent";

    private static final byte[] NOTHING = {};

    private final Map<String, byte[]> files;
    private final MemoryLoader library;

    /** The bindings and the API that they serve. */
    MemoryLoader(Map<String, byte[]> files) {
        super("library", ClassLoader.getPlatformClassLoader());
        this.files = files;
        this.library = null;
    }

    MemoryLoader(Map<String, byte[]> files, MemoryLoader library) {
        super(AGENT, ClassLoader.getPlatformClassLoader());
        this.files = files;
        this.library = library;
    }

    /**
     * The virtual machine asks once for each name that a loader's classes use. Linking to it takes
     * time that is not the agent's thinking, so Agon is told.
     */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        Natives.emit(Host.LINKED, NOTHING);
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        if (library == null && name.startsWith("agon.host.")) {
            return Class.forName(name, false, Host.class.getClassLoader());
        }
        String path = name.replace('.', '/') + ".class";
        if (library != null && library.files.containsKey(path)) {
            return library.loadClass(name);
        }
        byte[] bytes = files.get(path);
        if (bytes == null) {
            return getParent().loadClass(name);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    public InputStream getResourceAsStream(String path) {
        byte[] bytes = files.get(path);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    @SuppressWarnings("deprecation")
    public URL getResource(String path) {
        if (!files.containsKey(path)) {
            return null;
        }
        try {
            // As a file, since robots often open the URL's path themselves.
            String file = System.getProperty("user.dir") + "/robots/" + path;
            return new URL("file", "", -1, file, new Resource(files.get(path)));
        } catch (MalformedURLException unused) {
            return null;
        }
    }

    /** Serves one resource's bytes to whoever opens its URL. */
    private static final class Resource extends URLStreamHandler {
        private final byte[] bytes;

        Resource(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        protected URLConnection openConnection(URL address) {
            return new URLConnection(address) {
                @Override
                public void connect() { }

                @Override
                public InputStream getInputStream() throws IOException {
                    return new ByteArrayInputStream(bytes);
                }
            };
        }
    }
}
