package dev.cruller.backend.emit.value;

import dev.cruller.backend.hotspot.LaneFallback;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.hotspot.RawMemory;
import dev.cruller.backend.hotspot.Species;
import dev.cruller.backend.hotspot.VectorIntrinsic;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.ir.Type;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls HotSpot's vector intrinsics, which check neither an index nor an address. */
final class IntrinsicCalls implements VectorCalls {
    private static final Expr NULL = Exprs.NULL;
    private static final Expr ZERO = Exprs.literal(0);
    private static final ClassDesc FALLBACK = Exprs.describe(LaneFallback.class);

    /** A species, with the three arguments that tell an intrinsic of it. */
    private record Named(Species species, ClassDesc type, Expr self, Expr lane, Expr length) {}

    private final Map<ClassDesc, Named> known = new HashMap<>();

    @Override
    public ClassDesc classOf(Species species) {
        return named(species).type();
    }

    private Named named(Species species) {
        return known.computeIfAbsent(
                species.describe(),
                type -> new Named(
                        species,
                        type,
                        Exprs.staticField(type, "SELF", ConstantDescs.CD_Class),
                        Exprs.staticField(LaneFallback.boxOf(species.lane()), "TYPE", ConstantDescs.CD_Class),
                        Exprs.literal(species.length())));
    }

    private Named of(Expr value) {
        return Objects.requireNonNull(known.get(value.type()));
    }

    @Override
    public @Nullable TypeKind laneOf(ClassDesc type) {
        return known.get(type) instanceof Named named && !named.species().isMask()
                ? named.species().lane()
                : null;
    }

    /** Adds the fallback to the arguments, and gives a result that is an object the class of {@code result}. */
    private static Expr call(VectorIntrinsic intrinsic, LaneOp op, Named result, Expr... arguments) {
        MethodTypeDesc type = intrinsic.type();
        Expr[] operands = new Expr[type.parameterCount()];
        for (int i = 0; i < operands.length; i++) {
            Expr argument = i < arguments.length ? arguments[i] : Exprs.staticField(result.type(), op.name(), FALLBACK);
            operands[i] = argument.type().equals(type.parameterType(i))
                    ? argument
                    : Exprs.as(type.parameterType(i), argument);
        }
        Expr call = new Expr.Invoke(
                Opcode.INVOKESTATIC,
                VectorIntrinsic.OWNER,
                intrinsic.method,
                type.returnType(),
                List.of(operands),
                false);
        return type.returnType().isPrimitive() ? call : Exprs.cast(result.type(), call);
    }

    private static Expr code(LaneOp op) {
        return Exprs.literal(op.code);
    }

    @Override
    public Expr unary(LaneOp op, Expr a) {
        Named v = of(a);
        return call(VectorIntrinsic.UNARY, op, v, code(op), v.self(), NULL, v.lane(), v.length(), a, NULL);
    }

    /** The instructions do not take a count modulo the width, as the Vector API does. */
    @Override
    public Expr binary(LaneOp op, Expr a, Expr b) {
        Named v = of(a);
        int countMask = Species.size(v.species().lane()) * Byte.SIZE - 1;
        if (b.type().isPrimitive()) {
            Expr count = b instanceof Expr.Literal literal
                    ? Exprs.literal(((Number) literal.value()).intValue() & countMask)
                    : Exprs.apply(Opcode.IAND, Exprs.toInt(b), Exprs.literal(countMask));
            return call(VectorIntrinsic.SHIFT, op, v, code(op), v.self(), NULL, v.lane(), v.length(), a, count, NULL);
        }
        Expr second = op.shifts() ? binary(LaneOp.AND, b, fromBits(v, Exprs.literal((long) countMask))) : b;
        return call(VectorIntrinsic.BINARY, op, v, code(op), v.self(), NULL, v.lane(), v.length(), a, second, NULL);
    }

    @Override
    public Expr fma(Expr a, Expr b, Expr c) {
        Named v = of(a);
        LaneOp op = LaneOp.FMA;
        return call(VectorIntrinsic.TERNARY, op, v, code(op), v.self(), NULL, v.lane(), v.length(), a, b, c, NULL);
    }

    @Override
    public Expr compare(LaneOp op, Species species, Expr a, Expr b) {
        Named v = named(species);
        Named m = named(species.mask());
        Expr mask =
                call(VectorIntrinsic.COMPARE, op, m, code(op), v.self(), m.self(), v.lane(), v.length(), a, b, NULL);
        return species.isFloat() ? convert(LaneOp.CAST, species.ofIntegers().mask(), mask) : mask;
    }

    @Override
    public Expr blend(Species species, Expr mask, Expr ifTrue, Expr ifFalse) {
        Named v = named(species);
        Expr own = species.isFloat() ? convert(LaneOp.CAST, species.mask(), mask) : mask;
        return call(
                VectorIntrinsic.BLEND,
                LaneOp.BLEND,
                v,
                v.self(),
                of(own).self(),
                v.lane(),
                v.length(),
                ifFalse,
                ifTrue,
                own);
    }

    @Override
    public Expr logic(LaneOp op, Expr a, Expr b) {
        return binary(op, a, b);
    }

    @Override
    public Expr not(Expr mask) {
        return binary(LaneOp.XOR, mask, fromBits(of(mask), Exprs.literal(-1L)));
    }

    @Override
    public Expr test(LaneOp op, Expr mask) {
        Named m = of(mask);
        Expr among = op == LaneOp.ANY_TRUE && mask instanceof Local ? mask : fromBits(m, Exprs.literal(-1L));
        return call(VectorIntrinsic.TEST, op, m, code(op), m.self(), m.lane(), m.length(), mask, among);
    }

