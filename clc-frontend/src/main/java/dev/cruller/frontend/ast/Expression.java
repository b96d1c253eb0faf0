package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. One with an operator has the location of that operator; a call has that of its callee. */
public sealed interface Expression extends Initializer, TypeOrExpression {
    @Override
    Location location();

    /** An identifier, {@code __func__} included. */
    record Name(String name, Location location) implements Expression {}

    /**
     * An integer constant.
     *
     * @param value to be read as unsigned
     * @param isLong whether the suffix has {@code l} or {@code ll}
     */
    record IntegerLiteral(long value, boolean isDecimal, boolean isUnsigned, boolean isLong, Location location)
            implements Expression {}

    /**
     * A floating constant.
     *
     * @param digits without the suffix; {@link Double#parseDouble} and {@link Float#parseFloat} accept them
     */
    record FloatLiteral(String digits, Suffix suffix, Location location) implements Expression {
        /** The letter after the digits. */
        public enum Suffix {
            NONE,
            HALF,
            FLOAT,
            LONG
        }
    }

    /** A character constant, of type {@code int}. */
    record CharacterLiteral(int value, Location location) implements Expression {}

    /** {@code true} or {@code false}. */
    record BoolLiteral(boolean value, Location location) implements Expression {}

    /** Adjacent string literals. Each {@code char} is one byte, and the final NUL is left out. */
    record StringLiteral(String bytes, Location location) implements Expression {}

    /** An expression in parentheses. */
    record Parenthesized(Expression inner, Location location) implements Expression {}

    /** Two or more operands of the comma operator. */
    record Comma(List<Expression> operands, Location location) implements Expression {}

    /** A prefix or postfix operator. */
    record Unary(UnaryOperator operator, Expression operand, Location location) implements Expression {}

    /** An infix operator. {@code mayContract} is the state of the {@code FP_CONTRACT} pragma at the operator. */
    record Binary(BinaryOperator operator, Expression left, Expression right, boolean mayContract, Location location)
            implements Expression {}

    /** An assignment. Its operator is null unless it is a compound one. */
    record Assignment(
            @Nullable BinaryOperator operator,
            Expression target,
            Expression value,
            boolean mayContract,
            Location location)
            implements Expression {}

    /** {@code a ? b : c}, or {@code a ?: c}. */
    record Conditional(Expression condition, @Nullable Expression ifTrue, Expression ifFalse, Location location)
            implements Expression {}

    /** A cast. If its type is a vector, {@link #asVectorLiteral} may give what it really means. */
    record Cast(TypeName type, Expression operand, Location location) implements Expression {
        /**
         * Reads {@code (T)(a, b).x} as {@code ((T)(a, b)).x}, with a {@link VectorLiteral} innermost.
         *
         * @return null if the operand does not start with a parenthesis
         */
        public @Nullable Expression asVectorLiteral() {
            return regroup(operand);
        }

        private @Nullable Expression regroup(Expression expression) {
            if (expression instanceof Parenthesized group) {
                List<Expression> elements =
                        group.inner() instanceof Comma comma ? comma.operands() : List.of(group.inner());
                return new VectorLiteral(type, elements, location);
            }
            if (expression instanceof Member member) {
                Expression base = regroup(member.base());
                return base == null ? null : new Member(base, member.name(), member.isArrow(), member.location());
            }
            if (expression instanceof Index index) {
                Expression base = regroup(index.base());
                return base == null ? null : new Index(base, index.index(), index.location());
            }
            return null;
        }
    }

    /** {@code (float4)(a, b)}. With one element it is a splat or a plain cast. Only {@link Cast} makes it. */
    record VectorLiteral(TypeName type, List<Expression> elements, Location location) implements Expression {}

    /** {@code (T){...}}. */
    record CompoundLiteral(TypeName type, Initializer.Braced initializer, Location location) implements Expression {}

    /** A call, of a {@code __builtin_} function too unless that takes a type. */
    record Call(Expression callee, List<Expression> arguments, Location location) implements Expression {}

    /** {@code base[index]}. */
    record Index(Expression base, Expression index, Location location) implements Expression {}

    /** A member or a swizzle, located at its name. */
    record Member(Expression base, String name, boolean isArrow, Location location) implements Expression {}

    /** A question about a type, or about the type of an expression that is not evaluated. */
    record TypeQuery(Kind kind, TypeOrExpression operand, Location location) implements Expression {
        /** {@code sizeof}, {@code __alignof__} and {@code vec_step}. */
        public enum Kind {
            SIZE,
            ALIGNMENT,
            VECTOR_STEP
        }
    }

    /** {@code ({ ... })}. */
    record StatementExpression(Statement.Compound body, Location location) implements Expression {}

    /**
     * {@code ^int(int x) { ... }}.
     *
     * @param result null if the returns in the body are to give it
     * @param derivations from the specified type to that of the block's function
     */
    record BlockLiteral(
            @Nullable Specifiers result, List<Derivation> derivations, Statement.Compound body, Location location)
            implements Expression {}

    /** {@code __builtin_offsetof}. */
    record OffsetOf(TypeName type, List<Designator> path, Location location) implements Expression {}

    /** {@code __builtin_astype}. */
    record AsType(Expression operand, TypeName type, Location location) implements Expression {}

    /** {@code __builtin_bit_cast}. */
    record BitCast(TypeName type, Expression operand, Location location) implements Expression {}

    /** {@code __builtin_convertvector}. */
    record ConvertVector(Expression operand, TypeName type, Location location) implements Expression {}

    /** {@code __builtin_types_compatible_p}. */
    record TypesCompatible(TypeName first, TypeName second, Location location) implements Expression {}

    /** {@code _Generic}. */
    record GenericSelection(Expression control, List<Association> associations, Location location)
            implements Expression {}

    /** One choice of {@code _Generic}. The type is null for {@code default}. */
    record Association(@Nullable TypeName type, Expression value) {}
}
