/**
 * Plays Robocode's robots as tanks. The classes that a robot extends come from the user's own
 * {@code robocode.jar}, and hand every call to a <em>peer</em>. This package is that peer.
 *
 * <p>{@link agon.robocode.Rounds} runs the robot, and each {@code execute()} in it is one exchange
 * with Agon. So a blocking call is an ordinary loop, and a handler that blocks is a nested one.
 */
package agon.robocode;
