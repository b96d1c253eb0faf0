package dev.cruller.frontend.ast;

/** A keyword that qualifies a type, in any of its spellings. */
public enum Qualifier {
    CONST,
    VOLATILE,
    RESTRICT,
    GLOBAL,
    LOCAL,
    CONSTANT,
    PRIVATE,
    GENERIC,
    READ_ONLY,
    WRITE_ONLY,
    READ_WRITE,
    /** Makes the specified type the packet type of a pipe. */
    PIPE
}
