package dev.cruller.runtime.checking;

import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.launch.Touched;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.Place;
import dev.cruller.findings.source.LocatedSource;
import dev.cruller.ir.Location;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.settings.CheckSettings;
import dev.cruller.runtime.site.CallSite;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** The checks of a launch that a debugger runs again and again. Their findings go to the debugger, and to no report. */
public final class ReplayChecks {
    private final Command.KernelLaunch launch;
    private final CheckSettings checks;
    private final ProgramSources program;
    private final KernelFindings findings;

    public ReplayChecks(Command.KernelLaunch launch, CheckSettings checks) {
        this.launch = launch;
        this.checks = checks;
        program = new ProgramSources(
                Objects.requireNonNull(launch.kernel()
                                .program()
                                .build(launch.variant().device())
                                .binary())
                        .recipe(),
                CallSite.UNKNOWN,
                checks.repository());
        findings = new KernelFindings(Place.NOWHERE, launch, null, program);
    }

    /** Unset values are followed even if they are not to be reported, so that they can be shown. */
    public Checking checking(SetBytes setBytes, Consumer<Finding> found) {
        Set<Check> compiled = LaunchChecks.compiledOf(checks);
        compiled.add(Check.UNSET);
        Consumer<Violation> report = violation -> {
            Finding finding = findings.of(violation, launch.range());
            if (checks.has(finding.check()) && !checks.suppressions().matches(finding)) {
                found.accept(finding);
            }
        };
        return new Checking(
                compiled,
                report,
                LaunchChecks.rightsOf(launch),
                launch::rightsIn,
                setBytes,
                null,
                null,
                program::place);
    }

    /** Checks nothing, and only tells which bytes were accessed. */
    public static Checking accesses(Command.KernelLaunch launch, SetBytes setBytes, Consumer<List<Touched>> touched) {
        return new Checking(
                Set.of(),
                _ -> {},
                LaunchChecks.rightsOf(launch),
                launch::rightsIn,
                setBytes,
                null,
                touched,
                _ -> Place.NOWHERE);
    }

    public Finding finding(Fault fault) {
        return findings.of(fault, fault.kind() == Fault.Kind.MISALIGNED_ATOMIC ? Check.ALIGNMENT : Check.BOUNDS, true);
    }

    /** For a work-item that is still there to be looked at. */
    public Finding beforeTrap(Location location, Extent item) {
        return new Finding(
                Check.FAILURES,
                true,
                launch.kernel().signature().name(),
                program.place(location),
                KernelFindings.id(item),
                "",
                "is about to reach a trap or unreachable code",
                List.of(),
                "",
                1);
    }

    public LocatedSource.Position position(Location location) {
        return program.position(location);
    }
}
