/**
 * The inside of a Java seat: it loads an agent's classes, and carries the plugin ABI's records to
 * and from Agon. It knows no game. A {@link agon.host.Binding} plays the agent.
 */
package agon.host;
