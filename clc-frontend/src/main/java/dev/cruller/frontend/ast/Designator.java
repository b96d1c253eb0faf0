package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;
import org.jspecify.annotations.Nullable;

/** One step into an aggregate, in an initialiser or in {@code __builtin_offsetof}. */
public sealed interface Designator {
    Location location();

    /** {@code .name}. */
    record Member(String name, Location location) implements Designator {}

    /** {@code [first]}, or {@code [first ... last]}. */
    record Index(Expression first, @Nullable Expression last, Location location) implements Designator {}
}
