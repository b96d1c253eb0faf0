package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.AtomicScope;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.MonitorHook;
import dev.cruller.backend.check.SourceCounters;
import dev.cruller.findings.Check;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.MemoryModel;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives hooks to the accesses that may be at fault, and to the atomics and fences that may order them. */
final class AccessHooks extends Rewriter {
    private final ObjectTable objects;
    private final MemorySurvey survey;
    private final RacingAccesses racing;

    /** Whether the reads and the writes of an object are watched, as far as that was asked in this block. */
    private final Map<Value, Value> watchedReads = new HashMap<>();

    private final Map<Value, Value> watchedWrites = new HashMap<>();

    AccessHooks(Function function, CheckPlan plan, ObjectTable objects, MemorySurvey survey, RacingAccesses racing) {
        super(function, plan);
        this.objects = objects;
        this.survey = survey;
        this.racing = racing;
    }

    @Override
    void rewrite(Instruction instruction) {
        if (instruction.op() == Op.FENCE && followsOrder()) {
            hook(
                    MonitorHook.FENCE,
                    item(),
                    instruction.operand(0),
                    MemoryModel.order(instruction),
                    MemoryModel.scope(instruction));
        }
        AccessedBytes read = shown(AccessedBytes.read(instruction, objects));
        AccessedBytes written = shown(AccessedBytes.written(instruction, objects));
        if (written != null && instruction.op() == Op.ATOMIC) {
            synchronise(MonitorHook.RELEASE, instruction, written);
        }
        if (read != null) {
            count(read, false);
            if (written == null || instruction.op() == Op.COPY) {
                read(instruction, read);
            }
        }
        if (written != null) {
            count(written, true);
        }
        if (written == null || (!racing.hasWrite(instruction) && !mayNoteWrite(written))) {
            keep(instruction);
        } else if (mayAwaitOutcome(instruction, written)) {
            compareExchange(instruction, written);
        } else {
            write(instruction, written);
            keep(instruction);
        }
        if (read != null && instruction.observesOthers()) {
            synchronise(MonitorHook.ACQUIRE, instruction, read);
        }
    }

    private static @Nullable AccessedBytes shown(@Nullable AccessedBytes reference) {
        return reference == null || reference.isLibrarys() ? null : reference;
    }

    /** Whether atomics and fences may order accesses that would otherwise race. */
    private boolean followsOrder() {
        return survey.handsOver() && !racing.isEmpty();
    }

    /** A volatile load is all that OpenCL C 1.2 has for an atomic one. */
    private void synchronise(MonitorHook hook, Instruction access, AccessedBytes bytes) {
        if (followsOrder() && bytes.space() != Space.PRIVATE) {
            boolean isAtomic = access.op() == Op.ATOMIC;
            Value order = isAtomic ? MemoryModel.order(access) : Constant.i32(MemoryModel.CONSUME);
            Value scope = isAtomic ? MemoryModel.scope(access) : Constant.i32(MemoryModel.SCOPE_DEVICE);
            hook(hook, item(), bytes.object(), bytes.offset(), order, scope);
        }
    }

    @Override
    void finish(Terminator terminator) {
        watchedReads.clear();
        watchedWrites.clear();
    }

    /** The same code serves launches in which a global object can race, is not wholly set, or needs no hook at all. */
    private Value isWatched(AccessedBytes bytes, boolean writes) {
        if (bytes.known() == null || bytes.space() == Space.LOCAL || plan.alwaysNotesTouches()) {
            return Constant.TRUE;
        }
        MonitorHook question = writes ? MonitorHook.WATCHES_WRITES : MonitorHook.WATCHES_READS;
        return (writes ? watchedWrites : watchedReads).computeIfAbsent(bytes.object(), object -> ask(question, object));
    }

    private void read(Instruction instruction, AccessedBytes bytes) {
        boolean isAtomic = instruction.op() == Op.ATOMIC;
        String verb = isAtomic ? "atomically reads" : "reads";
        if (racing.hasRead(instruction)) {
            boolean isVolatile = instruction.detail() instanceof Detail.Access access && access.isVolatile();
            access(isAtomic || isVolatile ? MonitorHook.READ_ATOMICALLY : MonitorHook.READ, verb, instruction, bytes);
        } else if (survey.notesRead(bytes)) {
            hook(MonitorHook.READ_ALONE, point(verb, 0), item(), bytes.object(), bytes.offset(), bytes.size());
        }
    }

