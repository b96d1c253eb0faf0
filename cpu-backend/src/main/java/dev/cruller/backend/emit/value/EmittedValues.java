package dev.cruller.backend.emit.value;

import dev.cruller.backend.analysis.Interval;
import dev.cruller.backend.analysis.Shape;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.vectorize.PreparedFunction;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Where the values of one function are in the generated code, in each form that is asked for. */
public final class EmittedValues {
    private final Vectors vectors;
    public final PreparedFunction function;
    private final Map<Value, Expr> scalars = new HashMap<>();
    private final Map<Value, List<Expr>> lanes = new HashMap<>();
    private final Map<Value, Mask> masks = new HashMap<>();
    /** For a scalar, the place right after its definition, where its vectors are made if somebody asks for them. */
    private final Map<Value, Code> homes = new HashMap<>();

    private final Map<Value, List<Instruction>> tupleParts = new HashMap<>();

    public EmittedValues(Vectors vectors, PreparedFunction function) {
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

    public Shape shape(Value value) {
        return function.divergence().shape(value);
    }

    public Interval range(Value value) {
        return Interval.of(value, function.limits());
    }

    /** The values that stand for the results of an instruction, by the index of the result. Unused ones are missing. */
    public Map<Integer, Instruction> results(Instruction instruction) {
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
    public void defineScalar(Code code, Value value, Expr scalar) {
        scalars.put(value, code.keep(scalar));
        homes.put(value, code.reserve());
    }

    /** Defines a varying value by its vectors, or by its masks if it is a truth value. */
    public void defineParts(Code code, Value value, List<? extends Expr> parts) {
        if (value.type() == Type.BOOL) {
            masks.put(value, Mask.of(vectors, code, parts::get));
        } else {
            lanes.put(value, List.copyOf(parts));
        }
    }

    void defineMask(Value value, Mask mask) {
        masks.put(value, mask);
    }

    public Expr scalar(Value value) {
        return value instanceof Definition
                ? Objects.requireNonNull(scalars.get(value))
                : ScalarArithmetic.literal(constant(value));
    }

    /** A uniform truth value for a jump. A comparison is made again, which spares the JIT compiler a detour. */
    public Expr condition(Value value) {
        return value instanceof Instruction compare && compare.op().isComparison()
                ? ScalarArithmetic.compare(
                        compare.op(), compare.operand(0).type(), scalar(compare.operand(0)), scalar(compare.operand(1)))
                : scalar(value);
    }

    /** The vectors of a number, or the masks of a truth value. */
    public List<Expr> parts(Value value) {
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
                            i -> vectors.binary(LaneOp.ADD, first, vectors.steps(type, i, stride)));
            lanes.put(value, parts);
        }
        return parts;
    }

    public Mask mask(Code code, Value value) {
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
