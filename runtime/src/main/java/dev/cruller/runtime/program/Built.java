package dev.cruller.runtime.program;

import dev.cruller.backend.ProgramCache;
import dev.cruller.ir.build.BuildResult;
import org.jspecify.annotations.Nullable;

/**
 * What a build, a compile or a link gave.
 *
 * @param cache null unless the cache on disk has this result, or will have
 * @param isWhole false if the unit lacks functions that no kernel calls; {@link BuildRunner#whole} has them
 */
public record Built(BuildResult result, @Nullable ProgramCache cache, boolean isWhole) {
    /** A result that no cache keeps. */
    public Built(BuildResult result) {
        this(result, null, true);
    }
}