    @Override
    public Expr bitsOf(Expr mask) {
        Named m = of(mask);
        LaneOp op = LaneOp.TO_LONG;
        return call(VectorIntrinsic.REDUCE_MASK, op, m, code(op), m.self(), m.lane(), m.length(), mask);
    }

    @Override
    public Expr broadcast(Species species, Expr scalar) {
        return fromBits(named(species), ScalarArithmetic.toBits(typeOf(species), scalar));
    }

    private static Type typeOf(Species species) {
        return Vectors.typeOf(species.lane());
    }

    private static Expr fromBits(Named v, Expr bits) {
        return call(VectorIntrinsic.BROADCAST, LaneOp.NONE, v, v.self(), v.lane(), v.length(), bits, ZERO, NULL);
    }

    @Override
    public Expr firstLane(Expr vector) {
        Named v = of(vector);
        Expr bits = call(VectorIntrinsic.EXTRACT, LaneOp.NONE, v, v.self(), v.lane(), v.length(), vector, ZERO);
        return ScalarArithmetic.fromBits(typeOf(v.species()), bits);
    }

    @Override
    public Expr select(Expr numbers, Expr... sources) {
        Named v = of(numbers);
        LaneOp op = LaneOp.NONE;
        return sources.length == 1
                ? call(VectorIntrinsic.SELECT, op, v, v.self(), NULL, v.lane(), v.length(), numbers, sources[0], NULL)
                : call(
                        VectorIntrinsic.SELECT_FROM_TWO,
                        op,
                        v,
                        v.self(),
                        v.lane(),
                        v.length(),
                        numbers,
                        sources[0],
                        sources[1]);
    }

    @Override
    public Expr convert(LaneOp op, Species to, Expr vector) {
        Named v = of(vector);
        Named r = named(to);
        return call(
                VectorIntrinsic.CONVERT,
                op,
                r,
                code(op),
                v.self(),
                v.lane(),
                v.length(),
                r.self(),
                r.lane(),
                r.length(),
                vector,
                NULL);
    }

    /** The distance in bytes from an array to one of its elements. */
    private static Expr offset(Named v, Expr index) {
        int size = Species.size(v.species().lane());
        Expr base = Exprs.staticField(
                Exprs.describe(RawMemory.class),
                size == Long.BYTES ? "WIDE_BASE" : "NARROW_BASE",
                ConstantDescs.CD_long);
        return Exprs.plus(base, Exprs.times(Exprs.toLong(index), size));
    }

    @Override
    public Expr fromArray(Species species, Expr array, Expr index) {
        Named v = named(species);
        return load(v, array, offset(v, index), Exprs.toLong(index));
    }

    @Override
    public Expr load(Species species, Expr memory, Expr position) {
        Expr address = Exprs.plus(memory, position);
        return load(named(species), NULL, address, address);
    }

    private static Expr load(Named v, Expr base, Expr offset, Expr position) {
        return call(
                VectorIntrinsic.LOAD,
                LaneOp.NONE,
                v,
                v.self(),
                v.lane(),
                v.length(),
                base,
                offset,
                ZERO,
                base,
                position,
                NULL);
    }

    @Override
    public Stmt intoArray(Expr vector, Expr array, Expr index) {
        return put(vector, array, offset(of(vector), index), Exprs.toLong(index));
    }

    @Override
    public Stmt store(Expr vector, Expr memory, Expr position, @Nullable Expr mask) {
        Expr address = Exprs.plus(memory, position);
        if (mask == null) {
            return put(vector, NULL, address, address);
        }
        Named v = of(vector);
        return new Stmt.Do(call(
                VectorIntrinsic.STORE_MASKED,
                LaneOp.NONE,
                v,
                v.self(),
                of(mask).self(),
                v.lane(),
                v.length(),
                NULL,
                address,
                ZERO,
                vector,
                mask,
                NULL,
                address));
    }

    private Stmt put(Expr vector, Expr base, Expr offset, Expr position) {
        Named v = of(vector);
        return new Stmt.Do(call(
                VectorIntrinsic.STORE,
                LaneOp.NONE,
                v,
                v.self(),
                v.lane(),
                v.length(),
                base,
                offset,
                ZERO,
                vector,
                base,
                position));
    }

    private Expr indices(Named v, Expr array, int position) {
        return fromArray(new Species(TypeKind.INT, v.species().length(), false), array, Exprs.literal(position));
    }

    @Override
    public Expr gather(Species species, Expr array, int offset, Expr indices, int position) {
        Named v = named(species);
        Expr numbers = indices(v, indices, position);
        Expr added = Exprs.literal(offset);
        return call(
                VectorIntrinsic.GATHER,
                LaneOp.NONE,
                v,
                v.self(),
                NULL,
                v.lane(),
                v.length(),
                of(numbers).self(),
                array,
                offset(v, added),
                numbers,
                NULL,
                array,
                added,
                indices,
                Exprs.literal(position),
                NULL);
    }

    @Override
    public Stmt scatter(Expr vector, Expr array, int offset, Expr indices, int position, @Nullable Expr mask) {
        Named v = of(vector);
        Expr numbers = indices(v, indices, position);
        Expr added = Exprs.literal(offset);
        return new Stmt.Do(call(
                VectorIntrinsic.SCATTER,
                LaneOp.NONE,
                v,
                v.self(),
                mask == null ? NULL : of(mask).self(),
                v.lane(),
                v.length(),
                of(numbers).self(),
                array,
                offset(v, added),
                numbers,
                vector,
                mask == null ? NULL : mask,
                array,
                added,
                indices,
                Exprs.literal(position)));
    }
}
