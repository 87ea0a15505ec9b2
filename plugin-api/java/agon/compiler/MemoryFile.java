package agon.compiler;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import javax.tools.SimpleJavaFileObject;

/** A source or a class, which the compiler reads or writes. */
final class MemoryFile extends SimpleJavaFileObject {
    private final String path;
    private final ByteArrayOutputStream contents = new ByteArrayOutputStream();

    MemoryFile(String path, byte[] bytes) {
        super(addressOf(path), path.endsWith(Kind.SOURCE.extension) ? Kind.SOURCE : Kind.CLASS);
        this.path = path;
        contents.writeBytes(bytes);
    }

    private static URI addressOf(String path) {
        try {
            return new URI("memory", null, "/" + path, null);
        } catch (URISyntaxException problem) {
            throw new IllegalArgumentException(problem);
        }
    }

    byte[] bytes() {
        return contents.toByteArray();
    }

    @Override
    public String getName() {
        return path;
    }

    /** A browser or a course's site renames files, so a public class may be in any. */
    @Override
    public boolean isNameCompatible(String className, Kind wanted) {
        boolean isSpecial = className.endsWith("-info");
        return wanted == kind && (!isSpecial || super.isNameCompatible(className, wanted));
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return contents.toString(StandardCharsets.UTF_8);
    }

    @Override
    public InputStream openInputStream() {
        return new ByteArrayInputStream(bytes());
    }

    @Override
    public OutputStream openOutputStream() {
        return contents;
    }
}
