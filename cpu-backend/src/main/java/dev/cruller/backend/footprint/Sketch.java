package dev.cruller.backend.footprint;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * The integers of a kernel that follow from a launch's numbers, the ids and the rounds of loops alone, and what is known
 * about them where. Terms and scopes have their places in these lists as numbers, and name only earlier ones.
 */
public final class Sketch {
    /** The number of a value that cannot be told, and of the scope in which nothing is known. */
    static final int NONE = -1;

    sealed interface Term {}

    record Literal(Constant value) implements Term {}

    /** An argument, a property of the range, or one of the image that a parameter gets. */
    record Given(Type type, Detail what, int parameter) implements Term {}

    record Computed(Op op, Type type, Type operandType, IntList operands) implements Term {}

    /** A value to which each round of a loop adds a step, or from which it takes one. */
    record Stepping(int loop, int start, int step, boolean falls) implements Term {}

    /** An order of two terms that holds. */
    record Relation(int lesser, int greater, boolean isStrict, boolean isSigned, boolean isWide) {}

    /** What holds besides all of an outer scope. With a loop, it holds whenever that goes into another round. */
    record Scope(int outer, int loop, List<Relation> relations) {}

    final List<Term> terms = new ArrayList<>();
    final List<Scope> scopes = new ArrayList<>();
    int loops;
}
