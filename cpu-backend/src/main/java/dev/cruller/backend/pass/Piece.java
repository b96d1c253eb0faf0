package dev.cruller.backend.pass;

import dev.cruller.frontend.ir.Instruction;

/**
 * An access that has become part of a wider one. A fault names the piece.
 *
 * @param first the component of the wider access at which it starts
 */
public record Piece(Instruction access, int first) {}
