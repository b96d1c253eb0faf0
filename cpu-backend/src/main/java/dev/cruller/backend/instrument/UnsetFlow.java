package dev.cruller.backend.instrument;

import dev.cruller.backend.check.Plan;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.pass.Blocks;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Definition;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Edge;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Parameter;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Terminator;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Gives each value that may be unset an i32 origin, which is zero while it is set. An operation passes on the origin of
 * any operand, and a use is reported.
 */
final class UnsetFlow extends Rewriter {
    private static final Constant SET = Constant.i32(0);

    private final ObjectTable objects;
    private final Taint taint;
    private final Map<Value, Value> origins = new HashMap<>();
    private final Map<Value, List<Instruction>> parts = new HashMap<>();

    /** For each block, the indices of the parameters whose origins follow all the old ones. */
    private final Map<Block, IntList> followed = new HashMap<>();

    /** Whether an object has any unset byte, as far as that was asked in this block and cannot have changed. */
    private final Map<Value, Value> anyUnset = new HashMap<>();

    UnsetFlow(Function function, Plan plan, ObjectTable objects, Taint taint) {
        super(function, plan);
        this.objects = objects;
        this.taint = taint;
        for (Block block : function.blocks()) {
            IntList indices = new IntArrayList();
            for (int i = 0, count = block.parameters().size(); i < count; i++) {
                Parameter parameter = block.parameters().get(i);
                Constant index = Constant.i32(i);
                if (block == function.entry()) {
                    origins.put(
                            parameter,
                            Blocks.insert(
                                    block,
                                    0,
                                    out -> out.emit(Op.HOOK, Type.I32, new Detail.Hook("takeOrigin"), index)));
                } else if (taint.has(parameter)) {
                    origins.put(parameter, block.addParameter(Type.I32));
                    indices.add(i);
                }
            }
            followed.put(block, indices);
            for (Instruction instruction : block.instructions()) {
                if (instruction.op() == Op.PART) {
                    parts.computeIfAbsent(instruction.operand(0), _ -> new ArrayList<>())
                            .add(instruction);
                }
            }
        }
    }

    @Override
    void rewrite(Instruction instruction) {
        Mark mark = Mark.of(instruction);
        if (mark == Mark.UNSET) {
            origins.put(instruction, instruction.operand(0));
            replacements.put(instruction, Constant.zero(instruction.type()));
        } else if (mark == Mark.BRANCH) {
            use(origin(instruction.operand(0)), "branches on an unset value");
        } else if (mark == Mark.DECLARE) {
            Instruction pointer = (Instruction) instruction.operand(0);
            storeOrigin(pointer.operand(0), pointer.operand(1), instruction.operand(1), instruction.operand(2));
        } else if (instruction.op() == Op.CALL) {
            call(instruction);
        } else {
            follow(instruction);
            keep(instruction);
        }
        if (mark == Mark.DECLARE || mayLeaveUnset(instruction.op())) {
            anyUnset.clear();
        }
    }

    private static boolean mayLeaveUnset(Op op) {
        return switch (op) {
            case STORE, ATOMIC, COPY, FILL, CALL, BARRIER -> true;
            default -> false;
        };
    }

    @Override
    void finish(Terminator terminator) {
        anyUnset.clear();
        for (Edge edge : terminator.edges()) {
            IntList indices = Objects.requireNonNull(followed.get(edge.target()));
            Value chosen = indices.isEmpty() ? SET : anyOf(taint.deciders(edge));
            for (int i = 0; i < indices.size(); i++) {
                edge.arguments().add(either(chosen, origin(edge.arguments().get(indices.getInt(i)))));
            }
        }
        if (terminator instanceof Terminator.Return exit) {
            pass(exit.values());
        }
    }

    private void follow(Instruction instruction) {
        List<Value> operands = instruction.operands();
        switch (instruction.op()) {
            case LOAD -> load(instruction);
            case STORE -> store(instruction);
            case ATOMIC -> atomic(instruction);
            case COPY, FILL -> bulk(instruction);
            case PRINT -> use(anyOf(operands), "prints an unset value");
            case HOOK -> {
                if (Mark.of(instruction) == Mark.START_COPY) {
                    use(origin(operands.getLast()), "gives an async copy an unset event");
                } else if (Mark.of(instruction) == Mark.AWAIT_COPIES) {
                    use(anyOf(operands), "waits for an unset event");
                }
            }
            case PART -> {}
            default -> {
                if (taint.has(instruction)) {
                    origins.put(instruction, computed(instruction));
                }
            }
        }
    }

    private Value computed(Instruction instruction) {
        List<Value> operands = instruction.operands();
        if (instruction.op() == Op.SELECT) {
            Value condition = operands.getFirst();
            Value chosen = apply(Op.SELECT, condition, origin(operands.get(1)), origin(operands.get(2)));
            return taint.isReported(condition) ? chosen : either(origin(condition), chosen);
        }
        if (instruction.op() == Op.AND || (instruction.op() == Op.OR && instruction.type() == Type.BOOL)) {
            Value settled = apply(Op.OR, settles(instruction, operands.get(0)), settles(instruction, operands.get(1)));
            return apply(Op.SELECT, settled, SET, anyOf(operands));
        }
        return anyOf(operands);
    }

    /** Whether an operand of a logical operation is set, and makes the other one irrelevant. */
    private Value settles(Instruction logic, Value operand) {
        Value decisive = operand.type() != Type.BOOL
                ? apply(Op.EQ, operand, Constant.zero(operand.type()))
                : logic.op() == Op.AND ? not(operand) : operand;
        return apply(Op.AND, decisive, apply(Op.EQ, origin(operand), SET));
    }

