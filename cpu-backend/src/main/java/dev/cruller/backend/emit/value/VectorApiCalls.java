package dev.cruller.backend.emit.value;

import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.hotspot.Species;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Stmt;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls the public Vector API. It names the incubator module's classes and never loads them. */
final class VectorApiCalls implements VectorCalls {
    private static final String PACKAGE = "jdk.incubator.vector.";
    private static final ClassDesc MASK = ClassDesc.of(PACKAGE + "VectorMask");
    private static final ClassDesc VECTOR = ClassDesc.of(PACKAGE + "Vector");
    private static final ClassDesc SPECIES = ClassDesc.of(PACKAGE + "VectorSpecies");
    private static final ClassDesc OPERATORS = ClassDesc.of(PACKAGE + "VectorOperators");
    private static final Expr BYTE_ORDER =
            Exprs.staticField(Exprs.describe(ByteOrder.class), "LITTLE_ENDIAN", Exprs.describe(ByteOrder.class));

    private final Map<ClassDesc, TypeKind> lanes = new HashMap<>();

    @Override
    public ClassDesc classOf(Species species) {
        if (species.isMask()) {
            return MASK;
        }
        ClassDesc type = ClassDesc.of(PACKAGE + Species.name(species.lane()) + "Vector");
        lanes.put(type, species.lane());
        return type;
    }

    @Override
    public @Nullable TypeKind laneOf(ClassDesc type) {
        return lanes.get(type);
    }

    private Expr constant(Species species) {
        return Exprs.staticField(classOf(species), "SPECIES_" + species.bits(), SPECIES);
    }

    private static Expr operator(String name, String kind) {
        return Exprs.staticField(OPERATORS, name, OPERATORS.nested(kind));
    }

    private static Expr any(Expr vector) {
        return Exprs.as(VECTOR, vector);
    }

    @Override
    public Expr unary(LaneOp op, Expr a) {
        return Exprs.call("lanewise", a.type(), a, operator(op.name(), "Unary"));
    }

    @Override
    public Expr binary(LaneOp op, Expr a, Expr b) {
        boolean associative =
                switch (op) {
                    case ADD, MUL, MIN, MAX, UMIN, UMAX, AND, OR, XOR -> true;
                    default -> false;
                };
        Expr operator =
                Exprs.as(OPERATORS.nested("Binary"), operator(op.name(), associative ? "Associative" : "Binary"));
        return Exprs.call("lanewise", a.type(), a, operator, b.type().isPrimitive() ? b : any(b));
    }

    @Override
    public Expr fma(Expr a, Expr b, Expr c) {
        return Exprs.call("lanewise", a.type(), a, operator("FMA", "Ternary"), any(b), any(c));
    }

    @Override
    public Expr compare(LaneOp op, Species species, Expr a, Expr b) {
        Expr mask = Exprs.call("compare", MASK, a, operator(op.name(), "Comparison"), any(b));
        return species.isFloat() ? Exprs.call("cast", MASK, mask, constant(species.ofIntegers())) : mask;
    }

    @Override
    public Expr blend(Species species, Expr mask, Expr ifTrue, Expr ifFalse) {
        Expr own = species.isFloat() ? Exprs.call("cast", MASK, mask, constant(species)) : mask;
        return Exprs.call("blend", ifFalse.type(), ifFalse, any(ifTrue), own);
    }

    @Override
    public Expr logic(LaneOp op, Expr a, Expr b) {
        return Exprs.call(op.name().toLowerCase(Locale.ROOT), MASK, a, b);
    }

    @Override
    public Expr not(Expr mask) {
        return Exprs.call("not", MASK, mask);
    }

    @Override
    public Expr test(LaneOp op, Expr mask) {
        return Exprs.call(op == LaneOp.ANY_TRUE ? "anyTrue" : "allTrue", ConstantDescs.CD_boolean, mask);
    }

    @Override
    public Expr bitsOf(Expr mask) {
        return Exprs.call("toLong", ConstantDescs.CD_long, mask);
    }

    @Override
    public Expr broadcast(Species species, Expr scalar) {
        return make("broadcast", species, scalar);
    }

    private Expr make(String method, Species species, Expr... rest) {
        List<Expr> operands = new ArrayList<>(List.of(constant(species)));
        operands.addAll(List.of(rest));
        return Exprs.callStatic(classOf(species), method, classOf(species), operands.toArray(new Expr[0]));
    }

    @Override
    public Expr firstLane(Expr vector) {
        return Exprs.call("lane", lane(vector).upperBound(), vector, Exprs.literal(0));
    }

    private TypeKind lane(Expr vector) {
        return Objects.requireNonNull(laneOf(vector.type()));
    }

    @Override
    public Expr select(Expr numbers, Expr... sources) {
        return sources.length == 1
                ? Exprs.call("selectFrom", numbers.type(), numbers, any(sources[0]))
                : Exprs.call("selectFrom", numbers.type(), numbers, any(sources[0]), any(sources[1]));
    }

    @Override
    public Expr convert(LaneOp op, Species to, Expr vector) {
        if (op == LaneOp.REINTERPRET) {
            return Exprs.call("reinterpretAs" + Species.name(to.lane()) + "s", classOf(to), vector);
        }
        String name = (op == LaneOp.CAST ? "" : "ZERO_EXTEND_")
                + lane(vector).name().charAt(0) + "2" + to.lane().name().charAt(0);
        return Exprs.cast(
                classOf(to),
                Exprs.call(
                        "convertShape", VECTOR, vector, operator(name, "Conversion"), constant(to), Exprs.literal(0)));
    }

    @Override
    public Expr fromArray(Species species, Expr array, Expr index) {
        return make("fromArray", species, array, index);
    }

    @Override
    public Stmt intoArray(Expr vector, Expr array, Expr index) {
        return put("intoArray", null, vector, array, index);
    }

    @Override
    public Expr gather(Species species, Expr array, int offset, Expr indices, int position) {
        return make("fromArray", species, array, Exprs.literal(offset), indices, Exprs.literal(position));
    }

    @Override
    public Stmt scatter(Expr vector, Expr array, int offset, Expr indices, int position, @Nullable Expr mask) {
        return put("intoArray", mask, vector, array, Exprs.literal(offset), indices, Exprs.literal(position));
    }

    @Override
    public Expr load(Species species, Expr memory, Expr position) {
        return make("fromMemorySegment", species, memory, position, BYTE_ORDER);
    }

    @Override
    public Stmt store(Expr vector, Expr memory, Expr position, @Nullable Expr mask) {
        return put("intoMemorySegment", mask, vector, memory, position, BYTE_ORDER);
    }

    private static Stmt put(String method, @Nullable Expr mask, Expr... unmasked) {
        List<Expr> operands = new ArrayList<>(List.of(unmasked));
        if (mask != null) {
            operands.add(mask);
        }
        return new Stmt.Do(Exprs.perform(method, ConstantDescs.CD_void, operands.toArray(new Expr[0])));
    }
}
