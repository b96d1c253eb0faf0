package dev.cruller.backend.vectorize;

import dev.cruller.ir.Instruction;

/**
 * An access that has become part of a wider one. A fault names the piece.
 *
 * @param first the component of the wider access at which it starts
 */
public record MergedAccess(Instruction access, int first) {}
