/** Compiles an agent's sources with the JDK's own compiler, without a file being opened for them. */
package agon.compiler;
