package agon.host;

import java.lang.reflect.InvocationTargetException;

/** Says what an agent's exception means. */
public final class Failures {
    private static final int MOST_FRAMES = 12;
    private static final int MOST_WRAPPERS = 8;
    /** As the virtual machine ends when its heap is full, which Agon knows for a memory fault. */
    private static final int OUT_OF_MEMORY_STATUS = 3;

    private Failures() { }

    /**
     * Gives one line that names the exception, and the agent's own file and line. It also prints
     * the agent's part of the trace to the log. If memory ran out, it ends the seat instead. Call
     * it for whatever is caught from an agent.
     */
    public static String explain(Throwable caught) {
        Throwable thrown = unwrap(caught);
        if (thrown instanceof OutOfMemoryError) {
            Host.out().println("Terminating due to java.lang.OutOfMemoryError");
            Runtime.getRuntime().halt(OUT_OF_MEMORY_STATUS);
        }
        String what = describe(thrown);
        Host.out().println(what);
        String place = "";
        int printed = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (MemoryLoader.AGENT.equals(frame.getClassLoaderName()) && printed++ < MOST_FRAMES) {
                String method = frame.getClassName() + "." + frame.getMethodName();
                Host.out().println("    at " + method + " (" + placeOf(frame) + ")");
                place = place.isEmpty() ? " (" + placeOf(frame) + ")" : place;
            }
        }
        return what + place;
    }

    /** Why a class cannot be loaded. */
    static String ofLinking(Throwable problem) {
        if (problem instanceof UnsupportedClassVersionError) {
            return "it was compiled for a newer Java than " + Runtime.version().feature()
                    + "; hand in its source, or set JAVA_HOME to a newer JDK";
        }
        if (problem.getCause() instanceof ClassNotFoundException missing) {
            return "it needs the class " + missing.getMessage() + ", which did not come with it";
        }
        return problem.getClass().getSimpleName() + ": " + problem.getMessage();
    }

    private static Throwable unwrap(Throwable caught) {
        Throwable thrown = caught;
        for (int depth = 0; depth < MOST_WRAPPERS && thrown.getCause() != null; depth++) {
            if (thrown instanceof InvocationTargetException
                    || thrown instanceof ExceptionInInitializerError) {
                thrown = thrown.getCause();
            }
        }
        return thrown;
    }

    private static String describe(Throwable thrown) {
        if (thrown instanceof NoClassDefFoundError
                && thrown.getCause() instanceof ClassNotFoundException) {
            return ofLinking(thrown);
        }
        String name = thrown.getClass().getName();
        name = name.substring(name.lastIndexOf('.') + 1);
        String message = thrown.getMessage();
        return message == null ? name : name + ": " + message.strip().replace('\n', ' ');
    }

    /** A class that was compiled without its line numbers still has a name. */
    private static String placeOf(StackTraceElement frame) {
        String file = frame.getFileName() == null ? frame.getClassName() : frame.getFileName();
        return frame.getLineNumber() < 0 ? file : file + ":" + frame.getLineNumber();
    }
}
