package dev.cruller.ir.build;

import dev.cruller.ir.Location;
import org.jspecify.annotations.Nullable;

/**
 * One step of the trail from a token back to the source.
 *
 * @param spelling where the token, or the inner macro's name, stands in the macro's definition
 * @param outer the step that produced this macro's name, if a macro did
 */
public record Expansion(
        String macro, Location spelling, @Nullable Expansion outer) {}
