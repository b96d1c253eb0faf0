package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Alignments;
import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.DeclarationChecks;
import dev.cruller.backend.check.MonitorHook;
import dev.cruller.findings.Check;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives hooks to the accesses that may be misaligned, or may reach memory that another argument has to itself. */
final class PlacementHooks extends Rewriter {
    private final ObjectTable objects;
    private final BitSet sharing;
    private final boolean trustsAnyObject;
    private final Alignments alignments;

    /** Takes the parameters whose arguments share memory. */
    PlacementHooks(Function function, CheckPlan plan, ObjectTable objects, MemorySurvey survey, BitSet sharing) {
        super(function, plan);
        this.objects = objects;
        this.sharing = sharing;
        trustsAnyObject = !survey.locates();
        alignments = new Alignments(new Graph(function));
    }

    @Override
    void rewrite(Instruction instruction) {
        check(instruction, AccessedBytes.read(instruction, objects), "reads", MonitorHook.READ_SHARED);
        check(instruction, AccessedBytes.written(instruction, objects), "writes", MonitorHook.WRITE_SHARED);
        keep(instruction);
    }

    private void check(Instruction instruction, @Nullable AccessedBytes bytes, String verb, MonitorHook shared) {
        if (bytes == null || bytes.isLibrarys()) {
            return;
        }
        if (instruction.detail() instanceof Detail.Access access) {
            offsetAlignment(bytes, verb, access.alignment());
            declaredAlignment(bytes, verb, access.alignment());
        } else if (instruction.detail() instanceof Detail.Atomic atomic) {
            declaredAlignment(bytes, "atomically uses", atomic.element().size());
        }
        if (mayBeShared(bytes)) {
            hook(shared, point(verb, 0), item(), bytes.object(), bytes.offset(), bytes.size());
        }
    }

    private void offsetAlignment(AccessedBytes bytes, String verb, int needed) {
        if (plan.has(Check.ALIGNMENT) && !alignments.divides(needed, bytes.offset())) {
            Value skew = apply(Op.AND, convert(Op.TRUNCATE, Type.I32, bytes.offset()), Constant.i32(needed - 1));
            hookIf(
                    apply(Op.NE, skew, Constant.i32(0)),
                    MonitorHook.MISALIGNED,
                    point(verb, needed),
                    item(),
                    bytes.object(),
                    bytes.offset());
        }
    }

    private void declaredAlignment(AccessedBytes bytes, String verb, int needed) {
        if (!plan.has(Check.DECLARED_ALIGNMENT)) {
            return;
        }
        Consumer<Value> reportIf = condition -> hookIf(
                condition, MonitorHook.UNDERALIGNED, point(verb, needed), item(), bytes.object(), bytes.offset());
        if (bytes.known() instanceof Variable variable) {
            if (DeclarationChecks.alignment(variable, objects, plan.kernel()) < needed) {
                reportIf.accept(Constant.TRUE);
            }
            return;
        }
        // Objects whose numbers are 64 apart share a bit, and the monitor tells them apart.
        long suspects = 0;
        for (int number = 0; number < objects.size(); number++) {
            Variable variable = objects.get(number);
            if (bytes.mayBe(variable.space())
                    && DeclarationChecks.alignment(variable, objects, plan.kernel()) < needed) {
                suspects |= 1L << number;
            }
        }
        if (suspects != 0) {
            Value bits = apply(Op.SHR_U, Constant.i64(suspects), convert(Op.EXTEND_U, Type.I64, bytes.object()));
            reportIf.accept(apply(Op.NE, apply(Op.AND, bits, Constant.i64(1)), Constant.i64(0)));
        }
    }

    private boolean mayBeShared(AccessedBytes bytes) {
        if (bytes.known() instanceof Variable variable) {
            return objects.parameterOf(variable) >= 0 && sharing.get(objects.parameterOf(variable));
        }
        return !sharing.isEmpty() && trustsAnyObject && bytes.space() != Space.PRIVATE && bytes.space() != Space.LOCAL;
    }
}
