package dev.cruller.backend.emit.value;

import dev.cruller.backend.analysis.Divergence;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * An i64 as a sum of scaled terms, such as the offset of an access. Most terms are affine or widened from 32 bits, and
 * taking the sum apart spares the 64-bit vectors that it would otherwise need.
 */
public record TermSum(List<Term> terms) {
    private static final int DEPTH = 8;

    /** How a term's value becomes 64 bits wide. */
    public enum Widening {
        NONE,
        SIGNED,
        UNSIGNED
    }

    public record Term(Value value, Widening widening, long scale) {
        /** The term's contribution, given the value in some lane. */
        public Expr at(Expr scalar) {
            Expr wide =
                    switch (widening) {
                        case NONE -> scalar;
                        case SIGNED -> Exprs.toLong(scalar);
                        case UNSIGNED -> ScalarArithmetic.extendUnsigned(scalar);
                    };
            return Exprs.times(wide, scale);
        }
    }

    public static TermSum of(Value value, Divergence divergence) {
        List<Term> terms = new ArrayList<>();
        collect(value, 1, divergence, DEPTH, terms);
        return new TermSum(terms);
    }

    private static void collect(Value value, long scale, Divergence divergence, int depth, List<Term> terms) {
        if (depth == 0 || divergence.shape(value).isAffine() || !(value instanceof Instruction source)) {
            terms.add(new Term(value, Widening.NONE, scale));
            return;
        }
        Op op = source.op();
        if (op == Op.EXTEND_S || op == Op.EXTEND_U) {
            terms.add(new Term(source.operand(0), op == Op.EXTEND_S ? Widening.SIGNED : Widening.UNSIGNED, scale));
        } else if (op == Op.ADD || op == Op.SUB) {
            collect(source.operand(0), scale, divergence, depth - 1, terms);
            collect(source.operand(1), op == Op.ADD ? scale : -scale, divergence, depth - 1, terms);
        } else if ((op == Op.MUL || op == Op.SHL) && source.operand(1) instanceof Constant factor) {
            long scaled = op == Op.MUL ? scale * factor.bits() : scale << factor.bits();
            collect(source.operand(0), scaled, divergence, depth - 1, terms);
        } else {
            terms.add(new Term(value, Widening.NONE, scale));
        }
    }
}
