package dev.cruller.backend.instrument;

import static dev.cruller.backend.instrument.TaintedBits.SOUND;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.MonitorHook;
import dev.cruller.backend.check.Origins;
import dev.cruller.backend.instrument.TaintedBits.Shadow;
import dev.cruller.backend.launch.ValueOrigin;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Carries the {@link Shadows} of unset and undefined values through memory, calls and joins, and reports each use. */
final class TaintFlow extends Rewriter {
    private static final Constant NO = Constant.i32(0);
    private static final Constant NO_SOUND_PART = Constant.i64(-1);

    private final ObjectTable objects;
    private final Taint taint;
    private final Shadows shadows;
    private final Map<Value, List<Instruction>> parts = new HashMap<>();
    /** Whether an object has any tainted byte, as far as that was asked in this block and cannot have changed. */
    private final Map<Value, Value> anyTainted = new HashMap<>();

    /** The points and origins of the uses in this block. A second one that is alike could find nothing new. */
    private final Set<List<Value>> uses = new HashSet<>();

    /** The last mark in this block of a struct that is stored member by member. */
    private @Nullable Instruction aggregate;

    private boolean hasReceived;

    TaintFlow(Function function, CheckPlan plan, ObjectTable objects, Taint taint) {
        super(function, plan);
        this.objects = objects;
        this.taint = taint;
        Graph graph = new Graph(function);
        shadows = new Shadows(this, plan, taint, graph);
        for (Block block : graph.order()) {
            if (block != function.entry()) {
                List.copyOf(block.parameters()).forEach(shadows::addParameters);
            }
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
        receive();
        if (Mark.of(instruction) instanceof Mark mark) {
            mark(mark, instruction);
            return;
        }
        List<Value> operands = instruction.operands();
        switch (instruction.op()) {
            case LOAD -> load(instruction);
            case STORE -> store(instruction);
            case ATOMIC -> atomic(instruction);
            case COPY, FILL -> bulk(instruction);
            case CALL -> call(instruction);
            default -> {
                switch (instruction.op()) {
                    case PRINT -> use(shadows.computed(operands), "prints %s value");
                    case ENQUEUE -> enqueue(instruction);
                    case START_COPY -> use(origin(operands.getFirst()), "gives an async copy %s event");
                    case AWAIT_COPY -> use(shadows.computed(operands), "waits for %s event");
                    case BARRIER -> anyTainted.clear();
                    default -> {}
                }
                keep(instruction);
                if (instruction.op().isPure() && instruction.op() != Op.PART && instruction.op() != Op.POINTER) {
                    shadows.follow(instruction);
                    instruction.dropHazard();
                }
            }
        }
    }

    /** The numbers that a block captures take their shadows with them, like the arguments of a call. */
    private void enqueue(Instruction enqueue) {
        Function block = ((Detail.Enqueue) enqueue.detail()).block();
        List<Value> used = new ArrayList<>();
        for (int i = 0; i < enqueue.operandCount(); i++) {
            if (block != null && i > 0 && block.parameters().get(i - 1) != Type.POINTER && plan.has(Check.UNSET)) {
                pass(i, enqueue.operand(i));
            } else {
                used.add(enqueue.operand(i));
            }
        }
        use(shadows.computed(used), "hands %s value to a device queue or event");
    }

    private void mark(Mark mark, Instruction instruction) {
        switch (mark) {
            case UNSET -> {
                shadows.put(instruction, instruction.operand(0), null);
                replacements.put(instruction, Constant.zero(instruction.type()));
            }
            case BRANCH -> use(origin(instruction.operand(0)), "branches on %s value");
            case AGGREGATE -> aggregate = instruction;
            case DECLARE -> {
                Instruction pointer = (Instruction) instruction.operand(0);
                Shadow unset = new Shadow(NO, instruction.operand(2), null);
                storeOrigin(
                        Constant.TRUE,
                        pointer.operand(0),
                        pointer.operand(1),
                        instruction.operand(1),
                        unset,
                        NO_SOUND_PART);
                anyTainted.clear();
            }
        }
    }

    @Override
    void finish(Terminator terminator) {
        receive();
        anyTainted.clear();
        uses.clear();
        aggregate = null;
        for (Edge edge : terminator.edges()) {
            Value chosen = shadows.computed(taint.deciders(edge));
            for (int i = 0, count = edge.arguments().size(); i < count; i++) {
                shadows.addArguments(edge, i, chosen);
            }
        }
        if (terminator instanceof Terminator.Return exit && taint.givesTaint(function)) {
            for (int i = 0; i < exit.values().size(); i++) {
                pass(i, exit.values().get(i));
            }
        }
    }

    private void load(Instruction load) {
        AccessedBytes from = Objects.requireNonNull(AccessedBytes.read(load, objects));
        Detail.Access access = (Detail.Access) load.detail();
        Value indexed = address(from);
        Value mayBeTainted = mayBeTainted(from);
        if (results(load).size() > 1 && taint.mayHoldTaint(from)) {
            mayBeTainted = isTainted(loadOrigin(mayBeTainted, from, from.offset(), access.size()));
        }
        for (Instruction result : results(load)) {
            Shadow held = loadShadow(
                    mayBeTainted, result, from, from.offsetOf(this, access, index(result)), access.element());
            Shadow loaded = shadows.with(held, indexed);
            shadows.put(result, loaded.origin(), loaded.bits());
        }
        keep(load);
    }

    private Value mayBeTainted(AccessedBytes bytes) {
        return !taint.mayHoldTaint(bytes) ? Constant.FALSE : bytes.known() == null ? Constant.TRUE : anyTainted(bytes);
    }

    private Value loadOrigin(Value condition, AccessedBytes from, Value offset, int size) {
        return hookIf(
                condition, MonitorHook.LOAD_ORIGIN, readOrigin(), item(), from.object(), offset, Constant.i32(size));
    }

    private Shadow loadShadow(Value mayBeTainted, Value result, AccessedBytes from, Value offset, Element element) {
        if (!taint.mayHoldTaint(from)) {
            return new Shadow(result, SOUND, null);
        }
        Value origin = loadOrigin(mayBeTainted, from, offset, element.size());
        if (!shadows.needsBits(result)) {
            return new Shadow(result, origin, null);
        }
        Value bits = hookIf(
                isTainted(origin), MonitorHook.LOAD_BITS, item(), from.object(), offset, Constant.i32(element.size()));
        return new Shadow(result, origin, wrap(element, narrowed(result, bits)));
    }

    private Value isTainted(Value origin) {
        return origin.equals(SOUND) ? Constant.FALSE : apply(Op.NE, origin, SOUND);
    }

    private Value narrowed(Value value, Value bits) {
        return value.type().isWide() ? bits : convert(Op.TRUNCATE, Type.I32, bits);
    }

    /** The hooks of a write come after it, since the one before it takes the bytes as set. */
    private void store(Instruction store) {
        AccessedBytes to = Objects.requireNonNull(AccessedBytes.written(store, objects));
        Detail.Access access = (Detail.Access) store.detail();
        address(to);
        keep(store);
        List<Value> values = store.operands().subList(1, store.operandCount());
        boolean inAggregate = aggregate != null && aggregate.location().equals(store.location());
        List<Value> whole = inAggregate ? Objects.requireNonNull(aggregate).operands() : values;
        // One call makes all components sound, and then only the tainted ones need their own.
        Value isStale = mayBeStale(to);
        if (values.size() > 1) {
            storeOrigin(isStale, to.object(), to.offset(), to.size(), new Shadow(NO, SOUND, null), NO_SOUND_PART);
            isStale = Constant.FALSE;
        }
        boolean mayTaint = false;
        for (int i = 0; i < values.size(); i++) {
            Shadow shadow = shadows.whole(values.get(i));
            Value offset = to.offsetOf(this, access, i);
            Value size = Constant.i64(access.element().size());
            Value matters = either(isStale, isTainted(shadow.origin()));
            mayTaint |= !shadow.origin().equals(SOUND);
            if (whole.size() > 1 && to.mayBe(Space.GLOBAL) && taint.has(values.get(i), Taint.COPY)) {
                IntFunction<Value> offsets = part -> inAggregate ? to.offset() : to.offsetOf(this, access, part);
                when(
                        matters,
                        () -> storeOrigin(Constant.TRUE, to.object(), offset, size, shadow, soundPart(whole, offsets)));
            } else {
                storeOrigin(matters, to.object(), offset, size, shadow, NO_SOUND_PART);
            }
        }
        if (mayTaint) {
            forgetAnswers(to);
        }
    }

    private void forgetAnswers(AccessedBytes written) {
        if (written.known() == null) {
            anyTainted.clear();
        } else if (isScratch(written)) {
            anyTainted.remove(written.object());
        }
    }

    private Value either(Value a, Value b) {
        if (a instanceof Constant || b instanceof Constant) {
            return a.equals(Constant.TRUE) || b.equals(Constant.FALSE) ? a : b;
        }
        return apply(Op.OR, a, b);
    }

    /** Whether the bytes that a write replaces may have an origin which the write's own hook does not take away. */
    private Value mayBeStale(AccessedBytes to) {
        return to.space() == Space.GLOBAL || to.space() == Space.CONSTANT ? Constant.FALSE : mayBeTainted(to);
    }

    /** The offset of the first sound part, by which the monitor tells whether that is more than padding. */
    private Value soundPart(List<Value> whole, IntFunction<Value> offsets) {
        Value first = NO_SOUND_PART;
        for (int i = whole.size() - 1; i >= 0; i--) {
            first = apply(Op.SELECT, apply(Op.EQ, origin(whole.get(i)), SOUND), offsets.apply(i), first);
        }
        return first;
    }

    /** For a write all of whose bits have one origin. */
    private void storeWhole(AccessedBytes to, Value origin) {
        Value matters = either(mayBeStale(to), isTainted(origin));
        storeOrigin(matters, to.object(), to.offset(), to.size(), new Shadow(NO, origin, null), NO_SOUND_PART);
    }

    private void storeOrigin(Value condition, Value object, Value offset, Value size, Shadow shadow, Value soundPart) {
        if (!condition.equals(Constant.FALSE)) {
            hookIf(
                    condition,
                    MonitorHook.STORE_ORIGIN,
                    point("", 0),
                    item(),
                    object,
                    offset,
                    size,
                    shadow.origin(),
                    wideBits(shadow),
                    soundPart);
        }
    }

    private Value wideBits(Shadow shadow) {
        if (!(shadow.bits() instanceof Value bits)) {
            return Constant.i64(-1);
        }
        return bits.type().isWide() ? bits : convert(Op.EXTEND_U, Type.I64, bits);
    }

    private void atomic(Instruction atomic) {
        AccessedBytes read = AccessedBytes.read(atomic, objects);
        AccessedBytes written = AccessedBytes.written(atomic, objects);
        Detail.Atomic detail = (Detail.Atomic) atomic.detail();
        address(Objects.requireNonNull(read == null ? written : read));
        Shadow old = read == null
                ? shadows.plain(NO)
                : loadShadow(mayBeTainted(read), atomic, read, read.offset(), detail.element());
        shadows.put(atomic, old.origin(), old.bits());
        keep(atomic);
        if (written != null) {
            List<Value> inputs = new ArrayList<>(
                    atomic.operands().subList(1, 1 + detail.kind().valueCount()));
            if (read != null && detail.kind() != Detail.Atomic.Kind.EXCHANGE) {
                inputs.add(atomic);
            }
            storeWhole(written, shadows.computed(inputs));
            forgetAnswers(written);
        }
        // Another work-item may have handed over what it stored in local memory.
        anyTainted
                .keySet()
                .removeIf(object -> objects.known(object) instanceof Variable known && known.space() == Space.LOCAL);
    }

    private void bulk(Instruction instruction) {
        AccessedBytes to = Objects.requireNonNull(AccessedBytes.written(instruction, objects));
        AccessedBytes from = AccessedBytes.read(instruction, objects);
        address(to);
        if (from != null) {
            address(from);
        }
        keep(instruction);
        if (from != null && taint.mayHoldTaint(from)) {
            hook(
                    MonitorHook.COPY_ORIGINS,
                    point("", 0),
                    readOrigin(),
                    item(),
                    to.object(),
                    to.offset(),
                    from.object(),
                    from.offset(),
                    to.size());
        } else {
            Value filler = from == null ? shadows.computed(List.of(instruction.operand(1))) : SOUND;
            storeWhole(to, filler);
        }
        anyTainted.clear();
    }

    /** Reports a tainted address. One into the library's own tables only gives its origin to what is read. */
    private Value address(AccessedBytes bytes) {
        Value origin = SOUND;
        for (Value part : List.of(bytes.object(), bytes.offset(), bytes.size())) {
            origin = shadows.either(origin, shadows.plain(part).origin());
        }
        if (bytes.isLibrarys()) {
            return shadows.without(origin, Origins.COPIED);
        }
        use(origin, Violation.BAD_ADDRESS + "%s value");
        return SOUND;
    }

    /** A private or local object is mostly filled before it is used, and then one question does for all lanes. */
    private static boolean isScratch(AccessedBytes bytes) {
        return bytes.known() != null && (bytes.space() == Space.PRIVATE || bytes.space() == Space.LOCAL);
    }

    private Value anyTainted(AccessedBytes bytes) {
        MonitorHook question = isScratch(bytes) ? MonitorHook.IS_TAINTED : MonitorHook.HAS_UNSET;
        return anyTainted.computeIfAbsent(bytes.object(), object -> ask(question, object));
    }

    /** The origin that a read is if nothing had written its bytes. */
    private Constant readOrigin() {
        return Constant.i32(plan.number(new ValueOrigin(Check.UNSET, location().withoutCalls(), "")));
    }

    private void call(Instruction call) {
        Function callee = taint.calledProgram(call);
        for (int i = 0; callee != null && i < call.operandCount(); i++) {
            if (taint.has(callee.entry().parameters().get(i), Taint.ORIGIN)) {
                pass(i, call.operand(i));
            }
        }
        keep(call);
        Value given = callee == null ? shadows.computed(call.operands()) : SOUND;
        for (Instruction result : results(call)) {
            if (callee == null) {
                shadows.put(result, given, null);
            } else {
                take(index(result), result);
            }
        }
        anyTainted.clear();
    }

    /** Takes the shadows of the function's parameters, before anything else. */
    private void receive() {
        for (int i = 0; !hasReceived && i < function.parameters().size(); i++) {
            take(i, function.entry().parameters().get(i));
        }
        hasReceived = true;
    }

    private void pass(int index, Value value) {
        Shadow shadow = shadows.whole(value);
        hook(MonitorHook.PASS_ORIGIN, Constant.i32(index), shadow.origin(), wideBits(shadow));
    }

    private void take(int index, Value value) {
        if (taint.has(value, Taint.ORIGIN)) {
            Value origin = hook(MonitorHook.TAKE_ORIGIN, Constant.i32(index));
            Value bits = shadows.needsBits(value)
                    ? narrowed(value, hookIf(isTainted(origin), MonitorHook.TAKE_BITS, Constant.i32(index)))
                    : null;
            shadows.put(value, origin, bits);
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

    private Value origin(Value value) {
        return shadows.whole(value).origin();
    }

    private void use(Value origin, String description) {
        if (!origin.equals(SOUND) && uses.add(List.of(point(description, 0), origin))) {
            hookIf(isTainted(origin), MonitorHook.USE_TAINTED, point(description, 0), item(), origin);
        }
    }
}
