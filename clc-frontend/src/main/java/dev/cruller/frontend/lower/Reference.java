package dev.cruller.frontend.lower;

import dev.cruller.frontend.types.Qualified;
import dev.cruller.ir.Address;
import dev.cruller.ir.Space;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;

/** An address, with what the source says about the memory there. */
record Reference(Value pointer, Space space, int alignment, boolean isVolatile) {
    static Reference to(Value pointer, Qualified type) {
        return new Reference(pointer, type.spaceOr(Space.PRIVATE), type.alignment(), type.isVolatile());
    }

    static Reference to(Variable variable, boolean isVolatile) {
        return new Reference(new Address(variable), variable.space(), variable.alignment(), isVolatile);
    }
}
