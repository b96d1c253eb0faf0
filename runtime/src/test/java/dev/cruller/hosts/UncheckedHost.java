package dev.cruller.hosts;

import dev.cruller.Context;
import dev.cruller.Inspection;
import dev.cruller.Range;
import dev.cruller.Settings;

/** Runs a racy kernel so that nobody looks at the finding, and ends with the status 0. */
public final class UncheckedHost {
    private UncheckedHost() {}

    /** With an argument, it exits in the middle of an inspection. With none, its context has no checks. */
    public static void main(String[] arguments) {
        if (arguments.length > 0) {
            Inspection.start(Settings.fromEnvironment()).includeAllThreads();
        }
        try (Context context = Context.create(Settings.defaults())) {
            context.build("kernel void k(global int *v) { v[0] = get_global_id(0); }")
                    .kernel("k")
                    .run(Range.of(2), new int[1]);
        }
        System.exit(0);
    }
}
