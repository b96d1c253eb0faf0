package dev.cruller.backend.emit;

import dev.cruller.backend.exec.LaneNumbers;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Element;
import dev.cruller.frontend.ir.Type;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes calls of the Vector API, for vectors of one bit size. It names the incubator module's classes and never loads
 * them. A value of a 32-bit type takes {@link #parts} vectors, and one of a 64-bit type twice as many.
 */
final class Vectors {
    private static final String PACKAGE = "jdk.incubator.vector.";
    static final ClassDesc MASK = ClassDesc.of(PACKAGE + "VectorMask");
    static final ClassDesc INTS = ClassDesc.of(PACKAGE + "IntVector");
    private static final ClassDesc LONGS = ClassDesc.of(PACKAGE + "LongVector");
    private static final ClassDesc FLOATS = ClassDesc.of(PACKAGE + "FloatVector");
    private static final ClassDesc DOUBLES = ClassDesc.of(PACKAGE + "DoubleVector");
    private static final ClassDesc BYTES = ClassDesc.of(PACKAGE + "ByteVector");
    private static final ClassDesc SHORTS = ClassDesc.of(PACKAGE + "ShortVector");
    private static final ClassDesc VECTOR = ClassDesc.of(PACKAGE + "Vector");
    private static final ClassDesc SPECIES = ClassDesc.of(PACKAGE + "VectorSpecies");
    private static final ClassDesc OPERATORS = ClassDesc.of(PACKAGE + "VectorOperators");
    private static final ClassDesc BYTE_ORDER = Exprs.describe(ByteOrder.class);

    private final int bits;
    private final int parts;
    private final Map<String, Local> constants = new HashMap<>();

    Vectors(int bits, int lanes) {
        this.bits = bits;
        this.parts = lanes * Integer.SIZE / bits;
    }

    int parts(Type type) {
        return type.isWide() ? 2 * parts : parts;
    }

    /** The lanes of one vector. */
    int width(Type type) {
        return bits / (type.isWide() ? Long.SIZE : Integer.SIZE);
    }

    static ClassDesc classOf(Type type) {
        return switch (type) {
            case I64 -> LONGS;
            case F32 -> FLOATS;
            case F64 -> DOUBLES;
            default -> INTS;
        };
    }

    /** The type of the lanes of a vector class; null for any other class. */
    static @Nullable Type laneType(ClassDesc vector) {
        for (Type type : List.of(Type.I32, Type.I64, Type.F32, Type.F64)) {
            if (classOf(type).equals(vector)) {
                return type;
            }
        }
        return null;
    }

    private Expr species(Type type) {
        return species(classOf(type), bits);
    }

    private static Expr species(ClassDesc vector, int size) {
        return Exprs.staticField(vector, "SPECIES_" + size, SPECIES);
    }

    private static Expr operator(String name, String kind) {
        return Exprs.staticField(OPERATORS, name, OPERATORS.nested(kind));
    }

    private static Expr binaryOperator(String name) {
        boolean associative =
                switch (name) {
                    case "SUB", "DIV", "LSHL", "ASHR", "LSHR", "ROL" -> false;
                    default -> true;
                };
        return Exprs.as(OPERATORS.nested("Binary"), operator(name, associative ? "Associative" : "Binary"));
    }

    private static Expr any(Expr vector) {
        return Exprs.as(VECTOR, vector);
    }

    static Expr unary(String operator, Expr a) {
        return Exprs.call("lanewise", a.type(), a, operator(operator, "Unary"));
    }

    /** The second operand is a vector, or a scalar of the lanes' type. */
    static Expr binary(String operator, Expr a, Expr b) {
        return Exprs.call(
                "lanewise", a.type(), a, binaryOperator(operator), b.type().isPrimitive() ? b : any(b));
    }

    static Expr fma(Expr a, Expr b, Expr c) {
        return Exprs.call("lanewise", a.type(), a, operator("FMA", "Ternary"), any(b), any(c));
    }

    /** Gives a mask of ints, or of longs for 64-bit lanes. */
    Expr compare(String operator, Type type, Expr a, Expr b) {
        Expr mask = Exprs.call("compare", MASK, a, operator(operator, "Comparison"), any(b));
        return type.isFloat() ? Exprs.call("cast", MASK, mask, species(type.isWide() ? Type.I64 : Type.I32)) : mask;
    }

    /** Takes a mask as {@link #compare} gives it. */
    Expr blend(Type type, Expr mask, Expr ifTrue, Expr ifFalse) {
        Expr own = type.isFloat() ? Exprs.call("cast", MASK, mask, species(type)) : mask;
        return Exprs.call("blend", ifFalse.type(), ifFalse, any(ifTrue), own);
    }

    /** One of and, andNot, or and xor. */
    static Expr logic(String method, Expr a, Expr b) {
        return Exprs.call(method, MASK, a, b);
    }

    static Expr not(Expr mask) {
        return Exprs.call("not", MASK, mask);
    }

    /** Asks anyTrue or allTrue. */
    static Expr test(String method, Expr mask) {
        return Exprs.call(method, ConstantDescs.CD_boolean, mask);
    }

    static Expr bitsOf(Expr mask) {
        return Exprs.call("toLong", ConstantDescs.CD_long, mask);
    }

    /** All ones where the mask is set, in lanes of an integer type. */
    Expr fromMask(Type type, Expr mask) {
        return blend(type, mask, constant(new Constant(type, -1)), constant(Constant.zero(type)));
    }

    Expr toMask(Type type, Expr vector) {
        return compare("NE", type, vector, constant(Constant.zero(type)));
    }

    Expr broadcast(Type type, Expr scalar) {
        return Exprs.callStatic(classOf(type), "broadcast", classOf(type), species(type), scalar);
    }

    Expr constant(Constant value) {
        return shared(value.type() + "=" + value.bits(), () -> broadcast(value.type(), Scalars.literal(value)));
    }

    Expr constantMask(boolean set) {
        return shared("mask=" + set, () -> toMask(Type.I32, constant(Constant.i32(set ? -1 : 0))));
    }

    /** The number of each lane in a part, times a stride. */
    Expr steps(Type type, int part, long stride) {
        return shared(type + "#" + part + "*" + stride, () -> {
            if (stride != 1) {
                return binary("MUL", steps(type, part, 1), constant(new Constant(type, stride)));
            }
            ClassDesc array = Scalars.classOf(type).arrayType();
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

    static Expr firstLane(Type type, Expr vector) {
        return Exprs.call("lane", Scalars.classOf(type), vector, Exprs.literal(0));
    }

    /** For each number in a vector of ints, that lane of one or two others. */
    static Expr select(Expr numbers, Expr... sources) {
        return sources.length == 1
                ? Exprs.call("selectFrom", INTS, numbers, any(sources[0]))
                : Exprs.call("selectFrom", INTS, numbers, any(sources[0]), any(sources[1]));
    }

    /** Narrower vectors belong to processors that have neither gathers nor masked stores. */
    boolean canGather() {
        return bits >= 256;
    }

    /** Elsewhere the JIT makes a shuffle of two vectors from two shuffles and a blend. */
    boolean canShufflePairs() {
        return bits >= 512;
    }

    boolean canScatter() {
        return bits >= 512;
    }

    /** Takes the indices from an array of ints, from a position on, and adds an offset to each. */
    Expr gather(Type type, Expr array, int offset, Expr indices, int position) {
        return Exprs.callStatic(
                classOf(type),
                "fromArray",
                classOf(type),
                species(type),
                array,
                Exprs.literal(offset),
                indices,
                Exprs.literal(position));
    }

    static Stmt scatter(Expr vector, Expr array, int offset, Expr indices, int position, @Nullable Expr mask) {
        List<Expr> operands =
                new ArrayList<>(List.of(vector, array, Exprs.literal(offset), indices, Exprs.literal(position)));
        if (mask != null) {
            operands.add(mask);
        }
        return new Stmt.Do(Exprs.perform("intoArray", ConstantDescs.CD_void, operands.toArray(new Expr[0])));
    }

    static Stmt storeMasked(Expr segment, Expr position, Expr integers, Expr mask) {
        return new Stmt.Do(Exprs.perform(
                "intoMemorySegment", ConstantDescs.CD_void, integers, segment, position, byteOrder(), mask));
    }

    static Expr reinterpret(Type to, Expr vector) {
        String lanes = to.isFloat() ? (to.isWide() ? "Doubles" : "Floats") : (to.isWide() ? "Longs" : "Ints");
        return laneType(vector.type()) == to ? vector : Exprs.call("reinterpretAs" + lanes, classOf(to), vector);
    }

    /** Converts as many of the first lanes as fit; lanes past the result's are zero. */
    Expr convert(String conversion, Type to, Expr vector) {
        return convert(conversion, classOf(to), bits, vector);
    }

    private static Expr convert(String conversion, ClassDesc to, int size, Expr vector) {
        Expr operator = operator(conversion, "Conversion");
        return Exprs.cast(
                to, Exprs.call("convertShape", VECTOR, vector, operator, species(to, size), Exprs.literal(0)));
    }

    /** Exchanges the halves of a vector of 32-bit lanes. */
    Expr swapHalves(Type type, Expr vector) {
        Expr order =
                shared("swap", () -> binary("XOR", steps(Type.I32, 0, 1), constant(Constant.i32(width(Type.I32) / 2))));
        return reinterpret(type, select(order, reinterpret(Type.I32, vector)));
    }

    Expr fromArray(Type type, Expr array, Expr index) {
        return Exprs.callStatic(classOf(type), "fromArray", classOf(type), species(type), array, index);
    }

    static Stmt intoArray(Expr vector, Expr array, Expr index) {
        return new Stmt.Do(Exprs.perform("intoArray", ConstantDescs.CD_void, vector, array, index));
    }

    /** Whether a vector of these elements in memory is big enough to have a species. */
    boolean canMove(Element element) {
        return width(Type.I32) * element.size() >= Long.BYTES;
    }

    boolean hasSpecies(int bytes) {
        return Integer.bitCount(bytes) == 1 && bytes >= Long.BYTES && bytes * Byte.SIZE <= bits;
    }

    static Expr loadInts(int bytes, Expr segment, Expr position) {
        return Exprs.callStatic(
                INTS, "fromMemorySegment", INTS, species(INTS, bytes * Byte.SIZE), segment, position, byteOrder());
    }

    Expr load(Element element, Expr segment, Expr position) {
        ClassDesc vector = element.size() == 1 ? BYTES : element.size() == 2 ? SHORTS : classOf(element.type());
        Expr species = species(vector, memoryBits(element));
        Expr loaded = Exprs.callStatic(vector, "fromMemorySegment", vector, species, segment, position, byteOrder());
        return switch (element) {
            case I8 -> convert("B2I", Type.I32, loaded);
            case U8 -> convert("ZERO_EXTEND_B2I", Type.I32, loaded);
            case I16 -> convert("S2I", Type.I32, loaded);
            case U16 -> convert("ZERO_EXTEND_S2I", Type.I32, loaded);
            case I32, I64, F32, F64, POINTER -> loaded;
        };
    }

    Stmt store(Element element, Expr segment, Expr position, Expr vector) {
        Expr narrowed =
                switch (element) {
                    case I8, U8 -> convert("I2B", BYTES, memoryBits(element), vector);
                    case I16, U16 -> convert("I2S", SHORTS, memoryBits(element), vector);
                    case I32, I64, F32, F64, POINTER -> vector;
                };
        return new Stmt.Do(
                Exprs.perform("intoMemorySegment", ConstantDescs.CD_void, narrowed, segment, position, byteOrder()));
    }

    private int memoryBits(Element element) {
        return width(element.type()) * element.size() * Byte.SIZE;
    }

    private static Expr byteOrder() {
        return Exprs.staticField(BYTE_ORDER, "LITTLE_ENDIAN", BYTE_ORDER);
    }
}
