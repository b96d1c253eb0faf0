/**
 * The cache on disk. {@link dev.cruller.backend.cache.DiskCache} finds and saves entries, each of which is a graph of
 * objects. A graph is written field by field, so a field that is added later is kept without further code, and an
 * object that cannot be kept refuses the whole entry. Only the build of Cruller that wrote an entry ever reads it, so
 * the format has no versions.
 */
@NullMarked
package dev.cruller.backend.cache;

import org.jspecify.annotations.NullMarked;
