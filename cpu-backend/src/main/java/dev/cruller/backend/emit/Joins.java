package dev.cruller.backend.emit;

import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.ScalarArithmetic;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables that hold the parameters of blocks, and the moves into them along edges. */
final class Joins {
    private final Vectors vectors;
    private final EmittedValues values;
    private final Map<Parameter, List<Local>> variables = new HashMap<>();

    Joins(Vectors vectors, EmittedValues values) {
        this.vectors = vectors;
        this.values = values;
    }

    private boolean isScalar(Parameter parameter) {
        return values.shape(parameter).isAffine();
    }

    private List<Local> variablesOf(Parameter parameter) {
        return variables.computeIfAbsent(parameter, _ -> {
            Type type = parameter.type();
            List<Local> locals = new ArrayList<>();
            for (int i = isScalar(parameter) ? 1 : vectors.parts(type); i > 0; i--) {
                locals.add(new Local(isScalar(parameter) ? ScalarArithmetic.classOf(type) : vectors.classOf(type)));
            }
            return locals;
        });
    }

    /** Gives the variables of a masked join a value, since its edges only change some lanes, or are skipped. */
    void clear(Code code, Block join) {
        for (Parameter parameter : join.parameters()) {
            for (Local variable : variablesOf(parameter)) {
                code.set(variable, values.parts(Constant.zero(parameter.type())).getFirst());
            }
        }
    }

    /** Moves the arguments, all at once; if a mask is given, only in its lanes. */
    void move(Code code, Edge edge, @Nullable Mask mask) {
        List<Stmt> assignments = new ArrayList<>();
        for (int index = 0; index < edge.arguments().size(); index++) {
            Parameter parameter = edge.target().parameters().get(index);
            Value argument = edge.arguments().get(index);
            List<Expr> sources = isScalar(parameter) ? List.of(values.scalar(argument)) : values.parts(argument);
            List<Local> targets = variablesOf(parameter);
            boolean overwritten = argument instanceof Parameter other && other.block() == edge.target();
            for (int i = 0; i < targets.size(); i++) {
                Expr source = overwritten ? code.variable(sources.get(i)) : sources.get(i);
                Local target = targets.get(i);
                assignments.add(new Stmt.Assign(
                        target, mask == null ? source : blend(parameter.type(), mask, i, source, target)));
            }
        }
        assignments.forEach(code::add);
    }

    private Expr blend(Type type, Mask mask, int part, Expr fresh, Expr old) {
        return type == Type.BOOL
                ? vectors.logic(
                        LaneOp.OR,
                        vectors.logic(LaneOp.AND, fresh, mask.part(part)),
                        vectors.andNot(old, mask.part(part)))
                : vectors.blend(type, mask.partFor(type, part), fresh, old);
    }

    /** Makes the parameters usable, where their block starts. */
    void arrive(Code code, Block block) {
        for (Parameter parameter : block.parameters()) {
            if (isScalar(parameter)) {
                values.defineScalar(code, parameter, variablesOf(parameter).getFirst());
            } else {
                values.defineParts(code, parameter, variablesOf(parameter));
            }
        }
    }
}
