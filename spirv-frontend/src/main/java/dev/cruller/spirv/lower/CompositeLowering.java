package dev.cruller.spirv.lower;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import dev.cruller.spirv.type.CompositeType;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lowers what only picks scalars out of values, and puts them together. */
final class CompositeLowering {
    /** In a shuffle, a component that does not matter. */
    private static final int ANY_COMPONENT = -1;

    private final BodyBuilder out;

    CompositeLowering(BodyBuilder out) {
        this.out = out;
    }

    /** Some of the scalars of a value. */
    private record Slice(SpirvType type, int start) {
        int end() {
            return start + (int) type.scalarCount();
        }
    }

    List<Value> lower() {
        return switch (out.opcode()) {
            case COMPOSITE_CONSTRUCT -> construct();
            case COMPOSITE_EXTRACT -> {
                TypedValue<SpirvType> whole = out.operand(0);
                if (whole.type() instanceof Numeric vector
                        && out.current().literal(1, false) >= vector.width()
                        && pastTheEnd(vector) instanceof Value value) {
                    yield List.of(value);
                }
                Slice part = slice(whole.type(), 1);
                yield whole.scalars().subList(part.start(), part.end());
            }
            case COMPOSITE_INSERT -> {
                List<Value> whole = new ArrayList<>(out.operand(1, out.resultType()));
                Slice part = slice(out.resultType(), 2);
                Collections.copy(whole.subList(part.start(), part.end()), out.operand(0, part.type()));
                yield whole;
            }
            case VECTOR_SHUFFLE -> shuffle();
            case VECTOR_EXTRACT_DYNAMIC -> List.of(extract());
            case VECTOR_INSERT_DYNAMIC -> insert();
            case SELECT -> select();
            default -> out.operand(0, out.resultType());
        };
    }

    List<Value> construct() {
        SpirvType type = out.resultType();
        List<Value> scalars = new ArrayList<>();
        if (type instanceof CompositeType composite) {
            out.require(composite.count() == out.current().count(), "it needs one operand for each member");
        }
        for (int i = 0; i < out.current().count(); i++) {
            scalars.addAll(
                    type instanceof CompositeType composite
                            ? out.operand(i, composite.member(i))
                            : out.number(i, out.resultNumber(_ -> true).kind()::equals)
                                    .scalars());
        }
        return scalars;
    }

    private Slice slice(SpirvType whole, int firstIndex) {
        Slice part = new Slice(whole, 0);
        for (int i = firstIndex; i < out.current().count(); i++) {
            long index = out.current().literal(i, false);
            if (part.type() instanceof CompositeType composite && index < composite.count()) {
                part = new Slice(composite.member(index), part.start() + (int) composite.firstScalar(index));
            } else if (part.type() instanceof Numeric vector && index < vector.width()) {
                part = new Slice(vector.component(), part.start() + (int) index);
            } else {
                throw out.error("type " + part.type() + " has no member " + index);
            }
        }
        return part;
    }

    private List<Value> shuffle() {
        ScalarKind kind = out.resultNumber(_ -> true).kind();
        List<Value> both = new ArrayList<>(out.number(0, kind::equals).scalars());
        both.addAll(out.number(1, kind::equals).scalars());
        return out.each(out.current().count() - 2, i -> {
            int index = out.current().word(2 + i);
            out.require(index >= ANY_COMPONENT && index < both.size(), "it names a component that its vectors lack");
            return index == ANY_COMPONENT ? new Undefined(kind.type()) : both.get(index);
        });
    }

    private @Nullable Value pastTheEnd(Numeric vector) {
        return new BuiltInVariables(out)
                .pastLastDimension(out.current().word(0), vector.kind().type());
    }

    private Value extract() {
        TypedValue<Numeric> vector = out.number(0, _ -> true);
        Value index = out.integer(1, Type.I32, false);
        Value chosen = Objects.requireNonNullElse(pastTheEnd(vector.type()), vector.get(0));
        for (int i = 0; i < vector.type().width(); i++) {
            chosen = out.apply(Op.SELECT, out.apply(Op.EQ, index, Constant.i32(i)), vector.get(i), chosen);
        }
        return chosen;
    }

    private List<Value> insert() {
        Numeric type = out.resultNumber(_ -> true);
        List<Value> vector = out.operand(0, type);
        Value component = out.operand(1, type.component()).getFirst();
        Value index = out.integer(2, Type.I32, false);
        return out.each(
                type.width(),
                i -> out.apply(Op.SELECT, out.apply(Op.EQ, index, Constant.i32(i)), component, vector.get(i)));
    }

    private List<Value> select() {
        List<Value> truths = out.number(0, ScalarKind.BOOL::equals).scalars();
        List<Value> ifTrue = out.operand(1, out.resultType());
        List<Value> ifFalse = out.operand(2, out.resultType());
        out.require(truths.size() == 1 || truths.size() == ifTrue.size(), "its condition has the wrong width");
        return out.each(
                ifTrue.size(), i -> out.apply(Op.SELECT, truths.get(i % truths.size()), ifTrue.get(i), ifFalse.get(i)));
    }
}
