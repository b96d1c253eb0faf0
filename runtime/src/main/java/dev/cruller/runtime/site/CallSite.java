package dev.cruller.runtime.site;

import dev.cruller.findings.Place;
import dev.cruller.findings.source.Repository;

/** Where the host program made a call. Noting one is cheap; the source is looked for only when a finding needs it. */
public interface CallSite {
    CallSite UNKNOWN = _ -> Place.NOWHERE;

    /** Bound during a call from a host that is not a Java program. */
    ScopedValue<CallSite> FOREIGN = ScopedValue.newInstance();

    Place place(Repository repository);

    /** That of the call that this thread is serving. */
    static CallSite here() {
        return FOREIGN.isBound() ? FOREIGN.get() : JavaCallSite.here();
    }
}
