package dev.cruller.frontend.typed;

import dev.cruller.frontend.builtin.BuiltIn;
import dev.cruller.frontend.types.BlockType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.List;

/** A value. Operators on vectors apply to each component. */
public sealed interface Expr extends Term {
    /** A known scalar. */
    sealed interface Literal extends Expr {
        boolean isZero();
    }

    /** An integer extended by the sign of its type, a sampler, an event, or a pointer with that address. */
    record IntLiteral(long value, CType type) implements Literal {
        @Override
        public boolean isZero() {
            return value == 0;
        }
    }

    /** A number that its type represents exactly. */
    record FloatLiteral(double value, ScalarType type) implements Literal {
        @Override
        public boolean isZero() {
            return value == 0;
        }

        /** Its bits in memory. */
        public long bits() {
            return switch (type) {
                case HALF -> Short.toUnsignedInt(Float.floatToFloat16((float) value));
                case FLOAT -> Float.floatToRawIntBits((float) value);
                default -> Double.doubleToRawLongBits(value);
            };
        }
    }

    /** The value of an object. */
    record Load(Place place) implements Expr {
        @Override
        public CType type() {
            return place.type();
        }
    }

    /** The address of an object, or of an array's first element. */
    record AddressOf(Place place, PointerType type) implements Expr {}

    /** A pointer moved by a {@code long} index times a number of bytes. */
    record Offset(Expr pointer, Expr index, long scale, CType type) implements Expr {}

    /** Whether a pointer's object lies in a space. */
    record InSpace(Expr pointer, Space space) implements Expr {
        @Override
        public CType type() {
            return ScalarType.BOOL;
        }
    }

    /** A conversion between numbers of one width, pointers and handles, or of anything to {@code void}. */
    record Convert(Expr operand, CType type, Location location) implements Expr {}

    /** The same bytes as another numeric type. */
    record Reinterpret(Expr operand, NumericType type) implements Expr {}

    /** A constant that comes of signed arithmetic which overflowed at a location. */
    record Wrapped(IntLiteral value, Location location) implements Expr {
        @Override
        public CType type() {
            return value.type();
        }
    }

    /** Minus a number. */
    record Negate(Expr operand, NumericType type, Location location) implements Expr {}

    /** Arithmetic on two operands of the result's type. */
    record Binary(ArithmeticOperator operator, Expr left, Expr right, NumericType type, Location location)
            implements Expr {}

    /** {@code left * right + addend}, rounded once. */
    record MultiplyAdd(Expr left, Expr right, Expr addend, NumericType type) implements Expr {}

    /** Compares operands of one type. Truth is 1 in a scalar and -1 in a vector. */
    record Compare(Relation relation, Expr left, Expr right, NumericType type) implements Expr {}

    /** {@code &&} or {@code ||} of two {@code bool}s. */
    record Logical(boolean isAnd, Expr left, Expr right, Location location) implements Expr {
        @Override
        public CType type() {
            return ScalarType.INT;
        }
    }

    /** Evaluates one of two values, as a {@code bool} says. */
    record Conditional(Expr condition, Expr ifTrue, Expr ifFalse, CType type, Location location) implements Expr {}

    /** Chooses each component by the top bit of the mask's. */
    record Select(Expr mask, Expr ifSet, Expr ifClear, CType type) implements Expr {}

    /** The components of all parts, in order. */
    record Compose(List<Expr> parts, VectorType type) implements Expr {}

    /** Picks components. A scalar has component 0, and one past the last reads as zero. */
    record Swizzle(Expr operand, List<Integer> indices, NumericType type) implements Expr {}

    /** Stores a value and gives it. */
    record Assign(Place place, Expr value) implements Expr {
        @Override
        public CType type() {
            return place.type();
        }
    }

    /** Loads a place into {@code old} and stores {@code value}, which uses it. */
    record Update(Place place, Slot old, Expr value, boolean givesOld) implements Expr {
        @Override
        public CType type() {
            return old.type();
        }
    }

    /** Evaluates a value, which is no aggregate, once for all uses of the slot in the body. */
    record Let(Slot slot, Expr value, Expr body) implements Expr {
        @Override
        public CType type() {
            return body.type();
        }
    }

    /** The value that a {@link Let} or an {@link Update} binds. Slots are told apart by identity. */
    record Slot(CType type) implements Expr {}

    /** Runs a statement and then gives a value: the comma operator and statement expressions. */
    record Sequence(Stmt first, Expr result, CType type) implements Expr {}

    /** A call of one of the program's functions. */
    record Call(FunctionSymbol callee, List<Expr> arguments, Location location) implements Expr {
        @Override
        public CType type() {
            return callee.type().result();
        }
    }

    /** A call of a library function. */
    record BuiltInCall(BuiltIn callee, List<Expr> arguments, Location location) implements Expr {
        @Override
        public CType type() {
            return callee.result();
        }
    }

    /**
     * A block.
     *
     * @param function takes the captured values, and then the block's own parameters
     * @param kept the variables that hold the captured values from the literal on
     * @param capture gives those their values; empty where a block variable names the literal
     */
    record BlockValue(FunctionSymbol function, List<ObjectSymbol> kept, Stmt capture, BlockType type) implements Expr {
        public static final String FEATURE = "__opencl_c_device_enqueue";
    }

    /** Gives the draft of a command a block's function and its arguments, and is that draft. */
    record Enqueue(Expr draft, FunctionSymbol block, List<Expr> arguments, Location location) implements Expr {
        @Override
        public CType type() {
            return draft.type();
        }
    }

    /** A call of {@code printf}. */
    record Print(Expr format, List<Expr> arguments, Location location) implements Expr {
        @Override
        public CType type() {
            return ScalarType.INT;
        }
    }

    /** The value of type {@code void}. */
    enum Nothing implements Expr {
        INSTANCE;

        @Override
        public CType type() {
            return VoidType.VOID;
        }
    }
}
