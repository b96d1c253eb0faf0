package dev.cruller.ir;

import java.util.List;

/**
 * A compiled source file, or several linked together. Nothing changes it once it is made.
 *
 * @param functions all but the built-in ones, which calls alone refer to
 * @param variables the global and constant variables, bar the built-in ones
 */
public record Unit(List<Function> functions, List<Variable> variables, List<KernelSignature> kernels) {}
