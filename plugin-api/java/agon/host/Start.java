package agon.host;

import java.util.Map;

/**
 * What an agent is told once, before the match.
 *
 * @param seed 32 bytes that depend only on the match's seed and the seat
 * @param recording whether anybody keeps the log, watch values and drawings
 * @param params the agent's parameters
 * @param settings the match's settings
 */
public record Start(
        byte[] seed, boolean recording, Map<String, String> params, Map<String, String> settings) {
    static Start read(Reader message) {
        return new Start(message.bytes(32), message.flag(), message.pairs(), message.pairs());
    }
}
