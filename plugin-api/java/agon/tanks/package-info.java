/** The messages of the tanks game, generated from their Rust types. */
package agon.tanks;
