package dev.cruller.frontend;

import dev.cruller.frontend.ir.Unit;
import dev.cruller.frontend.source.Diagnostic;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a compilation or a link gave.
 *
 * @param unit null if there were errors
 * @param log the diagnostics with their source lines; empty if there are none
 * @param headers those that were read, by path, as {@link IncludeResolver#recorded} takes them
 */
public record BuildResult(@Nullable Unit unit, List<Diagnostic> diagnostics, String log, Map<String, byte[]> headers) {}
