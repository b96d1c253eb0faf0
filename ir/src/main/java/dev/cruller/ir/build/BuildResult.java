package dev.cruller.ir.build;

import dev.cruller.ir.Unit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a compilation or a link gave.
 *
 * @param unit null if there were errors
 * @param log the diagnostics with their source lines; empty if there are none
 * @param headers those that were read, by path, as {@link IncludeResolver#recorded} takes them
 * @param isRepeatable false if the same inputs may give another result, as with {@code __TIME__}
 */
public record BuildResult(
        @Nullable Unit unit,
        List<Diagnostic> diagnostics,
        String log,
        Map<String, byte[]> headers,
        boolean isRepeatable) {}
