package dev.cruller.backend.instrument;

import dev.cruller.backend.check.Fenced;
import dev.cruller.backend.check.MemoryOrder;
import dev.cruller.backend.check.Plan;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Check;
import dev.cruller.backend.launch.Launch;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a whole kernel does to shared memory, and so which of its reads can be at fault. */
final class Survey {
    private final ObjectTable objects;
    private final Plan plan;
    private final Launch launch;
    private final Set<Variable> written = new HashSet<>();
    private boolean writesAnyGlobal;
    private boolean releases;
    private boolean fences;
    private boolean copies;

    Survey(List<Function> functions, ObjectTable objects, Plan plan, Launch launch) {
        this.objects = objects;
        this.plan = plan;
        this.launch = launch;
        for (Function function : functions) {
            for (Block block : function.blocks()) {
                block.instructions().forEach(this::note);
            }
        }
    }

    private void note(Instruction instruction) {
        if (Reference.written(instruction, objects) instanceof Reference target) {
            if (target.known() instanceof Variable variable) {
                written.add(variable);
                if (objects.parameterOf(variable) >= 0) {
                    plan.noteWritten(objects.parameterOf(variable));
                }
            } else {
                writesAnyGlobal |= target.mayBe(Space.GLOBAL);
            }
        }
        Mark mark = Mark.of(instruction);
        if (mark == Mark.RELEASE) {
            releases = true;
            fences |= !(instruction.operand(1) instanceof Constant order) || MemoryOrder.releases((int) order.bits());
        } else if (instruction.op() == Op.BARRIER) {
            // Whatever a barrier for local memory would publish is ordered already, unless it is for a sub-group.
            fences |= !(instruction.operand(0) instanceof Constant flags)
                    || Fenced.IMAGE.isIn(flags.bits())
                    || (flags.bits() != 0 && instruction.detail() != Detail.Barrier.WORK_GROUP);
        }
        fences |= mark == Mark.FENCE;
        copies |= mark == Mark.START_COPY;
    }

    /** Whether it has an async copy, which barriers do not order. */
    boolean copiesAsynchronously() {
        return copies;
    }

    /** Whether the bytes may lie outside a work-item's own memory, to which a struct that is passed by value belongs. */
    boolean isTraffic(Reference bytes) {
        return bytes.space() != Space.PRIVATE && !(bytes.known() instanceof Variable variable && isByValue(variable));
    }

    private boolean isByValue(Variable variable) {
        int parameter = objects.parameterOf(variable);
        return parameter >= 0 && launch.arguments().get(parameter) instanceof Argument.Bytes;
    }

    /** Whether any atomic can order other accesses. */
    boolean handsOver() {
        return releases && fences;
    }

    /** Whether a read that is not of local memory needs a hook. */
    boolean watchesGlobal(Reference read) {
        if (!(read.known() instanceof Variable variable)) {
            return plan.findsRaces() || plan.notesTouches() || plan.has(Check.ACCESS_RIGHTS);
        }
        int parameter = objects.parameterOf(variable);
        if (parameter < 0 ? variable.space() != Space.GLOBAL : isByValue(variable)) {
            return false;
        }
        return plan.notesTouches()
                || (plan.findsRaces() && (writesAnyGlobal || written.contains(variable)))
                || (parameter >= 0 && !plan.takeAsQuiet(launch, parameter));
    }
}
