package dev.cruller.backend.instrument;

import dev.cruller.backend.check.Counters;
import dev.cruller.backend.check.MemoryOrder;
import dev.cruller.backend.check.Plan;
import dev.cruller.backend.flow.Alignments;
import dev.cruller.backend.flow.Graph;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.launch.Check;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives hooks to the accesses that may be at fault, and turns the marks of synchronisation into hooks. */
final class AccessHooks extends Rewriter {

    private final ObjectTable objects;
    private final Survey survey;
    private final Set<Instruction> harmlessReads;
    private final Alignments alignments;

    AccessHooks(Function function, Plan plan, ObjectTable objects, Survey survey, Set<Instruction> harmlessReads) {
        super(function, plan);
        this.objects = objects;
        this.survey = survey;
        this.harmlessReads = harmlessReads;
        alignments = new Alignments(new Graph(function));
    }

    @Override
    void rewrite(Instruction instruction) {
        if (Mark.of(instruction) instanceof Mark mark) {
            forward(mark, instruction);
            return;
        }
        Reference read = shown(Reference.read(instruction, objects));
        Reference written = shown(Reference.written(instruction, objects));
        boolean isVolatile = instruction.detail() instanceof Detail.Access access && access.isVolatile();
        if (read != null) {
            survey(instruction, read, false);
            if ((written == null || instruction.op() == Op.COPY) && watchesRead(instruction, read)) {
                boolean atomic = instruction.op() == Op.ATOMIC;
                access(atomic || isVolatile ? "readAtomically" : "read", atomic ? "atomically reads" : "reads", read);
            }
        }
        if (written != null) {
            survey(instruction, written, true);
        }
        if (written == null || !watchesWrite(written)) {
            keep(instruction);
        } else if (mayAwaitOutcome(instruction, written)) {
            compareExchange(instruction, written);
        } else {
            write(instruction, written);
            keep(instruction);
        }
        if (isVolatile && read != null && read.space() != Space.PRIVATE && survey.handsOver()) {
            Constant order = Constant.i32(MemoryOrder.ACQUIRE);
            hook(
                    Mark.ACQUIRE.hook,
                    item(),
                    read.object(),
                    read.offset(),
                    order,
                    Constant.i32(MemoryOrder.SCOPE_DEVICE));
        }
    }

    private static @Nullable Reference shown(@Nullable Reference reference) {
        return reference == null || reference.isLibrarys() ? null : reference;
    }

    private void forward(Mark mark, Instruction instruction) {
        if ((mark == Mark.FENCE || mark == Mark.RELEASE || mark == Mark.ACQUIRE) && !survey.handsOver()) {
            return;
        }
        List<Value> operands = new ArrayList<>(List.of(item()));
        for (Value operand : instruction.operands()) {
            operands.addAll(operand.type() == Type.POINTER ? ((Instruction) operand).operands() : List.of(operand));
        }
        replacements.put(instruction, hook(mark.hook, instruction.type(), operands.toArray(new Value[0])));
    }

    private boolean watchesRead(Instruction instruction, Reference read) {
        return switch (read.space()) {
            case PRIVATE -> false;
            case LOCAL -> plan.findsRaces() && !harmlessReads.contains(instruction);
            case GLOBAL, CONSTANT, GENERIC -> survey.watchesGlobal(read);
        };
    }

    private boolean watchesWrite(Reference written) {
        return switch (written.space()) {
            case PRIVATE -> false;
            case LOCAL -> plan.findsRaces();
            case GLOBAL, CONSTANT, GENERIC ->
                plan.findsRaces()
                        || plan.notesTouches()
                        || plan.has(Check.UNSET_VALUE)
                        || plan.has(Check.ACCESS_RIGHTS);
        };
    }

    /** A late hook would meet the accesses of another thread that has taken over from this atomic meanwhile. */
    private boolean mayAwaitOutcome(Instruction instruction, Reference written) {
        return instruction.op() == Op.ATOMIC
                && Reference.kind(instruction) == Detail.Atomic.Kind.COMPARE_EXCHANGE
                && !instruction.type().isFloat()
                && (written.space() == Space.LOCAL || !survey.handsOver());
    }

    /** One that fails has only read. */
    private void compareExchange(Instruction atomic, Reference bytes) {
        access("readAtomically", "atomically reads", bytes);
        keep(atomic);
        when(apply(Op.EQ, atomic, atomic.operand(1)), () -> write(atomic, bytes));
    }

    private void access(String hook, String verb, Reference bytes) {
        hook(hook, point(verb, 0), item(), bytes.object(), bytes.offset(), bytes.size());
    }

    private void write(Instruction instruction, Reference to) {
        switch (instruction.op()) {
            case ATOMIC -> access("writeAtomically", "atomically writes", to);
            case FILL ->
                hook("fill", point("writes", 0), item(), to.object(), to.offset(), instruction.operand(1), to.size());
            case COPY -> {
                Reference from = Objects.requireNonNull(Reference.read(instruction, objects));
                hook(
                        "copy",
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
                    hook(
                            "write",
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

    private Value bits(Value value) {
        Type integer = value.type().isWide() ? Type.I64 : Type.I32;
        Value bits = value.type().isFloat() ? convert(Op.BITCAST, integer, value) : value;
        return integer == Type.I64 ? bits : convert(Op.EXTEND_S, Type.I64, bits);
    }

    /** Counts the traffic of an access, and checks its alignment. */
    private void survey(Instruction instruction, Reference bytes, boolean writes) {
        if (plan.counters() instanceof Counters counters && location().isKnown() && survey.isTraffic(bytes)) {
            Value space = bytes.space() == Space.GENERIC
                    ? convert(
                            Op.SPACE_OF,
                            Type.I32,
                            emit(Op.POINTER, Type.POINTER, Detail.NONE, bytes.object(), bytes.offset()))
                    : Constant.i32(bytes.space().ordinal());
            hook("count", apply(Op.ADD, space, Constant.i32(counters.traffic(location(), writes))), bytes.size());
        }
        if (plan.has(Check.MISALIGNED)
                && instruction.detail() instanceof Detail.Access access
                && !alignments.divides(access.alignment(), bytes.offset())) {
            Value skew =
                    apply(Op.AND, convert(Op.TRUNCATE, Type.I32, bytes.offset()), Constant.i32(access.alignment() - 1));
            Constant point = point(writes ? "writes" : "reads", access.alignment());
            when(
                    apply(Op.NE, skew, Constant.i32(0)),
                    () -> hook("misaligned", point, item(), bytes.object(), bytes.offset()));
        }
    }
}
