package dev.cruller.backend.check;

import dev.cruller.ir.Location;

/**
 * A place in the source that a hook speaks of. Code passes its number.
 *
 * @param text the verb of an access, or else a whole clause
 * @param size a number whose meaning the hook gives, such as the alignment that an access needs
 */
public record SourcePoint(Location location, String text, int size) {}
