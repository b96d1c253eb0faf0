package dev.cruller.backend.emit.value;

import dev.cruller.backend.exec.LaneNumbers;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.hotspot.Species;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Type;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The operations on vectors of one bit size. A value of a 32-bit type takes {@link #parts} vectors, and one of a 64-bit
 * type twice as many.
 */
public final class Vectors {
    private final VectorCalls calls;
    private final int bits;
    private final int parts;
    private final Map<String, Local> constants = new HashMap<>();

    /** Direct code calls HotSpot's intrinsics, and other code the Vector API. */
    public Vectors(int bits, int lanes, boolean direct) {
        this.calls = direct ? new IntrinsicCalls() : new VectorApiCalls();
        this.bits = bits;
        this.parts = lanes * Integer.SIZE / bits;
    }

    public int parts(Type type) {
        return type.isWide() ? 2 * parts : parts;
    }

    /** The lanes of one vector. */
    public int width(Type type) {
        return bits / (type.isWide() ? Long.SIZE : Integer.SIZE);
    }

    private Species species(Type type) {
        return Species.vector(TypeKind.from(ScalarArithmetic.classOf(type)), bits);
    }

    static Type typeOf(TypeKind lane) {
        return switch (lane) {
            case LONG -> Type.I64;
            case FLOAT -> Type.F32;
            case DOUBLE -> Type.F64;
            default -> Type.I32;
        };
    }

    /** The class of a value's parts, which for a truth value are masks. */
    public ClassDesc classOf(Type type) {
        return calls.classOf(type == Type.BOOL ? species(type).mask() : species(type));
    }

    /** The type of the lanes of a vector class; null for any other class. */
    public @Nullable Type laneType(ClassDesc vector) {
        return calls.laneOf(vector) instanceof TypeKind lane ? typeOf(lane) : null;
    }

    Expr unary(LaneOp op, Expr a) {
        return calls.unary(op, a);
    }

    /** The count of a shift may be a scalar of the lanes' type. */
    public Expr binary(LaneOp op, Expr a, Expr b) {
        return calls.binary(op, a, b);
    }

    Expr fma(Expr a, Expr b, Expr c) {
        return calls.fma(a, b, c);
    }

    /** Takes two vectors of ints, and works on the narrow elements in them. */
    Expr inWords(Detail.InWord operation, Expr a, Expr b) {
        Element element = operation.element();
        boolean signed = element == Element.I8 || element == Element.I16;
        Species narrow = Species.vector(element.size() == 1 ? TypeKind.BYTE : TypeKind.SHORT, bits);
        UnaryOperator<Expr> view = words -> calls.convert(LaneOp.REINTERPRET, narrow, words);
        LaneOp op =
                switch (operation.kind()) {
                    case ADD -> LaneOp.ADD;
                    case SUB -> LaneOp.SUB;
                    case MUL -> LaneOp.MUL;
                    case MIN -> signed ? LaneOp.MIN : LaneOp.UMIN;
                    case MAX -> signed ? LaneOp.MAX : LaneOp.UMAX;
                    case ADD_SATURATED -> signed ? LaneOp.SADD : LaneOp.SUADD;
                    case SUB_SATURATED -> signed ? LaneOp.SSUB : LaneOp.SUSUB;
                    case EQUAL -> LaneOp.EQ;
                    case LESS -> signed ? LaneOp.LT : LaneOp.ULT;
                };
        Expr result = op == LaneOp.EQ || op == LaneOp.LT || op == LaneOp.ULT
                ? calls.blend(
                        narrow,
                        calls.compare(op, narrow, view.apply(a), view.apply(b)),
                        view.apply(constant(Constant.i32(-1))),
                        view.apply(constant(Constant.i32(0))))
                : calls.binary(op, view.apply(a), view.apply(b));
        return convert(LaneOp.REINTERPRET, Type.I32, result);
    }

    /** Gives a mask of ints, or of longs for 64-bit lanes. */
    public Expr compare(LaneOp op, Type type, Expr a, Expr b) {
        return calls.compare(op, species(type), a, b);
    }

    /** Takes a mask as {@link #compare} gives it. */
    public Expr blend(Type type, Expr mask, Expr ifTrue, Expr ifFalse) {
        return calls.blend(species(type), mask, ifTrue, ifFalse);
    }

    /** Combines two masks. */
    public Expr logic(LaneOp op, Expr a, Expr b) {
        return calls.logic(op, a, b);
    }

    public Expr andNot(Expr a, Expr b) {
        return logic(LaneOp.AND, a, not(b));
    }

    public Expr not(Expr mask) {
        return calls.not(mask);
    }

    public Expr test(LaneOp op, Expr mask) {
        return calls.test(op, mask);
    }

    Expr bitsOf(Expr mask) {
        return calls.bitsOf(mask);
    }

    /** All ones where the mask is set, in lanes of an integer type. */
    public Expr fromMask(Type type, Expr mask) {
        return blend(type, mask, constant(new Constant(type, -1)), constant(Constant.zero(type)));
    }

    Expr toMask(Type type, Expr vector) {
        return compare(LaneOp.NE, type, vector, constant(Constant.zero(type)));
    }

    public Expr broadcast(Type type, Expr scalar) {
        return calls.broadcast(species(type), scalar);
    }

    public Expr constant(Constant value) {
        return shared(
                value.type() + "=" + value.bits(), () -> broadcast(value.type(), ScalarArithmetic.literal(value)));
    }

    public Expr constantMask(boolean set) {
        return shared("mask=" + set, () -> toMask(Type.I32, constant(Constant.i32(set ? -1 : 0))));
    }

    /** The number of each lane in a part, times a stride. */
    public Expr steps(Type type, int part, long stride) {
        return shared(type + "#" + part + "*" + stride, () -> {
            if (stride != 1) {
                return binary(LaneOp.MUL, steps(type, part, 1), constant(new Constant(type, stride)));
            }
            ClassDesc array = ScalarArithmetic.classOf(type).arrayType();
            Expr numbers =
                    Exprs.staticField(Exprs.describe(LaneNumbers.class), type.isWide() ? "LONGS" : "INTS", array);
            return fromArray(type, numbers, Exprs.literal(part * width(type)));
        });
    }

    private Expr shared(String key, Supplier<Expr> value) {
        Local local = constants.get(key);
        if (local == null) {
            local = new Local(value.get());
            constants.put(key, local);
        }
        return local;
    }

    public Expr firstLane(Expr vector) {
        return calls.firstLane(vector);
    }

    /** For each number in a vector of ints, that lane of one or two others. */
    Expr select(Expr numbers, Expr... sources) {
        return calls.select(numbers, sources);
    }

    /** Narrower vectors belong to processors that have neither gathers nor masked stores. */
    public boolean canGather() {
        return bits >= 256;
    }

    /** Elsewhere the JIT makes a shuffle of two vectors from two shuffles and a blend. */
    boolean canShufflePairs() {
        return bits >= 512;
    }

    public boolean canScatter() {
        return bits >= 512;
    }

    /** Takes the indices from an array of ints, from a position on, and adds an offset to each. */
    public Expr gather(Type type, Expr array, int offset, Expr indices, int position) {
        return calls.gather(species(type), array, offset, indices, position);
    }

    public Stmt scatter(Expr vector, Expr array, int offset, Expr indices, int position, @Nullable Expr mask) {
        return calls.scatter(vector, array, offset, indices, position, mask);
    }

    public Stmt storeMasked(Expr memory, Expr position, Expr integers, Expr mask) {
        return calls.store(integers, memory, position, mask);
    }

    public Expr reinterpret(Type to, Expr vector) {
        return laneType(vector.type()) == to ? vector : convert(LaneOp.REINTERPRET, to, vector);
    }

    /** Converts as many of the first lanes as fit; lanes past the result's are zero. */
    public Expr convert(LaneOp conversion, Type to, Expr vector) {
        return calls.convert(conversion, species(to), vector);
    }

    /** Exchanges the halves of a vector of 32-bit lanes. */
    Expr swapHalves(Type type, Expr vector) {
        Expr order = shared(
                "swap", () -> binary(LaneOp.XOR, steps(Type.I32, 0, 1), constant(Constant.i32(width(Type.I32) / 2))));
        return reinterpret(type, select(order, reinterpret(Type.I32, vector)));
    }

    public Expr fromArray(Type type, Expr array, Expr index) {
        return calls.fromArray(species(type), array, index);
    }

    public Stmt intoArray(Expr vector, Expr array, Expr index) {
        return calls.intoArray(vector, array, index);
    }

    /** Whether a vector of these elements in memory is big enough to have a species. */
    public boolean canMove(Element element) {
        return width(Type.I32) * element.size() >= Long.BYTES;
    }

    public boolean hasSpecies(int bytes) {
        return Integer.bitCount(bytes) == 1 && bytes >= Long.BYTES && bytes * Byte.SIZE <= bits;
    }

    public Expr loadInts(int bytes, Expr memory, Expr position) {
        return calls.load(Species.vector(TypeKind.INT, bytes * Byte.SIZE), memory, position);
    }

    public Expr load(Element element, Expr memory, Expr position) {
        Expr loaded = calls.load(inMemory(element), memory, position);
        return switch (element) {
            case I8, I16 -> convert(LaneOp.CAST, Type.I32, loaded);
            case U8, U16 -> convert(LaneOp.ZERO_EXTEND, Type.I32, loaded);
            case I32, I64, F32, F64, POINTER -> loaded;
        };
    }

    public Stmt store(Element element, Expr memory, Expr position, Expr vector) {
        Expr narrowed = element.size() < Integer.BYTES ? calls.convert(LaneOp.CAST, inMemory(element), vector) : vector;
        return calls.store(narrowed, memory, position, null);
    }

    private Species inMemory(Element element) {
        return element.size() >= Integer.BYTES
                ? species(element.type())
                : new Species(element.size() == 1 ? TypeKind.BYTE : TypeKind.SHORT, width(Type.I32), false);
    }
}
