package dev.cruller.runtime.watch;

import dev.cruller.report.Check;
import dev.cruller.report.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Two commands that used one address. The finding is placed at the first, and the second gets a note. */
record Clash(Command command, Access access, Command other, Access otherAccess, long address) {
    /** The first conflict between two lists of accesses, if they have one. */
    static @Nullable Clash between(Command command, List<Access> accesses, Command other, List<Access> others) {
        for (Access access : accesses) {
            for (Access otherAccess : others) {
                long address = access.firstConflict(otherAccess);
                if (address >= 0) {
                    return new Clash(command, access, other, otherAccess, address);
                }
            }
        }
        return null;
    }

    Finding unordered(Reporter reporter) {
        String complaint = ", and no event orders it after an earlier command";
        return finding(Check.ORDER, complaint, other.describe(otherAccess, address), reporter);
    }

    Finding mapped(Reporter reporter) {
        String purpose = otherAccess.kind() == Access.Kind.READ ? "reading" : "writing";
        return finding(Check.MAPPED, ", which is mapped for " + purpose, "it was mapped here", reporter);
    }

    private Finding finding(Check check, String complaint, String note, Reporter reporter) {
        return Finding.ofHost(
                check,
                command.kernel().isEmpty() ? other.kernel() : command.kernel(),
                reporter.place(command.site),
                command.objectAt(address),
                command.describe(access, address) + complaint,
                List.of(new Finding.Note(reporter.place(other.site), note)));
    }
}
