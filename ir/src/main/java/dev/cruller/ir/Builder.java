package dev.cruller.ir;

import java.util.ArrayList;
import java.util.List;

/** Appends instructions to a function, exactly as asked. Everything goes through {@link #emit}. */
public class Builder {
    private Block block;
    private Location location = Location.NONE;

    public Builder(Block block) {
        this.block = block;
    }

    public final Block block() {
        return block;
    }

    public final void moveTo(Block target) {
        block = target;
    }

    public final Block newBlock() {
        return block.function().addBlock();
    }

    public final Location location() {
        return location;
    }

    /** Sets the location of what is emitted from now on. */
    public final void at(Location next) {
        location = next;
    }

    /** Keeps the array of operands. */
    public Value emit(Op op, Type type, Detail detail, Value... operands) {
        return block.append(op, type, detail, location, operands);
    }

    /** An operation whose type follows from its operands: any arithmetic but a conversion, or an offset. */
    public final Value apply(Op op, Value... operands) {
        Type type = op.isComparison() ? Type.BOOL : operands[op == Op.SELECT ? 1 : 0].type();
        return emit(op, type, Detail.NONE, operands);
    }

    public final Value convert(Op op, Type type, Value operand) {
        return emit(op, type, Detail.NONE, operand);
    }

    public final Value not(Value truth) {
        return apply(Op.XOR, truth, Constant.TRUE);
    }

    /** Cuts an i32 to a narrow element and extends it again, as storing and loading it would. */
    public final Value wrap(Element element, Value value) {
        Constant spare = Constant.i32(32 - 8 * element.size());
        return switch (element) {
            case I8, I16 -> apply(Op.SHR_S, apply(Op.SHL, value, spare), spare);
            case U8 -> apply(Op.AND, value, Constant.i32(0xff));
            case U16 -> apply(Op.AND, value, Constant.i32(0xffff));
            case I32, I64, F32, F64, POINTER -> value;
        };
    }

    public final Value range(Detail.Range.Property property, int dimension) {
        return emit(Op.RANGE_INFO, Type.I64, new Detail.Range(property, dimension));
    }

    public final List<Value> load(Detail.Access access, Value pointer) {
        Type type = access.count() == 1 ? access.element().type() : Type.TUPLE;
        return parts(emit(Op.LOAD, type, access, pointer), access.count());
    }

    public final void store(Detail.Access access, Value pointer, List<? extends Value> values) {
        Value[] operands = new Value[1 + values.size()];
        operands[0] = pointer;
        for (int i = 0; i < values.size(); i++) {
            operands[1 + i] = values.get(i);
        }
        emit(Op.STORE, Type.VOID, access, operands);
    }

    public final List<Value> call(Function callee, List<? extends Value> arguments) {
        List<Type> results = callee.results();
        Type type = results.isEmpty() ? Type.VOID : results.size() == 1 ? results.getFirst() : Type.TUPLE;
        return parts(emit(Op.CALL, type, new Detail.Callee(callee), arguments.toArray(new Value[0])), results.size());
    }

    private List<Value> parts(Value result, int count) {
        if (count == 1) {
            return List.of(result);
        }
        List<Value> parts = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            parts.add(emit(Op.PART, ((Instruction) result).partType(i), new Detail.Index(i), result));
        }
        return parts;
    }

    public final void jump(Block target, Value... arguments) {
        jump(new Edge(target, arguments));
    }

    public final void jump(Edge edge) {
        block.setTerminator(new Terminator.Jump(edge, location));
    }

    public final void branch(Value condition, Block ifTrue, Block ifFalse) {
        branch(condition, new Edge(ifTrue), new Edge(ifFalse));
    }

    public final void branch(Value condition, Edge ifTrue, Edge ifFalse) {
        block.setTerminator(new Terminator.Branch(condition, ifTrue, ifFalse, location));
    }

    public final void leave(List<? extends Value> values) {
        block.setTerminator(new Terminator.Return(List.copyOf(values), location));
    }

    public final void trap() {
        block.setTerminator(new Terminator.Trap(location));
    }
}
