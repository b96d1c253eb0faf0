package dev.cruller.runtime.scheduling;

import dev.cruller.backend.launch.Cancellation;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stops one launch that runs for too long. The clock starts with the first work-item, so compiling does not count. */
public final class TimeLimit implements AutoCloseable {
    /** A thread of its own, since the host's tasks may fill the common pool. */
    private static final ScheduledThreadPoolExecutor ALARMS = new ScheduledThreadPoolExecutor(
            1,
            Thread.ofPlatform()
                    .name("cruller-time-limit")
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .factory());

    static {
        ALARMS.setRemoveOnCancelPolicy(true);
        ALARMS.setKeepAliveTime(10, TimeUnit.SECONDS);
        ALARMS.allowCoreThreadTimeOut(true);
    }

    private volatile @Nullable Future<?> alarm;

    /** @param overdue stops the launch, for the reason that it is given */
    public TimeLimit(Duration limit, Cancellation launch, Consumer<String> overdue) {
        long millis = limit.toMillis();
        Runnable stop = () ->
                overdue.accept("by the time limit of " + (millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms"));
        launch.whenStarted(() -> alarm = ALARMS.schedule(stop, millis, TimeUnit.MILLISECONDS));
    }

    @Override
    public void close() {
        if (alarm instanceof Future<?> set) {
            set.cancel(false);
        }
    }
}
