package dev.cruller.ir;

/** Computes an arithmetic operation of the IR, with the bits that a kernel would get. */
public interface ConstantArithmetic {
    Constant evaluate(Op op, Type type, Constant... operands);
}
