package dev.cruller.backend.emit;

import dev.cruller.backend.flow.Interval;
import dev.cruller.backend.flow.Shape;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.pass.Prepared;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Definition;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Where the values of one function are in the generated code, in each form that is asked for. */
final class Values {
    private final Vectors vectors;
    final Prepared function;
    private final Map<Value, Expr> scalars = new HashMap<>();
    private final Map<Value, List<Expr>> lanes = new HashMap<>();
    private final Map<Value, Mask> masks = new HashMap<>();
    /** For a scalar, the place right after its definition, where its vectors are made if somebody asks for them. */
    private final Map<Value, Code> homes = new HashMap<>();

    private final Map<Value, List<Instruction>> tupleParts = new HashMap<>();

    Values(Vectors vectors, Prepared function) {
        this.vectors = vectors;
        this.function = function;
        for (Block block : function.graph().order()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.op() == Op.PART) {
                    tupleParts
                            .computeIfAbsent(instruction.operand(0), _ -> new ArrayList<>())
                            .add(instruction);
                }
            }
        }
    }

    Shape shape(Value value) {
        return function.divergence().shape(value);
    }

    Interval range(Value value) {
        return Interval.of(value, function.limits());
    }

    /** The values that stand for the results of an instruction, by the index of the result. Unused ones are missing. */
    Map<Integer, Instruction> results(Instruction instruction) {
        if (instruction.type() != Type.TUPLE) {
            return instruction.type() == Type.VOID ? Map.of() : Map.of(0, instruction);
        }
        Map<Integer, Instruction> results = new TreeMap<>();
        for (Instruction part : tupleParts.getOrDefault(instruction, List.of())) {
            results.put(((Detail.Index) part.detail()).value(), part);
        }
        return results;
    }

    /** Defines a uniform value, or the first lane of an affine one. */
    void defineScalar(Code code, Value value, Expr scalar) {
        scalars.put(value, code.keep(scalar));
        homes.put(value, code.reserve());
    }

    /** Defines a varying value by its vectors, or by its masks if it is a truth value. */
    void defineParts(Code code, Value value, List<? extends Expr> parts) {
        if (value.type() == Type.BOOL) {
            masks.put(value, Mask.of(vectors, code, parts::get));
        } else {
            lanes.put(value, List.copyOf(parts));
        }
    }

    void defineMask(Value value, Mask mask) {
        masks.put(value, mask);
    }

    Expr scalar(Value value) {
        return value instanceof Definition
                ? Objects.requireNonNull(scalars.get(value))
                : Scalars.literal(constant(value));
    }

    /** A uniform truth value for a jump. A comparison is made again, which spares the JIT compiler a detour. */
    Expr condition(Value value) {
        return value instanceof Instruction compare && compare.op().isComparison()
                ? Scalars.compare(
                        compare.op(), compare.operand(0).type(), scalar(compare.operand(0)), scalar(compare.operand(1)))
                : scalar(value);
    }

    /** The vectors of a number, or the masks of a truth value. */
    List<Expr> parts(Value value) {
        Type type = value.type();
        if (!(value instanceof Definition)) {
            Expr each = type == Type.BOOL
                    ? vectors.constantMask(constant(value).bits() != 0)
                    : vectors.constant(constant(value));
            return Collections.nCopies(vectors.parts(type), each);
        }
        if (type == Type.BOOL) {
            return mask(new Code(), value).parts();
        }
        List<Expr> parts = lanes.get(value);
        if (parts == null) {
            Code home = Objects.requireNonNull(homes.get(value));
            Expr first = home.variable(vectors.broadcast(type, scalar(value)));
            long stride = shape(value).stride();
            parts = stride == 0
                    ? Collections.nCopies(vectors.parts(type), first)
                    : Parts.compute(
                            home,
                            vectors.parts(type),
                            i -> Vectors.binary("ADD", first, vectors.steps(type, i, stride)));
            lanes.put(value, parts);
        }
        return parts;
    }

    Mask mask(Code code, Value value) {
        if (!(value instanceof Definition)) {
            return Mask.of(vectors, code, parts(value)::get);
        }
        Mask mask = masks.get(value);
        if (mask == null) {
            Code home = Objects.requireNonNull(homes.get(value));
            Expr each = home.variable(vectors.toMask(Type.I32, vectors.broadcast(Type.I32, scalar(value))));
            mask = Mask.of(vectors, home, _ -> each);
            masks.put(value, mask);
        }
        return mask;
    }

    private static Constant constant(Value value) {
        return value instanceof Constant constant ? constant : Constant.zero(value.type());
    }
}
