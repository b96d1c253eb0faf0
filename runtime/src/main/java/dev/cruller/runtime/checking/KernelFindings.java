package dev.cruller.runtime.checking;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.Place;
import dev.cruller.ir.Location;
import dev.cruller.runtime.command.ChildLaunch;
import dev.cruller.runtime.command.Command;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Words what the back end says of one launch as findings, with places in the user's files.
 *
 * @param child of the launches that descend from the host's, the one that is running or ran last
 */
record KernelFindings(
        Place launched,
        Command.KernelLaunch launch,
        @Nullable ChildLaunch child,
        ProgramSources program) {
    Finding of(Fault fault, Check check, boolean isError) {
        return new Finding(
                check,
                isError,
                fault.kernel(),
                program.place(fault.location()),
                id(fault.workItem()),
                fault.object(),
                withIds(fault.description(), fault.workItem(), fault.range()),
                context(fault.location(), fault.range(), calls(fault.location())),
                causeOf(fault.object()),
                1);
    }

    Finding of(Violation violation, NdRange range) {
        Check check = violation.check();
        List<Finding.Note> notes = calls(violation.location());
        String cause = causeOf(violation.object());
        if (violation.related() instanceof Violation.Related related) {
            Place place = related.place() instanceof Place earlier ? earlier : program.place(related.location());
            boolean isRace = check == Check.RACES || check == Check.EQUAL_WRITES;
            notes.add(new Finding.Note(place, related.description(), isRace && place.line() > 0));
            notes.addAll(calls(related.location()));
            if (related.isCause() && place.line() > 0) {
                cause = place.identity();
            }
        }
        return new Finding(
                check,
                !check.onlyWarns(),
                violation.kernel(),
                program.place(violation.location()),
                id(violation.workItem()),
                violation.object(),
                withIds(violation.description(), violation.workItem(), range),
                context(violation.location(), range, notes),
                cause,
                1);
    }

    private static String withIds(String description, Extent workItem, NdRange range) {
        return description + "; " + range.placeOf(workItem);
    }

    /** A note for each call that led to a location, innermost first. */
    private List<Finding.Note> calls(Location location) {
        List<Finding.Note> notes = new ArrayList<>();
        for (Location.Call call : location.calls()) {
            notes.add(new Finding.Note(program.place(call.site()), "'" + call.function() + "' was called here"));
        }
        return notes;
    }

    /** The kernel and the object. Many programs have a kernel of the same name, so its place stands for it. */
    private String causeOf(String object) {
        Location kernel = launch.kernel().signature().function().location();
        return object.isEmpty()
                ? ""
                : program.place(kernel).identity() + " "
                        + launch.kernel().signature().name() + " " + object;
    }

    /** Some notes, followed by those on the host's lines. */
    private List<Finding.Note> context(Location location, NdRange range, List<Finding.Note> first) {
        List<Finding.Note> notes = new ArrayList<>(first);
        // A leak or a command that cannot run is found late, and may be of any launch before. Each has a range of its
        // own.
        if (child != null && isSame(child.launch().range(), range)) {
            notes.add(new Finding.Note(
                    program.place(child.enqueuedAt()),
                    "the block was enqueued here"
                            + (child.depth() > 1 ? ", " + child.depth() + " levels below the host's launch" : "")));
        }
        if (!launched.file().isEmpty()) {
            notes.add(new Finding.Note(launched, "the kernel was launched here"));
        }
        program.origin(location).stream()
                .filter(made -> !made.place().equals(launched))
                .forEach(notes::add);
        return List.copyOf(notes);
    }

    static List<Long> id(Extent workItem) {
        return List.of(workItem.x(), workItem.y(), workItem.z());
    }

    @SuppressWarnings("ReferenceEquality") // Two launches may have equal ranges.
    private static boolean isSame(NdRange first, NdRange second) {
        return first == second;
    }
}
