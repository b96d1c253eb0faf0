package dev.cruller.junit.start;

import dev.cruller.abi.route.Routing;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Runs before any test, since a binding stays with the OpenCL library that it first loads.
 */
public final class SessionStart implements LauncherSessionListener {
    /** For the service loader. */
    public SessionStart() {}

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        if (OldJdk.IS_RUNNING) {
            System.err.println(OldJdk.ADVICE);
        } else {
            Routing.prepare(SessionStart.class.getClassLoader());
        }
    }
}
