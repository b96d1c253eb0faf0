package dev.cruller.runtime.family;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.ir.Location;

/** The work-item that made a command or an event, and where. */
record Requester(String kernel, NdRange range, Extent workItem, Location location) {
    Violation violation(Check check, String description) {
        return new Violation(check, kernel, location, workItem, "", description, null);
    }

    /** Fails the whole family. */
    FaultException failure(String description) {
        return new FaultException(
                new Fault(Fault.Kind.ENQUEUE, kernel, location, workItem, range, "", 0, 0, description));
    }
}