    private void load(Instruction load) {
        Reference from = Objects.requireNonNull(Reference.read(load, objects));
        Detail.Access access = (Detail.Access) load.detail();
        Value indexed = address(from);
        for (Instruction result : results(load)) {
            Value held = loadOrigin(
                    from,
                    from.offsetOf(this, access, index(result)),
                    access.element().size());
            origins.put(result, either(indexed, held));
        }
    }

    private void store(Instruction store) {
        Reference to = Objects.requireNonNull(Reference.written(store, objects));
        Detail.Access access = (Detail.Access) store.detail();
        address(to);
        for (int i = 0; i < access.count(); i++) {
            store(
                    to,
                    to.offsetOf(this, access, i),
                    Constant.i64(access.element().size()),
                    origin(store.operand(1 + i)));
        }
    }

    private void atomic(Instruction atomic) {
        Reference read = Reference.read(atomic, objects);
        Reference written = Reference.written(atomic, objects);
        Reference place = Objects.requireNonNull(read == null ? written : read);
        address(place);
        Value old = read == null
                ? SET
                : loadOrigin(
                        read,
                        read.offset(),
                        ((Detail.Atomic) atomic.detail()).element().size());
        origins.put(atomic, old);
        Value given = anyOf(atomic.operands().subList(1, atomic.operandCount()));
        if (written != null) {
            boolean replaces = Reference.kind(atomic) == Detail.Atomic.Kind.EXCHANGE;
            store(written, written.offset(), written.size(), replaces ? given : either(old, given));
        }
    }

    private void bulk(Instruction instruction) {
        Reference to = Objects.requireNonNull(Reference.written(instruction, objects));
        Reference from = Reference.read(instruction, objects);
        address(to);
        if (from == null) {
            store(to, to.offset(), to.size(), origin(instruction.operand(1)));
            return;
        }
        address(from);
        if (taint.mayHoldUnset(from)) {
            hook(
                    "copyOrigins",
                    memoryPoint(),
                    item(),
                    to.object(),
                    to.offset(),
                    from.object(),
                    from.offset(),
                    to.size());
        } else {
            store(to, to.offset(), to.size(), SET);
        }
    }

    /** Reports an unset address. One into the library's own tables only gives its origin to what is read. */
    private Value address(Reference bytes) {
        Value origin = anyOf(List.of(bytes.object(), bytes.offset(), bytes.size()));
        if (bytes.isLibrarys()) {
            return origin;
        }
        use(origin, "makes an address from an unset value");
        return SET;
    }

    private Value loadOrigin(Reference from, Value offset, int size) {
        if (!taint.mayHoldUnset(from)) {
            return SET;
        }
        Supplier<Value> ask =
                () -> hook("loadOrigin", Type.I32, memoryPoint(), item(), from.object(), offset, Constant.i32(size));
        return isScratch(from) ? zeroUnless(apply(Op.NE, anyUnset(from), SET), ask) : ask.get();
    }

    private void store(Reference to, Value offset, Value size, Value origin) {
        Runnable tell = () -> storeOrigin(to.object(), offset, size, origin);
        if (to.space() == Space.GLOBAL || to.space() == Space.CONSTANT) {
            whenUnset(origin, tell);
        } else if (taint.mayHoldUnset(to) && isScratch(to)) {
            // An earlier component of this store may have left something unset, but not where this one goes.
            whenUnset(either(origin, anyUnset(to)), tell);
        } else if (taint.mayHoldUnset(to)) {
            tell.run();
        }
    }

    /** A private or local object is mostly filled before it is used, and then one question does for all lanes. */
    private static boolean isScratch(Reference bytes) {
        return bytes.known() != null && (bytes.space() == Space.PRIVATE || bytes.space() == Space.LOCAL);
    }

    private Value anyUnset(Reference bytes) {
        return anyUnset.computeIfAbsent(
                bytes.object(), object -> emit(Op.HOOK, Type.I32, new Detail.Hook("hasUnset", false), object));
    }

    private void storeOrigin(Value object, Value offset, Value size, Value origin) {
        hook("storeOrigin", memoryPoint(), item(), object, offset, size, origin);
    }

    /** A point with a size has no words of its own. */
    private Constant memoryPoint() {
        return point("", 1);
    }

    private void call(Instruction call) {
        boolean own = taint.callsProgram(call);
        if (own) {
            pass(call.operands());
        }
        keep(call);
        Value given = own ? SET : anyOf(call.operands());
        for (Instruction result : results(call)) {
            origins.put(result, own ? hook("takeOrigin", Type.I32, Constant.i32(index(result))) : given);
        }
    }

    private void pass(List<Value> values) {
        for (int i = 0; i < values.size(); i++) {
            hook("passOrigin", Constant.i32(i), origin(values.get(i)));
        }
    }

    private List<Instruction> results(Instruction instruction) {
        return instruction.type() == Type.TUPLE || instruction.type() == Type.VOID
                ? parts.getOrDefault(instruction, List.of())
                : List.of(instruction);
    }

    private static int index(Instruction result) {
        return result.detail() instanceof Detail.Index(int index) ? index : 0;
    }

    private void use(Value origin, String description) {
        whenUnset(origin, () -> hook("useUnset", point(description, 0), item(), origin));
    }

    private void whenUnset(Value origin, Runnable body) {
        if (!origin.equals(SET)) {
            when(apply(Op.NE, origin, SET), body);
        }
    }

    private Value origin(Value value) {
        return value instanceof Definition ? origins.getOrDefault(value, SET) : SET;
    }

    private Value anyOf(List<Value> values) {
        Value origin = SET;
        for (Value value : values) {
            origin = either(origin, origin(value));
        }
        return origin;
    }

    private Value either(Value a, Value b) {
        return a.equals(SET) || a.equals(b) ? b : b.equals(SET) ? a : apply(Op.MAX_S, a, b);
    }
}
