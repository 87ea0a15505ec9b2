package agon.host;

import java.util.Map;
import java.util.Optional;

/** Plays the classes that are written against one API. Every call comes from the agent's thread. */
public interface Binding {
    /**
     * What an agent plays.
     *
     * @param game the game's name
     * @param role the role's name within the game
     * @param protocol the version of the game's messages
     */
    record Role(String game, String role, int protocol) { }

    /**
     * Runs before the seat is locked, and before its agent and seed are known. So it must draw no
     * random number. Every seat pays for the time that it takes.
     */
    void warmUp();

    /** What a class plays, if it is an agent. It is concrete, and must be left uninitialised. */
    Optional<Role> roleOf(Class<?> candidate);

    /** What the game must know of an agent. Each is declared as a parameter with one choice. */
    default Map<String, String> factsOf(Class<?> agent) {
        return Map.of();
    }

    /**
     * Plays a whole match, and never returns. Its first call of {@link Host#next} says that the
     * agent is built. Whatever it throws ends the seat with a fault.
     */
    void play(Class<?> agent, Start start, AgentFiles files);
}
