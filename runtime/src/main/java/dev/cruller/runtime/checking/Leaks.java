package dev.cruller.runtime.checking;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.site.CallSite;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects and shared allocations that the host has yet to release, oldest first. Safe for several threads. */
final class Leaks {
    private final Map<Object, Debt> debts = new LinkedHashMap<>();

    private record Debt(CallSite madeAt, Reporter reporter) {}

    record Shared(MemorySegment bytes, long flags) {}

    /** @param owed a {@link ClObject}, or a {@link Shared} allocation */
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
            String name = owed instanceof ClObject object
                    ? ObjectNames.of(object)
                    : ObjectNames.ofShared(((Shared) owed).bytes(), ((Shared) owed).flags());
            Finding finding = Finding.ofHost(
                    Check.LEAKS,
                    owed instanceof ClKernel kernel ? kernel.signature().title() : "",
                    debt.reporter().place(debt.madeAt()),
                    owed instanceof ClObject object ? object.noun() : ObjectNames.sharedNoun(((Shared) owed).flags()),
                    name + " is made here and never released",
                    List.of());
            debt.reporter().report(scope == null ? finding : finding.asError(), scope);
        });
    }
}
