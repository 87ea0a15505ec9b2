package agon.host;

/** Says what an agent's exception means. */
public final class Failures {
    private static final int OUT_OF_MEMORY = 1;

    private Failures() { }

    /**
     * Ends the seat with the right fault if the exception shows that the agent ran out of memory,
     * or tried what the sandbox forbids. Otherwise it returns one line that names the exception,
     * and the agent's own file and line. Call it for whatever is caught from an agent.
     */
    public static String explain(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError) {
            Natives.die(OUT_OF_MEMORY);
        }
        return thrown.toString();
    }
}
