package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;
import java.util.List;

/** What follows the {@code =} of a declaration. */
public sealed interface Initializer permits Expression, Initializer.Braced {
    Location location();

    /** A list in braces, which may be empty. */
    record Braced(List<Entry> entries, Location location) implements Initializer {}

    /** One element of a list in braces. */
    record Entry(List<Designator> designators, Initializer value) {}
}
