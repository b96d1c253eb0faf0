package dev.cruller.runtime.checking;

import dev.cruller.backend.CpuProgram;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.Reach;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.settings.CheckSettings;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;

/** Asks the back end for a context's checks and counts, and turns what it answers into findings and coverage. */
final class LaunchChecks {
    private final CheckSettings checks;
    private final Reporter reporter;
    private final SetBytes setBytes;
    private final Set<Check> compiled;
    private final ReleasedAddresses released = new ReleasedAddresses();
    private final GeneratedTwins twins = new GeneratedTwins();
    private final Map<CpuProgram, ProgramSources> sources = Collections.synchronizedMap(new WeakHashMap<>());

    LaunchChecks(CheckSettings checks, Reporter reporter, SetBytes setBytes) {
        this.checks = checks;
        this.reporter = reporter;
        this.setBytes = setBytes;
        compiled = compiledOf(checks);
    }

    /** Those of the checks that are put into a kernel's code. */
    static Set<Check> compiledOf(CheckSettings checks) {
        Set<Check> compiled = EnumSet.noneOf(Check.class);
        for (Check check : Check.values()) {
            if (checks.has(check)
                    && check.subject() == Check.Subject.KERNEL
                    && check != Check.BOUNDS
                    && check != Check.ENQUEUE) {
                compiled.add(check);
            }
        }
        return compiled;
    }

    void built(ClProgram made, DeviceBuild build) {
        if (build.code() instanceof CpuProgram code && build.binary() instanceof Binary binary) {
            ProgramSources program = new ProgramSources(binary.recipe(), made.madeAt(), checks.repository());
            sources.put(code, program);
            // So that a kernel that is never launched counts as not covered.
            if (!(made.origin() instanceof ClProgram.Origin.BuiltIn) && reporter.wantsCoverage()) {
                BuildResult whole =
                        made.context().builds().whole(binary.recipe(), Objects.requireNonNull(build.built()), true);
                if (whole.unit() == null) {
                    throw new OutOfMemoryError("cannot count the program's lines: " + whole.log());
                }
                program.count(CpuProgram.countsOf(whole.unit()), reporter);
            }
        }
    }

    void released(ClBuffer buffer) {
        released.add(buffer);
    }

    Launch prepare(TrackedCommand command, Command.KernelLaunch run, Launch launch) {
        boolean traced = command.isTraced;
        // A built-in kernel is not the user's code.
        boolean isUsers = !run.kernel().isBuiltIn();
        boolean counts = isUsers && reporter.wantsCoverage();
        if (compiled.isEmpty() && !counts && !traced) {
            return launch;
        }
        ProgramSources program = sourcesOf(run);
        Command.KernelLaunch host = (Command.KernelLaunch) command.work;
        return launch.checked(new Checking(
                compiled,
                violation -> found(violation, run.range(), findings(command, run), command),
                command.child == null ? rightsOf(run) : rightsOfCaptures(run, host),
                host::rightsIn,
                setBytes,
                counts ? counted -> program.count(counted, reporter) : null,
                traced ? touched -> command.touched = touched : null,
                program::place));
    }

    /** Says whether the fault is one that a check stands for. */
    boolean faulted(TrackedCommand command, Command.KernelLaunch run, Fault fault, boolean tolerated) {
        Check check =
                switch (fault.kind()) {
                    case INVALID_READ, INVALID_WRITE -> Check.BOUNDS;
                    case MISALIGNED_ATOMIC -> Check.ALIGNMENT;
                    case TRAP, ENQUEUE -> Check.FAILURES;
                    case CANCELLED -> command.event.isOverdue() ? Check.FAILURES : null;
                };
        if (check == null || (check == Check.FAILURES && !reporter.checks(check, command.scope))) {
            return false;
        }
        reporter.listener().notifyOf(fault);
        if (check != Check.FAILURES
                && command.badAddresses.contains(fault.location().withoutCalls())) {
            return true;
        }
        KernelFindings findings = findings(command, run);
        // An access to no object has its address for its offset.
        reporter.reportAlways(
                withRemarks(
                        findings.of(fault, check, !tolerated || checks.has(check)),
                        Stream.concat(released.explain(fault.offset()), command.recording())),
                command.scope);
        return true;
    }

    /** Says whether the check is on. */
    boolean misused(TrackedCommand command, Violation violation, NdRange range) {
        boolean isOn = reporter.checks(violation.check(), command.scope);
        if (isOn) {
            found(violation, range, findings(command, (Command.KernelLaunch) command.work), command);
        }
        return isOn;
    }

    private KernelFindings findings(TrackedCommand command, Command.KernelLaunch run) {
        return new KernelFindings(reporter.place(command.site), run, command.child, sourcesOf(run));
    }

    private void found(Violation violation, NdRange range, KernelFindings findings, TrackedCommand command) {
        Finding finding = twins.joined(
                withRemarks(findings.of(violation, range), command.recording()),
                findings.program().madeAt());
        // A test fails by any leak, as it does by those of the host.
        boolean failsTest = violation.check() == Check.LEAKS && command.scope != null;
        if (reporter.report(failsTest ? finding.asError() : finding, command.scope)) {
            command.event.noteFinding(finding);
            if (violation.isBadAddress()) {
                command.badAddresses.add(violation.location().withoutCalls());
            }
        }
    }

    private Finding withRemarks(Finding finding, Stream<HostFindings.Remark> remarks) {
        return finding.withNotes(remarks.map(remark -> new Finding.Note(reporter.place(remark.site()), remark.text()))
                .toList());
    }

    private ProgramSources sourcesOf(Command.KernelLaunch run) {
        return Objects.requireNonNull(
                sources.get(run.kernel().program().build(run.variant().device()).code()));
    }

    static List<Checking.Rights> rightsOf(Command.KernelLaunch run) {
        return run.arguments().stream().map(argument -> rights(run, argument)).toList();
    }

    /** A block may have captured a pointer that its parent found by its address. */
    private static List<Checking.Rights> rightsOfCaptures(Command.KernelLaunch child, Command.KernelLaunch host) {
        return child.arguments().stream()
                .map(argument -> {
                    MemorySegment object = argument.argument().memory();
                    Checking.Rights byAddress =
                            object.byteSize() == 0 ? Checking.Rights.READ_WRITE : host.rightsIn(object);
                    return byAddress == Checking.Rights.READ_WRITE ? rights(child, argument) : byAddress;
                })
                .toList();
    }

    private static Checking.Rights rights(Command.KernelLaunch run, BoundArgument argument) {
        long flags = argument.memory() instanceof ClBuffer buffer
                ? buffer.flags()
                : argument.value() instanceof Argument.Memory pointer
                        ? run.kernel().context().svm().flagsAt(pointer.object().address())
                        : 0;
        return Reach.rightsOf(flags);
    }
}
