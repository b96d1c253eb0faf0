package dev.cruller.backend.check;

import dev.cruller.frontend.ir.Location;

/**
 * A place in the source that a hook speaks of. Code passes its number.
 *
 * @param text the verb of an access, or else a whole clause
 * @param size the bytes of an access, if they are fixed
 */
public record Point(Location location, String text, int size) {}
