package dev.cruller.runtime.watch;

import dev.cruller.report.CallSite;
import dev.cruller.report.Check;
import dev.cruller.report.Finding;
import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.ClObject;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects and shared allocations that the host has yet to release, oldest first. Safe for several threads. */
final class Leaks {
    private final Map<Object, Debt> debts = new LinkedHashMap<>();

    private record Debt(CallSite madeAt, Reporter reporter) {}

    /** @param owed a {@link ClObject}, or the segment of a shared allocation */
    synchronized void add(Object owed, CallSite madeAt, Reporter reporter) {
        debts.put(owed, new Debt(madeAt, reporter));
    }

    synchronized void remove(Object owed) {
        debts.remove(owed);
    }

    /** Reports them all, and forgets them. */
    void report(@Nullable Scope scope) {
        Map<Object, Debt> left;
        synchronized (this) {
            left = new LinkedHashMap<>(debts);
            debts.clear();
        }
        left.forEach((owed, debt) -> {
            String name = owed instanceof ClObject object ? Names.of(object) : Names.ofShared((MemorySegment) owed);
            Finding finding = Finding.ofHost(
                    Check.LEAKS,
                    owed instanceof ClKernel kernel ? kernel.signature().name() : "",
                    debt.reporter().place(debt.madeAt()),
                    owed instanceof ClObject object ? object.noun() : Names.SHARED,
                    name + " is made here and never released",
                    List.of());
            debt.reporter().report(scope == null ? finding : finding.asError(), scope);
        });
    }
}