    private boolean mayNoteWrite(AccessedBytes written) {
        return written.space() != Space.PRIVATE
                && written.space() != Space.LOCAL
                && (plan.notesTouches() || plan.has(Check.UNSET) || plan.has(Check.ACCESS));
    }

    private void writeAlone(Instruction instruction, AccessedBytes to) {
        boolean isAtomic = instruction.op() == Op.ATOMIC;
        hookIf(
                isWatched(to, true),
                MonitorHook.WRITE_ALONE,
                point(isAtomic ? "atomically writes" : "writes", 0),
                item(),
                to.object(),
                to.offset(),
                to.size(),
                Constant.i32(isAtomic ? 1 : 0));
    }

    /** A late hook would meet the accesses of another thread that has taken over from this atomic meanwhile. */
    private boolean mayAwaitOutcome(Instruction instruction, AccessedBytes written) {
        return instruction.op() == Op.ATOMIC
                && AccessedBytes.kind(instruction) == Detail.Atomic.Kind.COMPARE_EXCHANGE
                && !instruction.type().isFloat()
                && (written.space() == Space.LOCAL || !survey.handsOver());
    }

    /** One that fails has only read. */
    private void compareExchange(Instruction atomic, AccessedBytes bytes) {
        if (racing.hasWrite(atomic)) {
            access(MonitorHook.READ_ATOMICALLY, "atomically reads", atomic, bytes);
        } else {
            read(atomic, bytes);
        }
        keep(atomic);
        when(apply(Op.EQ, atomic, atomic.operand(1)), () -> write(atomic, bytes));
        watchedWrites.clear();
    }

    private void access(MonitorHook hook, String verb, Instruction instruction, AccessedBytes bytes) {
        Value point = point(verb, 0);
        if (instruction.op() == Op.ATOMIC && plan.hasNarrowAtomics()) {
            for (AtomicScope scope : AtomicScope.values()) {
                Value isIt = apply(Op.EQ, MemoryModel.scope(instruction), Constant.i32(scope.code));
                point = apply(Op.SELECT, isIt, point(verb, scope.ordinal()), point);
            }
        }
        hookIf(
                isWatched(bytes, hook == MonitorHook.WRITE_ATOMICALLY),
                hook,
                point,
                item(),
                bytes.object(),
                bytes.offset(),
                bytes.size());
    }

    private void write(Instruction instruction, AccessedBytes to) {
        if (!racing.hasWrite(instruction)) {
            writeAlone(instruction, to);
            return;
        }
        switch (instruction.op()) {
            case ATOMIC -> access(MonitorHook.WRITE_ATOMICALLY, "atomically writes", instruction, to);
            case FILL ->
                hookIf(
                        isWatched(to, true),
                        MonitorHook.FILL,
                        point("writes", 0),
                        item(),
                        to.object(),
                        to.offset(),
                        instruction.operand(1),
                        to.size());
            case COPY -> {
                AccessedBytes from = Objects.requireNonNull(AccessedBytes.read(instruction, objects));
                hookIf(
                        isWatched(to, true),
                        MonitorHook.COPY,
                        point("writes", 0),
                        item(),
                        to.object(),
                        to.offset(),
                        from.object(),
                        from.offset(),
                        to.size());
            }
            default -> {
                Detail.Access access = (Detail.Access) instruction.detail();
                Constant size = Constant.i32(access.element().size());
                for (int i = 0; i < access.count(); i++) {
                    Value offset = to.offsetOf(this, access, i);
                    hookIf(
                            isWatched(to, true),
                            MonitorHook.WRITE,
                            point("writes", 0),
                            item(),
                            to.object(),
                            offset,
                            size,
                            bits(instruction.operand(1 + i)));
                }
            }
        }
    }

    /** Counts the traffic of an access. */
    private void count(AccessedBytes bytes, boolean writes) {
        if (plan.counters() instanceof SourceCounters counters && location().isKnown() && survey.isTraffic(bytes)) {
            Value space = bytes.space() == Space.GENERIC
                    ? convert(
                            Op.SPACE_OF,
                            Type.I32,
                            emit(Op.POINTER, Type.POINTER, Detail.NONE, bytes.object(), bytes.offset()))
                    : Constant.i32(bytes.space().ordinal());
            hook(
                    MonitorHook.COUNT,
                    apply(Op.ADD, space, Constant.i32(counters.traffic(location(), writes))),
                    bytes.size());
        }
    }
}
