package dev.cruller.runtime.scheduling;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The thread that notices commands that were neither flushed nor waited for. It looks often while commands keep coming,
 * so that enqueueing need not wake it, and ends when there have been none for a while. The scheduler's lock guards it.
 */
final class Ticker implements Runnable {
    private static final long QUICK_NANOS = 500_000;
    private static final long SLOW_NANOS = 100_000_000;
    private static final int QUICK_IDLE_TICKS = 40;
    private static final int SLOW_IDLE_TICKS = 100;

    private final CommandScheduler scheduler;
    private @Nullable Thread thread;
    private int idleTicks;

    /** When the next tick is due. */
    enum Demand {
        SOON,
        LATER,
        NEVER
    }

    Ticker(CommandScheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Makes the next tick come soon. */
    void hurry() {
        if (thread == null) {
            Thread started = new Thread(null, this, "cruller-ticker", 0, false);
            started.setDaemon(true);
            started.start();
            thread = started;
        } else if (idleTicks >= QUICK_IDLE_TICKS) {
            LockSupport.unpark(thread);
        }
        idleTicks = 0;
    }

    /**
     * Called on each tick.
     *
     * @param watching whether a waiting thread runs a command, which an interrupt must be able to cancel
     */
    Demand pace(boolean active, boolean watching) {
        idleTicks = active ? 0 : idleTicks + 1;
        if (idleTicks < QUICK_IDLE_TICKS) {
            return Demand.SOON;
        }
        if (watching || idleTicks < QUICK_IDLE_TICKS + SLOW_IDLE_TICKS) {
            return Demand.LATER;
        }
        thread = null;
        return Demand.NEVER;
    }

    @Override
    public void run() {
        Demand demand = Demand.SOON;
        while (demand != Demand.NEVER) {
            LockSupport.parkNanos(demand == Demand.SOON ? QUICK_NANOS : SLOW_NANOS);
            try {
                demand = scheduler.tick();
            } catch (OutOfMemoryError noRoomForAWorker) {
                // The commands stay unattended, and the next tick tries again.
                demand = Demand.LATER;
            }
        }
    }
}
