package agon.host;

import java.lang.reflect.InvocationTargetException;
import java.util.Map;

/** A worker's life. Agon calls {@link #prepare}, locks the process, and calls {@link #serve}. */
final class Boot {
    /** The places of the sandbox's requests in its {@code Request}. */
    private static final int DESCRIBE = 1;
    private static final int COMPILE = 2;
    private static final int CREATE = 3;

    private static Map<String, byte[]> libraryFiles;
    private static MemoryLoader library;
    private static Binding binding;
    private static Compiler compiler;

    private Boot() { }

    /**
     * Only trusted code has run so far.
     *
     * @param mayRead whether the JDK's own files can still be opened once the process is locked
     */
    static void prepare(byte[] classes, boolean compiles, boolean mayRead)
            throws ReflectiveOperationException, Compiler.Rejected {
        libraryFiles = AgentFiles.read(classes).all();
        library = new MemoryLoader(libraryFiles);
        WarmUp.whatIsForbiddenLater();
        if (compiles) {
            compiler = (Compiler) create("agon.compiler.MemoryCompiler");
        } else {
            binding = (Binding) create("agon.robocode.RobocodeBinding");
            binding.warmUp();
        }
        if (!mayRead && compiles) {
            WarmUp.compiler(compiler);
        } else if (!mayRead) {
            WarmUp.whatReadsFiles();
        }
        System.setOut(Host.out());
        System.setErr(Host.out());
    }

    private static Object create(String name) throws ReflectiveOperationException {
        try {
            return library.loadClass(name).getConstructor().newInstance();
        } catch (InvocationTargetException wrapper) {
            wrapper.getCause().printStackTrace();
            throw new ReflectiveOperationException(wrapper.getCause());
        }
    }

    /** Answers requests, and never returns. Its first answer is the worker's greeting. */
    static void serve(byte[] agentFiles) {
        Reader request = Host.exchange();
        try {
            AgentFiles files = AgentFiles.read(agentFiles);
            for (;; request = Host.exchange()) {
                answer(request, files);
            }
        } catch (Compiler.Rejected rejected) {
            Host.refuse(rejected.getMessage());
        } catch (Throwable thrown) {
            Host.panic(Failures.explain(thrown));
        }
    }

    /** Nothing is left to do for a request to load, since classes load as they are needed. */
    private static void answer(Reader request, AgentFiles files) throws Compiler.Rejected {
        switch (request.number()) {
            case COMPILE -> Host.action(compiler.compile(files, libraryFiles).toBytes());
            case DESCRIBE -> agentsIn(files).declare();
            case CREATE -> {
                Class<?> agent = agentsIn(files).agent(request.number());
                Host.openDataFolder(agent);
                binding.play(agent, Start.read(new Reader(request.bytes())), files);
            }
            default -> { }
        }
    }

    private static Declarations agentsIn(AgentFiles files) {
        MemoryLoader loader = new MemoryLoader(files.all(), library);
        Thread.currentThread().setContextClassLoader(loader);
        return new Declarations(binding, files, loader);
    }
}
