package dev.cruller.frontend.options;

import org.jspecify.annotations.Nullable;

/**
 * A {@code -D} or {@code -U} option.
 *
 * @param name with its parameter list, if the macro is function-like
 * @param body null to remove the macro
 */
public record MacroOption(String name, @Nullable String body) {}
