package dev.cruller.runtime.checking;

import dev.cruller.findings.Check;
import dev.cruller.runtime.checking.HostFindings.Remark;
import dev.cruller.runtime.objects.ClMemory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds objects that were made over the same memory of the host's, when a command writes bytes through one and a command
 * uses them through the other. The lock of {@link CommandChecks} guards it.
 */
final class OverlappingLoans {
    private static final int MOST_USES = 64;

    private final HostFindings findings;
    private final Map<ClMemory, Loan> loans = new LinkedHashMap<>();
    private final Deque<Use> recent = new ArrayDeque<>();
    private long clock;

    private static final class Loan {
        final ClMemory root;
        final long madeAt;
        boolean overlaps;

        Loan(ClMemory root, long madeAt) {
            this.root = root;
            this.madeAt = madeAt;
        }

        /** From an address on the device to the host's. */
        long shift() {
            return root.hostBytes().address() - root.bytes().address();
        }
    }

    private record Use(Loan loan, TrackedCommand command, MemoryUse access, long time) {}

    OverlappingLoans(HostFindings findings) {
        this.findings = findings;
    }

    void add(ClMemory root) {
        Loan loan = new Loan(root, ++clock);
        for (Loan other : loans.values()) {
            if (other.root.hostBytes().asOverlappingSlice(root.hostBytes()).isPresent()) {
                other.overlaps = true;
                loan.overlaps = true;
            }
        }
        loans.put(root, loan);
    }

    /** The host has released an object, and may have put its memory to another use. */
    void remove(ClMemory root) {
        if (loans.remove(root) instanceof Loan loan) {
            recent.removeIf(use -> use.loan().equals(loan));
        }
    }

    boolean concerns(TrackedCommand command) {
        return !overlappingIn(command).isEmpty();
    }

    void ending(TrackedCommand command) {
        for (Loan loan : overlappingIn(command)) {
            for (MemoryUse access : command.accesses) {
                if (access.overlaps(loan.root.bytes())) {
                    add(new Use(loan, command, access, clock));
                }
            }
        }
    }

    private void add(Use use) {
        for (Use earlier : recent) {
            // What happened before the second object was made is simply its first contents.
            if (earlier.loan().equals(use.loan())
                    || earlier.time() < use.loan().madeAt
                    || !use.access().kind.conflictsWith(earlier.access().kind)) {
                continue;
            }
            long shift = use.loan().shift() - earlier.loan().shift();
            long address = use.access().firstShared(earlier.access(), shift);
            if (address >= 0) {
                findings.add(
                        Check.ALIASING,
                        use.command(),
                        use.command().objectAt(address),
                        use.command().describe(use.access(), address)
                                + ", and another object over the same memory of the host's is in use",
                        new Remark(
                                earlier.command().site, earlier.command().describe(earlier.access(), address + shift)),
                        new Remark(earlier.loan().root.madeAt(), "that object was made here"));
                break;
            }
        }
        recent.add(use);
        if (recent.size() > MOST_USES) {
            recent.removeFirst();
        }
    }

    private List<Loan> overlappingIn(TrackedCommand command) {
        return loans.isEmpty()
                ? List.of()
                : command.memories()
                        .map(memory -> loans.get(memory.root()))
                        .filter(loan -> loan != null && loan.overlaps)
                        .distinct()
                        .toList();
    }
}
