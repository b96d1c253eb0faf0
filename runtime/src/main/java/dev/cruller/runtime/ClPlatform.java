package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_INVALID_PLATFORM;

import dev.cruller.frontend.options.Target;
import dev.cruller.runtime.memory.MemoryPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The platform, with its one root device and what all its contexts share: threads and memory. */
public final class ClPlatform extends ClObject {
    private static @Nullable ClPlatform shared;

    private final Settings settings;
    private final Target target;
    private final ClDevice device;
    private final Scheduler scheduler = new Scheduler();
    private final MemoryPool memory = new MemoryPool();
    private final AtomicInteger liveObjects = new AtomicInteger();

    /** A platform of its own, with its own device and threads. */
    public ClPlatform(Settings settings) {
        this.settings = settings;
        this.target = Extensions.hide(Extensions.ALL, settings.hidden());
        this.device = new ClDevice(this, settings.threads());
    }

    /** The platform of this process, made from {@link Settings#fromEnvironment} on first use. */
    public static synchronized ClPlatform shared() {
        if (shared == null) {
            shared = new ClPlatform(Settings.fromEnvironment());
        }
        return shared;
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_PLATFORM;
    }

    @Override
    public String noun() {
        return "platform";
    }

    @Override
    boolean isPermanent() {
        return true;
    }

    @Override
    void dispose() {}

    public ClDevice device() {
        return device;
    }

    public Settings settings() {
        return settings;
    }

    public Target target() {
        return target;
    }

    /** How many objects have been made and not yet destroyed, SVM allocations included. */
    public int liveObjects() {
        return liveObjects.get();
    }

    void countObjects(int change) {
        liveObjects.addAndGet(change);
    }

    Scheduler scheduler() {
        return scheduler;
    }

    MemoryPool memory() {
        return memory;
    }
}
