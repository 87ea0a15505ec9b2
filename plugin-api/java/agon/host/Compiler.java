package agon.host;

import java.util.Map;

/** Turns sources into classes. It is an interface so that a seat that plays loads no compiler. */
public interface Compiler {
    /** The sources are wrong. The message names the file and line. */
    final class Rejected extends Exception {
        private static final long serialVersionUID = 1L;

        public Rejected(String message) {
            super(message);
        }
    }

    /**
     * Gives the classes of all the sources. Its entries are those of the sources that were entries.
     *
     * @param library further classes that the sources may use, by path
     */
    AgentFiles compile(AgentFiles sources, Map<String, byte[]> library) throws Rejected;
}
