package dev.cruller.hosts;

import dev.cruller.Inspection;
import dev.cruller.Settings;

/** Runs the JOCL program as the JUnit extension runs a test. */
public final class InspectedHost {
    private InspectedHost() {}

    /** Prints that program's output, and then the check, file and object of each finding. */
    public static void main(String[] arguments) {
        Inspection inspection = Inspection.start(Settings.defaults().checkAll());
        inspection.includeAllThreads();
        JoclHost.main(arguments);
        inspection.close();
        inspection
                .findings()
                .forEach(finding -> System.out.println(finding.check() + " "
                        + finding.location().file().replaceFirst(".*/", "") + " " + finding.object()));
    }
}
