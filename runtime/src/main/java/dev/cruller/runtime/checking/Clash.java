package dev.cruller.runtime.checking;

import dev.cruller.findings.Check;
import dev.cruller.runtime.scheduling.BufferPart;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two commands that used one address. The finding is placed at the first, and the second gets a note. */
record Clash(TrackedCommand command, MemoryUse access, TrackedCommand other, MemoryUse otherAccess, long address) {
    /** The first conflict between two lists of accesses, if they have one. */
    static @Nullable Clash between(
            TrackedCommand command, List<MemoryUse> accesses, TrackedCommand other, List<MemoryUse> others) {
        for (MemoryUse access : accesses) {
            for (MemoryUse otherAccess : others) {
                long address = access.firstConflict(otherAccess);
                if (address >= 0) {
                    return new Clash(command, access, other, otherAccess, address);
                }
            }
        }
        return null;
    }

    void reportUnordered(HostFindings findings) {
        String note = other.describe(otherAccess, address);
        if (command.step() instanceof BufferPart.Step step
                && other.step() instanceof BufferPart.Step earlier
                && step.start().equals(earlier.start())) {
            int number = earlier.recorded().number();
            findings.add(
                    Check.ORDER,
                    command.scope,
                    step.recorded().site(),
                    kernel(),
                    command.objectAt(address),
                    command.describe(access, address) + ", and no sync point orders it after command " + number
                            + "; put that command's sync point in its wait list, or record a barrier between them",
                    new HostFindings.Remark(earlier.recorded().site(), note, true),
                    new HostFindings.Remark(command.site, "the command buffer was enqueued here"));
        } else if (!SimultaneousUse.explains(command, other)) {
            report(findings, Check.ORDER, ", and no event orders it after an earlier command", note);
        }
    }

    void reportMapped(HostFindings findings) {
        String purpose = otherAccess.kind == MemoryUse.Kind.READ ? "reading" : "writing";
        report(findings, Check.MAPPED, ", which is mapped for " + purpose, "it was mapped here");
    }

    private void report(HostFindings findings, Check check, String complaint, String note) {
        findings.add(
                check,
                command.scope,
                command.site,
                kernel(),
                command.objectAt(address),
                command.describe(access, address) + complaint,
                Stream.of(
                                Stream.of(new HostFindings.Remark(other.site, note, check == Check.ORDER)),
                                command.recording(),
                                other.recording())
                        .flatMap(remarks -> remarks)
                        .distinct()
                        .toArray(HostFindings.Remark[]::new));
    }

    private String kernel() {
        return command.kernel().isEmpty() ? other.kernel() : command.kernel();
    }
}
