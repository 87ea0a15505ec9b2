package agon.host;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;

/** Starts the parts of the JDK that could not start once the process is locked. */
final class WarmUp {
    /** The first starts a thread. The others ask the system what sockets it has, to read a file. */
    private static final String[] NEED_THREADS_OR_SOCKETS = {
        "jdk.internal.ref.CleanerFactory", "sun.nio.ch.IOUtil", "sun.nio.ch.FileDispatcherImpl",
    };
    /** These load a native library or read a file of the JDK's. */
    private static final String[] READ_FILES = {
        "java.awt.Color", "java.awt.Font", "java.util.zip.Inflater", "java.security.Security",
        "java.time.zone.ZoneRulesProvider", "sun.nio.fs.UnixNativeDispatcher",
        "jdk.internal.jimage.NativeImageBuffer", "jdk.net.ExtendedSocketOptions",
    };

    private WarmUp() { }

    static void whatIsForbiddenLater() {
        initialize(NEED_THREADS_OR_SOCKETS);
    }

    static void whatReadsFiles() {
        initialize(READ_FILES);
        TimeZone.getDefault();
    }

    static void compiler(Compiler compiler) throws Compiler.Rejected {
        byte[] source = "class A { String text = 1 + \"\"; }".getBytes(StandardCharsets.UTF_8);
        compiler.compile(new AgentFiles(List.of(), Map.of("A.java", source)), Map.of());
    }

    private static void initialize(String[] names) {
        for (String name : names) {
            try {
                Class.forName(name);
            } catch (ClassNotFoundException | LinkageError absent) {
                // JDKs differ, and a robot that needs what this one lacks is told when it does.
            }
        }
    }
}
