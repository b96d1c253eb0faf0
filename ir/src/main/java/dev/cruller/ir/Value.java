package dev.cruller.ir;

/** An operand. Only a {@link Definition} belongs to a function; the others may be shared freely. */
public sealed interface Value permits Constant, Undefined, Address, Definition {
    Type type();
}
