package dev.cruller.runtime.watch;

import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;

import dev.cruller.backend.CpuProgram;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.launch.Violation;
import dev.cruller.report.Check;
import dev.cruller.report.Finding;
import dev.cruller.runtime.Binding;
import dev.cruller.runtime.Build;
import dev.cruller.runtime.ClBuffer;
import dev.cruller.runtime.ClProgram;
import dev.cruller.runtime.KernelRun;
import dev.cruller.runtime.Watching;
import dev.cruller.runtime.program.Binary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;

/** Asks the back end for a context's checks and counts, and turns what it answers into findings and coverage. */
final class KernelChecks {
    private final Watching watching;
    private final Reporter reporter;
    private final SetBytes setBytes;
    private final Set<dev.cruller.backend.launch.Check> compiled =
            EnumSet.noneOf(dev.cruller.backend.launch.Check.class);
    private final Map<CpuProgram, ProgramSources> sources = Collections.synchronizedMap(new WeakHashMap<>());

    KernelChecks(Watching watching, Reporter reporter, SetBytes setBytes) {
        this.watching = watching;
        this.reporter = reporter;
        this.setBytes = setBytes;
        for (var check : dev.cruller.backend.launch.Check.values()) {
            if (watching.has(named(check))) {
                compiled.add(check);
            }
        }
    }

    void built(ClProgram made, Build build) {
        if (build.code() instanceof CpuProgram code && build.binary() instanceof Binary binary) {
            ProgramSources program = new ProgramSources(binary.recipe(), made.madeAt(), watching.repository());
            sources.put(code, program);
            // So that a kernel that is never launched counts as not covered.
            if (!(made.origin() instanceof ClProgram.Origin.BuiltIn)
                    && reporter.report().wantsCoverage()) {
                program.count(code.counts(), reporter.report());
            }
        }
    }

    /** @param traced whether to note in the command which bytes the kernel accesses */
    Launch prepare(Command command, KernelRun run, Launch launch, boolean traced) {
        // A built-in kernel is not the user's code.
        boolean isUsers = !run.kernel().isBuiltIn();
        boolean counts = isUsers && reporter.report().wantsCoverage();
        if (compiled.isEmpty() && !counts && !traced) {
            return launch;
        }
        ProgramSources program = sourcesOf(run);
        return launch.checked(new Checking(
                compiled,
                violation -> found(command, violation, program),
                run.bindings().stream().map(KernelChecks::rights).toList(),
                setBytes,
                counts ? counted -> program.count(counted, reporter.report()) : null,
                traced ? touched -> touched.forEach(part -> command.accesses.addAll(Access.of(part))) : null));
    }

    /** Says whether the fault is one that a check stands for. */
    boolean faulted(Command command, KernelRun run, Fault fault, boolean tolerated) {
        Check check =
                switch (fault.kind()) {
                    case INVALID_READ, INVALID_WRITE -> Check.BOUNDS;
                    case MISALIGNED_ATOMIC -> Check.ALIGNMENT;
                    default -> null;
                };
        if (check == null) {
            return false;
        }
        Finding finding = new Finding(
                check,
                !tolerated || watching.has(check),
                fault.kernel(),
                sourcesOf(run).place(fault.location()),
                id(fault.workItem()),
                fault.object(),
                fault.description(),
                sourcesOf(run).origin(fault.location()),
                1);
        reporter.report(finding, command.scope, reporter.listener().watchedFault(fault, tolerated));
        return true;
    }

    private void found(Command command, Violation violation, ProgramSources program) {
        Check check = named(violation.check());
        List<Finding.Note> notes = new ArrayList<>(program.origin(violation.location()));
        if (violation.related() instanceof Violation.Related related) {
            notes.addFirst(new Finding.Note(program.place(related.location()), related.description()));
        }
        Finding finding = new Finding(
                check,
                true,
                violation.kernel(),
                program.place(violation.location()),
                id(violation.workItem()),
                violation.object(),
                violation.description(),
                List.copyOf(notes),
                1);
        if (reporter.report(finding, command.scope)) {
            command.event.noteFinding(finding);
        }
    }

    private ProgramSources sourcesOf(KernelRun run) {
        return Objects.requireNonNull(
                sources.get(run.kernel().program().build(run.variant().device()).code()));
    }

    private static Check named(dev.cruller.backend.launch.Check check) {
        return switch (check) {
            case DATA_RACE -> Check.RACES;
            case EQUAL_WRITES -> Check.EQUAL_WRITES;
            case UNSET_VALUE -> Check.UNSET;
            case DIVERGENCE -> Check.DIVERGENCE;
            case MISALIGNED -> Check.ALIGNMENT;
            case ACCESS_RIGHTS -> Check.ACCESS;
        };
    }

    private static Checking.Rights rights(Binding binding) {
        if (!(binding.memory() instanceof ClBuffer buffer) || !buffer.has(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) {
            return Checking.Rights.READ_WRITE;
        }
        return buffer.has(CL_MEM_READ_ONLY) ? Checking.Rights.READ_ONLY : Checking.Rights.WRITE_ONLY;
    }

    private static List<Long> id(Extent workItem) {
        return List.of(workItem.x(), workItem.y(), workItem.z());
    }
}
