package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.FencedMemory;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.FamilyHistory;
import dev.cruller.backend.launch.Launch;
import dev.cruller.findings.Check;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.MemoryModel;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a whole kernel does to shared memory, and so which of its reads can be at fault. */
final class MemorySurvey {
    private final ObjectTable objects;
    private final CheckPlan plan;
    private final Launch launch;
    private final Set<Variable> written = new HashSet<>();
    private boolean writesAnyGlobal;
    private boolean releases;
    private boolean fences;
    private boolean copies;
    private boolean locates;

    MemorySurvey(List<Function> functions, ObjectTable objects, CheckPlan plan, Launch launch) {
        this.objects = objects;
        this.plan = plan;
        this.launch = launch;
        for (Function function : functions) {
            for (Block block : function.blocks()) {
                block.instructions().forEach(this::note);
            }
        }
        if (writesAnyGlobal) {
            plan.noteWrittenAnywhere();
        }
    }

    private void note(Instruction instruction) {
        if (AccessedBytes.written(instruction, objects) instanceof AccessedBytes target) {
            if (target.known() instanceof Variable variable) {
                written.add(variable);
                if (objects.parameterOf(variable) >= 0) {
                    plan.noteWritten(objects.parameterOf(variable));
                }
            } else {
                writesAnyGlobal |= target.mayBe(Space.GLOBAL);
            }
        }
        if (instruction.detail() instanceof Detail.Atomic atomic && atomic.kind() != Detail.Atomic.Kind.LOAD) {
            releases = true;
            fences |= !(MemoryModel.order(instruction) instanceof Constant order)
                    || MemoryModel.releases((int) order.bits());
        } else if (instruction.op() == Op.BARRIER) {
            // Whatever a barrier for local memory would publish is ordered already, unless it is for a sub-group.
            fences |= !(instruction.operand(0) instanceof Constant flags)
                    || FencedMemory.IMAGE.isIn(flags.bits())
                    || (flags.bits() != 0 && instruction.detail() != Detail.Barrier.WORK_GROUP);
        }
        fences |= instruction.op() == Op.FENCE;
        if (instruction.detail() instanceof Detail.Atomic atomic
                && isNarrow(MemoryModel.scope(instruction), atomic.space())) {
            plan.noteNarrowAtomic();
        }
        locates |= instruction.op() == Op.LOCATE;
        copies |= instruction.op() == Op.START_COPY;
        noteFamily(instruction);
    }

    private void noteFamily(Instruction instruction) {
        switch (instruction.op()) {
            case ENQUEUE -> plan.noteEnqueues();
            case BARRIER -> plan.noteReach(FamilyHistory.Reach.GROUP);
            case FENCE -> plan.noteReach(FamilyHistory.Reach.DEVICE);
            case ATOMIC -> {
                if (!(MemoryModel.order(instruction) instanceof Constant order) || order.bits() > MemoryModel.CONSUME) {
                    plan.noteReach(FamilyHistory.Reach.DEVICE);
                }
            }
            default -> {}
        }
    }

    private static boolean isNarrow(Value scope, Space space) {
        return !(scope instanceof Constant known)
                || !(MemoryModel.spansGroups((int) known.bits())
                        || (known.bits() == MemoryModel.SCOPE_WORK_GROUP && space == Space.LOCAL));
    }

    /** Whether it finds an object by an address, which does not tell which of two overlapping arguments it came from. */
    boolean locates() {
        return locates;
    }

    /** Whether it has an async copy, which barriers do not order. */
    boolean copiesAsynchronously() {
        return copies;
    }

    /** Whether the bytes may lie outside a work-item's own memory, to which a struct that is passed by value belongs. */
    boolean isTraffic(AccessedBytes bytes) {
        return bytes.space() != Space.PRIVATE && !(bytes.known() instanceof Variable variable && isByValue(variable));
    }

    private boolean isByValue(Variable variable) {
        int parameter = objects.parameterOf(variable);
        return parameter >= 0 && launch.arguments().get(parameter) instanceof Argument.Bytes;
    }

    /** Whether any atomic can order other accesses. */
    boolean handsOver() {
        return releases && fences && plan.findsRaces();
    }

    /** Whether another work-item may reach the bytes, or the host. */
    boolean isShared(AccessedBytes bytes) {
        return isTraffic(bytes)
                && !bytes.isLibrarys()
                && !(bytes.known() instanceof Variable variable && isConstant(variable));
    }

    private boolean isConstant(Variable variable) {
        return variable.space() == Space.CONSTANT && objects.parameterOf(variable) < 0;
    }

    /** Whether the kernel writes an object by its own name. */
    boolean isWritten(Variable variable) {
        return written.contains(variable);
    }

    /** Whether a read that cannot race needs a hook all the same. */
    boolean notesRead(AccessedBytes read) {
        if (read.space() == Space.LOCAL || !isShared(read)) {
            return false;
        }
        if (plan.notesTouches() || !plan.has(Check.ACCESS)) {
            return plan.notesTouches();
        }
        return !(read.known() instanceof Variable variable)
                || (objects.parameterOf(variable) >= 0 && !plan.takeAsReadable(launch, objects.parameterOf(variable)));
    }
}
