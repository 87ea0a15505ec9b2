package agon.compiler;

import agon.host.AgentFiles;
import agon.host.Compiler;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs {@code javac} on sources in memory. It runs no annotation processor, and so no agent. */
public final class MemoryCompiler implements Compiler {
    /** Joining strings inline spares each seat the linking of a call site for each {@code +}. */
    private static final List<String> OPTIONS =
            List.of("-g", "-proc:none", "-nowarn", "-implicit:none", "-XDstringConcat=inline");
    private static final int MOST_ERRORS_NAMED = 3;

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager jdk =
            javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);

    public MemoryCompiler() {
        try {
            jdk.setLocation(StandardLocation.CLASS_PATH, List.of());
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    @Override
    public AgentFiles compile(AgentFiles given, Map<String, byte[]> library) throws Rejected {
        List<MemoryFile> sources = new ArrayList<>();
        for (Map.Entry<String, byte[]> file : given.all().entrySet()) {
            if (file.getKey().endsWith(JavaFileObject.Kind.SOURCE.extension)) {
                sources.add(new MemoryFile(file.getKey(), file.getValue()));
            }
        }
        Map<String, byte[]> classPath = new TreeMap<>(given.all());
        classPath.putAll(library);
        MemoryFileManager files = new MemoryFileManager(jdk, classPath);
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        StringWriter printed = new StringWriter();
        try {
            if (!javac.getTask(printed, files, diagnostics, OPTIONS, null, sources).call()) {
                throw new Rejected(describe(diagnostics.getDiagnostics(), printed.toString()));
            }
        } catch (IllegalStateException | StackOverflowError crash) {
            throw new Rejected(describe(diagnostics.getDiagnostics(), printed.toString() + crash));
        }
        return new AgentFiles(files.classesFrom(given.entries()), files.written());
    }

    private static String describe(
            List<Diagnostic<? extends JavaFileObject>> diagnostics, String printed) {
        List<String> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(describe(diagnostic));
            }
        }
        if (errors.isEmpty()) {
            return printed.contains(StackOverflowError.class.getName())
                    ? "its code is nested too deeply for the compiler"
                    : "the compiler failed on it: " + printed.strip();
        }
        int named = Math.min(errors.size(), MOST_ERRORS_NAMED);
        String more = errors.size() > named ? "; and " + (errors.size() - named) + " more" : "";
        return String.join("; ", errors.subList(0, named)) + more;
    }

    private static String describe(Diagnostic<? extends JavaFileObject> error) {
        String message = error.getMessage(Locale.ROOT).strip();
        message = message.replaceAll("\\s*\\R\\s*", ", ").replaceAll("\\s+", " ");
        if (error.getSource() == null) {
            return message;
        }
        String path = error.getSource().getName();
        String line = error.getLineNumber() < 1 ? "" : ":" + error.getLineNumber();
        return path.substring(path.lastIndexOf('/') + 1) + line + ": " + message;
    }
}
