package agon.host;

/**
 * One message of the game.
 *
 * @param asked whether the agent must answer with {@link Host#action}
 * @param bytes the game's own observation, encoded
 */
public record Observation(boolean asked, byte[] bytes) { }
